"""Find where in the submitted code an error was raised."""

from typing import NamedTuple

from grader.languages import LANGUAGES
from grader.languages.program import Program, Source
from grader.result import Location
from grader.values.calls import Raised

_MAX_LINE = 500


class Place(NamedTuple):
    """A line of the submitted code."""

    source: Source
    location: Location
    line: str


def place_of(raised: Raised, program: Program) -> Place | None:
    """The innermost line of the program's own that the error passed through."""
    for label, number in LANGUAGES[program.language].ERRORS.frames(raised):
        if source := program.sources.get(label):
            lines = source.text.split("\n")
            number = min(max(number, 1), len(lines))
            return Place(source, source.locate(number), lines[number - 1][:_MAX_LINE])
    return None
