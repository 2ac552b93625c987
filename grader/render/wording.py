"""What the formats say about a result, so that all of them say the same."""

from collections.abc import Iterator
from typing import NamedTuple

from grader.result import PartResult, Result, Status

NOT_ISOLATED = "Not isolated: the submission ran without a sandbox."


class Detail(NamedTuple):
    """One piece of feedback. Code is shown as it is, never wrapped."""

    label: str
    text: str
    is_code: bool = False


def status(part: PartResult) -> str:
    if part.skipped:
        return "skipped"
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
    where = "" if part.inherited_from else str(part.location or "")
    details = [Detail("", part.message), Detail("At", where), Detail("Hint", part.hint)]
    if part.example:
        labelled = zip(("Example", "Expected", "Got"), part.example, strict=True)
        details += [Detail(label, text, is_code=True) for label, text in labelled]
    return [detail for detail in details if detail.text]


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
