"""Fixtures that grade a right solution after some edits, each a pair of old and new text."""

import pytest

from tests.support import SOLUTIONS, python_solution, write


def edited(files, edits):
    for old, new in edits:
        assert any(old in text for text in files.values()), f"no file has {old!r}"
        files = {name: text.replace(old, new) for name, text in files.items()}
    return files


@pytest.fixture
def grade_edited(graders, tmp_path_factory):
    def grade(solution, originals, edits, files):
        folder = write(tmp_path_factory.mktemp("work"), edited(originals, edits) | (files or {}))
        return graders(solution.removesuffix("-from-one")).grade(folder)

    return grade


@pytest.fixture
def python(grade_edited):
    def grade(solution, *edits, files=None):
        return grade_edited(solution, {"submission.py": python_solution(solution)}, edits, files)

    return grade


@pytest.fixture
def octave(grade_edited):
    def grade(solution, *edits, files=None):
        paths = (SOLUTIONS / "octave" / solution).glob("*.m")
        return grade_edited(solution, {path.name: path.read_text() for path in paths}, edits, files)

    return grade
