"""A results folder that an earlier release wrote opens whole, and goes on."""

import shutil

import pytest

from grader import grade_class
from tests.classroom.support import contents, gradebook, records, rows, said, unzipped
from tests.support import ROOT, run, write

RELEASED = ROOT / "tests/released/f558c89"
EXERCISE, CLASS = RELEASED / "ridge.py", RELEASED / "class"
SCORES = {"octave-wrong": 30, "python-right": 100}


@pytest.fixture
def out(tmp_path):
    return shutil.copytree(RELEASED / "results", tmp_path / "results")


def test_it_goes_on_with_the_same_scores_in_python_and_octave(out):
    before, old_records = gradebook(out), records(out)
    assert grade_class(EXERCISE, CLASS, out).scores == SCORES
    for student, row in gradebook(out).items():
        assert list(row.items())[: len(before[student])] == list(before[student].items())
    for student, record in records(out).items():
        assert record["seed"] == 7
        assert record.keys() >= old_records[student].keys()
    assert not list(out.rglob("*edited*"))
    assert unzipped(out / "feedback.zip").keys() == {f"{student}.html" for student in SCORES}
    assert "Failing hidden case 1" in run("review", out, "wrong").stdout


def test_late_work_and_an_adjustment_lose_nobody(out, tmp_path, sheet):
    late = write(tmp_path / "late", {"cy.py": (CLASS / "python-right/submission.py").read_text()})
    adjust = sheet("student,part,points\noctave-wrong,ridgeStep,20")
    before = records(out)["python-right"]["parts"]
    summary = grade_class(EXERCISE, late, out, adjust=adjust)
    assert summary.scores == {"cy": 100, "octave-wrong": 50, "python-right": 100}
    assert "given again: octave-wrong, python-right" in said(summary)
    for old, new in zip(before, records(out)["python-right"]["parts"], strict=True):
        assert new.items() >= old.items()
    assert not list(out.rglob("*edited*"))
    assert "changed after" not in said(grade_class(EXERCISE, CLASS, out))


def test_it_can_be_reviewed_as_it_is(out):
    before = contents(out)
    printed = run("review", out, "octave-wrong").stdout
    assert "The step is half as long" in printed
    assert "Score: 30/100" in printed
    assert contents(out) == before


def test_the_grades_that_it_sent_are_still_ours(out, sheet):
    run_file = out / "run.json"
    run_file.write_text(
        run_file.read_text().replace('"report.html"', '"upload.csv": ["0"], "report.html"')
    )
    roster = sheet("Student,ID,SIS Login ID,ridge (1)\nO,1,octave-wrong,30\nP,2,python-right,90")
    adjust = sheet("student,points\noctave-wrong,35", "adjust.csv")
    summary = grade_class(EXERCISE, CLASS, out, roster=roster, adjust=adjust)
    assert [row["ridge (1)"] for row in rows(out / "upload.csv", "ID").values()] == ["35"]
    assert "from 30 to 35" in said(summary)
