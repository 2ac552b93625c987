"""One way to read a student's work as an answer to a function."""

from enum import Enum, auto
from typing import NamedTuple

from grader.declaration import Function
from grader.languages.forms import Forms
from grader.readings.conventions import Convention


class Extra(Enum):
    """An argument that the exercise does not pass, whose value is plain from its name."""

    ROWS = auto()
    COLUMNS = auto()
    TRUE = auto()


type Order = tuple[int | Extra, ...]  # for each of the student's parameters, what it is given


class Callee(NamedTuple):
    """One of the student's functions, and how it is called."""

    entry: str  # its key in the program
    forms: Forms
    order: Order | None = None  # None for the declared arguments, as they are


class Source(NamedTuple):
    """Where a declared output comes from."""

    callee: Callee
    position: int


class Reading(NamedTuple):
    convention: Convention
    callee: Callee
    sources: tuple[Source, ...] = ()  # for each output; none if `callee` gives them in order

    def source(self, output: int) -> Source:
        return self.sources[output] if self.sources else Source(self.callee, output)

    @property
    def entries(self) -> set[str]:
        """The student's functions that it calls."""
        return {self.callee.entry, *(source.callee.entry for source in self.sources)}

    def is_as_declared(self, function: Function) -> bool:
        """Whether the name and the order of the arguments and outputs are the exercise's."""
        return self.callee.entry == function.name and self.callee.order is None and not self.sources
