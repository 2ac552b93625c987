"""The instructor's report on a class."""

import statistics
from base64 import b64encode
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from typing import NamedTuple
from urllib.parse import quote

from grader.render import html
from grader.render.feedback import file_stem
from grader.render.marks import Mark
from grader.result import PartResult, Result, Status

_BANDS = [*(f"{low}–{low + 9}%" for low in range(0, 100, 10)), "100%"]
_MISTAKES_SHOWN = 12
_NOT_GRADED, _NO_SUBMISSION = "not graded", "no submission"
_UNTRIED = (Status.MISSING, Status.NOT_ATTEMPTED)


@dataclass
class _Mistake:
    """One mistake in one function, and who made it."""

    tag: str
    function: str
    names: list[str] = field(default_factory=list)
    wordings: Counter[tuple[str, str]] = field(default_factory=Counter)

    @property
    def words(self) -> tuple[str, str]:
        """The message and the hint that most of them were given."""
        return self.wordings.most_common(1)[0][0]


class _Row(NamedTuple):
    """A student's line of the table."""

    mark: Mark
    file: str  # of the student's pages, if there are any
    score: float | None
    labels: list[str]
    detail: str
    tags: str  # all that a click can filter by


class _PassRate(NamedTuple):
    part: str
    tried: int
    passed: int


def render(
    title: str,
    marks: Sequence[Mark],
    unassigned: Sequence[tuple[str, str]] = (),
    notes: Sequence[str] = (),
) -> str:
    """One page that needs no network. `marks` include those who handed in nothing."""
    rows = [_row(mark) for mark in marks]
    scored = [row for row in rows if row.score is not None]
    scores = [row.score for row in rows if row.score is not None]
    results = [mark.result for mark in marks if mark.result]
    script = html.TEMPLATES.get_template("table.js").render()
    return html.fill(
        "report.html",
        title=title,
        rows=rows,
        graded=len(scores),
        expected=sum(bool(row.file) for row in rows),
        mean=round(statistics.fmean(scores or [0]), 1),
        median=statistics.median(scores or [0]),
        max_score=max((row.mark.max_score for row in scored), default=0),
        bands=dict.fromkeys(_BANDS, 0) | Counter(map(_band, scored)),
        results=len(results),
        pass_rates=_pass_rates(results),
        mistakes=_common_mistakes(marks),
        labels=Counter(label for row in rows for label in row.labels),
        unassigned=unassigned,
        notes=notes,
        tag=_tag,
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )


def _tag(*words: str) -> str:
    return quote(":".join(words), safe=":", errors="replace")


def _row(mark: Mark) -> _Row:
    score, labels = mark.score, _labels(mark)
    failed = _failed_parts(mark.result) if mark.result else []
    tags = [_tag(label) for label in labels] + [_tag("failed", part.id) for part in failed]
    tags += [_mistake_tag(part) for part in failed if _mistake_of(part)]
    ids_by_outcome = defaultdict(list)
    for part in failed:
        if part.status is not Status.BLANK:
            ids_by_outcome[_outcome(part)].append(_part_name(part))
    details = [f"{outcome}: {', '.join(ids)}." for outcome, ids in ids_by_outcome.items()]
    if mark.handed_in and score is None:
        details.insert(0, mark.reason)
    has_pages = mark.handed_in or mark.adjustments
    return _Row(
        mark,
        file=f"{quote(file_stem(mark.student))}.html" if has_pages else "",
        score=score,
        labels=labels,
        detail=" ".join(details),
        tags=" ".join(dict.fromkeys(tags)),
    )


def _labels(mark: Mark) -> list[str]:
    applies = {
        _NO_SUBMISSION: not mark.handed_in,
        _NOT_GRADED: mark.handed_in and mark.score is None,
        "late": mark.late,
        "adjusted": bool(mark.adjustments),
    }
    return [*(label for label in applies if applies[label]), *mark.flags]


def _failed_parts(result: Result) -> list[PartResult]:
    return [part for part in result.parts if not (part.passed or part.skipped)]


def _part_name(part: PartResult) -> str:
    return part.id if part.required else f"{part.id} (optional)"


def _outcome(part: PartResult) -> str:
    if part.inherited_from:
        return f"Because of {part.inherited_from}"
    return part.status.value.replace("_", " ").capitalize()


def _band(row: _Row) -> str:
    if row.mark.max_score:
        share = min((row.score or 0) / row.mark.max_score, 1)
    else:
        share = bool(row.mark.result and row.mark.result.passed)
    return _BANDS[int(round(share * 10, 6))]


def _pass_rates(results: list[Result]) -> list[_PassRate]:
    tried, passed = Counter[str](), Counter[str]()
    for result in results:
        for part in result.parts:
            tried[part.id] += part.status not in _UNTRIED
            passed[part.id] += part.passed
    return [_PassRate(part, tried[part], passed[part]) for part in tried]


def _mistake_of(part: PartResult) -> str | None:
    if part.inherited_from or part.status is Status.BLANK:
        return None
    return part.mistake or part.cause


def _mistake_tag(part: PartResult) -> str:
    return _tag("mistake", part.function, _mistake_of(part) or "")


def _common_mistakes(marks: Sequence[Mark]) -> list[_Mistake]:
    mistakes: dict[str, _Mistake] = {}
    for mark in marks:
        failed = _failed_parts(mark.result) if mark.result else []
        # A mistake counts once, however many of a function's parts it fails.
        made = {_mistake_tag(part): part for part in failed if _mistake_of(part)}
        for tag, part in made.items():
            mistake = mistakes.setdefault(tag, _Mistake(tag, part.function))
            mistake.names.append(mark.name or mark.student)
            mistake.wordings[part.message, part.hint] += 1
    ranked = sorted(mistakes.values(), key=lambda mistake: len(mistake.names), reverse=True)
    return ranked[:_MISTAKES_SHOWN]
