"""Linear regression (ex1)."""

import numpy as np
from numpy.typing import ArrayLike

from reference._arrays import Array, matrix, shaped_like, vector


def warmUpExercise() -> Array:
    """The 5 x 5 identity matrix."""
    return np.eye(5)


def computeCost(X: ArrayLike, y: ArrayLike, theta: ArrayLike) -> float:
    """Half the mean squared error. X includes the column of ones.

    J = ||X theta - y||^2 / (2m)
    """
    error = matrix(X) @ vector(theta) - vector(y)
    return float(error @ error) / (2 * len(error))


def gradientDescent(
    X: ArrayLike, y: ArrayLike, theta: ArrayLike, alpha: float, num_iters: int
) -> tuple[Array, Array]:
    """Batch gradient descent: the final theta, and the cost after each step.

    theta := theta - (alpha / m) X' (X theta - y)
    """
    X, y, weights = matrix(X), vector(y), vector(theta).copy()
    errors = np.empty((num_iters, len(y)))
    error = X @ weights - y
    for step in range(num_iters):
        weights -= alpha / len(y) * (error @ X)
        errors[step] = error = X @ weights - y
    J_history = (errors**2).mean(axis=1) / 2
    return shaped_like(weights, theta), J_history


def featureNormalize(X: ArrayLike) -> tuple[Array, Array, Array]:
    """Standardise each column: X_norm, mu and sigma.

    X_norm = (X - mu) / sigma,  sigma^2 = sum((x - mu)^2) / (m - 1)

    The divisor is that of Octave's ``std``. A constant column has sigma 0 and becomes zeros.
    """
    X = matrix(X)
    # The mean of equal numbers can be off by a rounding error, which dividing would magnify.
    constant = np.ptp(X, axis=0) == 0
    mu = np.where(constant, X[0], X.mean(axis=0))
    sigma = np.sqrt(((X - mu) ** 2).sum(axis=0) / max(len(X) - 1, 1))
    return (X - mu) / np.where(constant, 1, sigma), mu, sigma


def computeCostMulti(X: ArrayLike, y: ArrayLike, theta: ArrayLike) -> float:
    """`computeCost`, whose formula already holds for any number of features.

    J = ||X theta - y||^2 / (2m)
    """
    return computeCost(X, y, theta)


def gradientDescentMulti(
    X: ArrayLike, y: ArrayLike, theta: ArrayLike, alpha: float, num_iters: int
) -> tuple[Array, Array]:
    """`gradientDescent`, whose formula already holds for any number of features.

    theta := theta - (alpha / m) X' (X theta - y)
    """
    return gradientDescent(X, y, theta, alpha, num_iters)


def normalEqn(X: ArrayLike, y: ArrayLike) -> Array:
    """The theta of least cost; the shortest one if there are several.

    theta = (X' X)^-1 X' y
    """
    # Forming X'X would square the condition number.
    return vector(np.linalg.lstsq(matrix(X), vector(y))[0])
