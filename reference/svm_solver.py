"""Train a support vector machine, with the calls of the course's trainer.

The loss is the squared hinge, whose one optimum a few Newton steps find exactly: the same data
always give the same model.
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Kernel = Callable[..., Any]

_MAX_STEPS = 50
_PROBE = 0.1  # a distance at which even a narrow Gaussian kernel does not round to zero


class Model(dict[str, Any]):
    """It also answers like scikit-learn's, which some students' own trainers return."""

    def predict(self, X: ArrayLike) -> NDArray[np.float64]:
        K = _kernel_matrix(self["kernelFunction"], self["args"], np.atleast_2d(X), self["X"])
        scores = K @ (self["alphas"] * self["y"]) + self["b"]
        return np.asarray(scores >= 0, dtype=np.float64)


def linearKernel(x1: ArrayLike, x2: ArrayLike) -> float:
    """The inner product."""
    return float(np.ravel(x1) @ np.ravel(x2))


def svmTrain(
    X: ArrayLike,
    Y: ArrayLike,
    C: float,
    kernelFunction: Kernel,
    tol: float = 0,
    max_passes: int = 0,
    args: Sequence[Any] = (),
) -> Model:
    """Fit the classes Y, each 0 or 1, of the rows of X. `tol` and `max_passes` are not needed.

    `kernelFunction(x1, x2, *args)` is a linear or a Gaussian kernel. The model f minimises
    ||w||^2 + C sum(max(0, 1 - y f(x))^2), where y is -1 or 1.
    """
    X, y = np.asarray(X, dtype=float), np.where(np.ravel(Y) > 0, 1.0, -1.0)
    K = _kernel_matrix(kernelFunction, args, X, X)
    ridged = K + np.eye(len(y)) / C
    inside = np.ones(len(y), dtype=bool)
    for _ in range(_MAX_STEPS):
        # Fit the examples inside the margin by least squares, until they stay the same ones.
        support = inside
        targets = np.column_stack([y, np.ones(len(y))])[support]
        fit, offset = np.linalg.solve(ridged[support][:, support], targets).T
        b = fit.sum() / offset.sum()
        weights = fit - b * offset
        inside = y * (K[:, support] @ weights + b) < 1
        if (inside == support).all() or not inside.any():
            break
    X, y = X[support], y[support]
    return Model(
        X=X, y=y, alphas=weights * y, b=b, w=weights @ X, kernelFunction=kernelFunction, args=args
    )


def svmPredict(model: Model, X: ArrayLike) -> NDArray[np.float64]:
    """The class, 0 or 1, of each row of X."""
    return model.predict(X)


def _kernel_matrix(kernel: Kernel, args: Sequence[Any], A: Any, B: Any) -> Any:
    """The kernel of each row of A with each row of B, without a call for every pair."""

    def between(a: float, b: float) -> Any:
        return np.asarray(kernel(np.array([a]), np.array([b]), *args), dtype=float).item()

    A = np.asarray(A)
    if between(2.0, 3.0) == 6:
        return A @ B.T
    # A Gaussian kernel's value at one distance settles it at all others.
    squares = sum((a[:, None] - b) ** 2 for a, b in zip(A.T, B.T, strict=True))
    return between(_PROBE, 0.0) ** (squares / _PROBE**2)
