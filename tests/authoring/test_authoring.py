import json
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from grader import Grader, StudentResult, grade
from grader.authoring.packing import make_pack
from grader.authoring.verify import verify
from grader.errors import ExerciseError, InputError
from grader.exercise.load import load, load_exercise
from grader.exercise.shipped import built_in_names
from grader.languages.octave import starter_files
from tests.support import ROOT, SOLUTIONS, failing, run, run_json, write

TEMPLATE = (ROOT / "grader/authoring/template.py").read_text()
REFERENCE, CASES = "abs(predictions - y).mean()", "rng.normal(size=m), rng.normal(size=m)"
MISTAKE = "(predictions - y).mean(),"


def edited(folder, old, new):
    assert old in TEMPLATE
    return write(folder, {"errors.py": TEMPLATE.replace(old, new)}) / "errors.py"


def test_a_new_exercise_works_everywhere(tmp_path):
    assert run("new", "errors", cwd=tmp_path).returncode == 0
    assert run("new", "errors", cwd=tmp_path).returncode == 2
    assert run("verify", "errors.py", cwd=tmp_path).stdout.startswith("errors.py conforms")
    write(tmp_path, {"a.m": "function E = meanAbsoluteError(p, y)\n E = mean(p - y);\nend"})
    assert run_json("errors.py", "a.m", cwd=tmp_path)["parts"][0]["mistake"] == "signs-kept"
    assert {path.name for path in tmp_path.iterdir()} == {"errors.py", "a.m"}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (REFERENCE, "abs(prediction)"),
        (CASES, "1 / 0"),
        ("m = 5 + index", "m = = 5"),
        ("points=10", "pts=10"),
    ],
)
def test_an_authors_error_has_their_line(tmp_path, old, new):
    line = TEMPLATE[: TEMPLATE.index(old)].count("\n") + 1
    with pytest.raises(ExerciseError, match=rf"author to mend \(.*errors.py, line {line}\)"):
        grade(edited(tmp_path, old, new), write(tmp_path, {"a.py": "x = 1"}) / "a.py")


@pytest.mark.parametrize(
    ("old", "new", "kind", "words"),
    [
        (CASES, "__import__('numpy').random.rand(m), rng.normal(size=m)", "problems", "same seed"),
        (MISTAKE, f"1.005 * {REFERENCE},", "problems", "no hidden case clearly catches"),
        ("mistakes=[", f"mistakes=[Mistake('twin', lambda predictions, y: {MISTAKE} '', ''),", "problems", "taken for 'twin'"),
        (CASES, "(y := rng.normal(size=m)) + [1, -1, *[1] * (m - 2)], y", "warnings", "a constant would pass"),
        (CASES, "rng.normal(size=m), [0] * m", "warnings", "ignores y"),
        ("m = 5 + index", "m = 5", "warnings", "always has 5 rows"),
        (CASES, "1e13 + rng.normal(size=m), 1e13 + rng.normal(size=m)", "warnings", "rounding noise"),
    ],
)  # fmt: skip
def test_verify_finds_the_flaw(tmp_path, monkeypatch, old, new, kind, words):
    monkeypatch.setenv("OCTAVE_EXECUTABLE", "none")
    assert words in "\n".join(getattr(verify(edited(tmp_path, old, new), range(2)), kind))


def test_a_pack_gives_the_same_feedback_as_practice(tmp_path):
    assert run("pack", "ex1", "--out", tmp_path / "ex1.pack").returncode == 0
    wrong = ROOT / "examples/octave/partly-wrong"
    practice, real = grade(tmp_path / "ex1.pack", wrong), grade("ex1", wrong)
    assert (practice.parts, practice.seed) == (real.parts, None)
    assert "Practice score: 60/100" in run(tmp_path / "ex1.pack", wrong).stdout
    text = (tmp_path / "ex1.pack").read_text()
    assert not any(sign in text for sign in ("def ", "lambda X", "np.", "@", "seed"))


@pytest.mark.parametrize("name", built_in_names())
def test_every_exercise_can_be_packed(tmp_path, name):
    exercise, oracle = load(name)
    content, left_out = make_pack(exercise, oracle, 2**70)
    path = write(tmp_path, {"pack": content}) / "pack"
    custom = [
        id_ for id_, (_, part) in exercise.parts().items() if part.accept and not part.regions
    ]
    assert [text.split()[0] for text in left_out] == custom
    result = grade(path, SOLUTIONS / "python" / f"{name}.py")
    assert (failing(result), len(result.parts)) == ({}, len(exercise.parts()) - len(custom))
    assert starter_files(load_exercise(path)) == starter_files(exercise)


def test_a_case_that_every_seed_shares_is_not_packed(tmp_path):
    loaded = load(edited(tmp_path, CASES, f"({CASES}) if index else ([7.25], [1])"))
    pack = write(tmp_path, {"pack": make_pack(*loaded, 1)[0]}) / "pack"
    (question,) = Grader(pack).book.questions.values()
    assert [len(case.arguments[0]) for case in question.hidden] == list(range(6, 13))


def test_format_1_packs_and_results_stay_readable():
    """These files are as version 0.1 wrote them. Never make them again."""
    stored = ROOT / "tests/authoring/format-1"
    assert grade(stored / "errors.pack", stored / "answer.py").score == 10
    row = StudentResult.from_dict(json.loads((stored / "results.jsonl").read_text()))
    assert (row.result.score, row.result.parts[2].mistake) == (50, "not-simultaneous")


def test_a_later_format_asks_for_an_upgrade(tmp_path):
    with pytest.raises(InputError, match="later version"):
        load_exercise(write(tmp_path, {"pack": '{"kind": "grade pack", "format": 3}'}) / "pack")


def places(node):
    for key in node if isinstance(node, dict) else range(len(node))[:2]:
        yield node, key
        if isinstance(node[key], dict | list):
            yield from places(node[key])


@settings(max_examples=300, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.integers(0, 999),
    st.sampled_from([None, -1, 1e308, 10**400, "../x", "", [], {}, [[]], [1], True]),
)
def test_a_damaged_pack_is_refused_or_still_works(graders, tmp_path, where, junk):
    record = json.loads((ROOT / "tests/authoring/format-1/errors.pack").read_text())
    spots = list(places(record))
    node, key = spots[where % len(spots)]
    node[key] = junk
    path = (
        write(
            tmp_path,
            {"pack": json.dumps(record), "a.py": "def meanAbsoluteError(a, b): return a[0] - 99"},
        )
        / "pack"
    )
    with suppress(InputError):
        grader = Grader(path)
        grader.worker = graders("ex1").worker
        assert not any(part.passed for part in grader.grade(tmp_path / "a.py").parts)
