"""A network's layers (c2w1, c2w2)."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from reference._arrays import Array, matrix, vector

type Activation = Callable[[Array], Array]


def my_dense(a_in: ArrayLike, W: ArrayLike, b: ArrayLike, g: Activation) -> Array:
    """A dense layer's output for one example. W has a column for each unit.

    a_out = g(a_in W + b)
    """
    return my_dense_v(vector(a_in), W, b, g)


def my_dense_v(A_in: ArrayLike, W: ArrayLike, b: ArrayLike, g: Activation) -> Array:
    """A dense layer's output for each row of A_in.

    A_out = g(A_in W + b)
    """
    return g(np.asarray(A_in, dtype=np.float64) @ matrix(W) + vector(b))


def my_softmax(z: ArrayLike) -> Array:
    """Scores as probabilities.

    a = e^z / sum(e^z)
    """
    # Shifting z changes nothing, but keeps the exponential from overflowing.
    powers = np.exp(vector(z) - vector(z).max())
    a: Array = powers / powers.sum()
    return a
