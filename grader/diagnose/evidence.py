"""What a check may look at, and what it gives."""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

from grader.exercise.oracle import Oracle
from grader.languages import LANGUAGES
from grader.observe.errors import Place, place_of
from grader.observe.session import Session
from grader.readings.book import Book
from grader.readings.plan import Calls, Response
from grader.result import Location
from grader.score.answer import Answer
from grader.score.marks import Work
from grader.values.calls import Raised
lazy from grader.diagnose.lines.inquiry import Inquiry

_EDITS_IN_ALL = 700  # for one submission, in the units of `lines.strategy`
_SECONDS_IN_ALL = 2  # a backstop, for code that is slower than its count of steps suggests


class Explanation(NamedTuple):
    """Why a part failed. The fields are those of the result record."""

    cause: str | None
    message: str
    hint: str = ""
    location: Location | None = None  # by default, the error's line or the function's first
    mistake: str | None = None
    inherited_from: str | None = None


class Lab:
    """What the experiments on one submission share."""

    def __init__(self, session: Session, book: Book, oracle: Oracle) -> None:
        self.session, self.book, self.oracle = session, book, oracle
        self.inquiries: dict[Answer, Inquiry] = {}
        self.edits_left: float = _EDITS_IN_ALL
        self.seconds_left: float = _SECONDS_IN_ALL
        self._is_public = False

    def be_public(self) -> None:
        """Make sure that the next calls go to a process that has seen no hidden case."""
        if not self._is_public:
            self.session.restart()
        self._is_public = True

    def allow_hidden(self) -> None:
        """Say that hidden cases may enter the process from here on."""
        self._is_public = False


class Evidence:
    """One failed part, with the rest of the work, and a way to observe more."""

    def __init__(self, answer: Answer, work: Work, lab: Lab) -> None:
        self.answer, self.work, self.lab, self.session = answer, work, lab, lab.session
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

    @cached_property
    def inquiry(self) -> Inquiry:
        """The search for the faulty lines.

        Where one error stops several parts, the last of them stands for all: an edit that merely
        gets an earlier part past the error is no repair.
        """
        asked = self
        for other in self.work.answers.values():
            if self.place and other.question.function is self.function and not other.passed:
                sibling = Evidence(other, self.work, self.lab)
                if (sibling.place, sibling.is_public) == (self.place, self.is_public):
                    asked = sibling
        return self.lab.inquiries.setdefault(asked.answer, Inquiry(asked))

    def observe(self, calls: Calls) -> tuple[Response, ...]:
        """Make more calls, in a process that has seen no hidden case before them."""
        self.lab.be_public()
        observed = self.session.run(list(calls.batches.values()), self.program)
        return self.answer.plan.responses(calls, observed)


type Check = Callable[[Evidence], Explanation | None]
