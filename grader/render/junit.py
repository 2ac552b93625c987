"""JUnit XML: one test case per part. The format has no score, so points go in properties."""

from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from grader.render import escape, wording
from grader.result import PartResult, Result, Status


def render(result: Result) -> str:
    outcomes = [_outcome(part) for part in result.parts]
    totals = {
        "name": result.exercise,
        "tests": len(outcomes),
        "failures": outcomes.count("failure"),
        "errors": outcomes.count("error"),
        "skipped": outcomes.count("skipped"),
    }
    root = _element("testsuites", **totals)
    root.append(suite := _element("testsuite", **totals))
    suite.append(_points(result))
    suite.extend(_case(part, result.exercise) for part in result.parts)
    summary = [*result.notices, wording.score(result), wording.conditions(result, with_seed=True)]
    suite.append(_element("system-out", "\n".join(summary)))
    ElementTree.indent(root)
    document = ElementTree.tostring(root, encoding="us-ascii").decode()
    return escape.markup_document(f'<?xml version="1.0" encoding="UTF-8"?>\n{document}\n')


def _case(part: PartResult, exercise: str) -> Element:
    case = _element("testcase", name=part.id, classname=exercise, **wording.file_and_line(part))
    case.append(_points(part))
    if outcome := _outcome(part):
        explanation = wording.plain(wording.explanation(part))
        message = explanation.partition("\n")[0]
        case.append(_element(outcome, explanation, message=message, type=part.status))
    if part.notes:
        case.append(_element("system-out", "\n".join(part.notes)))
    return case


def _outcome(part: PartResult) -> str | None:
    if part.passed:
        return None
    if part.skipped:
        return "skipped"
    return "error" if part.status in (Status.ERROR, Status.TIMEOUT) else "failure"


def _points(scored: Result | PartResult) -> Element:
    properties = Element("properties")
    for name, value in ("score", scored.score), ("max_score", scored.max_score):
        properties.append(_element("property", name=name, value=wording.number(value)))
    return properties


def _element(tag: str, text: str = "", /, **attributes: object) -> Element:
    element = Element(tag, {key: escape.printable(str(value)) for key, value in attributes.items()})
    element.text = escape.printable(text)
    return element
