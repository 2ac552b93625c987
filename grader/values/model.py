"""The plain data that a call takes and gives, in any language.

Python's own types serve wherever they can: a struct is a dict, and a character row is a str.
"""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

import numpy as np
from numpy.typing import NDArray

MAX_ENTRIES = 100_000  # numbers, characters and items in one value
MAX_DEPTH = 32  # containers within containers
MAX_DIMENSIONS = 8
LARGEST_EXACT = 2**53  # beyond this, a double skips whole numbers

type Array = NDArray[Any]
type Number = bool | int | float | complex | np.number[Any] | np.bool
type Container = list[Data] | tuple[Data, ...] | set[Data] | dict[Data, Data] | Grid
type Data = Number | Array | str | Container | Handle | Unusable | None

NUMBER_TYPES = (bool, int, float, complex, np.number, np.bool)


class Holds(Enum):
    """What the entries of a grid are."""

    CELLS = auto()
    STRUCTS = auto()
    TEXT_ROWS = auto()


@dataclass(frozen=True)
class Grid:
    """A cell array, a struct array, or the rows of a character matrix."""

    holds: Holds
    shape: tuple[int, ...]
    items: tuple[Data, ...]  # by column


class Handle:
    """A function as an argument: its code in each language, and the variables that it reads.

    The code's last line is the function itself, and any lines above that prepare for it.
    `function` is what a Python reference calls.
    """

    def __init__(
        self,
        function: Callable[..., Any] | None = None,
        captured: Mapping[str, Data] = frozendict(),
        **code: str,
    ) -> None:
        self.function, self.captured, self.code = function, dict(captured), code

    def __reduce__(self) -> tuple[Any, ...]:
        return Handle, (), {"captured": self.captured, "code": self.code}


@dataclass(frozen=True)
class Unusable:
    """What came in place of plain data, in our own words."""

    description: str


def as_array(value: Data) -> Array | None:
    """The numbers in a number, an array or nested lists; None if it holds anything else."""
    if isinstance(value, np.ndarray):
        return value
    if isinstance(value, list | tuple):
        return _stacked(value)
    if type(value) is int and abs(value) >= 2**63:
        too_large = math.inf if value > 0 else -math.inf
        return np.array(float(value) if value.bit_length() < 1024 else too_large)
    return np.asarray(value) if isinstance(value, NUMBER_TYPES) else None


def _stacked(items: list[Data] | tuple[Data, ...]) -> Array | None:
    if set(map(type, items)) == {float}:  # the usual long list
        return np.array(items)
    arrays = []
    for item in items:
        if (array := as_array(item)) is None:
            return None
        arrays.append(array)
    if len({array.shape for array in arrays}) > 1:  # a number may stand beside a one-entry array
        arrays = [array.squeeze() for array in arrays]
    return np.array(arrays) if len({array.shape for array in arrays}) <= 1 else None


def leaves(value: Data) -> Iterator[Data]:
    """Everything in a value that is not a container."""
    match value:
        case Grid(items=items):
            yield from leaves(items)
        case dict():
            yield from leaves(list(value.values()))
        case list() | tuple() | set():
            for item in value:
                yield from leaves(item)
        case _:
            yield value


def numbers_in(value: Data) -> Array:
    """Every number in a value, as one vector."""
    arrays = [array.ravel() for leaf in leaves(value) if (array := as_array(leaf)) is not None]
    return np.concatenate(arrays) if arrays else np.empty(0)


def is_whole(numbers: Array) -> bool:
    """Whether all are whole numbers that a double holds exactly."""
    if numbers.dtype.kind in "biu":
        return True
    return bool(((numbers == numbers.real.round()) & (abs(numbers) < LARGEST_EXACT)).all())


def shape_of(value: Data) -> tuple[int, ...]:
    """The size of an array, a grid or a sequence. Anything else has no dimensions."""
    if isinstance(value, np.ndarray | Grid):
        return value.shape
    return (len(value),) if isinstance(value, list | tuple) else ()


def squeezed(shape: tuple[int, ...]) -> tuple[int, ...]:
    """A shape without its dimensions of one, so that a row, a column and a vector are alike."""
    return tuple(size for size in shape if size != 1)


def is_empty(value: Data) -> bool:
    """Whether it is an array, a grid, a sequence or a text with nothing in it."""
    return not value if isinstance(value, str) else 0 in shape_of(value)
