"""A student's mark: the automatic result, and whatever staff have set in its place."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from grader.render.wording import number
from grader.result import Example, Result, StudentResult

TOTAL = ""  # in place of a part's id


class Adjustment(NamedTuple):
    """Points that staff have set for a part or for the total."""

    part: str
    points: float | None  # None leaves the automatic points, and only adds the comment
    comment: str


class Evidence(NamedTuple):
    """What staff may see of a hand-in, and its student may not."""

    failures: Mapping[str, Sequence[Example]] = frozendict()  # the hidden cases, by part
    code: Mapping[str, str] = frozendict()  # by file


class Mark(NamedTuple):
    """All that the gradebook, the upload and the pages say of one student."""

    student: str
    name: str
    maxima: Mapping[str, float]  # the points of the exercise's parts
    result: Result | None = None
    problem: str = ""  # why there is no result, if something was handed in
    late: bool = False
    group: str = ""
    logins: Sequence[str] = ()
    adjustments: Sequence[Adjustment] = ()
    flags: Mapping[str, str] = frozendict()  # for staff only: a label, and a sentence on it

    @property
    def handed_in(self) -> bool:
        """Whether there is any work, readable or not."""
        return bool(self.result or self.problem)

    @property
    def who(self) -> str:
        """The name and the id, for a sentence."""
        return label(self.student, self.name)

    @property
    def automatic(self) -> float | None:
        """The score before any adjustment."""
        return self.result.score if self.result else None

    @property
    def max_score(self) -> float:
        """What the score is out of."""
        return self.result.max_score if self.result else round(sum(self.maxima.values()), 6)

    @property
    def score(self) -> float | None:
        """The score that counts. None is a blank, which is never a zero."""
        settled = self._settled()
        if TOTAL in settled:
            return settled[TOTAL]
        if not settled:
            return self.automatic
        points = self.points()
        if any(earned is None and self.maxima.get(part) for part, earned in points.items()):
            return None
        return round(sum(earned or 0 for earned in points.values()), 6)

    @property
    def reason(self) -> str:
        """Why the score is a blank, if it is."""
        if self.score is not None:
            return ""
        if self.result is None:
            return self.problem or "Nothing was handed in."
        settled = self._settled()
        parts_by_message: dict[str, list[str]] = {}
        for part in self.result.blanks:
            if part.id not in settled:
                parts_by_message.setdefault(part.message, []).append(part.id)
        return " ".join(f"{', '.join(ids)}: {text}" for text, ids in parts_by_message.items())

    def automatic_points(self) -> dict[str, float | None]:
        """Each part's points before any adjustment."""
        if self.result is None:
            return dict.fromkeys(self.maxima)
        return {part.id: part.score for part in self.result.parts}

    def points(self) -> dict[str, float | None]:
        """Each part's points that count."""
        settled = self._settled()
        return {part: settled.get(part, own) for part, own in self.automatic_points().items()}

    def describe(self, adjustment: Adjustment) -> str:
        """An adjustment in words, with the automatic points beside it."""
        part, points, comment = adjustment
        if points is None:
            return f"{part or 'Total'}: {comment}"
        before = self.automatic if part == TOTAL else self.automatic_points().get(part)
        automatic = "no score" if before is None else number(before)
        return f"{part or 'Total'}: {number(points)} (automatic: {automatic}). {comment}".strip()

    def to_dict(self) -> dict[str, object]:
        """The student's line of results.jsonl."""
        problem = "" if self.result else self.problem or "Nothing was handed in."
        record = StudentResult(self.student, self.name, self.late, self.result, problem).to_dict()
        return record | {
            "score": self.score,
            "automatic_score": self.automatic,
            "adjustments": [adjustment._asdict() for adjustment in self.adjustments],
            "group": self.group,
        }

    def _settled(self) -> dict[str, float]:
        return {part: points for part, points, _ in self.adjustments if points is not None}


def label(student: str, name: str) -> str:
    """A student in a sentence."""
    return f"{name} ({student})" if name and name != student else student
