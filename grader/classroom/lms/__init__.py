"""Learning management systems. Each is one module here, which sets `LMS = Lms(...)`.

The modules are found by listing this folder, so a new one needs no other change.
"""

import pkgutil
from collections.abc import Callable
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from grader.classroom.download import Entry
from grader.classroom.roster import Roster
from grader.classroom.sheet import Sheet, read_sheet


class Upload(NamedTuple):
    """What an LMS's name for a file or a folder says about it."""

    entry: Entry
    student: str  # the LMS's id
    name: str
    file: str = ""  # as the student named it; empty for a whole folder and for a receipt
    feedback: str = ""  # the name under which the LMS's bulk upload takes this student's page
    late: bool = False
    attempt: tuple[int, ...] = ()  # only the files of the highest count
    order: int = 0  # higher for a later file, where the LMS does not tell attempts apart


class RosterFormat(NamedTuple):
    """The sheet that an LMS exports, and imports again with grades in it."""

    headings: tuple[set[str], ...]  # its header holds all of one of these sets
    read: Callable[[Sheet, str | None, str], Roster]  # given --column and the exercise's name


class Lms(NamedTuple):
    """All that the grader knows of one LMS."""

    title: str
    read_download: Callable[[list[Entry]], list[Upload]]
    """The entries that it named. A student chooses the end of a name, so match the start."""
    roster: RosterFormat | None = None
    vague: bool = False
    """Its names are so plain that people choose the like by chance."""


@cache
def known() -> list[Lms]:
    """Every LMS, the vague ones last."""
    modules = pkgutil.iter_modules(__path__, prefix=f"{__name__}.")
    systems: list[Lms] = [import_module(module.name).LMS for module in modules]
    return sorted(systems, key=lambda lms: lms.vague)


def recognise(entries: list[Entry]) -> tuple[Lms, list[Upload]]:
    """The LMS that most of the entries fit, and what it makes of them."""
    readings = [(lms, lms.read_download(entries)) for lms in known()]
    return max(readings, key=lambda reading: len(reading[1]))


def read_roster(path: Path, column: str | None, exercise: str) -> Roster:
    """Read any LMS's export, and find the column for the exercise's grades."""
    formats = {lms.title: lms.roster for lms in known() if lms.roster}
    sheet = read_sheet(
        path,
        headings=[each for roster in formats.values() for each in roster.headings],
        otherwise=f"it is not a roster from {' or '.join(formats)}."
        " Export it from the LMS again, with the language set to English.",
    )
    fitting = next(each for each in formats.values() if any(map(sheet.has, each.headings)))
    roster = fitting.read(sheet, column, exercise)
    if not roster.seats:
        raise sheet.error("it lists no students.")
    return roster
