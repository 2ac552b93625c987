"""Logistic regression with 1-D vectors."""

import numpy as np


def sigmoid(z):
    return 1 / (1 + np.exp(-np.array(z)))


def costFunction(theta, X, y):
    m = y.size
    h = sigmoid(X.dot(theta))
    J = np.sum(-y * np.log(h) - (1 - y) * np.log(1 - h)) / m
    grad = (h - y).dot(X) / m
    return J, grad


def predict(theta, X):
    return (sigmoid(X.dot(theta)) >= 0.5).astype(int)


def costFunctionReg(theta, X, y, lambda_):
    m = y.size
    J, grad = costFunction(theta, X, y)
    J += lambda_ / (2 * m) * np.sum(theta[1:] ** 2)
    grad[1:] += lambda_ / m * theta[1:]
    return J, grad
