"""Change pieces of a file, and leave every line its number."""

from collections.abc import Iterable
from typing import NamedTuple

from grader.languages.octave.statements import Statement
from grader.languages.octave.tokens import Token


class Edit(NamedTuple):
    """Text to put between two offsets. Any lines that it lacks are added after it, empty."""

    start: int
    end: int
    text: str


def replace(piece: Token | Statement, text: str) -> Edit:
    """Put `text` in place of a token, or of a statement without its semicolon."""
    return Edit(piece.offset, piece.end, text)


def insert(offset: int, text: str) -> Edit:
    """Add `text` before whatever starts at `offset`."""
    return Edit(offset, offset, text)


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    """Insertions at one place keep their order. An edit inside another is dropped."""
    pieces = []
    position = 0
    for edit in sorted(edits, key=lambda edit: (edit.start, edit.end > edit.start, -edit.end)):
        if edit.start >= position:
            lost_lines = text.count("\n", edit.start, edit.end) - edit.text.count("\n")
            pieces += [text[position : edit.start], edit.text, "\n" * lost_lines]
            position = edit.end
    return "".join([*pieces, text[position:]])
