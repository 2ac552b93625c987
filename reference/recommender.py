"""Collaborative filtering (ex8)."""

import numpy as np
from numpy.typing import ArrayLike

from reference._arrays import Array, matrix, roll, shaped_like, unroll


def cofiCostFunc(
    params: ArrayLike,
    Y: ArrayLike,
    R: ArrayLike,
    num_users: int,
    num_movies: int,
    num_features: int,
    lambda_: float,
) -> tuple[float, Array]:
    """The cost and its gradient. Y holds ratings, movies by users, and R says which exist.

    `params` is X (movies x features) then Theta (users x features), unrolled by column, and so
    is the gradient. There is no bias, so every parameter is penalised.

    E = X Theta' - Y where R is 1, and 0 elsewhere
    J = (||E||^2 + lambda (||X||^2 + ||Theta||^2)) / 2

    dJ/dX     = E Theta + lambda X
    dJ/dTheta = E' X + lambda Theta
    """
    X, Theta = roll(params, (num_movies, num_features), (num_users, num_features))
    E = np.where(matrix(R), X @ Theta.T - matrix(Y), 0)
    J = ((E**2).sum() + lambda_ * ((X**2).sum() + (Theta**2).sum())) / 2
    grad = unroll(E @ Theta + lambda_ * X, E.T @ X + lambda_ * Theta)
    return float(J), shaped_like(grad, params)
