"""The sizes and the arguments of the classifiers in ex3 and ex4."""

from typing import NamedTuple

from numpy.random import Generator

from exercises import _draw as draw
from exercises._types import Array
from grader import Value

X = Value("X", "m x n, one example to a row, with no column of ones")
y = Value("y", "the m labels", labels=True, digits=True)
num_labels = Value("num_labels", "K, how many labels there are")


class Sizes(NamedTuple):
    """The numbers of examples, features, hidden units and labels."""

    m: int
    n: int
    hidden: int
    labels: int


# The last has more labels than the ten digits, and more hidden units than the course's 25.
_SIZES = [(9, 2, 5, 3), (10, 3, 2, 4), (12, 6, 4, 3), (11, 2, 3, 5),
          (8, 5, 2, 3), (14, 4, 2, 6), (110, 12, 6, 4), (32, 22, 27, 13)]  # fmt: skip


def sizes(case: int) -> Sizes:
    """The sizes of one hidden case."""
    return Sizes(*_SIZES[case])


def layer(rng: Generator, inputs: int, units: int) -> Array:
    """Weights with their bias column, small enough that no unit saturates."""
    return draw.away_from_zero(rng, (units, inputs + 1), 0.4, 1.1) * min(1, (6 / inputs) ** 0.5)
