"""One-vs-all and the forward pass, with labels from 0."""

import numpy as np
import utils
from scipy import optimize


def add_ones(X):
    return np.concatenate([np.ones((X.shape[0], 1)), X], axis=1)


def lrCostFunction(theta, X, y, lambda_):
    m = y.size
    y = y.astype(float)
    h = utils.sigmoid(X @ theta)
    J = -(y @ np.log(h) + (1 - y) @ np.log(1 - h)) / m
    J += lambda_ / (2 * m) * np.sum(theta[1:] ** 2)
    grad = X.T @ (h - y) / m
    grad[1:] += lambda_ / m * theta[1:]
    return J, grad


def oneVsAll(X, y, num_labels, lambda_):
    X = add_ones(X)
    all_theta = np.zeros((num_labels, X.shape[1]))
    for c in range(num_labels):
        result = optimize.minimize(
            lrCostFunction,
            np.zeros(X.shape[1]),
            args=(X, y == c, lambda_),
            jac=True,
            method="CG",
            options={"maxiter": 50},
        )
        all_theta[c] = result.x
    return all_theta


def predictOneVsAll(all_theta, X):
    return np.argmax(utils.sigmoid(add_ones(X) @ all_theta.T), axis=1)


def predict(Theta1, Theta2, X):
    hidden = utils.sigmoid(add_ones(X) @ Theta1.T)
    output = utils.sigmoid(add_ones(hidden) @ Theta2.T)
    return np.argmax(output, axis=1)
