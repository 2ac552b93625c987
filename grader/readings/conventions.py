"""How work counts its labels and unrolls its matrices."""

from enum import Enum, auto
from itertools import product
from typing import NamedTuple

import numpy as np

from grader.declaration import Block, Function, Value
from grader.exercise.oracle import Case
from grader.languages.forms import Conventions, Unrolling
from grader.values.model import Array, Data, as_array, squeezed

_TEN = 10


class Numbering(Enum):
    """How labels are written."""

    FROM_ZERO = auto()
    FROM_ONE = auto()
    ZERO_AS_TEN = auto()  # counted from 0, with the digit 0 written as the course's data has it

    @property
    def first(self) -> int:
        return 1 if self is Numbering.FROM_ONE else 0


_IN_ORDER = (Numbering.FROM_ZERO, Numbering.FROM_ONE)


class Convention(NamedTuple):
    """None where a function has no labels, or nothing unrolled."""

    numbering: Numbering | None
    unrolling: Unrolling | None

    @property
    def renames_a_digit(self) -> bool:
        return self.numbering is Numbering.ZERO_AS_TEN

    def agrees_with(self, other: Convention) -> bool:
        """Whether functions that follow these two can pass values to each other."""
        if self.numbering and other.numbering and self.numbering.first != other.numbering.first:
            return False
        return not self.unrolling or not other.unrolling or self.unrolling == other.unrolling


def conventions_for(function: Function, allowed: Conventions, *, strict: bool) -> list[Convention]:
    """Those to try, the most common first."""
    values = [*function.takes, *function.gives]
    numberings: list[Numbering | None] = []
    if any(value.labels for value in values):
        numberings = [_IN_ORDER[first] for first in allowed.first_labels]
    # Only a language that counts from 0 has two ways to write that digit.
    if any(value.digits for value in values) and 0 in allowed.first_labels and not strict:
        numberings.append(Numbering.ZERO_AS_TEN)
    unrollings = allowed.unrollings if any(value.blocks for value in values) else ()
    return [Convention(*pair) for pair in product(numberings or [None], unrollings or [None])]


def can_express(function: Function, case: Case, convention: Convention) -> bool:
    """Where 10 stands for the digit 0, there is no name left for an eleventh label."""
    if not convention.renames_a_digit:
        return True
    values = zip((*function.takes, *function.gives), case.arguments + case.answers[0], strict=False)
    return all(np.max(labels) <= _TEN for value, labels in values if value.labels)  # type: ignore[arg-type]


def express(value: Value, data: Data, case: Case, convention: Convention) -> Data:
    """Translate from the solution's conventions into the student's."""
    if not (value.labels or value.blocks) or (array := as_array(data)) is None:
        return data
    if value.labels and (numbering := convention.numbering):
        array = array + (numbering.first - 1)
        if convention.renames_a_digit:
            array = np.where(array == 0, _TEN, array)
    if value.blocks and convention.unrolling == "row":
        order = _by_rows(case.blocks[value.name])
        array = array[order] if array.shape == order.shape else array
    return int(array) if isinstance(data, int) else array


def interpret(value: Value, data: Data, case: Case, convention: Convention) -> Data:
    """Translate from the student's conventions into the solution's."""
    if not (value.labels or value.blocks) or (array := as_array(data)) is None:
        return data
    if value.labels and (numbering := convention.numbering):
        array = array * 1.0  # unsigned integers would wrap around
        if convention.renames_a_digit:
            array = np.select([array == _TEN, array == 0], [0, np.nan], array)
        array = array + (1 - numbering.first)
    if value.blocks and convention.unrolling == "row":
        order = _by_rows(case.blocks[value.name])
        if squeezed(array.shape) == order.shape:
            array = array.ravel()[np.argsort(order)]
    return np.asarray(array)


def block_positions(blocks: list[Block]) -> list[Array]:
    """For each matrix, where its entries lie in the vector unrolled by column."""
    positions, start = [], 0
    for block in blocks:
        size = block.rows * block.columns
        positions.append(np.arange(start, start + size).reshape(block.columns, block.rows).T)
        start += size
    return positions


def _by_rows(blocks: list[Block]) -> Array:
    return np.concatenate([positions.ravel() for positions in block_positions(blocks)])
