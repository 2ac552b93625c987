"""Linear regression with one feature (c1w2)."""

from numpy.typing import ArrayLike

from reference._arrays import vector


def compute_cost(x: ArrayLike, y: ArrayLike, w: float, b: float) -> float:
    """Half the mean squared error.

    J = mean((w x + b - y)^2) / 2
    """
    error = w * vector(x) + b - vector(y)
    return float((error**2).mean() / 2)


def compute_gradient(x: ArrayLike, y: ArrayLike, w: float, b: float) -> tuple[float, float]:
    """The cost's derivatives by w and by b, in that order.

    dj_dw = mean((w x + b - y) x),  dj_db = mean(w x + b - y)
    """
    error = w * vector(x) + b - vector(y)
    return float((error * vector(x)).mean()), float(error.mean())
