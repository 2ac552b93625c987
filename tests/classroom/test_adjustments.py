import subprocess
import sys

import pytest

from grader import Settings, grade_class
from grader.classroom.adjustments import read_adjustments
from grader.classroom.folder import Run
from grader.classroom.records import Work
from grader.classroom.roster import Person
from grader.classroom.students import draw_up
from grader.errors import InputError
from tests.classroom.support import (
    RIGHT,
    WRONG,
    contents,
    gradebook,
    records,
    rows,
    said,
    totals,
    unzipped,
)
from tests.support import write

HEADER = "student,part,points,comment\n"
ROSTER = "Student,ID,SIS Login ID,ex1 (9)\nPoints Possible,,,10\nAnn,1,a,\nBob,2,b,\nCy,3,c,\n"


def test_an_adjustment_shows_everywhere_and_survives_a_regrade(source, out, sheet):
    adjust = sheet(HEADER + "b,gradientDescent,25,Half <right>\nCy,,60,On paper", "adjust.csv")
    grade_class("ex1", source, out, roster=sheet(ROSTER), adjust=adjust)
    adjust.unlink()
    summary = grade_class("ex1", source, out, roster=sheet(ROSTER), seed=1)
    assert (summary.scores, summary.regraded) == ({"3": 60, "a": 100, "b": 75}, 2)
    bob = gradebook(out)["b"]
    assert (bob["gradientDescent"], bob["total"], bob["automatic"]) == ("25", "75", "50")
    assert (records(out)["b"]["score"], records(out)["b"]["automatic_score"]) == (75, 50)
    sent = [row["ex1 (9)"] for row in rows(out / "upload.csv", "ID").values()]
    assert sent[1:] == ["10", "7.5", "6"]
    page = unzipped(out / "feedback.zip")["b.html"]
    assert "Final score: 75/100" in page
    assert "gradientDescent: 25 (automatic: 0). Half &lt;right&gt;" in page
    assert "changed after" not in said(summary)


def test_staff_are_told_when_the_work_changes_afterwards(source, out, sheet):
    adjust = sheet(HEADER + "b,,70,Appeal")
    grade_class("ex1", source, out, adjust=adjust)
    write(source, {"b.py": RIGHT})
    summary = grade_class("ex1", source, out, adjust=adjust)
    assert summary.scores["b"] == 70
    assert "b: The work changed after the adjustment" in said(summary)
    assert "changed after" not in (out / "feedback/b.html").read_text()
    summary = grade_class("ex1", source, out, adjust=sheet(HEADER + "b,,70,Checked again"))
    assert "changed after" not in said(summary)


def test_staff_are_told_when_the_maximum_changes_afterwards(source, out, sheet):
    summary = grade_class("ex1", source, out, adjust=sheet(HEADER + "b,,70,\na,,105,"))
    assert "a: The total is 105 out of 100." in summary.notes
    summary = grade_class("ex1", source, out, settings=Settings(points={"warmUpExercise": 0}))
    assert "was 70 out of 100, and now counts out of 90" in said(summary)


def test_sheets_add_up_and_an_empty_row_withdraws(source, out, sheet):
    grade_class("ex1", source, out, adjust=sheet(HEADER + "a,,90,\nb,,70,"))
    summary = grade_class("ex1", source, out, adjust=sheet(HEADER + "b,,,"))
    assert summary.scores == {"a": 90, "b": 50}
    assert "still stand: a total" in said(summary)
    summary = grade_class("ex1", source, out, adjust=sheet(HEADER + "a,,,On second thought"))
    assert summary.scores["a"] == 100
    assert "a comment but no points" in said(summary)


def test_an_adjustment_follows_a_student_whose_work_comes_later(source, out, sheet):
    grade_class("ex1", source, out, roster=sheet(ROSTER), adjust=sheet(HEADER + "c,,0,", "a.csv"))
    summary = grade_class("ex1", write(source, {"c.py": WRONG}), out)
    assert summary.scores["c"] == 0
    assert "Cy (c): The work changed" in said(summary)


def test_a_departed_students_adjustment_is_kept_until_withdrawn(source, out, sheet):
    grade_class("ex1", source, out, adjust=sheet(HEADER + "b,,70,"))
    (source / "b.py").unlink()
    assert "kept but not applied" in said(grade_class("ex1", source, out, replace=True))
    assert said(grade_class("ex1", source, out, adjust=sheet(HEADER + "b,,,"))) == ""


