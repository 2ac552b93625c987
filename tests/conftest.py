import signal
import tempfile
from contextlib import ExitStack
from functools import cache
from pathlib import Path

import pytest
from hypothesis import settings

from grader import Grader

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
# A shell's background job ignores Ctrl-C, and so would the commands that tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_addoption(parser):
    parser.addoption("--seeds", type=int, help="how many seeds the conformance tests try")


@pytest.fixture(scope="session")
def graders():
    """A warm grader for each exercise."""
    with ExitStack() as stack:
        yield cache(lambda exercise: stack.enter_context(Grader(exercise, seed=7)))


@pytest.fixture
def open_folder():
    """A folder that any user may use, so that only the sandbox stands in the way."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o777)
        yield Path(folder)
