"""One-vs-all classification (ex3)."""

import numpy as np
from numpy.typing import ArrayLike

from reference._arrays import Array, Labels, best_label, matrix, one_hot, with_ones, without_bias
from reference.logistic import costFunctionReg, sigmoid

# Only a problem with no minimum (separable data and lambda 0) comes near this many steps.
_MAX_STEPS = 100
# A fall in the cost that is smaller than this is lost in rounding.
_NEGLIGIBLE = 1e-14


def lrCostFunction(
    theta: ArrayLike, X: ArrayLike, y: ArrayLike, lambda_: float
) -> tuple[float, Array]:
    """`costFunctionReg` under ex3's name; w is theta with its first entry set to zero.

    h    = g(X theta)
    J    = -(y' log h + (1 - y)' log(1 - h)) / m + lambda / (2m) ||w||^2
    grad = X' (h - y) / m + lambda / m w
    """
    return costFunctionReg(theta, X, y, lambda_)


def oneVsAll(X: ArrayLike, y: ArrayLike, num_labels: int, lambda_: float) -> Array:
    """One classifier for each label, as rows. X has no column of ones, and y is in 1..K.

    all_theta[k] = the theta that minimises lrCostFunction(theta, [1 X], y == k, lambda)

    This is the minimum itself, which the course's 50 steps of ``fmincg`` only approach.
    """
    return train_classifiers(with_ones(matrix(X)), one_hot(y, num_labels), lambda_)


def train_classifiers(X: Array, Y: Array, lambda_: float) -> Array:
    """For each column of 0s and 1s in Y, the theta that minimises `lrCostFunction`, as a row."""
    return np.array([_newton(X, y, lambda_) for y in Y.T])


def predictOneVsAll(all_theta: ArrayLike, X: ArrayLike) -> Labels:
    """The label, in 1..K, whose classifier is the most confident. X has no column of ones.

    p = argmax_k g([1 X] all_theta[k])
    """
    # g is increasing, and leaving it out keeps apart scores that it would round to 1.
    return best_label(with_ones(matrix(X)) @ matrix(all_theta).T)


def _newton(X: Array, y: Array, lambda_: float) -> Array:
    """Minimise `lrCostFunction` from zero by Newton's method.

    H     = (X' diag(h (1 - h)) X + lambda diag(0, 1, ..., 1)) / m
    theta := theta - H^-1 grad
    """
    m, n = X.shape
    penalty = lambda_ * np.diag(without_bias(np.ones(n)))
    theta = np.zeros(n)
    J, grad = lrCostFunction(theta, X, y, lambda_)
    for _ in range(_MAX_STEPS):
        h = sigmoid(X @ theta)
        hessian = ((X.T * (h * (1 - h))) @ X + penalty) / m
        # Without a penalty the Hessian can be singular.
        step = np.asarray(np.linalg.lstsq(hessian, grad)[0], dtype=np.float64)
        # Far from the minimum a whole step can overshoot, so halve it until the cost falls.
        while grad @ step > _NEGLIGIBLE:
            next_J, next_grad = lrCostFunction(theta - step, X, y, lambda_)
            if next_J < J:
                break
            step /= 2
        else:
            theta -= step
            break
        theta, J, grad = theta - step, next_J, next_grad
    return theta
