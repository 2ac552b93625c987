"""Random ingredients of hidden cases.

Sizes follow the case's number, not the seed, so that every seed tries the same range of shapes.
"""

from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

Array = NDArray[Any]


def rows(case: int) -> int:
    """More rows than any case has columns."""
    return 11 + 5 * case % 13


def columns(case: int) -> int:
    return 2 + case % 5


def away_from_zero(rng: Generator, size: int | tuple[int, ...], low: float, high: float) -> Array:
    """Numbers of either sign, so that a term which is left out or added always shows."""
    return np.copysign(rng.uniform(low, high, size), rng.uniform(-1, 1, size))


def with_ones(features: Array) -> Array:
    return np.column_stack([np.ones(len(features)), features])


def labels(rng: Generator, count: int, kinds: int) -> Array:
    """Labels from 1 to `kinds`, each at least twice."""
    extra = rng.integers(kinds, size=count - 2 * kinds)
    return rng.permutation(np.concatenate([np.arange(2 * kinds) % kinds, extra]) + 1)


def linear_problem(rng: Generator, m: int, n: int) -> tuple[Array, Array, Array]:
    """X with its ones, y, and a theta that is far from fitting them."""
    X = with_ones(rng.uniform(-1, 2.5, (m, n - 1)))
    theta = away_from_zero(rng, n, 1, 3)
    return X, X @ (theta + away_from_zero(rng, n, 1, 3)) + rng.normal(size=m), theta


def logistic_problem(rng: Generator, m: int, n: int) -> tuple[Array, Array, Array]:
    """theta, X with its ones, and y. Probabilities stay far from 0 and 1, where guards count."""
    theta = away_from_zero(rng, n, 0.8, 1.5)
    features = rng.normal(0.3, 1, (m, n - 1))
    features *= 2 / abs(features @ theta[1:]).max()
    return theta, with_ones(features), labels(rng, m, 2) - 1.0


def array_of_any_shape(rng: Generator, case: int) -> tuple[Array]:
    """For a function that works entry by entry."""
    shapes: list[tuple[int, ...]] = [(), (5,), (1, 4), (3, 3), (2, 6), (7, 3), (), (2,)]
    return (away_from_zero(rng, shapes[case % len(shapes)], 0.3, 3),)
