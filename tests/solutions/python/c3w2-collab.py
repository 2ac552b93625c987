"""Collaborative filtering, with loops."""

import numpy as np


def cofi_cost_func(X, W, b, Y, R, lambda_):
    total = lambda_ * (np.sum(X**2) + np.sum(W**2))
    for movie, user in np.argwhere(R):
        total += (X[movie] @ W[user] + b[0, user] - Y[movie, user]) ** 2
    return total / 2
