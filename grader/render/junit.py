"""JUnit XML, as Jenkins's junit-10.xsd has it: one test case for each part.

The format has no score, and only a suite may have properties, so all points go there.
"""

from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from grader.render import escape, wording
from grader.result import PartResult, Result, Status


def render(result: Result) -> str:
    """A whole document, in ASCII."""
    outcomes = [_outcome(part) for part in result.parts]
    totals = {
        "name": result.exercise,
        "tests": len(outcomes),
        "failures": outcomes.count("failure"),
        "errors": outcomes.count("error"),
    }
    suite = _element("testsuite", **totals, skipped=outcomes.count("skipped"))
    suite.append(_points(result))
    suite.extend(_case(part, result.exercise) for part in result.parts)
    summary = [*result.notices, wording.score(result), wording.conditions(result, with_seed=True)]
    suite.append(_element("system-out", "\n".join(summary)))
    root = _element("testsuites", **totals)
    root.append(suite)
    ElementTree.indent(root)
    document = ElementTree.tostring(root, encoding="us-ascii").decode()
    return escape.markup_document(f'<?xml version="1.0" encoding="UTF-8"?>\n{document}\n')


def _case(part: PartResult, exercise: str) -> Element:
    case = _element("testcase", name=part.id, classname=exercise)
    if outcome := _outcome(part):
        explanation = wording.plain(wording.explanation(part))
        message = explanation.partition("\n")[0]
        if part.status is Status.BLANK:
            message = f"Not graded. {message}"
        case.append(_element(outcome, explanation, message=message, type=part.status))
    if part.notes:
        case.append(_element("system-out", "\n".join(part.notes)))
    return case


def _outcome(part: PartResult) -> str | None:
    """A blank is an error, not a skip, since a build with one must not turn green."""
    if part.passed:
        return None
    if part.skipped:
        return "skipped"
    return "error" if part.status in (Status.ERROR, Status.TIMEOUT, Status.BLANK) else "failure"


def _points(result: Result) -> Element:
    """A score that is undecided has an empty value."""
    points = {"score": result.score, "max_score": result.max_score}
    for part in result.parts:
        points[f"{part.id}.score"] = part.score
        points[f"{part.id}.max_score"] = part.max_score
    properties = Element("properties")
    for name, value in points.items():
        text = "" if value is None else wording.number(value)
        properties.append(_element("property", name=name, value=text))
    return properties


def _element(tag: str, text: str = "", /, **attributes: object) -> Element:
    element = Element(tag, {key: escape.printable(str(value)) for key, value in attributes.items()})
    element.text = escape.printable(text)
    return element
