"""Dense layers, one unit at a time and all at once."""

import numpy as np


def my_dense(a_in, W, b, g):
    return np.array([g(a_in @ W[:, unit] + b[unit]) for unit in range(W.shape[1])])


def my_dense_v(A_in, W, b, g):
    return g(A_in @ W + b)
