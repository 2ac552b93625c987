"""An answer to ex1 with one mistake, and without the optional parts."""

import numpy as np


def warmUpExercise():
    return np.identity(5)


def computeCost(X, y, theta):
    return np.mean((X @ theta - y) ** 2) / 2


def gradientDescent(X, y, theta, alpha, num_iters):
    J_history = []
    for _ in range(num_iters):
        for j in range(len(theta)):
            theta[j] -= alpha * np.mean((X @ theta - y) * X[:, j])
        J_history.append(computeCost(X, y, theta))
    return theta, J_history
