from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.classroom.roster import Grade, fill, read_roster
from grader.errors import InputError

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
\ufeffIdentifier,"Full name","Email address",Group,Grade,"Maximum Grade","Online text"
"Participant 7","Jane Doe",jane@uni.example,"Team A",{},"20,00","a ""b"",
c"
"Participant 8",张三,zhang@uni.example,"Team B",,"20,00",
"""
GRADES = [Grade("11", "doejane", 85, 100), Grade("12", "müllerjo", 0, 100)]


@pytest.fixture
def filled(tmp_path):
    def filled(content, grades=GRADES, column=None, exercise="ex1"):
        path = tmp_path / "roster.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return fill(read_roster(path, column, exercise), grades)

    return filled


@pytest.mark.parametrize(
    "save",
    [
        str.encode,
        lambda text: (text.replace(",11,", ",11.0,") + "Total,,,,,4.00,3.00,\n").encode(),
        lambda text: text.replace("Points Possible", "").replace(" (71)", "（71）").encode(),
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r").rstrip().encode("cp1252"),
        lambda text: text.replace(",", "\t").upper().encode(),
        lambda text: text.replace(",", ";").replace(".", ",").encode(),
        lambda text: ("Grades, autumn\n,,\n" + text.replace("\n", "\n\n")).encode(),
    ],
)
def test_only_the_grades_change(filled, save):
    result = filled(save(BLANK))
    assert result.content == save(CANVAS.format("8.5", "0"))
    assert len(result.without_submission) == 2
    assert result.not_in_roster == result.notes == []


def test_moodle(filled):
    result = filled(MOODLE.format(""), [Grade("7", "Jane Doe", 100 / 3, 100)])
    assert result.content.decode() == MOODLE.format('"6,67"')
    assert result.without_submission == ["张三 (8)"]


def test_a_moodle_groups_id_is_not_a_participants(filled):
    result = filled(MOODLE.format(""), [Grade("7", "Team B", 50, 100)])
    assert (result.content.decode(), result.not_in_roster) == (MOODLE.format(""), ["Team B (7)"])


def test_excused_and_ungraded_students_are_untouched(filled):
    result = filled(BLANK, [Grade("13", "liwei", 50, 100), Grade("14", "liwei", None, 100)])
    assert result.content.decode() == BLANK
    assert len(result.notes) == 2


@pytest.mark.parametrize("student", ["jo", "JO@uni.example", "s2", "Jo Mu\u0308ller", "müller_jo"])
def test_matching_without_an_id(filled, student):
    assert filled(BLANK, [Grade(student, student, 1, 2)]).content.decode() == CANVAS.format("", 5)


@pytest.mark.parametrize(
    "students", [[("Wei Li", "Wei Li")], [("jdoe", "jdoe"), ("jdoe.py", "jdoe")]]
)
def test_nothing_is_guessed(filled, students):
    result = filled(BLANK, [Grade(*student, 1, 2) for student in students])
    assert result.content.decode() == BLANK
    assert "equally" in result.notes[0]


def test_a_folders_number_may_be_either_kind_of_id(filled):
    result = filled(sheet := BLANK.replace("s2", "11"), [Grade("11", "11", 1, 2)])
    assert result.content.decode() == sheet
    assert "equally" in result.notes[0]


def test_a_namesake_from_another_section_is_not_matched(filled):
    result = filled(BLANK, [GRADES[0], Grade("99", "müllerjo", 1, 2)])
    assert result.not_in_roster == ["müllerjo (99)"]


@pytest.mark.parametrize("column", ["Ex 10 (70)", "ex 10", "70"])
def test_a_named_column(filled, column):
    assert b"jdoe,A,4.25,,80.00" in filled(BLANK, column=column).content


def test_the_only_assignment_in_a_short_row_without_a_maximum(filled):
    result = filled("Student,ID,Section,Lab (5)\nJane,11")
    assert result.content.endswith(b"\nJane,11,,85")
    assert "not scaled" in result.notes[0]


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        (BLANK, {"exercise": "ex2"}, r'--column.*"Ex 10 \(70\)", "Exercise 1 \(71\)"'),
        ("Student,ID,Section,Exercise 1 (5)\nJane,11,A,95", {"exercise": "ex2"}, "--column"),
        (BLANK, {"column": "Lab"}, "no single column"),
        (BLANK, {"column": "Current Score"}, "read only"),
        (BLANK, {"column": "ID"}, "no single column"),
        (BLANK.encode("utf-16"), {}, "UTF-16"),
        (BLANK.replace("10.00", "1.000"), {}, "line 3"),
        (BLANK.replace("10.00", "0.00"), {}, "above 0"),
        (BLANK.replace('"Doe, Jane"', "Doe, Jane"), {}, "line 4"),
        (MOODLE.replace("Maximum Grade", "Scale"), {}, "scale"),
        ("Student,ID,Section,Lab (5)\n", {}, "no students"),
        ("", {}, "neither"),
    ],
)
def test_the_cause_is_named(filled, content, options, cause):
    with pytest.raises(InputError, match=cause):
        filled(content, **options)


@settings(derandomize=True, deadline=None, max_examples=200, database=None)
@given(st.integers(0, len(BLANK)), st.lists(st.sampled_from(b'",;\r\n\xff 1.'), max_size=5))
def test_any_damage_is_kept_or_refused(tmp_path_factory, place, extra):
    content = BLANK.encode()[:place] + bytes(extra) + BLANK.encode()[place:]
    path = tmp_path_factory.getbasetemp() / "damaged.csv"
    path.write_bytes(content)
    with suppress(InputError):
        roster = read_roster(path, None, "ex1")
        assert fill(roster, []).content == content
        assert fill(roster, GRADES).content.startswith(content[:60])
