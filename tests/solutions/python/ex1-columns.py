"""Linear regression with column vectors, snake_case names and inputs changed in place.

Given a 1-D y, the cost broadcasts and returns a wrong number without raising.
"""

import numpy as np


def warm_up_exercise():
    return np.identity(5, dtype=int)


def compute_cost(X, y, theta):
    h = X @ theta.reshape(-1, 1)
    return np.sum(np.square(h - y)) / (2 * len(y))


def gradient_descent(X, y, theta, alpha, num_iters):
    J_history = np.zeros((num_iters, 1))
    for i in range(num_iters):
        h = X @ theta.reshape(-1, 1)
        theta -= alpha / len(y) * X.T @ (h - y)
        J_history[i] = compute_cost(X, y, theta)
    return theta, J_history


def feature_normalize(X):
    mu = X.mean(axis=0, keepdims=True)
    sigma = X.std(axis=0, keepdims=True)
    X -= mu
    X /= sigma
    return X, mu, sigma


def compute_cost_multi(X, y, theta):
    errors = X @ theta.reshape(-1, 1) - y
    return errors.T @ errors / (2 * len(y))


def gradient_descent_multi(X, y, theta, alpha, num_iters):
    return gradient_descent(X, y, theta, alpha, num_iters)


def normal_eqn(X, y):
    return np.linalg.pinv(X.T @ X) @ X.T @ y
