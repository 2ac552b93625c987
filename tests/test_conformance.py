"""Every built-in exercise, on many seeds. `make conformance` tries 200 for all of them."""

import pytest

from grader import Grader
from grader.authoring.verify import verify
from grader.exercise.load import load_exercise
from grader.exercise.shipped import built_in_names
from grader.languages import LANGUAGES
from tests.support import ROOT, SOLUTIONS, failing, octave_with, python_with

EXERCISES = built_in_names()


@pytest.fixture
def seeds(request, exercise):
    return range(request.config.getoption("--seeds") or (20 if exercise in ("ex1", "ex2") else 2))


def on_each_seed(exercise, seeds, submissions):
    with Grader(exercise) as grader:
        for seed in seeds:
            grader.seed = seed
            for submission in submissions:
                yield (seed, submission.name), grader.grade(submission)


@pytest.mark.parametrize("exercise", EXERCISES)
def test_verify_finds_nothing(exercise, seeds):
    found = verify(exercise, seeds)
    assert (found.problems, found.warnings) == ([], [])
    assert found.mistakes >= 5


@pytest.mark.parametrize(
    ("exercise", "language"),
    [(name, each) for name in EXERCISES for each in load_exercise(name).languages or LANGUAGES],
)
def test_independent_solutions_score_full_marks(exercise, language, seeds):
    solutions = sorted((SOLUTIONS / language).glob(f"{exercise}*"))
    assert solutions
    for which, result in on_each_seed(exercise, seeds, solutions):
        assert (failing(result), result.score, result.isolated) == ({}, result.max_score, True), (
            which
        )


@pytest.mark.parametrize("exercise", ["ex1"])
def test_the_wrong_examples_fail_on_every_seed(exercise, seeds):
    expected = {"partly_wrong.py": ["not-simultaneous"], "partly-wrong": ["half-missing"]}
    examples = list(ROOT.glob("examples/*/partly*"))
    assert len(examples) == 2
    for which, result in on_each_seed(exercise, seeds, examples):
        assert [part.mistake for part in result.parts if part.mistake] == expected[which[1]], which


@pytest.mark.parametrize("exercise", ["ex2"])
def test_subtly_wrong_work_fails_on_every_seed(exercise, seeds, tmp_path):
    python = python_with(
        tmp_path / "python",
        exercise,
        "def predict(theta, X):\n    return X @ theta >= 0.5\n"
        "def costFunctionReg(theta, X, y, weight):\n    J, grad = costFunction(theta, X, y)\n"
        "    return J + weight * theta @ theta / (2 * len(y)), grad + weight * theta / len(y)",
    )
    octave = octave_with(
        tmp_path / "octave",
        exercise,
        predict="function p = predict(theta, X)\n p = X * theta >= 0.5;\nend",
        costFunctionReg="function [J, g] = costFunctionReg(t, X, y, w)\n"
        "[J, g] = costFunction(t, X, y); J += w * t' * t / (2 * numel(y)); g += w * t / numel(y);",
    )
    expected = ["threshold-on-score", "bias-regularized", "bias-regularized"]
    for which, result in on_each_seed(exercise, seeds, [python, octave]):
        assert [part.mistake for part in result.parts if not part.passed] == expected, which
