"""Supplied with the exercise."""

import sys
from collections.abc import Callable
from typing import Any

import numpy as np


def trainLinearReg(*arguments: Any, **named: Any) -> Any:
    """The theta at which the gradient of your cost function is zero.

        theta = utils.trainLinearReg(linearRegCostFunction, X, y, lambda_)

    Without the first argument, it uses the `linearRegCostFunction` that its caller can see.
    """
    if arguments and not callable(arguments[0]):
        arguments = (eval("linearRegCostFunction", sys._getframe(1).f_globals), *arguments)
    return _train(*arguments, **named)


def _train(
    linearRegCostFunction: Callable[..., Any],
    X: Any,
    y: Any,
    lambda_: float = 0.0,
    maxiter: int | None = None,  # accepted, though nothing here iterates
) -> Any:
    def gradient(theta: Any) -> Any:
        return np.ravel(linearRegCostFunction(X, y, theta, lambda_)[1])

    # The gradient is a linear function of theta, so n + 1 calls tell all of it. Where several
    # thetas fit, lstsq returns the shortest, as a descent from zero would.
    n = np.shape(X)[1]
    at_zero = gradient(np.zeros(n))
    changes = np.array([gradient(unit) - at_zero for unit in np.eye(n)]).T
    return np.linalg.lstsq(changes, -at_zero, rcond=1e-12)[0]
