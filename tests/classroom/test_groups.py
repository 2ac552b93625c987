import pytest

from grader import grade_class
from grader.errors import InputError
from tests.classroom.support import RIGHT, WRONG, gradebook, rows, said, unzipped, zipped
from tests.support import run, write

MOODLE = """Identifier,Full name,Group,Grade,Maximum Grade
Participant 1,Ann,Team A,,100
Participant 2,Bob,Team A,,100
Participant 3,Cy,Team B,,100
Participant 4,Di,Team C,,100
"""
CANVAS = "Student,ID,Section,ex1 (9)\nAnn,1,S,\nBob,2,S,\nCy,3,S,\n"
CANVAS_GROUPS = """name,canvas_user_id,user_id,login_id,sections,group_name,canvas_group_id,group_id
Ann,1,s1,ann,S,Team 1,50,
Bob,2,s2,bob,S,Team 1,50,
Cy,3,s3,cy,S,,,
"""


def test_moodles_teams(tmp_path, out, sheet):
    # A group's id is not a participant's, even where the numbers are the same.
    files = {
        "Team A_3_assignsubmission_file/a.py": WRONG,
        "Team B_1_assignsubmission_file/a.py": RIGHT,
    }
    download = zipped(tmp_path / "all.zip", files)
    adjust = sheet(
        "student,part,points,comment\nTeam A,gradientDescent,10,Fair try\nBob,,5,Did nothing",
        "a.csv",
    )
    summary = grade_class("ex1", download, out, roster=sheet(MOODLE), adjust=adjust)
    assert (summary.scores, summary.without_submission) == ({"1": 60, "2": 5, "3": 100}, ["Di (4)"])
    sent = rows(out / "upload.csv", "Full name")
    assert {name: row["Grade"] for name, row in sent.items()} == {
        "Ann": "60",
        "Bob": "5",
        "Cy": "100",
    }
    assert "identical" not in said(summary)
    assert len(list((out / "code").iterdir())) == 2
    shared = unzipped(out / "feedback.zip")["Team A_3_assignsubmission_file_feedback.html"]
    assert "Fair try" in shared
    assert "Did nothing" not in shared
    assert "Did nothing" in (out / "feedback/2.html").read_text()
    assert "In the group Team A" in run("review", out, "team a").stdout
    assert grade_class("ex1", download, out).scores == summary.scores


def test_a_team_that_the_worksheet_lacks_is_nobodys(tmp_path, out, sheet):
    files = {
        "Team Z_3_assignsubmission_file/a.py": WRONG,
        "Team A-Ann_1_assignsubmission_file/a.py": RIGHT,
    }
    summary = grade_class("ex1", zipped(tmp_path / "all.zip", files), out, roster=sheet(MOODLE))
    assert list(rows(out / "upload.csv", "Full name")) == ["Ann"]
    assert "Not in the roster: Team Z (3)" in said(summary)


def test_canvass_groups_and_a_resubmission_by_another_member(tmp_path, out, sheet):
    first = zipped(tmp_path / "all.zip", {"team1_2_501_a.py": WRONG, "cy_3_502_a.py": RIGHT})
    groups = sheet(CANVAS_GROUPS, "groups.csv")
    summary = grade_class("ex1", first, out, roster=sheet(CANVAS), groups=groups)
    assert summary.scores == {"1": 50, "2": 50, "3": 100}
    late = zipped(tmp_path / "late.zip", {"team1_LATE_1_600_a.py": RIGHT})
    assert grade_class("ex1", late, out).scores == {"1": 100, "2": 100, "3": 100}
    assert [row["late"] for row in gradebook(out).values()] == ["yes", "yes", "no"]


def test_a_simple_sheet(source, out, sheet):
    write(source, {"blue/x.py": WRONG, "c.py": RIGHT})
    groups = sheet("Student;Group\na;Red\nann;red\nbo;Blue\ncy;Blue\nb;Green\nc;Green\ndi;Green")
    summary = grade_class("ex1", source, out, groups=groups)
    assert summary.scores == {"a": 100, "ann": 100, "b": 50, "bo": 50, "c": 100, "cy": 50}
    assert summary.problems == {"di": "Green has 2 hand-ins, so none was chosen."}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("student,group\nAnn,A\nZed,A", 'row 3: there is no student "Zed"'),
        ("student,group\nAnn,A\n1,B", r"row 3: Ann \(1\) is in A already"),
        ("student,group\n,A", "row 2: .*no student"),
        ("who,with\nAnn,Bob", "columns student and group"),
    ],
)
def test_a_bad_sheet_is_refused(source, out, sheet, text, cause):
    with pytest.raises(InputError, match=cause):
        grade_class("ex1", source, out, roster=sheet(CANVAS, "roster.csv"), groups=sheet(text))
    assert not out.exists()
