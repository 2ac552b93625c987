"""A roster: the sheet in which an LMS lists its students, and takes their grades."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from grader.classroom.sheet import Row, Sheet

# Three decimals are left out on purpose: 1.000 may be one or a thousand.
_NUMBER = re.compile(
    r"(?P<whole>\d+|\d{1,3}(?:[., ']\d{3})+(?=[.,]))(?:[.,](?P<decimals>\d\d?|\d{4,}))?"
)


class Person(NamedTuple):
    """Someone whom the LMS lists."""

    id: str
    name: str
    logins: Sequence[str] = ()
    group: str = ""
    late: bool = False
    listed: bool = True  # in the latest roster, and not only in an earlier one

    @property
    def key(self) -> str:
        """The id or, for a row without one, the first login."""
        return self.id or self.logins[0]


class Seat(NamedTuple):
    """A person's row in a roster."""

    person: Person
    row: Row
    locked: bool = False  # the LMS would not take a grade


class Roster(NamedTuple):
    """What an LMS's module makes of its export."""

    sheet: Sheet
    seats: list[Seat]
    column: int  # of this exercise's grades
    uploaded: list[int]  # that column, and those by which the LMS knows a student
    maximum: float | None
    subheadings: Sequence[Row] = ()  # rows that the upload repeats below the header

    @property
    def title(self) -> str:
        """The heading of the column for the grades."""
        return self.sheet.titles[self.column]


def number_in(text: str) -> str:
    """The id in "11", in "Participant 11" or in a spreadsheet's "11.0"."""
    match = re.fullmatch(r"\D*(\d+)(?:[.,]0+)?", text)
    return match[1] if match else ""


def read_grade(text: str) -> float | None:
    """A number as an LMS writes it in any locale, or None if the text is something else."""
    if not (match := _NUMBER.fullmatch(text)):
        return None
    whole = re.sub(r"\D", "", match["whole"])
    return float(f"{whole}.{match['decimals'] or 0}")


def read_maximum(sheet: Sheet, row: Row, column: int | None) -> float | None:
    """The points possible in a cell, or None if it is empty."""
    if not (text := row.text(column)):
        return None
    if maximum := read_grade(text):
        return maximum
    raise sheet.error(f'the maximum is "{text}". It must be above 0, like 10 or 10.00.', row)
