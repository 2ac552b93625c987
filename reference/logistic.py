"""Logistic regression (ex2)."""

import numpy as np
from numpy.typing import ArrayLike

from reference._arrays import Array, Labels, matrix, shaped_like, vector, without_bias


def sigmoid(z: ArrayLike) -> Array:
    """The logistic function, element by element.

    g(z) = 1 / (1 + e^-z)
    """
    z = np.asarray(z, dtype=np.float64)
    # For negative z this is e^z / (1 + e^z), so that the exponential never overflows.
    small = np.exp(-np.abs(z))
    g: Array = np.where(z >= 0, 1.0, small) / (1 + small)
    return g


def cross_entropy(z: Array, y: Array) -> float:
    """The sum of -y log g(z) - (1 - y) log(1 - g(z)) over all elements.

    It takes z because g(z) rounds to 1 from z = 37 on, while -log g(z) = log(1 + e^-z) and
    -log(1 - g(z)) = log(1 + e^z) stay accurate.
    """
    return float((y * np.logaddexp(0, -z) + (1 - y) * np.logaddexp(0, z)).sum())


def costFunction(theta: ArrayLike, X: ArrayLike, y: ArrayLike) -> tuple[float, Array]:
    """The cost and its gradient. X includes the column of ones, and y is 0 or 1.

    h    = g(X theta)
    J    = -(y' log h + (1 - y)' log(1 - h)) / m
    grad = X' (h - y) / m
    """
    X, y = matrix(X), vector(y)
    m, z = len(y), X @ vector(theta)
    return cross_entropy(z, y) / m, shaped_like(X.T @ (sigmoid(z) - y) / m, theta)


def predict(theta: ArrayLike, X: ArrayLike) -> Labels:
    """The class, 0 or 1, of each row of X.

    p = 1 where g(X theta) >= 0.5, that is, where X theta >= 0
    """
    return np.asarray(matrix(X) @ vector(theta) >= 0, dtype=np.int64)


def costFunctionReg(
    theta: ArrayLike, X: ArrayLike, y: ArrayLike, lambda_: float
) -> tuple[float, Array]:
    """`costFunction` with a penalty on w, which is theta with its first entry set to zero.

    J    += lambda / (2m) ||w||^2
    grad += lambda / m w
    """
    J, grad = costFunction(theta, X, y)
    m, w = np.size(y), without_bias(vector(theta))
    return J + float(lambda_ / (2 * m) * (w @ w)), grad + shaped_like(lambda_ / m * w, theta)


def mapFeature(X1: ArrayLike, X2: ArrayLike, degree: int = 6) -> Array:
    """Every monomial of two features up to `degree`, one to a column (28 by default).

    1, x1, x2, x1^2, x1 x2, x2^2, x1^3, ..., x2^degree
    """
    x1, x2 = vector(X1), vector(X2)
    return np.column_stack([x1 ** (i - j) * x2**j for i in range(degree + 1) for j in range(i + 1)])
