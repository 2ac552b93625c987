import json

import pytest

from grader.render import FORMATS, chart, github, gradescope, html, render
from grader.result import Curve, Location, Result


def test_unknown_format(mixed):
    with pytest.raises(ValueError, match="choose from text, json"):
        render(mixed, "report")


@pytest.mark.parametrize("format", FORMATS)
def test_seed_is_kept_from_what_is_handed_out(mixed, format):
    assert ("987654" in render(mixed, format)) == (format not in ("html", "gradescope"))


def test_json_round_trips(mixed):
    assert Result.from_dict(json.loads(render(mixed, "json"))) == mixed


def test_markdown(mixed):
    output = render(mixed, "markdown")
    assert output.startswith("## ex2: Logistic regression\n\n**Score: 10/100**\n")
    assert "| **wrong** | cost.J | Title | 0/30 |\n" in output
    assert output.count("**Example:**\n```text\nX = [1 2; 1 3];\ncost(X)\n```\n") == 1


def test_gradescope(mixed):
    results = json.loads(render(mixed, "gradescope"))
    assert (results["score"], results["output_format"]) == (10, "text")
    assert [test.get("status") for test in results["tests"]] == ["passed", *["failed"] * 5, None]
    assert results["tests"][4] == {
        "name": "predict: Title",
        "score": 0,
        "max_score": 10,
        "status": "failed",
        "output": "Not found.\nHint: Rename predcit to predict.",
    }


def test_gradescope_failure_shows_the_detail_to_staff_only():
    results = json.loads(gradescope.failure("Octave did not start.", "Traceback"))
    (for_staff,) = results.pop("tests")
    assert (for_staff["output"], for_staff["visibility"]) == ("Traceback", "hidden")
    assert "Traceback" not in str(results)
    assert "not your fault" in results["output"]
    assert (results["score"], results["visibility"]) == (0, "visible")


def test_annotations(make_result, make_part):
    result = make_result(
        make_part("a", "error", message="100%", location=Location("a,b.m", 3)),
        make_part("b", "error", message="No.", location=Location("n.ipynb", 3, cell=2)),
        make_part("c", "error", inherited_from="a"),
        make_part("d", "missing", required=False),
        make_part("e", notes=("Hm.",)),
        notices=("Chose ex2.",),
    )
    assert github.annotations(result, "ex2/").splitlines() == [
        "::error file=ex2/a%2Cb.m,line=3,title=a%3A error::100%25%0AAt: a,b.m:3",
        "::error file=ex2/n.ipynb,title=b%3A error::No.%0AAt: n.ipynb, cell 2, line 3",
        "::notice title=e%3A passed::Hm.",
        "::notice title=ex2::Chose ex2.",
    ]
    assert github.annotations(result, ".").startswith("::error file=a%2Cb.m,")


def test_page_is_self_contained(mixed):
    page = html.render(mixed, "Alice")
    assert "default-src 'none'" in page
    assert "<title>ex2: Logistic regression – Alice</title>" in page
    assert page.count("<figure>") == 1
    assert not any(text in page for text in ("src=", "href=", "url(", "<script"))


def test_chart_breaks_the_line_at_a_gap():
    plot = chart.plot(Curve("Cost", (3, 2, 1), (3, None, 2)))
    assert plot.expected == "M0.0 0.0h0L150.0 75.0L300.0 150.0"
    assert (plot.actual, plot.first_gap) == ("M0.0 0.0h0M300.0 75.0h0", 2)


def test_divergence_does_not_flatten_the_right_curve():
    plot = chart.plot(Curve("Cost", (3, 2, 1), (3, 1e308, -1e308)))
    assert (plot.low, plot.high, plot.leaves_chart) == (-5, 9, True)
    assert plot.actual == "M0.0 64.3h0L150.0 -1500.0L300.0 1500.0"


@pytest.mark.parametrize("expected", [(), (0.0,), (2.0, 2.0), (3.0, 1.0)])
@pytest.mark.parametrize("actual", [(), (None,), (2.0,), (1.0,) * 100_000])
def test_any_curve_gives_a_small_page(make_result, make_part, expected, actual):
    page = html.render(make_result(make_part("f", curve=Curve("Cost", expected, actual))))
    assert len(page) < 8000
    assert (f"length {len(actual)}, not" in page) == (len(actual) != len(expected))
