"""What the first release stored, and how it was called, still works."""

import subprocess
import sys

import pytest

from grader import grade
from tests.support import ROOT, write

RELEASED = ROOT / "tests/released/f558c89"


@pytest.mark.parametrize("exercise", ["ridge.py", "ridge.pack"])
@pytest.mark.parametrize(("student", "score"), [("python-right", 100), ("octave-wrong", 30)])
def test_the_module_and_the_pack_give_the_same_scores(exercise, student, score):
    result = grade(RELEASED / exercise, RELEASED / "class" / student)
    assert result.score == score
    assert ("half-step" in [part.mistake for part in result.parts]) == (score < 100)


@pytest.mark.parametrize("first", ["", "import reference, exercises"])
def test_a_callers_own_reference_module_is_left_alone(tmp_path, first):
    write(tmp_path, {"reference.py": "MINE = 1", "exercises/__init__.py": ""})
    code = f"""{first}
import grader
print(grader.grade("ex1", {str(ROOT / "examples/python/right.py")!r}).score)
import reference
print(reference.MINE)"""
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.stdout.split() == ["100", "1"], done.stderr
