"""Regularised linear regression, and the curves that tell bias from variance (ex5)."""

import numpy as np
from numpy.typing import ArrayLike

from reference._arrays import Array, matrix, shaped_like, vector, without_bias
from reference.linear import computeCost, normalEqn

LAMBDAS = (0, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10)


def linearRegCostFunction(
    X: ArrayLike, y: ArrayLike, theta: ArrayLike, lambda_: float
) -> tuple[float, Array]:
    """The cost and its gradient; w is theta with its first entry set to zero.

    J    = (||X theta - y||^2 + lambda ||w||^2) / (2m)
    grad = (X' (X theta - y) + lambda w) / m
    """
    X = matrix(X)
    m, error, w = len(X), X @ vector(theta) - vector(y), without_bias(vector(theta))
    J = float(error @ error + lambda_ * (w @ w)) / (2 * m)
    return J, shaped_like((X.T @ error + lambda_ * w) / m, theta)


def trainLinearReg(X: ArrayLike, y: ArrayLike, lambda_: float) -> Array:
    """The theta that minimises `linearRegCostFunction`.

    theta = (X' X + lambda diag(0, 1, ..., 1))^-1 X' y

    Where there are several (lambda 0 and fewer rows than columns) this is the shortest, to which
    the course's descent from zero also converges.
    """
    X = matrix(X)
    # The penalty is the squared error on n - 1 made-up examples whose targets are zero.
    made_up = np.sqrt(lambda_) * np.eye(X.shape[1])[1:]
    return normalEqn(np.vstack([X, made_up]), np.concatenate([vector(y), np.zeros(len(made_up))]))


def learningCurve(
    X: ArrayLike, y: ArrayLike, Xval: ArrayLike, yval: ArrayLike, lambda_: float
) -> tuple[Array, Array]:
    """The training and validation errors, neither penalised, as the training set grows.

    theta_i        = trainLinearReg(the first i examples, lambda),  i = 1..m
    error_train[i] = computeCost(the first i examples, theta_i)
    error_val[i]   = computeCost(Xval, yval, theta_i)
    """
    X, y = matrix(X), vector(y)
    error_train, error_val = np.zeros(len(y)), np.zeros(len(y))
    for i in range(1, len(y) + 1):
        theta = trainLinearReg(X[:i], y[:i], lambda_)
        error_train[i - 1] = computeCost(X[:i], y[:i], theta)
        error_val[i - 1] = computeCost(Xval, yval, theta)
    return error_train, error_val


def polyFeatures(X: ArrayLike, p: int) -> Array:
    """The powers of one feature, one to a column.

    X_poly = [x, x^2, ..., x^p]
    """
    return vector(X)[:, None] ** np.arange(1, p + 1)


def validationCurve(
    X: ArrayLike, y: ArrayLike, Xval: ArrayLike, yval: ArrayLike
) -> tuple[Array, Array, Array]:
    """The course's ten lambdas, and the training and validation errors at each, not penalised.

    theta_i        = trainLinearReg(X, y, lambda_vec[i])
    error_train[i] = computeCost(X, y, theta_i)
    error_val[i]   = computeCost(Xval, yval, theta_i)
    """
    thetas = [trainLinearReg(X, y, lambda_) for lambda_ in LAMBDAS]
    error_train = [computeCost(X, y, theta) for theta in thetas]
    error_val = [computeCost(Xval, yval, theta) for theta in thetas]
    return vector(LAMBDAS), vector(error_train), vector(error_val)
