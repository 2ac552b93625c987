"""Parse a file or a cell, keeping the statements that parse when others do not."""

import ast
import re
import warnings
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from grader.languages.python import python2
from grader.languages.python.lines import statement_lines
from grader.languages.python.magics import without_magics

UNPARSABLE = (SyntaxError, ValueError, RecursionError, MemoryError)
_STARTS_STATEMENT = re.compile(r"(?!(?:else|elif|except|finally)\b)(?:[^\W\d]|@)")
_NO_BREAK_SPACE = re.compile(r"non-printable character U\+(00A0|2007|202F)")


class Broken(NamedTuple):
    """A top-level statement that does not parse. Lines count from 1."""

    first: int
    last: int
    line: int
    message: str


class Repaired(NamedTuple):
    """Python 3 with the same line numbers, in which the broken statements are blank."""

    text: str
    tree: ast.Module
    broken: list[Broken]
    converted: int  # how many lines were in Python 2's syntax


def parse(text: str) -> ast.Module:
    """The tree of Python 3 text, with no warning of a bad escape."""
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(text)


def repair(text: str) -> Repaired:
    """Read as much of the text as can be read, in time proportional to its length."""
    try:
        return Repaired(text, parse(text), broken=[], converted=0)
    except UNPARSABLE:
        return _Repairer(without_magics(text)).repair()


def broken_by(error: BaseException, first: int, last: int) -> Broken:
    """The error of parsing these lines by themselves, as the whole file's."""
    if not isinstance(error, SyntaxError):
        return Broken(first, last, first, "the code is nested too deeply")
    message = error.msg
    if space := _NO_BREAK_SPACE.search(message):
        message = f"it has a no-break space (U+{space[1]}), as pasted text often does; retype it"
    return Broken(first, last, min(first - 1 + (error.lineno or 1), last), message)


class _Repairer:
    def __init__(self, text: str) -> None:
        self.lines = text.split("\n")
        self.broken: list[Broken] = []
        self.converter = python2.Converter()

    def repair(self) -> Repaired:
        for start, end in self._statements(0, len(self.lines), trust_brackets=True):
            if self._error_in(start, end):
                # An open bracket takes in the statements below it, which may be sound.
                for span in self._statements(start, end, trust_brackets=False):
                    self._blank_if_broken(*span)
        text = "\n".join(self.lines)
        try:
            return Repaired(text, parse(text), self.broken, self.converter.converted)
        except UNPARSABLE as error:
            return Repaired("", parse(""), [broken_by(error, 1, len(self.lines))], converted=0)

    def _statements(self, start: int, end: int, trust_brackets: bool) -> Iterator[tuple[int, int]]:
        lines = self.lines[start:end]
        starts = [start]
        decorated = False
        for index in statement_lines("\n".join(lines), trust_brackets=trust_brackets):
            if _STARTS_STATEMENT.match(lines[index]):
                if index and not decorated:
                    starts.append(start + index)
                decorated = lines[index].startswith("@")
        return pairwise([*starts, end])

    def _error_in(self, start: int, end: int) -> BaseException | None:
        """Python 2 is no error: it is converted in place."""
        text = "\n".join(self.lines[start:end])
        try:
            parse(text)
        except UNPARSABLE as error:
            converted = self.converter.convert(text)
            if converted is None:
                return error
            try:
                parse(converted)
            except UNPARSABLE as remaining:
                return remaining
            self.lines[start:end] = converted.split("\n")
        return None

    def _blank_if_broken(self, start: int, end: int) -> None:
        if error := self._error_in(start, end):
            self.broken.append(broken_by(error, start + 1, end))
            self.lines[start:end] = [""] * (end - start)
