"""Linear regression with explicit loops and lists; the first parts take one feature only."""

import math

import numpy as np


def warmUpExercise():
    return [[1 if i == j else 0 for j in range(5)] for i in range(5)]


def computeCost(X, y, theta):
    total = 0
    for i in range(len(y)):
        total += (theta[0] + theta[1] * X[i][1] - y[i]) ** 2
    return total / (2 * len(y))


def gradientDescent(X, y, theta, alpha, num_iters):
    m = len(y)
    theta0, theta1 = theta
    J_history = []
    for _ in range(num_iters):
        sum0 = sum1 = 0
        for i in range(m):
            miss = theta0 + theta1 * X[i][1] - y[i]
            sum0 += miss
            sum1 += miss * X[i][1]
        theta0 = theta0 - alpha * sum0 / m
        theta1 = theta1 - alpha * sum1 / m
        J_history.append(computeCost(X, y, [theta0, theta1]))
    return [theta0, theta1], J_history


def featureNormalize(X):
    m, n = X.shape
    X_norm = np.zeros((m, n))
    mu, sigma = [], []
    for j in range(n):
        mu.append(sum(X[:, j]) / m)
        sigma.append(math.sqrt(sum((x - mu[j]) ** 2 for x in X[:, j]) / (m - 1)))
        for i in range(m):
            X_norm[i, j] = (X[i, j] - mu[j]) / sigma[j]
    return X_norm, mu, sigma


def hypothesis(row, theta):
    return sum(row[j] * theta[j] for j in range(len(theta)))


def computeCostMulti(X, y, theta):
    total = 0
    for i in range(len(y)):
        total += (hypothesis(X[i], theta) - y[i]) ** 2
    return total / (2 * len(y))


def gradientDescentMulti(X, y, theta, alpha, num_iters):
    m, n = X.shape
    J_history = []
    for _ in range(num_iters):
        misses = [hypothesis(X[i], theta) - y[i] for i in range(m)]
        slope = [sum(misses[i] * X[i, j] for i in range(m)) / m for j in range(n)]
        theta = [theta[j] - alpha * slope[j] for j in range(n)]
        J_history.append(computeCostMulti(X, y, theta))
    return theta, J_history


def normalEqn(X, y):
    return np.linalg.inv(X.T.dot(X)).dot(X.T).dot(y)
