"""Bias and variance with 1-D vectors."""

import numpy as np
import utils


def linearRegCostFunction(X, y, theta, lambda_=0.0):
    m = y.size
    errors = X @ theta - y
    J = (np.sum(errors**2) + lambda_ * np.sum(theta[1:] ** 2)) / (2 * m)
    grad = X.T @ errors / m
    grad[1:] += lambda_ / m * theta[1:]
    return J, grad


def learningCurve(X, y, Xval, yval, lambda_=0):
    m = y.size
    error_train, error_val = np.zeros(m), np.zeros(m)
    for i in range(1, m + 1):
        theta = utils.trainLinearReg(linearRegCostFunction, X[:i], y[:i], lambda_)
        error_train[i - 1], _ = linearRegCostFunction(X[:i], y[:i], theta, 0)
        error_val[i - 1], _ = linearRegCostFunction(Xval, yval, theta, 0)
    return error_train, error_val


def polyFeatures(X, p):
    X_poly = np.zeros((X.shape[0], p))
    for j in range(p):
        X_poly[:, j] = X.ravel() ** (j + 1)
    return X_poly


def validationCurve(X, y, Xval, yval):
    lambda_vec = [0, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10]
    error_train, error_val = [], []
    for lambda_ in lambda_vec:
        theta = utils.trainLinearReg(linearRegCostFunction, X, y, lambda_=lambda_)
        error_train.append(linearRegCostFunction(X, y, theta, 0)[0])
        error_val.append(linearRegCostFunction(Xval, yval, theta, 0)[0])
    return lambda_vec, error_train, error_val
