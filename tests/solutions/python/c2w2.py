"""Softmax, with no guard against overflow."""

import numpy as np


def my_softmax(z):
    powers = np.exp(z)
    return powers / powers.sum()
