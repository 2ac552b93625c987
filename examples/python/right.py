"""A right answer to ex1."""

import numpy as np


def warmUpExercise():
    return np.identity(5)


def computeCost(X, y, theta):
    return np.mean((X @ theta - y) ** 2) / 2


def gradientDescent(X, y, theta, alpha, num_iters):
    J_history = []
    for _ in range(num_iters):
        theta = theta - alpha * X.T @ (X @ theta - y) / len(y)
        J_history.append(computeCost(X, y, theta))
    return theta, J_history


def featureNormalize(X):
    mu, sigma = X.mean(axis=0), X.std(axis=0)
    return (X - mu) / sigma, mu, sigma


computeCostMulti = computeCost
gradientDescentMulti = gradientDescent


def normalEqn(X, y):
    return np.linalg.solve(X.T @ X, X.T @ y)
