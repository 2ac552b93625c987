"""Anomalies and recommenders, with unrolling by column."""

import numpy as np


def estimateGaussian(X):
    return X.mean(axis=0).reshape(-1, 1), X.var(axis=0).reshape(-1, 1)


def selectThreshold(yval, pval):
    best = (0, 0)
    step = (pval.max() - pval.min()) / 1000
    for epsilon in np.arange(pval.min(), pval.max(), step):
        flagged = pval < epsilon
        tp = np.count_nonzero(flagged & (yval == 1))
        wrong = np.count_nonzero(flagged != (yval == 1))
        if tp and 2 * tp / (2 * tp + wrong) > best[1]:
            best = (epsilon, 2 * tp / (2 * tp + wrong))
    return best


def cofiCostFunc(params, Y, R, num_users, num_movies, num_features, lambda_):
    split = num_movies * num_features
    X = np.reshape(params[:split], (num_movies, num_features), order="F")
    Theta = np.reshape(params[split:], (num_users, num_features), order="F")

    J = lambda_ / 2 * np.sum(params**2)
    X_grad, Theta_grad = lambda_ * X, lambda_ * Theta
    for movie, user in np.argwhere(R):
        error = X[movie] @ Theta[user] - Y[movie, user]
        J += error**2 / 2
        X_grad[movie] += error * Theta[user]
        Theta_grad[user] += error * X[movie]
    return J, np.append(X_grad.flatten("F"), Theta_grad.flatten("F"))
