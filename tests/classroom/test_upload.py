from contextlib import suppress
from typing import NamedTuple

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.classroom.lms import read_roster
from grader.classroom.records import Work
from grader.classroom.students import draw_up
from grader.classroom.upload import UploadSheet
from grader.errors import InputError
from grader.render.marks import TOTAL, Adjustment, Mark

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Ex 10 (70),Exercise 1 (71),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,10.00,(read only)
"Doe, Jane",11,s1,jdoe,A,4.00,{},80.00
"Müller, Jo",12,s2,jo@uni.example,A,,{},
"Li, Wei",13,s3,wli,A,,EX,
"Li, Wei",14,s4,wli2,A,,3.00,
"""
BLANK = CANVAS.format("", "")
MOODLE = """\
\ufeffIdentifier,"Full name",Status,Grade,"Maximum Grade","Grade can be changed","Online text","Last modified (grade)","Feedback comments"
"Participant 7","Jane Doe","Submitted for grading - 2 days late",,"20,00",Yes,"a ""b"",
c",-,Old remark
"Participant 8",张三,"No submission - Assignment is overdue by: 2 days",,"20,00",No,,-,
"""
SCORES = {("11", "doejane"): 85, ("12", "müllerjo"): 0}


class Filled(NamedTuple):
    text: str
    grades: dict
    notes: str


def fill(path, scores, column=None, exercise="ex1", given=None):
    """The upload for these scores out of 100, by the hand-in's id and name."""
    roster = read_roster(path, column, exercise)
    works = [Work(*who) for who in scores]
    class_list = draw_up(works, [seat.person for seat in roster.seats], [])
    marks = {}
    for student in class_list.students:
        if student.work and student.person:
            score = scores[student.work.student, student.work.name]
            mark = Mark(student.key, student.name, {"f": 100}, problem="Unreadable.")
            marks[student.person.key] = mark._replace(adjustments=[Adjustment(TOTAL, score, "")])
    upload = UploadSheet(roster, marks, {} if given is None else given)
    path.write_bytes(upload.content())
    grades = {}
    with suppress(InputError):  # an upload with no rows
        back = read_roster(path, roster.title, exercise)
        grades = {seat.person.id: seat.row.text(back.column) for seat in back.seats}
    return Filled(upload.content().decode(), grades, "\n".join(class_list.notes + upload.notes()))


@pytest.fixture
def filled(sheet):
    return lambda content, scores=SCORES, **options: fill(sheet(content), scores, **options)


def test_canvas_gets_the_identifying_columns_and_our_grades_alone(filled):
    assert filled(BLANK).text == (
        "Student,ID,SIS User ID,SIS Login ID,Section,Exercise 1 (71)\r\n"
        "Points Possible,,,,,10.00\r\n"
        '"Doe, Jane",11,s1,jdoe,A,8.5\r\n'
        '"Müller, Jo",12,s2,jo@uni.example,A,0\r\n'
    )


def test_moodle_gets_no_comments_and_no_locked_grade(filled, sheet):
    result = filled(MOODLE, {("7", "Jane Doe"): 100 / 3, ("8", "张三"): 50})
    assert result.text == (
        "\ufeffIdentifier,Full name,Grade,Maximum Grade,Last modified (grade)\r\n"
        'Participant 7,Jane Doe,"6,67","20,00",-\r\n'
    )
    assert "张三 (8) is locked" in result.notes
    seats = read_roster(sheet(MOODLE), None, "ex1").seats
    assert [seat.person.late for seat in seats] == [True, False]


@pytest.mark.parametrize(
    "save",
    [
        lambda text: (text.replace(",11,", ",11.0,") + "Total,,,,,4.00,3.00,\n").encode(),
        lambda text: text.replace("Points Possible", "").replace(" (71)", "（71）").encode(),
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r").rstrip().encode("cp1252"),
        lambda text: text.replace(",", "\t").upper().encode(),
        lambda text: text.replace(",", ";").replace(".", ",").encode(),
        lambda text: ('Grades, "autumn\n,,\n' + text.replace("\n", "\n\n")).encode(),
    ],
)
def test_a_roster_as_people_save_it(filled, save):
    grades = filled(save(BLANK)).grades
    assert {id_: grade.replace(",", ".") for id_, grade in grades.items()} == {
        "11": "8.5",
        "12": "0",
    }


@pytest.mark.parametrize("by_hand", ["9", "0", "0.00", "EX", "A-", "complete"])
def test_a_grade_that_we_did_not_give_is_left_and_listed(filled, by_hand):
    result = filled(CANVAS.format(by_hand, ""))
    assert result.grades == {"12": "0"}
    assert f"Doe, Jane (11) keeps {by_hand}; ours is 8.5" in result.notes


def test_a_grade_by_hand_does_not_become_ours_by_being_equal(filled):
    given = {}
    filled(CANVAS.format("8.50", ""), given=given)
    assert filled(CANVAS.format("8.50", ""), {("11", "doejane"): 20}, given=given).grades == {}


