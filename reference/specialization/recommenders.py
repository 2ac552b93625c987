"""Recommender systems (c3w2)."""

import numpy as np
from numpy.typing import ArrayLike

from reference._arrays import matrix, vector


def cofi_cost_func(
    X: ArrayLike, W: ArrayLike, b: ArrayLike, Y: ArrayLike, R: ArrayLike, lambda_: float
) -> float:
    """The cost of collaborative filtering. Y holds ratings, movies by users; R says which exist.

    E = X W' + b - Y where R is 1, and 0 elsewhere
    J = (||E||^2 + lambda (||X||^2 + ||W||^2)) / 2
    """
    X, W = matrix(X), matrix(W)
    E = np.where(matrix(R), X @ W.T + vector(b) - matrix(Y), 0)
    return float((E**2).sum() + lambda_ * ((X**2).sum() + (W**2).sum())) / 2


def sq_dist(a: ArrayLike, b: ArrayLike) -> float:
    """The squared distance between two vectors.

    d = ||a - b||^2
    """
    gap = vector(a) - vector(b)
    return float(gap @ gap)
