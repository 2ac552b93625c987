"""Support vector machines and spam classification (ex6)."""

import numpy as np
from numpy.typing import ArrayLike

from reference._arrays import Array, one_hot, vector

VOCABULARY_SIZE = 1899


def gaussianKernel(x1: ArrayLike, x2: ArrayLike, sigma: float) -> float:
    """The similarity of two points, from 1 where they meet to 0 far apart.

    sim = exp(-||x1 - x2||^2 / (2 sigma^2))
    """
    gap = vector(x1) - vector(x2)
    return float(np.exp(-(gap @ gap) / (2 * sigma**2)))


def emailFeatures(word_indices: ArrayLike) -> Array:
    """Which of the vocabulary's words an email holds.

    x[i] = 1 if i is among the indices, else 0,  i = 1..1899
    """
    return vector(one_hot(word_indices, VOCABULARY_SIZE).max(axis=0, initial=0))
