"""Logistic regression (c1w3): that of `reference.logistic`, with theta = [b w]."""

import numpy as np
from numpy.typing import ArrayLike

from reference import logistic
from reference._arrays import Array, Labels, matrix, vector, with_ones
from reference.logistic import sigmoid as sigmoid


def compute_cost(X: ArrayLike, y: ArrayLike, w: ArrayLike, b: float, *argv: object) -> float:
    """The mean log loss. The lab's descent also passes a lambda, which is ignored.

    f = g(X w + b),  J = -mean(y log f + (1 - y) log(1 - f))
    """
    return compute_cost_reg(X, y, w, b, lambda_=0)


def compute_gradient(
    X: ArrayLike, y: ArrayLike, w: ArrayLike, b: float, *argv: object
) -> tuple[float, Array]:
    """The cost's derivatives by b and by w, in that order.

    dj_db = mean(f - y),  dj_dw = X' (f - y) / m
    """
    return compute_gradient_reg(X, y, w, b, lambda_=0)


def predict(X: ArrayLike, w: ArrayLike, b: float) -> Labels:
    """The class, 0 or 1, of each row of X.

    p = 1 where g(X w + b) >= 0.5
    """
    return logistic.predict(*with_bias(X, w, b))


def compute_cost_reg(
    X: ArrayLike, y: ArrayLike, w: ArrayLike, b: float, lambda_: float = 1
) -> float:
    """`compute_cost` with a penalty on every weight, but not on b.

    J += lambda / (2m) ||w||^2
    """
    return logistic.costFunctionReg(*with_bias(X, w, b), y, lambda_)[0]


def compute_gradient_reg(
    X: ArrayLike, y: ArrayLike, w: ArrayLike, b: float, lambda_: float = 1
) -> tuple[float, Array]:
    """`compute_gradient` with that penalty.

    dj_dw += lambda / m w
    """
    _, grad = logistic.costFunctionReg(*with_bias(X, w, b), y, lambda_)
    return float(grad[0]), grad[1:]


def with_bias(X: ArrayLike, w: ArrayLike, b: float) -> tuple[Array, Array]:
    """The theta, and the X with its ones, for which X theta is X w + b."""
    return np.concatenate([[b], vector(w)]), with_ones(matrix(X))
