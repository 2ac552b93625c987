"""Read a CSV file as spreadsheets save it: any separator, a title on top, empty rows."""

import csv
import io
import re
import unicodedata
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

from grader.errors import InputError

UNDECODED = "\N{REPLACEMENT CHARACTER}"  # stands for bytes that were not UTF-8
_BOM = "\ufeff"
_SEPARATORS = ",;\t|"
_MAX_ROWS_ABOVE_HEADER = 50


def tidy(text: str) -> str:
    """The text with ordinary letters and single spaces."""
    return " ".join(unicodedata.normalize("NFKC", text).split())


@lru_cache(maxsize=256)  # the same headings are looked up for each row
def letters(text: str) -> str:
    """Blind to case, spaces and punctuation, but not to letters that could not be decoded."""
    return re.sub(rf"[^\w{UNDECODED}]|_", "", unicodedata.normalize("NFKC", text).casefold())


def unaccented(text: str) -> str:
    """The text's `letters`, as someone would type them on a keyboard without accents."""
    return re.sub(r"\W", "", unicodedata.normalize("NFKD", letters(text)))


class Row(NamedTuple):
    """A row, with the number that a spreadsheet shows beside it."""

    number: int
    cells: list[str]

    def cell(self, column: int | None) -> str:
        """A cell as it was written, which is empty if the row has no such cell."""
        return "" if column is None or column >= len(self.cells) else self.cells[column]

    def text(self, column: int | None) -> str:
        """A cell, tidied for comparing."""
        return tidy(self.cell(column))


@dataclass(frozen=True)
class Sheet:
    """A header, and the rows below it that are not empty."""

    path: Path
    header: Row
    rows: list[Row]
    separator: str
    has_bom: bool

    @cached_property
    def titles(self) -> list[str]:
        """The header's cells, tidied."""
        return [tidy(cell) for cell in self.header.cells]

    @cached_property
    def _keys(self) -> list[str]:
        return [letters(title) for title in self.titles]

    def column(self, *titles: str) -> int | None:
        """The column of the first of these titles that the sheet has."""
        keys = [letters(title) for title in titles]
        return next((self._keys.index(key) for key in keys if key in self._keys), None)

    def columns(self, *titles: str) -> list[int]:
        """The columns of all these titles that the sheet has, from left to right."""
        return sorted(index for index in map(self.column, titles) if index is not None)

    def has(self, titles: Collection[str]) -> bool:
        """Whether there is a column for each of these titles."""
        return len(self.columns(*titles)) == len(titles)

    def text(self, row: Row, title: str) -> str:
        return row.text(self.column(title))

    def texts(self, row: Row, *titles: str) -> tuple[str, ...]:
        """Those of the row's cells under these titles that are not empty."""
        return tuple(text for title in titles if (text := self.text(row, title)))

    def error(self, problem: str, row: Row | None = None) -> InputError:
        """An error that names the file, and the row if there is one."""
        place = f"{self.path}, row {row.number}" if row else self.path
        return InputError(f"{place}: {problem}")


def read_sheet(path: Path, *, headings: Sequence[set[str]], otherwise: str) -> Sheet:
    """Read from the first row that holds one of the sets of `headings`, or say `otherwise`."""
    try:
        text = path.read_bytes().decode(errors="replace")
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from error
    if "\0" in text:
        raise InputError(f"{path}: it is a workbook or UTF-16 text. Save it as CSV UTF-8.")
    # Moodle puts a student's whole online text in one cell.
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    lines = io.StringIO(text.lstrip(_BOM), newline="").readlines()
    for index, line in enumerate(lines[:_MAX_ROWS_ABOVE_HEADER]):
        for separator in _SEPARATORS:
            cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
            sheet = Sheet(path, Row(index + 1, cells), [], separator, text.startswith(_BOM))
            if any(map(sheet.has, headings)):
                sheet.rows.extend(_rows_below_header(sheet, lines[index + 1 :]))
                return sheet
    raise InputError(f"{path}: {otherwise}")


def _rows_below_header(sheet: Sheet, lines: list[str]) -> Iterator[Row]:
    misfit = "it does not fit the header. Check its quotes and separators."
    # Unless the reader is strict, a quote that is never closed swallows the rows after it.
    reader = csv.reader(lines, delimiter=sheet.separator, skipinitialspace=True, strict=True)
    row = sheet.header
    try:
        for cells in reader:
            row = Row(row.number + 1, cells)
            if "".join(cells[len(sheet.titles) :]).strip():
                raise sheet.error(misfit, row)
            if "".join(cells).strip() and cells != sheet.header.cells:
                yield row
    except csv.Error:
        raise sheet.error(misfit, Row(row.number + 1, [])) from None
