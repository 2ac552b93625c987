"""Students' text stays text in every output."""

import json
import re
from xml.etree import ElementTree

import click
import pytest

from grader.render import (
    FORMATS,
    escape,
    feedback,
    github,
    gradebook,
    gradescope,
    html,
    render,
    report,
    review,
)
from grader.render.marks import Adjustment, Evidence, Mark
from grader.result import Curve, Example, Finding, Location

HOSTILE = "<script>&\x1b[2J\0\r\x85\u202e\udc80\uffff\n  ::error::x ##[error]"
SPELLED = r"<script>&\x1b[2J\x00\r\x85\u202e\udc80\uffff" + "\n  ::error::x ##[error]"
RAW = re.compile("[\0-\t\v-\x1f\x7f-\x9f\u202e\ud800-\udfff\uffff]")


@pytest.fixture
def everywhere(make_result, make_part):
    text = HOSTILE
    fields = {"title": text, "message": text, "hint": text, "mistake": text, "notes": (text,)}
    part = make_part(text, "wrong", location=Location(text, 1), **fields)
    part = part._replace(example=Example(text, text, text), curve=Curve(text, (1,), (2,)))
    finding = Finding(Location(text, 1), text, text, 1, (text, text))
    part = part._replace(findings=(finding,), shapes=text, printed=text)
    heir = make_part("g", "error", inherited_from=text)
    return make_result(part, heir, exercise=text, title=text, runtime=text, notices=(text,))


@pytest.fixture
def message(make_result, make_part):
    return make_result(make_part("f", "error", message=HOSTILE))


def assert_inert(output):
    assert not RAW.search(output)
    assert not re.search(r"^\s*::|##\[", output, re.MULTILINE)


@pytest.mark.parametrize("format", FORMATS)
def test_every_field_of_every_format(everywhere, format):
    assert_inert(render(everywhere, format))


def test_every_field_of_the_other_outputs(everywhere):
    rows = [
        Mark(
            HOSTILE,
            HOSTILE,
            {},
            result,
            HOSTILE,
            group=HOSTILE,
            adjustments=[Adjustment("", 1, HOSTILE)],
        )
        for result in (everywhere, None)
    ]
    assert_inert(click.unstyle(render(everywhere, color=True)))
    assert_inert(gradescope.failure(HOSTILE, HOSTILE))
    assert_inert(gradebook.render(rows, [HOSTILE]).decode().replace("\r\n", "\n"))
    for page in (
        html.render(everywhere, HOSTILE),
        *map(feedback.render, rows),
        review.page(HOSTILE, rows[0], Evidence()),
        report.render(HOSTILE, rows, [(HOSTILE, HOSTILE)], [HOSTILE]),
    ):
        assert_inert(page)
        assert "<script>&" not in page


def test_text(message):
    assert render(message).splitlines()[3:5] == [
        r"         <script>&\x1b[2J\x00\r\x85\u202e\udc80\uffff",
        r"           \::error::x ##\[error]",
    ]


@pytest.mark.parametrize("color", [False, True])
def test_command_that_wrapping_moves_to_a_line_start(make_result, make_part, color):
    result = make_result(make_part("f", "error", message="x" * 68 + " ::error::y"))
    assert "\n         \\::error::y\n" in render(result, color=color)


def test_slices_are_left_alone():
    assert escape.for_log("X[:, ::-1]") == "X[:, ::-1]"


def test_json(message):
    (part,) = json.loads(render(message, "json"))["parts"]
    assert part["message"] == HOSTILE.replace("\udc80", "?")


def test_junit(message):
    assert ElementTree.fromstring(render(message, "junit")).find(".//error").text == SPELLED


def test_gradescope(message):
    assert json.loads(render(message, "gradescope"))["tests"][0]["output"] == SPELLED


def test_html(message):
    assert (
        r"<p>&lt;script&gt;&amp;\x1b[2J\x00\r\x85\u202e\udc80\uffff"
        "\n  &#58;:error::x ##&#91;error]</p>"
    ) in render(message, "html")


def test_markdown(message):
    assert (
        r"**Problem:** \<script\>\&\\x1b\[2J\\x00\\r\\x85\\u202e\\udc80\\uffff"
        r"<br>  \:\:error\:\:x \#\#\[error\]"
    ) in render(message, "markdown").splitlines()
    assert escape.markdown("![a](http://b) www.c *d*|") == r"!\[a\](http\://b) www\.c \*d\*\|"
    assert escape.markdown_code("```\n<b>") == "````text\n```\n<b>\n````"


def test_annotations(message, everywhere):
    assert github.annotations(message, "") == (
        r"::error title=f%3A error::<script>&\x1b[2J\x00\r\x85\u202e\udc80\uffff"
        "%0A  \\::error::x ##\\[error]\n"
    )
    commands = github.annotations(everywhere, HOSTILE).splitlines()
    assert [command.split()[0] for command in commands] == ["::error", "::notice", "::notice"]
    assert_inert("".join(command.removeprefix("::") for command in commands))


@pytest.mark.parametrize(
    ("text", "cell"),
    [
        ("=cmd", "'=cmd"),
        ("+1", "'+1"),
        ("-1", "'-1"),
        ("@SUM(A1)", "'@SUM(A1)"),
        ("＝cmd", "'＝cmd"),
        ("\t=cmd", "'    =cmd"),
        ("\n=cmd", "' =cmd"),
        ("a;=cmd", "a;'=cmd"),
        ("::error::x", r"\::error::x"),
        ("Anne-Marie", "Anne-Marie"),
    ],
)
def test_gradebook(text, cell):
    sheet = gradebook.render([Mark(text, text, {}, None, text)], [])
    assert sheet.decode().splitlines()[1] == f"{cell},{cell},,,no,{cell},,,"
