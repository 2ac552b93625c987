import re
from base64 import b64encode
from hashlib import sha256

import pytest

from grader.render import gradebook, report
from grader.result import StudentResult


def table(page, name):
    rows = re.search(f'<table id="{name}">(.*?)</table>', page, re.DOTALL)[1].split("<tr>")[2:]
    return [re.sub("<.*?>", "", row.replace("</td>", "|")).strip().rstrip("|") for row in rows]


@pytest.fixture
def rows(mixed, make_result, make_part):
    perfect = make_result(*(make_part(part.id, points=part.max_score) for part in mixed.parts))
    return iter(
        [
            StudentResult("alice", "张伟", True, mixed),
            StudentResult("bob", "Doe, Bob", False, perfect),
            StudentResult("carol", "", False, None, "Bad zip."),
        ]
    )


def test_gradebook(rows):
    assert gradebook.render(rows, ["cost.J", "sigmoid"]).decode() == (
        "\ufeffstudent,name,cost.J,sigmoid,total,maximum,late,problem\r\n"
        "alice,张伟,0,10,10,100,yes,\r\n"
        'bob,"Doe, Bob",30,10,100,100,no,\r\n'
        "carol,,,,,,no,Bad zip.\r\n"
    )


def test_report(rows):
    page = report.render("ex2", rows, [("notes.txt", "No id.")], ["Dave"])
    assert "Mean 55, median 55, out of 100." in page
    assert [row for row in table(page, "scores") if row[-1] != "0"] == ["100%|1", "10–19%|1"]
    assert table(page, "parts")[3:5] == ["train|2|1 (50%)", "predict|1|1 (50%)"]
    assert [row.split("|")[:3] for row in table(page, "mistakes")] == [["1", "cost", "no-average"]]
    assert table(page, "ungraded") == ["carol||Bad zip."]
    assert table(page, "unassigned") == ["notes.txt|No id."]
    assert table(page, "students")[1:] == ["bob|Doe, Bob|100", "carol||||not graded"]
    assert "<li>Dave</li>" in page
    assert '<a href="feedback/alice.html">' in page


def test_mistakes_are_ranked_and_fall_back_on_the_cause(make_result, make_part):
    parts = [make_part("f", "wrong", mistake="known", cause="sign")]
    parts += [make_part("f", "wrong", cause="sign")] * 2
    rows = [StudentResult("s", "", False, make_result(part)) for part in parts]
    assert table(report.render("", rows, [], []), "mistakes") == ["2|f|sign", "1|f|known"]


def test_empty_class():
    assert "0 of 0 graded" in report.render("ex2", [], [], [])


def test_policy_admits_the_script(rows):
    page = report.render("ex2", rows, [], [])
    (script,) = re.findall("<script>(.*?)</script>", page, re.DOTALL)
    assert f"script-src 'sha256-{b64encode(sha256(script.encode()).digest()).decode()}'" in page


@pytest.mark.parametrize("student", ["alice", "1234", "jane.doe", "doe_j-2", "conrad"])
def test_plain_feedback_names(student):
    assert report.feedback_name(student) == f"{student}.html"


def test_feedback_names_are_safe_and_distinct():
    students = ["", ".", "..", "../x", "a/b", "a\\b", "a:b", "a b", "Bob", "BOB", "con", "nul.x"]
    students += ["com1", "é", "e\u0301", "张伟", "𠀀" * 300, "a" * 300, "a" * 301, "\udc80", "a\n"]
    students.append(report.feedback_name("Bob").lower().removesuffix(".html"))
    names = [report.feedback_name(student) for student in students]
    assert len({name.casefold() for name in names}) == len(students)
    assert all(re.fullmatch(r"\w[\w-]*--[0-9a-f]{16}\.html", name) for name in names)
    assert max(len(name.encode()) for name in names) <= 255
    assert report.feedback_name("张伟").startswith("张伟--")
