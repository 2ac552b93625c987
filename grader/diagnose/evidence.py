"""What a check may look at, and what it gives."""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

from grader.languages import LANGUAGES
from grader.observe.errors import Place, place_of
from grader.observe.session import Session
from grader.readings.plan import Calls, Response
from grader.result import Location
from grader.score.answer import Answer
from grader.score.marks import Work
from grader.values.calls import Raised


class Explanation(NamedTuple):
    """Why a part failed. The fields are those of the result record."""

    cause: str | None
    message: str
    hint: str = ""
    location: Location | None = None  # by default, the error's line or the function's first
    mistake: str | None = None
    inherited_from: str | None = None


class Evidence:
    """One failed part, with the rest of the work, and a way to observe more."""

    def __init__(self, answer: Answer, work: Work, session: Session) -> None:
        self.answer, self.work, self.session = answer, work, session
        self.question, self.function = answer.question, answer.question.function
        self.program = work.program
        self.language = LANGUAGES[self.program.language]
        self.found = self.program.definitions[answer.plan.reading.callee.entry]
        self.case, self.outcome, self.got = answer.first_failure
        # What the code says or returns on a hidden case may hold that case's values.
        self.is_public = self.case is self.question.example
        self.error = self.outcome if isinstance(self.outcome, Raised) else None

    @cached_property
    def place(self) -> Place | None:
        """Where the error was raised."""
        return place_of(self.error, self.program) if self.error else None

    def observe(self, calls: Calls) -> tuple[Response, ...]:
        """Make more calls, in a process that has seen no hidden case before them."""
        self.session.restart()
        observed = self.session.run(list(calls.batches.values()), self.program)
        return self.answer.plan.responses(calls, observed)


type Check = Callable[[Evidence], Explanation | None]
