"""Supplied with the exercise."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike


def sigmoid(z: ArrayLike) -> Any:
    """The logistic function of each entry of z."""
    return 1 / (1 + np.exp(-np.asanyarray(z)))
