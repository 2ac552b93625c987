"""Gradescope's results.json. Students read it, so it holds no seed."""

from collections.abc import Mapping, Sequence

from grader.render import escape, wording
from grader.result import PartResult, Result

GRADER_FAILED = (
    "The autograder failed. This is not your fault, and the score shown is not your grade. "
    "Please tell the course staff."
)


def render(result: Result) -> str:
    output = "\n".join([wording.heading(result), *result.notices, wording.score(result)])
    return _results(result.score, output, [_test(part) for part in result.parts])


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
    name = f"{part.id}: {part.title}" + ("" if part.required else " (optional)")
    verdict = {} if part.skipped else {"status": "passed" if part.passed else "failed"}
    return {
        "name": escape.one_line(name),
        "score": part.score,
        "max_score": part.max_score,
        **verdict,
        "output": escape.printable(wording.plain(wording.feedback(part))),
    }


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
