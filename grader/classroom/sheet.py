"""Read a CSV file and change single cells. The csv module would rewrite quotes and line ends."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import NamedTuple

SEPARATORS = ",;\t|"


class Row(NamedTuple):
    line: int
    start: int
    cells: list[str]  # as written, quotes included

    def text(self, column: int | None) -> str:
        """The text in a cell, which is empty if the row has no such cell."""
        if column is None or column >= len(self.cells):
            return ""
        cell = self.cells[column].strip()
        if len(cell) > 1 and cell[0] == cell[-1] == '"':
            cell = cell[1:-1].replace('""', '"')
        printable = cell.encode(errors="surrogateescape").decode(errors="replace")
        return " ".join(unicodedata.normalize("NFKC", printable).split())

    @property
    def texts(self) -> list[str]:
        return [self.text(column) for column in range(len(self.cells))]


class Sheet(NamedTuple):
    text: str
    separator: str

    def rows(self) -> Iterator[Row]:
        """Every row that is not empty."""
        bare = f"[^{self.separator}\r\n]*"
        cell = re.compile(rf'((?: *"(?:[^"]|"")*+")?{bare})(\r*\n|.|\Z)', re.DOTALL)
        line, start = 1, len(self.text) - len(self.text.lstrip("\ufeff"))
        cells = []
        for match in cell.finditer(self.text, start):
            cells.append(match[1])
            if match[2] != self.separator:
                if "".join(cells).replace('"', "").strip():
                    yield Row(line, start, cells)
                line += 1 + "".join(cells).count("\n")
                start, cells = match.end(), []

    def with_cells(self, column: int, values: Iterable[tuple[Row, str]]) -> bytes:
        """The file's bytes, with new values in one column of some rows."""
        pieces, done = [], 0
        for row, value in sorted(values):
            cells = row.cells + [""] * (column + 1 - len(row.cells))
            quoted = '"' in cells[column] or self.separator in value
            cells[column] = f'"{value}"' if quoted else value
            pieces += [self.text[done : row.start], self.separator.join(cells)]
            done = row.start + len(self.separator.join(row.cells))
        return "".join([*pieces, self.text[done:]]).encode(errors="surrogateescape")
