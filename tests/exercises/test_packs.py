"""Packs of the exercises that have a part judged by code."""

from contextlib import ExitStack
from functools import cache

import pytest

from grader import Grader
from tests.support import failing, python_solution, run, write

GRID = "[0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30]"


@pytest.fixture(scope="module")
def graders(tmp_path_factory):
    """A grader of each exercise's pack, in place of the exercise."""

    def packed(exercise):
        pack = tmp_path_factory.mktemp("packs") / f"{exercise}.pack"
        done = run("pack", exercise, "--out", pack)
        assert done.returncode == 0, done.stderr
        return stack.enter_context(Grader(pack))

    with ExitStack() as stack:
        yield cache(packed)


@pytest.fixture
def python(graders, tmp_path):
    def grade(exercise, old, new):
        code = python_solution(exercise)
        assert old in code
        return graders(exercise).grade(write(tmp_path, {"submission.py": code.replace(old, new)}))

    return grade


@pytest.mark.parametrize(
    ("exercise", "old", "new"),
    [
        ("ex3", '"CG"', '"TNC"'),
        ("ex6", GRID, "2.0 ** np.arange(-4, 4)"),
        ("ex6", "return values[i], values[j]", "return 0.3, 0.1"),
        ("ex8", "bestF1 < F1", "bestF1 <= F1"),
        ("c3w1-anomaly", "/ 1000", "/ 2000"),
    ],
)
def test_right_work_earns_every_point(python, exercise, old, new):
    assert python(exercise, old, new).score == 100


@pytest.mark.parametrize(
    ("exercise", "old", "new", "function"),
    [
        ("ex3", "y == c, lambda_)", "y == c, 1)", "oneVsAll"),
        ("ex6", "return values[i], values[j]", "return 3, 0.3", "dataset3Params"),
        ("ex8", "1001)", "101)", "selectThreshold"),
        ("c3w1-anomaly", "2 * np.sum", "np.sum", "select_threshold"),
    ],
)
def test_wrong_work_fails(python, exercise, old, new, function):
    assert list(failing(python(exercise, old, new))) == [function]
