"""One-vs-all and the forward pass, with labels from 1."""

import numpy as np
from scipy.optimize import minimize


def sigmoid(z):
    return 1 / (1 + np.exp(-z))


def lrCostFunction(theta, X, y, lambda_):
    m = len(y)
    h = sigmoid(X @ theta)
    rest = np.r_[0, theta[1:]]
    J = -np.mean(np.log(np.where(y == 1, h, 1 - h))) + lambda_ * (rest @ rest) / (2 * m)
    return J, (X.T @ (h - y) + lambda_ * rest) / m


def oneVsAll(X, y, num_labels, lambda_):
    X = np.insert(X, 0, 1, axis=1)
    rows = []
    for label in range(1, num_labels + 1):
        args = (X, (y == label).astype(int), lambda_)
        rows.append(minimize(lrCostFunction, np.zeros(X.shape[1]), args, "TNC", jac=True).x)
    return np.array(rows)


def predictOneVsAll(all_theta, X):
    return np.argmax(np.insert(X, 0, 1, axis=1) @ all_theta.T, axis=1) + 1


def predict(Theta1, Theta2, X):
    activation = X
    for Theta in (Theta1, Theta2):
        activation = sigmoid(np.insert(activation, 0, 1, axis=1) @ Theta.T)
    return np.argmax(activation, axis=1) + 1
