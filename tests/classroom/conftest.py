import pytest

from tests.classroom.support import RIGHT, WRONG
from tests.support import write


@pytest.fixture
def source(tmp_path):
    return write(tmp_path / "class", {"a/submission.py": RIGHT, "b.py": WRONG})


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def sheet(tmp_path):
    """Saves a CSV file, and gives its path."""
    return lambda text, name="sheet.csv": write(tmp_path, {name: text}) / name