def test_an_upload_is_retired_only_when_a_grade_changes(source, out, sheet):
    adjust = sheet(HEADER + "b,,70,", "adjust.csv")
    grade_class("ex1", source, out, roster=sheet(ROSTER), adjust=adjust)
    grade_class("ex1", source, out, adjust=adjust)
    assert (out / "upload.csv").exists()
    grade_class("ex1", source, out, adjust=sheet(HEADER + "b,,71,"))
    assert [path.name for path in out.glob("upload*")] == ["upload.outdated-1.csv"]


def test_a_bad_row_changes_nothing(source, out, sheet):
    bad = sheet(HEADER + "a,,90,\nzed,,1,")
    with pytest.raises(InputError, match=r'row 3: there is no student "zed"'):
        grade_class("ex1", source, out, adjust=bad)
    assert not out.exists()
    grade_class("ex1", source, out)
    before = contents(out)
    with pytest.raises(InputError):
        grade_class("ex1", source, out, adjust=bad, settings=Settings(strict=True))
    assert contents(out) == before


KILLED_AT_A_WRITE = """
import os, sys
from grader import grade_class
left = int(sys.argv[1])
def count(event, _):
    global left
    if event == "os.rename" and (left := left - 1) < 0:
        os._exit(9)
sys.addaudithook(count)
grade_class("ex1", sys.argv[2], sys.argv[3], adjust=sys.argv[4])
"""


@pytest.mark.parametrize("writes", [0, 1, 3, 6])
def test_a_kill_loses_no_adjustment(source, out, sheet, writes):
    grade_class("ex1", source, out, adjust=sheet(HEADER + "a,,90,"))
    arguments = [str(writes), source, out, sheet(HEADER + "b,,70,")]
    killed = subprocess.run([sys.executable, "-c", KILLED_AT_A_WRITE, *arguments])
    assert killed.returncode == 9
    grade_class("ex1", source, out, adjust=sheet(HEADER + "b,warmUpExercise,5,"))
    assert totals(out) == {"a": "90", "b": "70" if writes else "45"}
    assert not list(out.rglob("*edited*"))


@pytest.fixture
def read(sheet):
    people = [Person("11", "Doe, Jane", ["jd@uni.example"]), Person("12", "Li"), Person("13", "Li")]
    class_list = draw_up([Work("11", "doejane")], people, [])
    run = Run("ex", maxima={"cost.J": 30, "cost.grad": 2000})
    return lambda text: [each[:4] for each in read_adjustments(sheet(text), class_list, run)]


@pytest.mark.parametrize(
    "text",
    [
        HEADER + '11,cost.J,7.5,"Très bien, merci"',
        "\ufeffStudent;Part;Points;Comment\r\njd;COST.J;7,5;Très bien, merci\r\n;;;\r\n",
        "Appeals, week 3\n\ncomment\tpoints\tstudent\tpart\tby\nTrès bien, merci\t 7.50 \tJane Doe\tcost.J\tme",
        "sep=;\n" + HEADER.replace(",", ";") + "11.0;cost.J;7,5;Très bien, merci\n" * 2,
    ],
)
def test_a_sheet_as_people_save_it(read, text):
    assert read(text) == [("11", "cost.J", 7.5, "Très bien, merci")]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Jane,,1,", 'no student "Jane"'),
        (",,1,", "no student"),
        ("Li,,1,", r"fits Li \(12\) and Li \(13\)"),
        ("11,cost,1,", 'no part "cost". Give one of cost.J, cost.grad'),
        ("11,cost.J,31,", "only 30"),
        ("11,,+5,", "not a change"),
        ("11,,-5,", "not a change"),
        ("11,,nan,", "not a number"),
        ("11,,50%,", "not a number"),
        ("11,,1.500,", "1.5 or 1500"),
        ("11,,7,5", "split over two columns"),
        ("11,,7,good, but late", "does not fit"),
        ('11,,7,"good\n12,,8,', "does not fit"),
        ("12,total,2,", "an earlier row"),
        ("Zoë,,7,".encode("cp1252"), "CSV UTF-8"),
        ("11,,7,très".encode("cp1252"), "CSV UTF-8"),
    ],
)
def test_the_row_and_the_cause_are_named(read, row, cause):
    above = HEADER + "12,,1,\n\n"
    with pytest.raises(InputError, match=f"row 4: .*{cause}"):
        read(above.encode() + row if isinstance(row, bytes) else above + row)


def test_a_misspelt_part_column_sets_no_total(read):
    with pytest.raises(InputError, match="column called part"):
        read("student,prat,points\n11,cost.J,5")
