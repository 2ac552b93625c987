"""The ways in which right work may represent the same values."""

from itertools import product
from typing import Any, NamedTuple

import numpy as np

from grader.declaration import Block, Function, Value
from grader.exercise.cases import Array, Case


class Choice(NamedTuple):
    """What all of a submission's functions must agree on. None where a function has no say."""

    first_label: int | None
    unrolling: str | None

    def allows(self, other: Choice) -> bool:
        return all(mine in (None, theirs) for mine, theirs in zip(self, other, strict=True))


class Convention(NamedTuple):
    columns: frozenset[str]  # the vector arguments that are passed as columns, not 1-D
    choice: Choice


PYTHON_CHOICES = [Choice(*choice) for choice in product((0, 1), "CF")]
OCTAVE_CHOICE = Choice(1, "F")


def conventions(function: Function, cases: list[Case], language: str) -> list[Convention]:
    """Those to try, the most common first."""
    vectors = frozenset(
        value.name
        for case in cases
        for value, argument in zip(function.takes, case.arguments, strict=True)
        if getattr(argument, "ndim", 0) == 1
    )
    if language == "octave":
        return [Convention(vectors, OCTAVE_CHOICE)]
    values = [*function.takes, *function.gives]
    labels = (0, 1) if any(value.labels for value in values) else (None,)
    orders = ("C", "F") if any(value.blocks for value in values) else (None,)
    # SciPy's optimisers pass 1-D parameters, so some students mix them with a column y.
    layouts = dict.fromkeys(
        [frozenset(), vectors, *(frozenset([name]) for name in sorted(vectors))]
    )
    return [
        Convention(columns, Choice(*rest)) for columns, *rest in product(layouts, labels, orders)
    ]


def arguments_for(function: Function, case: Case, convention: Convention) -> tuple[Any, ...]:
    def passed(value: Value, argument: Any) -> Any:
        argument = express(value, argument, case, convention.choice)
        is_column = value.name in convention.columns and getattr(argument, "ndim", 0) == 1
        return argument.reshape(-1, 1) if is_column else argument

    return tuple(map(passed, function.takes, case.arguments))


def express(value: Value, array: Any, case: Case, choice: Choice) -> Any:
    """Translate from the reference's conventions into the student's."""
    if value.labels and choice.first_label == 0:
        array = array - 1
    if value.blocks and choice.unrolling == "C":
        array = array[_by_rows(case.blocks[value.name])]
    return array


def interpret(value: Value, array: Array, case: Case, choice: Choice) -> Array:
    """Translate from the student's conventions into the reference's."""
    if value.labels and choice.first_label == 0:
        array = array + 1
    if value.blocks and choice.unrolling == "C":
        order = _by_rows(case.blocks[value.name])
        array = array[np.argsort(order)] if array.shape == order.shape else array
    return array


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
