"""Anomalies and recommenders, with unrolling by row."""

import numpy as np


def estimateGaussian(X):
    mu = np.mean(X, axis=0)
    return mu, np.mean((X - mu) ** 2, axis=0)


def selectThreshold(yval, pval):
    bestEpsilon, bestF1 = 0, 0
    for epsilon in np.linspace(pval.min(), pval.max(), 1001):
        flagged = pval < epsilon
        tp = np.sum(flagged & (yval == 1))
        fp = np.sum(flagged & (yval == 0))
        fn = np.sum(~flagged & (yval == 1))
        if tp == 0:
            continue
        precision, recall = tp / (tp + fp), tp / (tp + fn)
        F1 = 2 * precision * recall / (precision + recall)
        if bestF1 < F1:
            bestEpsilon, bestF1 = epsilon, F1
    return bestEpsilon, bestF1


def cofiCostFunc(params, Y, R, num_users, num_movies, num_features, lambda_=0.0):
    split = num_movies * num_features
    X = params[:split].reshape(num_movies, num_features)
    Theta = params[split:].reshape(num_users, num_features)

    errors = (X @ Theta.T - Y) * R
    J = np.sum(errors**2) / 2 + lambda_ / 2 * (np.sum(X**2) + np.sum(Theta**2))
    X_grad = errors @ Theta + lambda_ * X
    Theta_grad = errors.T @ X + lambda_ * Theta
    return J, np.concatenate([X_grad.ravel(), Theta_grad.ravel()])
