"""The other signatures under which a student's function may be a right answer.

Values change places only where the student's own names say so, or where they could never be
taken for each other. Otherwise `b - a` would pass for `a - b`.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import permutations

import numpy as np

from grader.declaration import Value
from grader.exercise.question import Question
from grader.languages.program import Definition, blind
from grader.readings.names import meant
from grader.readings.reading import Extra, Order
from grader.values.model import Data, is_whole, shape_of, squeezed

type _Kinds = tuple[list[object], bool]  # its kind in each case, and whether it is always whole

_MAX_UNNAMED = 4  # that are tried in every order
_SIZES = {
    Extra.ROWS: r"m|(num|n|numberof)(examples|samples|rows)|samplesize",
    Extra.COLUMNS: r"n|(num|n|numberof)(features|columns|cols)",
}


def argument_orders(question: Question, found: Definition) -> Iterator[Order | None]:
    """The ways to fill in the function's parameters. None is the declared one."""
    takes = question.function.takes
    if found.parameters is None or any(value.optional for value in takes):
        if found.fits(question.function):
            yield None
        return
    required = len(found.parameters) - found.optional
    slots = _named(found.parameters, takes)
    while len(slots) > max(required, len(takes)) and slots[-1] is None:
        slots.pop()  # its default serves
    spare = len(slots) - len(takes)
    for position in reversed(range(len(slots))):
        if slots[position] is None and spare > 0:
            slots[position] = _size_named(found.parameters[position])
            spare -= slots[position] is not None
    columns = list(zip(*(case.arguments for case in question.scored), strict=False))
    flags = _flags(question, found.parameters[len(slots) :])
    for order in _filled(slots, [(_kinds(each), _are_whole(each)) for each in columns]):
        yield None if order == tuple(range(len(takes))) else order
        if flags:
            yield (*order, *flags)


def output_orders(question: Question, names: Sequence[str]) -> Iterator[tuple[int, ...]]:
    """The ways to take the function's outputs: for each declared one, its position."""
    gives = question.function.gives
    columns = list(zip(*(case.answers[0][: len(gives)] for case in question.scored), strict=True))
    slots = _named(names, gives)
    if len(slots) > len(gives) == 1 and slots[0] is None and 0 in slots:
        yield (slots.index(0),)
    if len(slots) == len(gives) == len(columns):
        # A wrong answer may swap two outputs, and one of them be whole by chance.
        for order in _filled(slots, [(_kinds(each), False) for each in columns]):
            if order != tuple(range(len(gives))):
                yield tuple(map(order.index, range(len(gives))))


def _named(spellings: Sequence[str], declared: Sequence[Value]) -> list[int | Extra | None]:
    """For each of the student's names, the declared value that it stands for, if that is plain."""
    names = [value.name for value in declared]
    slots: list[int | Extra | None] = []
    for spelling in spellings:
        position = meant(spelling, names)
        is_taken = position in slots or (
            position is not None and spelling != names[position] and names[position] in spellings
        )
        slots.append(None if is_taken else position)
    return slots


def _size_named(spelling: str) -> Extra | None:
    return next(
        (size for size, name in _SIZES.items() if re.fullmatch(name, blind(spelling))), None
    )


def _flags(question: Question, rest: Sequence[str]) -> tuple[Extra, ...]:
    """An optional switch that asks for an output, such as `return_grad`."""
    outputs = [blind(value.name) for value in question.function.gives[1:]]
    asks = rest and any(len(name) > 2 and name in blind(rest[0]) for name in outputs)
    return (Extra.TRUE,) if asks else ()


def _filled(slots: list[int | Extra | None], kinds: list[_Kinds]) -> Iterator[Order]:
    """Give the values that no name claims to the slots that are left, in each safe order."""
    left = [position for position in range(len(kinds)) if position not in slots]
    if None not in slots:  # a value that it does not take, it may work out for itself
        yield tuple(slot for slot in slots if slot is not None)
    elif (count := slots.count(None)) <= len(left):
        a_count = ([0] * len(kinds[0][0]), True)
        for order in permutations(left, count) if len(left) <= _MAX_UNNAMED else [tuple(left)]:
            omits_only_counts = all(kinds[each] == a_count for each in left if each not in order)
            if len(order) == count and omits_only_counts and not _swaps_alike_values(order, kinds):
                rest = iter(order)
                yield tuple(next(rest) if slot is None else slot for slot in slots)


def _swaps_alike_values(order: tuple[int, ...], kinds: list[_Kinds]) -> bool:
    for place, first in enumerate(order):
        for second in order[place + 1 :]:
            if first > second and kinds[first] == kinds[second]:
                return True
    return False


def _are_whole(values: Sequence[Data]) -> bool:
    """Counts and labels are whole in every case, which sets them apart from rates."""
    return all(isinstance(_kind(each), int) and is_whole(np.asarray(each)) for each in values)


def _kinds(values: Sequence[Data]) -> list[object]:
    return list(map(_kind, values))


def _kind(value: Data) -> object:
    """Sizes do not tell two matrices apart: a mistake may well swap them."""
    if isinstance(value, np.ndarray | np.generic | int | float | complex):
        return len(squeezed(shape_of(value)))
    return type(value)
