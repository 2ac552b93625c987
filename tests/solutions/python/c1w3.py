"""Logistic regression, with the lab's ignored fifth argument."""

import numpy as np


def sigmoid(z):
    return 1 / (1 + np.exp(-z))


def compute_cost(X, y, w, b, *argv):
    f = sigmoid(X @ w + b)
    return np.mean(-y * np.log(f) - (1 - y) * np.log(1 - f))


def compute_gradient(X, y, w, b, *argv):
    errors = sigmoid(X @ w + b) - y
    return errors.mean(), errors @ X / len(y)


def predict(X, w, b):
    return sigmoid(X @ w + b) >= 0.5


def compute_cost_reg(X, y, w, b, lambda_=1):
    return compute_cost(X, y, w, b) + lambda_ / (2 * len(y)) * np.sum(w**2)


def compute_gradient_reg(X, y, w, b, lambda_=1):
    by_b, by_w = compute_gradient(X, y, w, b)
    return by_b, by_w + lambda_ / len(y) * w
