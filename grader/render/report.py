"""The instructor's report on a class."""

import re
import statistics
from base64 import b64encode
from collections import Counter
from collections.abc import Iterable, Sequence
from hashlib import sha256
from urllib.parse import quote

from grader.render import html, wording
from grader.result import PartResult, Result, Status, StudentResult

BANDS = [*(f"{low}–{low + 9}%" for low in range(0, 100, 10)), "100%"]
MISTAKES_SHOWN = 15
_PLAIN_NAME = re.compile(r"(?!(con|prn|aux|nul|com\d|lpt\d)(\.|$))[a-z0-9]+([._-][a-z0-9]+)*")


def feedback_name(student: str) -> str:
    """A readable file name that is the student's alone, on any file system."""
    if len(student) <= 64 and _PLAIN_NAME.fullmatch(student):
        return f"{student}.html"
    # No plain name holds "--", and the digest tells apart what the stem or a disk would merge.
    stem = re.sub(r"\W+", "-", student)[:40].strip("-") or "student"
    return f"{stem}--{sha256(student.encode(errors='surrogatepass')).hexdigest()[:16]}.html"


def render(
    title: str,
    rows: Iterable[StudentResult],
    unassigned: Sequence[tuple[str, str]],
    without_submission: Sequence[str],
) -> str:
    tally, table, ungraded = _Tally(), [], []
    for student, name, late, result, problem in rows:
        link = f"feedback/{quote(feedback_name(student))}"
        if result is None:
            ungraded.append((link, student, name, problem))
            table.append((link, student, name, "", late, "not graded"))
        else:
            tally.add(result)
            table.append((link, student, name, wording.number(result.score), late, _failed(result)))
    script = html.TEMPLATES.get_template("table.js").render()
    return html.fill(
        "report.html",
        title=title,
        tally=tally,
        table=table,
        ungraded=ungraded,
        unassigned=unassigned,
        without_submission=without_submission,
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )


class _Tally:
    """Counts over the graded students."""

    def __init__(self) -> None:
        self.scores: list[float] = []
        self.max_score = 0.0
        self.bands = dict.fromkeys(BANDS, 0)
        self.passed: Counter[str] = Counter()
        self.attempted: Counter[str] = Counter()
        self.mistakes: Counter[tuple[str, str]] = Counter()
        self.hints: dict[tuple[str, str], str] = {}

    def add(self, result: Result) -> None:
        score, self.max_score = result.score, result.max_score
        self.scores.append(score)
        share = score / self.max_score if self.max_score else result.passed
        self.bands[BANDS[int(round(share * 10, 6))]] += 1
        hints = {}  # a mistake counts once, however many of a function's parts it fails
        for part in result.parts:
            self.passed[part.id] += part.passed
            self.attempted[part.id] += part.status not in (Status.MISSING, Status.NOT_ATTEMPTED)
            if (mistake := part.mistake or part.cause) and not (part.passed or part.inherited_from):
                hints[part.function, mistake] = part.hint
        self.mistakes.update(hints.keys())
        self.hints.update(hints)

    def median(self) -> float:
        return statistics.median(self.scores)

    def common_mistakes(self) -> list[tuple[tuple[str, str], int]]:
        return self.mistakes.most_common(MISTAKES_SHOWN)


def _failed(result: Result) -> str:
    return ", ".join(
        f"{part.id} ({_reason(part)})" for part in result.parts if not (part.passed or part.skipped)
    )


def _reason(part: PartResult) -> str:
    if part.inherited_from:
        return f"from {part.inherited_from}"
    return part.mistake or part.cause or wording.status(part)
