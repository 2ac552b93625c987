"""The squared distance."""

import numpy as np


def sq_dist(a, b):
    return np.sum(np.square(a - b))
