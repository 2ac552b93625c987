"""Which files are taken for the work, where names are missing or misleading."""

import pytest

from grader.exercise.load import load_exercise
from grader.locate.choose import choose
from grader.locate.presence import is_present
from grader.submission.files import in_memory
from tests.support import SOLUTIONS


def files_of(texts):
    return [in_memory(name, text.encode()) for name, text in texts.items()]


def function(name, arguments="X, y, theta", body="X @ X"):
    return f"def {name}({arguments}):\n    return {body}\n"


def find(exercise, texts, named=()):
    files = files_of(texts)
    return choose(exercise, files, [file.path for file in files if str(file.path) in named], None)


def homes(submission):
    return {found.location.file for found in submission.program.definitions.values()}


def others(submission):
    return {(found.location.file, found.name) for found in submission.others()}


EX1 = load_exercise("ex1")
RENAMED = function("cost") + function("descend", "X, y, theta, alpha, steps")
PLOTS = function("show", "points")


@pytest.mark.parametrize(
    ("work", "rest"),
    [
        ("ex1/main.py", {"ex2/main.py": RENAMED, "ex2/more.py": PLOTS}),
        ("ex1.py", {"ex2.py": RENAMED}),
        ("ex1.py", {"ex2.py": function("computeCost")}),
        ("ex1/main.py", {"ex2/main.py": function("computeCost")}),
        ("week2/main.py", {"tools/a.py": PLOTS, "tools/b.py": PLOTS}),
        ("mine/main.py", {"backup/main.py": RENAMED, "backup/b.py": PLOTS}),
    ],
)
def test_work_is_found_though_no_function_has_an_expected_name(work, rest):
    submission = find(EX1, rest | {work: RENAMED})
    assert homes(submission) == set()
    assert others(submission) == {(work, "cost"), (work, "descend")}


def test_renamed_work_may_be_spread_over_the_exercises_folders():
    texts = {"ex1/one/a.py": function("cost"), "ex1/many/b.py": function("scale", "X")}
    assert {name for _, name in others(find(EX1, texts))} == {"cost", "scale"}


def test_tasks_may_be_numbered_like_exercises_but_the_report_says_so():
    texts = {"ex1.py": function("warmUpExercise", "") + PLOTS, "ex2.py": function("computeCost")}
    submission = find(EX1, texts)
    assert homes(submission) == {"ex1.py", "ex2.py"}
    assert submission.notices == ["Graded ex2.py, though named for another exercise."]


# A lab of a course whose next lab has functions of the same names and arguments.
LAB = EX1._replace(name="c1w2", title="Linear regression (2022)", functions=EX1.functions[1:3])
DESCENT = "X, y, theta, alpha, steps"
WORKED = function("computeCost") + function("gradientDescent", DESCENT)
UNTOUCHED = function("computeCost", body="0") + function("gradientDescent", DESCENT, "0")
OWN, NEXT = "C1_W2_Linear_Regression (1).py", "C1_W3_Logistic_Regression.py"
NAMESAKES = dict.fromkeys(
    [
        NEXT,
        "C1_W2_Lab02_Soln.py",
        "C1_W2_Vectors.py",
        "lab_utils.py",
        "week3/solutions.py",
        f"week3/{NEXT}",
    ],
    WORKED.replace("@", "*"),
)


@pytest.mark.parametrize("code", [WORKED, UNTOUCHED], ids=["worked", "untouched"])
@pytest.mark.parametrize("path", [OWN, f"week2/{OWN}"])
def test_a_lab_is_told_from_its_namesakes(path, code):
    texts = NAMESAKES | {path: code}
    for named in ((), texts):
        submission = find(LAB, texts, named)
        assert (homes(submission), others(submission)) == ({path}, set())


@pytest.mark.parametrize("name", ["mine.py", "c1w2.py", "C1_W2_Linear_Regression-Copy1.py"])
def test_a_worked_copy_beats_the_untouched_lab(name):
    assert homes(find(LAB, {OWN: UNTOUCHED, name: WORKED})) == {name}


def test_a_title_tells_renamed_labs_apart():
    texts = {"a logistic regression.py": NAMESAKES[NEXT], "linear-regression.py": WORKED}
    assert homes(find(LAB, texts)) == {"linear-regression.py"}


def test_another_lab_is_graded_only_when_named():
    submission = find(LAB, {NEXT: WORKED})
    assert (homes(submission), others(submission)) == (set(), set())
    assert "named for another exercise" in submission.unreadable["computeCost"]
    submission = find(LAB, {NEXT: WORKED}, named=[NEXT])
    assert homes(submission) == {NEXT}
    assert "named for another exercise" in submission.notices[0]


def octave(exercise, folder, *borrowed):
    paths = [*(SOLUTIONS / "octave" / exercise).iterdir()]
    paths += [SOLUTIONS / "octave" / path for path in borrowed]
    return {f"{folder}/{path.name}": path.read_text() for path in paths}


def present(files):
    names = [f"ex{number}" for number in range(1, 9)]
    return [name for name in names if is_present(load_exercise(name), files)]


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        (octave("ex2", "week3"), ["ex2"]),
        (octave("ex3", "week4", "ex2/sigmoid.m"), ["ex3"]),
        (octave("ex3", "ex3", "ex2/sigmoid.m"), ["ex3"]),
        (octave("ex4", "week5", "ex2/sigmoid.m", "ex3/predict.m"), ["ex4"]),
        (octave("ex5", "week6", "ex1/featureNormalize.m") | octave("ex1", "a"), ["ex1", "ex5"]),
        ({"ex1/main.py": RENAMED, "ex2/__init__.py": ""}, ["ex1"]),
        ({"mine.py": function("computeCost")}, ["ex1"]),
        ({"mine.py": PLOTS}, []),
    ],
)
def test_only_exercises_that_are_there_are_present(texts, expected):
    assert present(files_of(texts)) == expected


def test_a_namesake_lab_is_not_present():
    assert not is_present(LAB, files_of({NEXT: WORKED, "C1_W2_Lab02_Soln.py": WORKED}))
    assert is_present(LAB, files_of({OWN: UNTOUCHED}))


def test_each_file_is_read_once_for_all_exercises():
    reads = []

    def counted(file):
        return file._replace(load=lambda: reads.append(file.path) or file.load())

    files = [counted(file) for file in files_of(octave("ex3", "work", "ex2/sigmoid.m"))]
    assert present(files) == ["ex3"]
    assert sorted(reads) == sorted(file.path for file in files)


@pytest.mark.parametrize("suffix", [".m"])
def test_a_script_is_found_like_a_function(suffix):
    script = EX1.functions[1]._replace(script=True)
    exercise = EX1._replace(name="hw3", functions=[script])
    texts = {f"{folder}/{script.name}{suffix}": "J = 2 * y\n" for folder in ("hw2", "hw3")}
    assert homes(find(exercise, texts)) == {f"hw3/{script.name}{suffix}"}
    assert is_present(exercise, files_of({f"mine/{script.name}{suffix}": "J = 2 * y\n"}))
