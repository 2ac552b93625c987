"""Whether a value is the expected one, and if not, where it differs. Only a match passes."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from grader.values.model import (
    NUMBER_TYPES,
    Array,
    Data,
    Grid,
    Holds,
    as_array,
    is_empty,
    shape_of,
    squeezed,
)

_WHOLE_MARGIN = 1e-3  # room for rounding, where a whole number is worked out in floating point
_ROUNDING = 1e-13
_WHOLE_BY_CHANCE = 1e12  # above this, a double has too few digits left for a fraction


class Match(NamedTuple):
    """How near a value must come. A number passes within `tolerance * abs(expected) + floor`."""

    tolerance: float = 0
    floor: float = 0
    whole: bool = False  # the numbers are counts, whatever their class
    check_shape: bool = False  # a row does not pass for a column
    check_class: bool | None = False  # None checks integer classes alone


class Step(NamedTuple):
    """One step into a value: an array's entry, a grid's cell, a sequence's item, or a key."""

    into: Literal["entry", "cell", "item", "key"]
    at: Data  # a tuple of indices from 0, or the key


class Difference(NamedTuple):
    """The first place where two values differ, and what each has there."""

    what: Literal["kind", "class", "shape", "value", "missing", "extra"]
    got: Data
    expected: Data
    path: tuple[Step, ...] = ()

    def within(self, step: Step) -> Difference:
        return self._replace(path=(step, *self.path))


def difference(got: Data, expected: Data, match: Match) -> Difference | None:
    """None if `got` passes for `expected`."""
    if match.check_class and _class_of(got) != _class_of(expected):
        return Difference("class", got, expected)
    if isinstance(expected, np.ndarray):
        return _numbers(got, expected, match)
    if isinstance(expected, NUMBER_TYPES):
        if isinstance(got, list | tuple):
            return Difference("kind", got, expected)
        if isinstance(got, int) and isinstance(expected, int):
            return None if got == expected else Difference("value", got, expected)
        return _numbers(got, as_array(expected), match)
    if isinstance(expected, list | tuple | Grid):
        found = _sequence(got, expected, match)
        if found and isinstance(expected, Grid) and isinstance(got, list | tuple):
            passes_as_rows = _sequence(got, _as_rows(expected), match) is None
            return None if passes_as_rows else found
        return found
    if isinstance(expected, dict):
        return _mapping(got, expected, match)
    if isinstance(expected, str) and isinstance(got, np.ndarray) and not expected and not got.size:
        return None  # Octave's [] is also its empty text
    if type(got) is not type(expected):
        return Difference("kind", got, expected)
    return None if got == expected else Difference("value", got, expected)


def agreement(got: Array, expected: Array, match: Match) -> Array:
    """Which entries agree, of two arrays of one shape."""
    if got.dtype.kind in "biu" and expected.dtype.kind in "biu":
        return np.asarray(got == expected)
    if expected.dtype.kind not in "fc":
        expected, match = expected.astype(float), match._replace(whole=True)
    size = abs(expected)
    allowed = match.tolerance * size + match.floor
    if match.whole:
        allowed = np.minimum(allowed, _WHOLE_MARGIN + _ROUNDING * size)
    gap = abs(got - expected)
    agrees = np.asarray(gap < allowed)  # never true of NaN or infinity
    if not agrees.all():
        agrees = np.asarray(agrees | (got == expected) | (np.isnan(got) & np.isnan(expected)))
    if (gap >= 1).any():
        # However near they are, one whole number never passes for another.
        both_whole = (got == got.real.round()) & (expected == expected.real.round())
        agrees &= ~(both_whole & (gap >= 1) & (size < _WHOLE_BY_CHANCE))
    return agrees


def _numbers(got: Data, expected: Array | None, match: Match) -> Difference | None:
    assert expected is not None
    if not expected.size and is_empty(got):
        return None
    if (numbers := as_array(got)) is None:
        return Difference("kind", got, expected)
    if not _fits(numbers.shape, expected.shape, match):
        return Difference("shape", numbers, expected)
    numbers = numbers.reshape(expected.shape)
    agrees = agreement(numbers, expected, match)
    if not agrees.all():
        if expected.size == 1:
            return Difference("value", numbers, expected)
        at = tuple(map(int, np.argwhere(~agrees)[0]))
        return Difference("value", numbers[at], expected[at], (Step("entry", at),))
    is_narrow = expected.dtype.kind in "iu" and expected.itemsize < 8
    if match.check_class is None and is_narrow and numbers.dtype != expected.dtype:
        return Difference("class", numbers, expected)
    return None


def _fits(got: tuple[int, ...], expected: tuple[int, ...], match: Match) -> bool:
    """Rows pass for columns and a 1x1 array for a number; a transposed matrix does not."""
    if got == expected:
        return True
    if match.check_shape and len(got) > 1 and len(expected) > 1:
        return False
    return squeezed(got) == squeezed(expected)


def _sequence(
    got: Data, expected: list[Data] | tuple[Data, ...] | Grid, match: Match
) -> Difference | None:
    if is_empty(expected) and is_empty(got) and not isinstance(got, str):
        return None
    shape = shape_of(expected)
    if (found := _items(got, expected)) is None:
        return Difference("kind", got, expected)
    if not _fits(found[0], shape, match):
        return Difference("shape", got, expected)
    wanted = expected.items if isinstance(expected, Grid) else expected
    for position, (item, right) in enumerate(zip(found[1], wanted, strict=True)):
        if inner := difference(item, right, match):
            at: tuple[int, ...] = (position,)
            if len(squeezed(shape)) > 1:
                at = tuple(map(int, np.unravel_index(position, shape, order="F")))
            is_cell = isinstance(expected, Grid) and expected.holds is Holds.CELLS
            return inner.within(Step("cell" if is_cell else "item", at))
    return None


def _as_rows(grid: Grid) -> list[Data]:
    """A grid as a list of its rows, which is how Python holds one."""
    rows = grid.shape[0]
    return [list(grid.items[row::rows]) for row in range(rows)]


def _items(got: Data, expected: Data) -> tuple[tuple[int, ...], Sequence[Data]] | None:
    """The shape and the items of what may stand for a sequence or a grid."""
    if isinstance(got, Grid):
        if isinstance(expected, Grid) and got.holds is not expected.holds:
            return None
        return got.shape, got.items
    if isinstance(got, np.ndarray) and got.ndim and not isinstance(expected, Grid):
        is_vector = len(squeezed(got.shape)) <= 1 and got.size == shape_of(expected)[0]
        items = list(got.ravel() if is_vector else got)
        return (len(items),), items
    if isinstance(got, dict) and isinstance(expected, Grid) and expected.holds is Holds.STRUCTS:
        return (1, 1), [got]
    return ((len(got),), got) if isinstance(got, list | tuple) else None


def _mapping(got: Data, expected: dict[Data, Data], match: Match) -> Difference | None:
    if not isinstance(got, dict):
        return Difference("kind", got, expected)
    for key, right in expected.items():
        if key not in got:
            return Difference("missing", None, right, (Step("key", key),))
        if inner := difference(got[key], right, match):
            return inner.within(Step("key", key))
    for key, item in got.items():
        if key not in expected:
            return Difference("extra", item, None, (Step("key", key),))
    return None


def _class_of(value: Data) -> object:
    if isinstance(value, (np.ndarray, *NUMBER_TYPES)):
        dtype = np.asarray(np.real(value)).dtype
        return "number" if dtype in (np.int64, np.float64, object) else dtype
    return value.holds if isinstance(value, Grid) else type(value)
