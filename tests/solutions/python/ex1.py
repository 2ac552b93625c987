"""Linear regression with 1-D vectors."""

import numpy as np


def warmUpExercise():
    return np.eye(5)


def computeCost(X, y, theta):
    m = y.size
    return np.sum((np.dot(X, theta) - y) ** 2) / (2 * m)


def gradientDescent(X, y, theta, alpha, num_iters):
    m = y.size
    J_history = []
    for _ in range(num_iters):
        theta = theta - alpha / m * np.dot(np.dot(X, theta) - y, X)
        J_history.append(computeCost(X, y, theta))
    return theta, J_history


def featureNormalize(X):
    mu = np.mean(X, axis=0)
    sigma = np.std(X, axis=0, ddof=1)
    return (X - mu) / sigma, mu, sigma


def computeCostMulti(X, y, theta):
    errors = X @ theta - y
    return errors @ errors / (2 * y.size)


def gradientDescentMulti(X, y, theta, alpha, num_iters):
    J_history = []
    for _ in range(num_iters):
        theta = theta - alpha / y.size * X.T @ (X @ theta - y)
        J_history.append(computeCostMulti(X, y, theta))
    return theta, J_history


def normalEqn(X, y):
    return np.linalg.solve(X.T @ X, X.T @ y)
