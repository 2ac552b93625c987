"""Logistic regression with explicit loops; gradients are rows."""

import math

import numpy as np


def logistic(z):
    return 1 / (1 + math.exp(-z))


sigmoid = np.vectorize(logistic)


def hypothesis(row, theta):
    return logistic(sum(row[j] * theta[j] for j in range(len(theta))))


def costFunction(theta, X, y):
    m, n = X.shape
    J = 0
    grad = np.zeros((1, n))
    for i in range(m):
        h = hypothesis(X[i], theta)
        J -= math.log(h if y[i] == 1 else 1 - h) / m
        for j in range(n):
            grad[0, j] += (h - y[i]) * X[i, j] / m
    return J, grad


def predict(theta, X):
    return [1 if hypothesis(row, theta) >= 0.5 else 0 for row in X]


def costFunctionReg(theta, X, y, lambda_):
    m, n = X.shape
    J, grad = costFunction(theta, X, y)
    for j in range(1, n):
        J += lambda_ * theta[j] ** 2 / (2 * m)
        grad[0, j] += lambda_ * theta[j] / m
    return J, grad
