"""What the formats say about a result, so that all of them say the same."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from grader.result import Curve, Finding, PartResult, Result, Status

NOT_ISOLATED = "Not isolated: the submission ran without a sandbox."
SOURCE = "Code"  # the label of the lines around a fault
FAULTY = ">"  # marks one of them


class Detail(NamedTuple):
    """One piece of feedback. Code is shown as it is, never wrapped."""

    label: str
    text: str
    is_code: bool = False


def status(part: PartResult) -> str:
    if part.skipped:
        return "skipped"
    if part.score and not part.passed:
        return "partly"
    return "todo" if part.status is Status.NOT_ATTEMPTED else part.status.value


def number(value: float) -> str:
    return f"{value:.6f}".rstrip("0").rstrip(".")


def points(part: PartResult) -> str:
    if not part.max_score:
        return "required" if part.required else "optional"
    earned = "?" if part.score is None else number(part.score)
    return f"{earned}/{number(part.max_score)}"


def heading(result: Result) -> str:
    return f"{result.exercise}: {result.title}"


def score(result: Result) -> str:
    label = "Practice score" if result.practice else "Score"
    if result.blanks:
        undecided = number(sum(part.max_score for part in result.blanks))
        return (
            f"No {label.lower()} yet: {number(result.earned)} of {number(result.max_score)} points "
            f"are earned, and {undecided} could not be graded."
        )
    return f"{label}: {number(result.earned)}/{number(result.max_score)}"


def conditions(result: Result, *, with_seed: bool) -> str:
    seed = f"seed {result.seed}" if with_seed and result.seed is not None else ""
    facts = ", ".join(filter(None, [result.runtime, seed]))
    return facts if result.isolated else ". ".join(filter(None, [facts, NOT_ISOLATED]))


def explanation(part: PartResult) -> list[Detail]:
    """Why the part failed."""
    if part.passed:
        return []
    details = [Detail("", part.message), *_places(part)]
    details += [Detail("Shapes", part.shapes), Detail("Hint", part.hint)]
    if part.example:
        labelled = zip(("Example", "Expected", "Got"), part.example, strict=True)
        details += [Detail(label, text, is_code=True) for label, text in labelled]
    details.append(Detail("Printed", part.printed, is_code=True))
    return [detail for detail in details if detail.text]


def _places(part: PartResult) -> Iterator[Detail]:
    """Each faulty line within its source. Findings near each other share their lines."""
    if part.location and not (part.findings or part.inherited_from):
        is_just_the_function = part.status is Status.WRONG and part.cause != "forbidden"
        yield Detail("Function" if is_just_the_function else "At", str(part.location))
    for _, together in groupby(
        part.findings, lambda each: (each.location.file, each.location.cell)
    ):
        findings = list(together)
        places = dict.fromkeys(str(each.location) for each in findings)
        yield Detail("At", " and ".join(places))
        yield Detail(SOURCE, _listing(findings), is_code=True)


def _listing(findings: list[Finding]) -> str:
    lines: dict[int, str] = {}
    for finding in findings:
        for number, line in enumerate(finding.source, finding.first_line):
            if line.strip():
                lines[number] = line.expandtabs(4)
    faulty = {finding.location.line for finding in findings}
    margin = min((len(line) - len(line.lstrip()) for line in lines.values()), default=0)
    width = len(str(max(lines, default=0)))
    return "\n".join(
        f"{FAULTY if number in faulty else ' '} {number:{width}} | {line[margin:]}"
        for number, line in sorted(lines.items())
    )


def curve_remarks(curve: Curve) -> list[str]:
    """What a reader should notice in the student's curve, or could not see in its chart."""
    remarks, finite = [], [value for value in curve.actual if value is not None]
    if (
        finite
        and curve.expected
        and finite[-1] > finite[0]
        and curve.expected[-1] < curve.expected[0]
    ):
        remarks.append(f"Yours climbs from {finite[0]:.3g} to {finite[-1]:.3g}, and should fall.")
    if None in curve.actual:
        remarks.append(f"Yours is not finite at iteration {curve.actual.index(None) + 1}.")
    if len(curve.actual) != len(curve.expected):
        remarks.append(f"Yours has length {len(curve.actual)}, not {len(curve.expected)}.")
    return remarks


def feedback(part: PartResult) -> list[Detail]:
    """All there is to say of a part, for formats that show it apart from the others."""
    return explanation(part) + [Detail("Note", note) for note in part.notes]


def without_repeats(result: Result) -> Iterator[tuple[PartResult, list[Detail]]]:
    """Each part with its feedback, for formats that are read from top to bottom."""
    first_said: dict[tuple[object, ...], str] = {}

    def first_part(part: PartResult, *said: object) -> str:
        return first_said.setdefault((part.function, *said), part.id)

    for part in result.parts:
        absent = part.status in (Status.MISSING, Status.NOT_ATTEMPTED)
        has_advice = part.status is Status.MISSING and part.hint
        details = [] if absent and not has_advice else explanation(part)
        if details and not part.inherited_from and (first := first_part(part, *details)) != part.id:
            details = [Detail("", f"Same as {first}.")]
        notes = [Detail("Note", note) for note in part.notes if first_part(part, note) == part.id]
        yield part, details + notes


def split_code(text: str) -> list[str]:
    """Prose, and what stands between backticks, in turn."""
    return re.split(r"`([^`\n]+)`", text)


def plain(details: list[Detail]) -> str:
    lines = []
    for label, text, is_code in details:
        gap = "\n" if is_code and "\n" in text else " "
        lines.append(f"{label}:{gap}{text}" if label else text)
    return "\n".join(lines)


def file_and_line(part: PartResult) -> dict[str, str]:
    """The place for a tool to point at. A line of a notebook's cell is no line of its file."""
    if part.location is None:
        return {}
    file, line, cell = part.location
    return {"file": file, "line": str(line)} if cell is None else {"file": file}
