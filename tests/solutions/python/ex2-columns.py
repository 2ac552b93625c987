"""Logistic regression with column vectors, snake_case names and inputs changed in place.

Given a 1-D y, the cost broadcasts and returns a wrong number without raising.
"""

import numpy as np

GUARD = 1e-9


def sigmoid(z):
    return 1.0 / (1.0 + np.exp(-z))


def cost_function(theta, X, y):
    m = len(y)
    h = sigmoid(X @ theta.reshape(-1, 1))
    J = -np.sum(y * np.log(h + GUARD) + (1 - y) * np.log(1 - h + GUARD)) / m
    return J, X.T @ (h - y) / m


def predict(theta, X):
    return sigmoid(X @ theta.reshape(-1, 1)) >= 0.5


def cost_function_reg(theta, X, y, lam):
    m = len(y)
    J, grad = cost_function(theta, X, y)
    theta[0] = 0
    return J + lam / (2 * m) * theta.T @ theta, grad + lam / m * theta.reshape(-1, 1)
