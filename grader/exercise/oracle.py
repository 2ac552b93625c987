"""Cases with their expected values, and the one interface to whatever knows them."""

from collections.abc import Callable, Mapping
from typing import NamedTuple, NoReturn, Protocol

import numpy as np

from grader.declaration import Block, Exercise, Function, Part
from grader.values.model import Array, Data, as_array, squeezed

type Outputs = tuple[Data, ...]  # those that are declared, then the printed text if it is scored
type Test = Callable[[Case, Outputs, Outputs], bool]  # gets the scored ones, then the expected


class Case(NamedTuple):
    """One call, with what is right."""

    arguments: tuple[Data, ...]
    answers: tuple[Outputs, ...]  # the solution's, then each other right one's
    blocks: Mapping[str, list[Block]] = frozendict()  # by the name of each unrolled value
    context: Data = None  # what the part's test needs to know


class Cases(NamedTuple):
    """One part's cases. They are plain data, so they can go to another process."""

    example: Case
    hidden: list[Case]
    edges: list[Case]
    mistaken: list[list[Outputs | None]]
    """What each known mistake gives on the example and the hidden cases, None being an error.
    Empty for a module, whose mistakes are run only when they are needed."""
    chosen: int = 0  # how many of the hidden cases, the last ones, the instructor chose


class Oracle(Protocol):
    """A Python reference, a solution in any language, or a pack."""

    def cases(self, exercise: Exercise, seed: int) -> dict[str, Cases]:
        """Every part's cases by its id. They depend on that id and the seed, and nothing else."""

    def test(self, function: Function, part: Part) -> Test | None:
        """What takes the place of comparison, where many answers are right."""

    def close(self) -> None:
        """End any process that it keeps."""


def stored(*arguments: object) -> NoReturn:
    """Stands for a function of a folder or a pack, whose results come with the cases."""
    raise LookupError("only the oracle knows this")


def as_finite_arrays(got: Outputs, expected: Outputs) -> tuple[Array, ...] | None:
    """Outputs in the shapes of the expected arrays; None if they are anything else."""
    arrays = []
    for one, right in zip(got, expected, strict=True):
        array, model = as_array(one), as_array(right)
        if array is None or model is None or squeezed(array.shape) != squeezed(model.shape):
            return None
        if model.dtype.kind != "c" and not array.imag.any():
            array = array.real.astype(float)
        if not np.isfinite(array).all() or (array.dtype.kind == "c" and model.dtype.kind != "c"):
            return None
        arrays.append(array.reshape(model.shape))
    return tuple(arrays)


def tidy_printed(text: str) -> str:
    """Printed text without the white space that nobody can see."""
    return "\n".join(line.rstrip() for line in text.splitlines()).strip("\n")
