"""The course's array conventions, kept here so that the formulas elsewhere stay bare."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]
Labels = NDArray[np.int64]


def vector(values: ArrayLike) -> Array:
    """A row, a column or a 1-D array as 1-D, so that it cannot broadcast into a matrix."""
    return np.asarray(values, dtype=np.float64).ravel(order="F")


def matrix(values: ArrayLike) -> Array:
    """A 2-D array; a 1-D one is taken for a column."""
    array = np.asarray(values, dtype=np.float64)
    return array if array.ndim == 2 else array.reshape(-1, 1)


def shaped_like(values: Array, model: ArrayLike) -> Array:
    """The 1-D `values` as a row, a column or 1-D, whichever `model` is."""
    return values.reshape(np.shape(model))


def with_ones(X: Array) -> Array:
    """X with a column of ones in front, for the bias."""
    return np.column_stack([np.ones(len(X)), X])


def without_bias(weights: Array) -> Array:
    """The weights that are penalised: a copy with the first entry (of each row) set to zero."""
    penalised = weights.copy()
    penalised[..., 0] = 0
    return penalised


def one_hot(labels: ArrayLike, count: int) -> Array:
    """The m x count matrix whose entry (i, k) is 1 where label i is k, counting from 1."""
    matches = vector(labels)[:, None] == np.arange(1, count + 1)
    if not matches.any(axis=1).all():
        raise ValueError(f"labels and indices must be whole numbers from 1 to {count}")
    return np.asarray(matches, dtype=np.float64)


def best_label(scores: Array) -> Labels:
    """The column, counting from 1, of each row's highest score; the first wins a tie."""
    return np.asarray(scores.argmax(axis=1) + 1, dtype=np.int64)


def unroll(first: Array, second: Array) -> Array:
    """Two matrices as one vector, column by column: Octave's ``[first(:); second(:)]``."""
    return np.concatenate([vector(first), vector(second)])


def roll(params: ArrayLike, first: tuple[int, int], second: tuple[int, int]) -> tuple[Array, Array]:
    """The two matrices, of the given shapes, that `unroll` turns into `params`."""
    flat, split = vector(params), first[0] * first[1]
    return flat[:split].reshape(first, order="F"), flat[split:].reshape(second, order="F")
