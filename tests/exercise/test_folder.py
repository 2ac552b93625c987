"""Errors in a folder name their key and line, and `grade new` drafts one."""

import pytest

from grader import GradeError, Grader, grade, grade_class
from grader.authoring.verify import verify
from tests.support import ROOT, run, write

TOML = """title = "Doubling"

[[part]]
setup = '''
x = random.random()
'''
call = "twice(x)"
points = 5
"""
SOLUTION = {"solution/work.py": "def twice(x):\n    return 2 * x"}


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("points = 5", "pionts = 5", "line 8: `pionts`: there is no such key. Write `points`"),
        ("points = 5", 'points = "5"', "line 8: `points`: it must be a number"),
        ("points = 5", "", "line 3: a part needs `points`"),
        ("points = 5", "points = 5\nlanguages = []", "line 9: `languages`: it belongs above"),
        ("points = 5", "points = 5 5", "line 8: "),
        ("[[part]]", "[part]", "line 3: `part`: it must be tables"),
        ("title", "call", "line 1: `call`: it belongs below"),
        ("twice(x)", "thrice(x)", "line 7: `call`: the solution has no function thrice"),
        ("twice(x)", "twice(x) + 1", "line 7: `call`: it must be one call"),
        ("twice(x)", "twice(None)", r"line 7: `call`: given \(None\), the solution fails: TypeError.*solution/work.py:2"),
        ("random.random()", "undefined", "line 4: `setup`: .*'undefined' is not defined"),
        ("random.random()", "(", "line 4: `setup`: its line 1 does not parse"),
        ("random.random()", "object()", "line 4: `setup`: it makes something that is not plain data"),
        ("points = 5", 'points = 5\ntest = "result > y"', "line 9: `test`: the solution's own answer does not pass it. NameError"),
        ("points = 5", "points = 5\nraises = true", "line 9: `raises`: .*the solution raises no error"),
    ],
)  # fmt: skip
def test_an_error_names_its_key_and_line(folder, old, new, said):
    exercise = folder(TOML.replace(old, new), SOLUTION)
    with Grader(exercise) as grader, pytest.raises(GradeError, match=f"exercise.toml, {said}"):
        _ = grader.book


def test_the_file_may_be_saved_as_windows_does(folder, grading):
    saved = b"\xef\xbb\xbf# \xd6\xd0\r\n" + TOML.replace("\n", "\r\n").encode()
    assert grading(folder(saved, SOLUTION))({"work.py": "def twice(x):\n return x + x"})[0].passed


def test_a_students_folder_is_not_taken_for_an_exercise(tmp_path):
    with pytest.raises(GradeError, match="The exercise comes first"):
        grade(write(tmp_path, {"a.py": "x = 1"}), tmp_path)


def test_the_solution_is_never_graded_as_the_work_around_it(folder, tmp_path):
    write(tmp_path, {"mine.py": "def other():\n    pass"})
    assert grade(folder(TOML, SOLUTION), tmp_path).score == 0


def test_verify_finds_a_solution_that_breaks_its_own_ban(folder):
    files = {"solution/work.py": "def twice(x):\n    return sum([x, x])"}
    (problem,) = verify(folder('forbid = ["sum"]\n' + TOML, files), range(1)).problems
    assert "It uses `sum`" in problem


@pytest.mark.parametrize(
    "example",
    sorted(ROOT.glob("examples/*/exercise.toml")),
    ids=lambda path: f"octave-{path.parent.name}",
)
def test_the_examples_verify(example):
    found = verify(example.parent, range(2))
    assert found.problems == []
    assert found.mistakes


def test_a_draft_of_an_octave_solution_verifies(tmp_path):
    source = ROOT / "examples/roots/solution/bisect.m"
    assert "To fill in" not in run("new", "mine", "--from", source, cwd=tmp_path).stdout
    assert verify(tmp_path / "mine", range(1)).problems == []
    assert run("new", "mine", "--from", source, cwd=tmp_path).returncode == 2


def test_a_draft_says_what_to_fill_in(tmp_path):
    write(
        tmp_path,
        {
            "a.py": "def first(pairs):\n    return pairs['a']",
            "b.py": "def twice(x):\n    return 2 * x",
        },
    )
    said = " ".join(run("new", "mine", "--from", "a.py", "b.py", cwd=tmp_path).stdout.split())
    assert said.count("To fill in") == 1
    assert "line 7, `setup` must give pairs values that first accepts" in said
    assert (tmp_path / "mine/exercise.toml").read_text().split("\n")[6] == "[[part]]"


def test_a_class_in_several_processes_can_use_a_test(folder, tmp_path):
    exercise = folder(TOML + 'test = "result == 2 * x"', SOLUTION)
    write(tmp_path / "class", {f"s{n}.py": f"def twice(x):\n return {n} * x" for n in range(8)})
    scores = grade_class(exercise, tmp_path / "class", tmp_path / "out", jobs=2).scores
    assert scores == {f"s{n}": 5 * (n == 2) for n in range(8)}


def test_a_class_is_regraded_when_the_solution_is_corrected(folder, tmp_path):
    exercise = folder(TOML, {"solution/work.py": "def twice(x):\n    return x * x"})
    write(
        tmp_path / "class",
        {"ann.py": "def twice(x):\n return x + x", "bob.py": "def twice(x):\n return x * x"},
    )
    arguments = exercise, tmp_path / "class", tmp_path / "out"
    assert grade_class(*arguments).scores == {"ann": 0, "bob": 5}
    write(exercise, SOLUTION)
    assert grade_class(*arguments).scores == {"ann": 5, "bob": 0}
