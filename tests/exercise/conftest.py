from contextlib import ExitStack
from itertools import count

import pytest

from grader import Grader
from tests.support import write


@pytest.fixture
def folder(tmp_path):
    """Lays out an exercise from its TOML and its other files."""

    def lay(toml, files):
        return write(tmp_path / "homework", {"exercise.toml": toml, **files})

    return lay


@pytest.fixture
def grading(tmp_path):
    """For an exercise, a function that grades files and gives the parts."""
    numbers = count()
    with ExitStack() as stack:

        def start(exercise):
            grader = stack.enter_context(Grader(exercise, seed=3))
            return lambda files: grader.grade(write(tmp_path / f"work{next(numbers)}", files)).parts

        yield start
