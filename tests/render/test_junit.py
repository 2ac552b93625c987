import json
from xml.etree import ElementTree

import pytest

from grader.render import gradescope, render

# Of what Jenkins's junit-10.xsd allows each element, the attributes and children that we have use for.
ALLOWED = {
    "testsuites": ({"name", "tests", "failures", "errors"}, {"testsuite"}),
    "testsuite": (
        {"name", "tests", "failures", "errors", "skipped"},
        {"properties", "testcase", "system-out"},
    ),
    "properties": (set(), {"property"}),
    "property": ({"name", "value"}, set()),
    "testcase": ({"name", "classname"}, {"failure", "error", "skipped", "system-out"}),
    "system-out": (set(), set()),
    **dict.fromkeys(("failure", "error", "skipped"), ({"type", "message"}, set())),
}


@pytest.fixture
def with_blank(make_result, make_part):
    blank = make_part("cost", "blank", 30, score=None, message="It needs pandas.")
    return make_result(make_part("sigmoid"), blank)


def suite_of(result):
    return ElementTree.fromstring(render(result, "junit")).find("testsuite")


def points(suite):
    return {item.get("name"): item.get("value") for item in suite.find("properties")}


def test_each_part_is_a_case(mixed):
    suite = suite_of(mixed)
    counts = {"name": "ex2", "tests": "7", "failures": "4", "errors": "1", "skipped": "1"}
    assert suite.attrib == counts
    cases = suite.findall("testcase")
    outcomes = ["system-out", "failure", "failure", "error", "failure", "failure", "skipped"]
    assert [case[0].tag for case in cases] == outcomes
    assert cases[1].attrib == {"name": "cost.J", "classname": "ex2"}
    assert "At: cost.m:12" in cases[1][0].text
    expected = {"score": "10", "max_score": "100", "cost.J.score": "0", "cost.J.max_score": "30"}
    assert expected.items() <= points(suite).items()


def test_it_holds_only_what_jenkins_allows(mixed):
    for element in ElementTree.fromstring(render(mixed, "junit")).iter():
        attributes, children = ALLOWED[element.tag]
        assert set(element.attrib) <= attributes
        assert {child.tag for child in element} <= children


def test_a_blank_is_an_error_with_no_score(with_blank):
    suite = suite_of(with_blank)
    assert (suite.get("failures"), suite.get("errors")) == ("0", "1")
    error = suite.find("testcase/error")
    assert error.attrib == {"type": "blank", "message": "Not graded. It needs pandas."}
    assert [points(suite)[name] for name in ("score", "cost.score", "sigmoid.score")] == [
        "",
        "",
        "10",
    ]


def test_on_gradescope_a_blank_has_no_score_and_the_total_is_no_grade(with_blank):
    results = json.loads(render(with_blank, "gradescope"))
    assert results["score"] == 10
    assert results["output"].startswith(gradescope.NOT_ALL_GRADED)
    assert results["tests"][1] == {"name": "cost: Title (not graded)", "output": "It needs pandas."}
