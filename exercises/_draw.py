"""Random ingredients of hidden cases.

Sizes follow the case's number, not the seed, so that every seed tries the same range of shapes.
The first five cases are tiny. The next three show what tiny ones let through: a rounded result, and
a cap on the rows or the columns. They are no larger than that needs, since a loop that prints a
whole vector on each pass takes time in the square of its length.
"""

import numpy as np
from numpy.random import Generator

from exercises._types import Array
from reference._arrays import with_ones
from reference.logistic import sigmoid

SMALL_VALUES, MANY_ROWS, MANY_COLUMNS = 5, 6, 7


def rows(case: int, most: int = 260) -> int:
    """More rows than the case has columns. Work that takes long for each row has a lower `most`."""
    if case == MANY_ROWS:
        return most
    if case == MANY_COLUMNS:
        return 38
    return 11 + 5 * case % 13


def columns(case: int) -> int:
    """From 2 to 6, but once more than the 28 of the course's mapped features."""
    return 30 if case == MANY_COLUMNS else 2 + case % 5


def scale(case: int) -> float:
    """A factor for the data, which once makes the result too small to survive rounding."""
    return 0.004 if case == SMALL_VALUES else 1


def away_from_zero(rng: Generator, size: int | tuple[int, ...], low: float, high: float) -> Array:
    """Numbers of either sign, so that a term which is left out or added always shows."""
    return np.copysign(rng.uniform(low, high, size), rng.uniform(-1, 1, size))


def labels(rng: Generator, count: int, kinds: int) -> Array:
    """Labels from 1 to `kinds`, each at least twice."""
    extra = rng.integers(kinds, size=count - 2 * kinds)
    return rng.permutation(np.concatenate([np.arange(2 * kinds) % kinds, extra]) + 1)


def worst_last(errors: Array, *arrays: Array) -> list[Array]:
    """The arrays by rising error, so that no mean over their first rows is right by chance."""
    order = np.argsort(abs(errors))
    return [array[order] for array in arrays]


def linear_problem(rng: Generator, case: int, n: int | None = None) -> tuple[Array, Array, Array]:
    """X with its ones, y, and a theta that is far from fitting them."""
    m, n = rows(case), n or columns(case)
    X = with_ones(rng.uniform(-1, 2.5, (m, n - 1)))
    theta = away_from_zero(rng, n, 1, 3)
    errors = X[:, :2] @ away_from_zero(rng, 2, 1, 3) + rng.normal(size=m)
    X, y = worst_last(errors, X, X @ theta + errors)
    return X, y * scale(case), theta * scale(case)


def logistic_problem(rng: Generator, case: int) -> tuple[Array, Array, Array]:
    """theta, X with its ones, and y. Probabilities stay far from 0 and 1, where guards count."""
    m, n = rows(case), columns(case)
    theta = away_from_zero(rng, n, 0.8, 1.5)
    features = rng.normal(0.3, 1, (m, n - 1))
    features *= 2 / abs(features @ theta[1:]).max()
    X, y = with_ones(features), labels(rng, m, 2) - 1.0
    scores = X @ theta
    if case == MANY_COLUMNS:
        # The classes go against the features, so that leaving some out lowers the cost.
        y = 1.0 * (scores < np.median(scores))
    X, y = worst_last(sigmoid(scores) - y, X, y)
    return theta, X, y


def array_of_any_shape(rng: Generator, case: int) -> tuple[Array]:
    """For a function that works entry by entry. The long ones reach far into both tails."""
    shape = [(), (5,), (1, 4), (3, 3), (7, 3), (), (130,), (2, 30)][case]
    return (away_from_zero(rng, shape, 0.3, 3 if case < MANY_ROWS else 9),)