@pytest.mark.parametrize("exported", ["", "8.50"])
def test_a_second_upload_says_what_it_changes(filled, exported):
    given = {}
    assert "already sent" not in filled(BLANK, given=given).notes
    again = filled(CANVAS.format(exported, "0"), SCORES | {("11", "doejane"): 100}, given=given)
    assert again.grades == {"11": "10", "12": "0"}
    assert "already sent:\n  Doe, Jane (11): from 8.5 to 10\n" in again.notes + "\n"
    assert "Müller" not in again.notes
    assert ("export the roster again" in again.notes) == (not exported)


def test_a_grade_set_back_by_hand_is_left(filled):
    given, better = {}, {("11", "doejane"): 100}
    filled(BLANK, given=given)
    filled(CANVAS.format("8.5", ""), better, given=given)
    filled(CANVAS.format("10", ""), better, given=given)
    assert filled(CANVAS.format("8.5", ""), better, given=given).grades == {}


def test_a_blank_has_no_row(filled):
    result = filled(BLANK, {("11", "doejane"): None, ("14", "liwei"): None})
    assert result.grades == {}
    assert "Li, Wei (14) could not be graded, and keeps 3.00" in result.notes


def test_a_name_is_no_formula(filled):
    assert "\n'=1+1,11," in filled(BLANK.replace('"Doe, Jane"', "=1+1")).text


@pytest.mark.parametrize("student", ["jo", "JO@uni.example", "s2", "Jo Mu\u0308ller", "müller_jo"])
def test_matching_without_an_id(filled, student):
    assert filled(BLANK, {(student, student): 50}).grades == {"12": "5"}


@pytest.mark.parametrize(
    ("roster", "students"),
    [
        (BLANK.replace("EX", ""), [("Wei Li", "Wei Li")]),
        (BLANK, [("jdoe", "jdoe"), ("jdoe.py", "jdoe")]),
        (BLANK.replace("s2", "11"), [("11", "11")]),  # a folder's number may be either kind of id
    ],
)
def test_nothing_is_guessed(filled, roster, students):
    result = filled(roster, dict.fromkeys(students, 50))
    assert result.grades == {}
    assert "equally" in result.notes


def test_a_namesake_from_another_section_is_not_matched(filled):
    assert filled(BLANK, {("11", "doejane"): 50, ("99", "müllerjo"): 50}).grades == {"11": "5"}


@pytest.mark.parametrize("column", ["Ex 10 (70)", "ex 10", "70"])
def test_a_named_column(filled, column):
    result = filled(BLANK, {("12", "müllerjo"): 85}, column=column)
    assert result.grades == {"12": "4.25"}
    assert "(71)" not in result.text


def test_the_only_assignment_in_a_short_row_without_a_maximum(filled):
    result = filled("Student,ID,Section,Lab (5)\nJane,11")
    assert result.text.endswith("\nJane,11,,85\r\n")
    assert "not scaled" in result.notes


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        (BLANK, {"exercise": "ex2"}, r'--column.*"Ex 10 \(70\)", "Exercise 1 \(71\)"'),
        ("Student,ID,Section,Exercise 1 (5)\nJane,11,A,95", {"exercise": "ex2"}, "--column"),
        (BLANK, {"column": "Lab"}, "no single column"),
        (BLANK, {"column": "Current Score"}, "read only"),
        (BLANK, {"column": "ID"}, "no single column"),
        (BLANK.encode("utf-16"), {}, "UTF-16"),
        (BLANK.replace("10.00", "1.000"), {}, "row 3"),
        (BLANK.replace("10.00", "0.00"), {}, "above 0"),
        (BLANK.replace('"Doe, Jane"', "Doe, Jane"), {}, "row 4"),
        (BLANK.replace('Jo"', "Jo"), {}, "row 5"),
        (MOODLE.replace("Maximum Grade", "Scale"), {}, "scale"),
        ("Student,ID,Section,Lab (5)\n", {}, "no students"),
        ("", {}, "not a roster from Moodle or Canvas"),
    ],
)
def test_the_cause_is_named(filled, content, options, cause):
    with pytest.raises(InputError, match=cause):
        filled(content, **options)


@settings(max_examples=200)
@given(st.integers(0, len(BLANK)), st.lists(st.sampled_from(b'",;\r\n\xff 1.'), max_size=5))
def test_any_damage_is_refused_or_gives_nobody_elses_grade(tmp_path_factory, place, extra):
    path = tmp_path_factory.getbasetemp() / "damaged.csv"
    path.write_bytes(BLANK.encode()[:place] + bytes(extra) + BLANK.encode()[place:])
    with suppress(InputError):
        grades = fill(path, SCORES).grades
        assert not grades.keys() & {"13", "14"}
        assert grades.get("12", "0") == "0"
