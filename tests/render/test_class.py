import re

import pytest

from grader.render import feedback, gradebook, report, review
from grader.render.marks import TOTAL, Adjustment, Evidence, Mark
from grader.result import Example


def table(page, name):
    rows = re.search(f'<table id="{name}">(.*?)</table>', page, re.DOTALL)[1]
    rows = re.split("<tr.*?>", rows.replace("&nbsp;", " "))[2:]
    return [re.sub("<.*?>", "", row.replace("</td>", "|")).strip().rstrip("|") for row in rows]


def mark(student, result=None, name="", **fields):
    maxima = {part.id: part.max_score for part in result.parts} if result else {"f": 100}
    return Mark(student, name, maxima, result, **fields)


@pytest.fixture
def marks(mixed, make_result, make_part):
    perfect = make_result(*(make_part(part.id, points=part.max_score) for part in mixed.parts))
    return [
        mark("alice", mixed, "张伟", late=True),
        mark("bob", perfect, "Doe, Bob"),
        mark("carol", problem="Bad zip."),
    ]


@pytest.fixture
def undecided(make_result, make_part):
    blank = make_part("g", "blank", 30, score=None, message="It needs torch.")
    return mark("di", make_result(make_part("f", "wrong", score=2.5), blank))


def test_gradebook(marks):
    marks[0] = marks[0]._replace(adjustments=[Adjustment("cost.J", 15, "Fair")], group="A")
    assert gradebook.render(marks, ["cost.J", "sigmoid"]).decode() == (
        "\ufeffstudent,name,cost.J,sigmoid,total,maximum,late,problem,automatic,adjustments,group\r\n"
        "alice,张伟,15,10,25,100,yes,,10,cost.J: 15 (automatic: 0). Fair,A\r\n"
        'bob,"Doe, Bob",30,10,100,100,no,,100,,\r\n'
        "carol,,,,,,no,Bad zip.,,,\r\n"
    )


def test_a_blank_part_leaves_no_total(undecided):
    line = gradebook.render([undecided], ["f", "g"]).decode().splitlines()[1]
    assert line == "di,,2.5,,,40,no,g: It needs torch.,,,"
    page = report.render("", [undecided])
    assert "0 of 1 graded" in page
    assert table(page, "students") == ["di|||not graded|g: It needs torch. Wrong: f.|page"]


@pytest.mark.parametrize(
    ("settled", "score"),
    [
        ({"f": 10}, None),
        ({"g": 0}, 2.5),
        ({"f": 1, "g": 30}, 31),
        ({"f": 1, TOTAL: 7}, 7),
        ({"g": None}, None),
    ],
)
def test_adjustments_and_blanks(undecided, settled, score):
    adjustments = [Adjustment(part, points, "") for part, points in settled.items()]
    adjusted = undecided._replace(adjustments=adjustments)
    assert (adjusted.score, adjusted.automatic, bool(adjusted.reason)) == (
        score,
        None,
        score is None,
    )


def test_report(marks):
    page = report.render("ex2", [*marks, mark("9", name="Dave")], [("notes.txt", "No id.")])
    assert "2 of 3 graded" in page
    assert "Mean 55, median 55, out of 100." in page
    assert [row for row in table(page, "scores") if row[-1] != "0"] == ["100%|1", "10–19%|1"]
    assert table(page, "parts")[3:5] == ["train|2|1 (50%)", "predict|1|1 (50%)"]
    (mistake,) = table(page, "mistakes")
    assert re.fullmatch(r"1\|cost\|The result is 3 times the right one.The cost .*\|张伟", mistake)
    assert table(page, "files") == ["notes.txt|No id."]
    assert table(page, "students")[1:] == [
        "bob|Doe, Bob|100|||page",
        "carol|||not graded|Bad zip.|page",
        "9|Dave||no submission",
    ]


def test_mistakes_are_ranked_and_fall_back_on_the_cause(make_result, make_part):
    parts = [make_part("f", "wrong", mistake="known", cause="sign", message="Known.")]
    parts += [make_part("f", "wrong", cause="sign", message="Sign.")] * 2
    marks = [mark(f"s{number}", make_result(part)) for number, part in enumerate(parts)]
    assert table(report.render("", marks), "mistakes") == ["2|f|Sign.|s1; s2", "1|f|Known.|s0"]


def test_empty_class():
    assert "0 of 0 graded" in report.render("ex2", [])


def test_a_review_cannot_command_a_terminal_or_a_log(mixed):
    evil = "\x1b[31m\n::error::x ##[error]"
    evidence = Evidence({"cost.J": [Example(evil, evil, evil)]}, {evil: evil})
    printed = review.text(evil, mark(evil, mixed, evil, flags={"a": evil}), evidence)
    assert not re.search(r"\x1b|^\s*::|##\[", printed, re.MULTILINE)
    assert printed.count("error::x") == 8


@pytest.mark.parametrize("student", ["alice", "1234", "jane.doe", "doe_j-2", "conrad"])
def test_plain_file_names(student):
    assert feedback.file_stem(student) == student


def test_file_names_are_safe_and_distinct():
    students = ["", ".", "..", "../x", "a/b", "a\\b", "a:b", "a b", "Bob", "BOB", "con", "nul.x"]
    students += ["com1", "é", "e\u0301", "张伟", "𠀀" * 300, "a" * 300, "a" * 301, "\udc80", "a\n"]
    students.append(feedback.file_stem("Bob").lower())
    names = [feedback.file_stem(student) for student in students]
    assert len({name.casefold() for name in names}) == len(students)
    assert all(re.fullmatch(r"\w[\w-]*--[0-9a-f]{16}", name) for name in names)
    assert max(len(name.encode()) for name in names) <= 200
    assert feedback.file_stem("张伟").startswith("张伟--")
