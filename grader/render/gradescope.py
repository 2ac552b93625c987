"""Gradescope's results.json. Students read it, so it holds no seed."""

from collections.abc import Mapping, Sequence

from grader.render import escape, wording
from grader.result import PartResult, Result

GRADER_FAILED = (
    "The autograder failed. This is not your fault, and the score shown is not your grade. "
    "Please tell the course staff."
)
NOT_ALL_GRADED = (
    "This work could not be graded in full, so the score shown is not your grade. Mend what is "
    "named below and submit again, or tell the course staff."
)


def render(result: Result) -> str:
    """Gradescope demands a total, so where there is a blank the output says that it is no grade."""
    lines = [wording.heading(result), *result.notices, wording.score(result)]
    if result.blanks:
        lines.insert(0, NOT_ALL_GRADED)
    return _results(result.earned, "\n".join(lines), [_test(part) for part in result.parts])


def failure(message: str, detail: str) -> str:
    """The results when the grader itself failed. Students see `message`, only staff `detail`."""
    for_staff = {
        "name": "Grader failure (staff only)",
        "status": "failed",
        "output": escape.printable(detail),
        "visibility": "hidden",
    }
    return _results(0, f"{GRADER_FAILED}\n{message}", [for_staff])  # invalid without a score


def _test(part: PartResult) -> dict[str, object]:
    name = f"{part.id}: {part.title}"
    if not part.required:
        name += " (optional)"
    verdict: dict[str, object] = {}
    if part.score is None:
        name += " (not graded)"
    else:
        verdict = {"score": part.score, "max_score": part.max_score}
        if not part.skipped:
            verdict["status"] = "passed" if part.passed else "failed"
    output = escape.printable(wording.plain(wording.feedback(part)))
    return {"name": escape.one_line(name), **verdict, "output": output}


def _results(score: float, output: str, tests: Sequence[Mapping[str, object]]) -> str:
    return escape.json_document(
        {
            "score": score,
            "output": escape.printable(output),
            "output_format": "text",  # the default would render a student's HTML
            "test_output_format": "text",
            "test_name_format": "text",
            "visibility": "visible",
            "stdout_visibility": "hidden",
            "tests": tests,
        }
    )
