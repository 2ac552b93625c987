"""Watch the values that a function's steps give on one call."""

from collections.abc import Iterator
from dataclasses import replace
from math import prod
from typing import NamedTuple

import numpy as np

from grader.diagnose.lines.edits import Change, Shape, apply
from grader.diagnose.lines.flow import Flow
from grader.languages.editing import Does
from grader.values.calls import Batch, Outcome, Returned, Versions
from grader.values.model import MAX_DIMENSIONS, Array, as_array

ROUNDS = 5000  # of loops. A call on a small case that needs more is endless.
_HEAD = 4  # numbers before a note's sizes


class Note(NamedTuple):
    """One value of one step."""

    serial: int  # how many values had been noted by then
    step: int
    name: str  # empty for a condition
    shape: Shape
    entries: Array

    @property
    def array(self) -> Array:
        """The entries in their shape, if all were kept."""
        is_complete = self.entries.size == prod(self.shape)
        return self.entries.reshape(self.shape, order="F") if is_complete else self.entries


class Tracer:
    """A function's text, made to note each value that it sets, returns or tests."""

    def __init__(self, flow: Flow, note: str) -> None:
        self.code = flow.code
        self.watched: list[tuple[int, str]] = []
        self.changes: list[Change] = []
        for index, step in enumerate(flow.steps):
            if step.value:
                self.watched.append((index, step.sets[0] if step.does is Does.RETURN else ""))
                value = flow.code.text[slice(*step.value)]
                self.changes.append((step.value, f" {note}({len(self.watched)}, ({value}))"))
            elif step.does is Does.ASSIGN:
                calls = ""
                for name in step.sets:
                    self.watched.append((index, name))
                    calls += f"; {note}({len(self.watched)}, {name})"
                self.changes.append(((step.span[1], step.span[1]), f"{calls};"))

    def batch(self, plain: Batch) -> Batch:
        """The same call, traced."""
        text = apply(self.code.text, self.changes)
        versions = Versions(self.code, (text,), ROUNDS, traced=True)
        return replace(plain, versions=versions, account=object())

    def notes(self, outcome: Outcome) -> list[Note]:
        """What that call noted, in order. The sandbox is not trusted to keep to the form."""
        if not isinstance(outcome, Returned) or len(outcome.values) != 1:
            return []
        if (numbers := as_array(outcome.values[0])) is None or numbers.dtype != float:
            return []
        return sorted(self._read(numbers.ravel()), key=lambda note: note.serial)

    def _read(self, numbers: Array) -> Iterator[Note]:
        while len(numbers) >= _HEAD and _are_counts(numbers[:_HEAD]):
            number, serial, dimensions, size = map(int, numbers[:_HEAD])
            shape, rest = np.split(numbers[_HEAD:], [dimensions])
            if not (0 < number <= len(self.watched) and dimensions <= MAX_DIMENSIONS):
                return
            if not _are_counts(shape):
                return
            yield Note(serial, *self.watched[number - 1], tuple(map(int, shape)), rest[:size])
            numbers = rest[size:]


def _are_counts(numbers: Array) -> bool:
    return bool(((numbers >= 0) & (numbers < 2**31)).all())
