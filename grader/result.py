"""The result record. Every output format is a pure function of it."""

from enum import StrEnum
from typing import Any, NamedTuple

FORMAT = 1


class Status(StrEnum):
    PASSED = "passed"
    WRONG = "wrong"
    ERROR = "error"
    TIMEOUT = "timeout"
    MISSING = "missing"
    NOT_ATTEMPTED = "not_attempted"
    BLANK = "blank"  # the work could not be read or run here, so it has no score


class Location(NamedTuple):
    """A place in the student's work. In a notebook, `line` counts from the top of `cell`."""

    file: str
    line: int
    cell: int | None = None

    def __str__(self) -> str:
        if self.cell is None:
            return f"{self.file}:{self.line}"
        return f"{self.file}, cell {self.cell}, line {self.line}"


class Example(NamedTuple):
    """A public case that fails: code to paste, and what it should and did give."""

    call: str
    expected: str
    actual: str


class Curve(NamedTuple):
    """A value per iteration on the public example. None stands for a value that is not finite."""

    label: str
    expected: tuple[float, ...]
    actual: tuple[float | None, ...]


class Finding(NamedTuple):
    """A line that was found to be at fault, with the source around it."""

    location: Location
    cause: str  # the kind of fault, or "error" for the line that raised one
    message: str
    first_line: int  # the number of the first of `source`
    source: tuple[str, ...]


class PartResult(NamedTuple):
    id: str
    function: str
    title: str
    status: Status
    score: float | None  # None for a blank
    max_score: float
    required: bool = True
    message: str = ""  # what went wrong
    hint: str = ""  # what to try
    mistake: str | None = None  # one of the exercise's known mistakes
    cause: str | None = None  # a diagnosis that holds for any exercise
    inherited_from: str | None = None  # the graded function to mend first
    notes: tuple[str, ...] = ()
    location: Location | None = None
    example: Example | None = None
    curve: Curve | None = None
    findings: tuple[Finding, ...] = ()  # without any, `location` is just the function's first line
    shapes: str = ""  # of the arrays on a line where they clash, on the public example
    printed: str = ""  # what the code printed on the public example

    @property
    def passed(self) -> bool:
        return self.status is Status.PASSED

    @property
    def skipped(self) -> bool:
        """An optional part that was left alone, which fails nothing."""
        return not self.required and self.status in (Status.MISSING, Status.NOT_ATTEMPTED)


class Result(NamedTuple):
    exercise: str
    title: str
    language: str
    runtime: str
    seed: int | None  # None when graded from a pack
    isolated: bool
    parts: tuple[PartResult, ...]
    notices: tuple[str, ...] = ()  # what was chosen or left out
    practice: bool = False

    @property
    def blanks(self) -> list[PartResult]:
        """The parts whose points are undecided."""
        return [part for part in self.parts if part.score is None and part.max_score]

    @property
    def earned(self) -> float:
        """The points of the parts that could be graded."""
        return _total([part.score or 0 for part in self.parts])

    @property
    def score(self) -> float | None:
        """None while any points are undecided, so that a blank never counts as a zero."""
        return None if self.blanks else self.earned

    @property
    def max_score(self) -> float:
        return _total([part.max_score for part in self.parts])

    @property
    def passed(self) -> bool:
        """Every required part passes, and so does every optional part that was attempted."""
        return all(part.passed or part.skipped for part in self.parts)

    def to_dict(self) -> dict[str, Any]:
        totals = {"score": self.score, "max_score": self.max_score}
        fields = _plain(self)
        parts = fields.pop("parts")
        return {"format": FORMAT, **fields, **totals, "parts": parts}

    @classmethod
    def from_dict(cls, record: dict[str, Any]) -> Result:
        fields = {name: record[name] for name in cls._fields if name in record}
        parts = tuple(_part_from_dict(part) for part in record["parts"])
        return cls(**{**fields, "parts": parts, "notices": tuple(record["notices"])})


class StudentResult(NamedTuple):
    """One member of a class: a result, or the reason why there is none."""

    student: str
    name: str
    late: bool
    result: Result | None
    problem: str = ""

    def to_dict(self) -> dict[str, Any]:
        who = {"student": self.student, "name": self.name, "late": self.late}
        if self.result is None:
            return {"format": FORMAT, **who, "problem": self.problem, "score": None, "parts": []}
        return {"format": FORMAT, **who, **self.result.to_dict()}

    @classmethod
    def from_dict(cls, record: dict[str, Any]) -> StudentResult:
        problem = record.get("problem", "")
        result = None if problem else Result.from_dict(record)
        return cls(record["student"], record["name"], record["late"], result, problem)


def _total(points: list[float]) -> float:
    return round(sum(points), 6)  # 0.1 + 0.2 is 0.3 in a gradebook


def _plain(value: Any) -> Any:
    if not isinstance(value, tuple):
        return value
    if names := getattr(value, "_fields", None):
        return dict(zip(names, map(_plain, value), strict=True))
    return list(map(_plain, value))


def _part_from_dict(record: dict[str, Any]) -> PartResult:
    location, example, curve = record["location"], record["example"], record["curve"]
    typed = {
        "status": Status(record["status"]),
        "notes": tuple(record["notes"]),
        "findings": tuple(map(_finding_from_dict, record.get("findings", ()))),
        "location": location and Location(**location),
        "example": example and Example(**example),
        "curve": curve and Curve(curve["label"], tuple(curve["expected"]), tuple(curve["actual"])),
    }
    return PartResult(**{**record, **typed})


def _finding_from_dict(record: dict[str, Any]) -> Finding:
    typed = {"location": Location(**record["location"]), "source": tuple(record["source"])}
    return Finding(**{**record, **typed})
