"""Backpropagation one example at a time, with labels from 1 and unrolling by column."""

import numpy as np


def sigmoid(z):
    return 1 / (1 + np.exp(-z))


def sigmoidGradient(z):
    return sigmoid(z) * (1 - sigmoid(z))


def nnCostFunction(nn_params, input_layer_size, hidden_layer_size, num_labels, X, y, lambda_):
    split = hidden_layer_size * (input_layer_size + 1)
    Theta1 = np.reshape(nn_params[:split], (hidden_layer_size, -1), order="F")
    Theta2 = np.reshape(nn_params[split:], (num_labels, -1), order="F")
    m = len(X)

    J = 0
    D1, D2 = np.zeros(Theta1.shape), np.zeros(Theta2.shape)
    for t in range(m):
        a1 = np.append(1, X[t])
        z2 = Theta1 @ a1
        a2 = np.append(1, sigmoid(z2))
        a3 = sigmoid(Theta2 @ a2)
        target = (np.arange(1, num_labels + 1) == y[t]).astype(float)
        J -= target @ np.log(a3) + (1 - target) @ np.log(1 - a3)

        d3 = a3 - target
        d2 = (Theta2.T @ d3)[1:] * sigmoidGradient(z2)
        D1 += np.outer(d2, a1)
        D2 += np.outer(d3, a2)

    for Theta, D in ((Theta1, D1), (Theta2, D2)):
        J += lambda_ / 2 * np.sum(Theta[:, 1:] ** 2)
        D[:, 1:] += lambda_ * Theta[:, 1:]
    return J / m, np.append(D1.flatten("F"), D2.flatten("F")) / m
