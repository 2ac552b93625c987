"""A network with one hidden layer: the forward pass (ex3) and backpropagation (ex4)."""

import numpy as np
from numpy.typing import ArrayLike

from reference._arrays import (
    Array,
    Labels,
    best_label,
    matrix,
    one_hot,
    roll,
    shaped_like,
    unroll,
    with_ones,
    without_bias,
)
from reference.logistic import cross_entropy, sigmoid


def predict(Theta1: ArrayLike, Theta2: ArrayLike, X: ArrayLike) -> Labels:
    """The label, in 1..K, of the most active output unit. X has no column of ones.

    p = argmax_k g([1 g([1 X] Theta1')] Theta2')
    """
    a2 = with_ones(sigmoid(with_ones(matrix(X)) @ matrix(Theta1).T))
    # g is increasing, and leaving the last one out keeps apart scores that it would round to 1.
    return best_label(a2 @ matrix(Theta2).T)


def sigmoidGradient(z: ArrayLike) -> Array:
    """The derivative of the sigmoid, element by element.

    dg/dz = g(z) (1 - g(z))
    """
    z = np.asarray(z, dtype=np.float64)
    # g(-z) equals 1 - g(z) and loses no digits when z is large.
    return sigmoid(z) * sigmoid(-z)


def nnCostFunction(
    nn_params: ArrayLike,
    input_layer_size: int,
    hidden_layer_size: int,
    num_labels: int,
    X: ArrayLike,
    y: ArrayLike,
    lambda_: float,
) -> tuple[float, Array]:
    """The cost and its gradient. X has no column of ones, and y is in 1..K.

    `nn_params` is Theta1 then Theta2, unrolled by column, and so is the gradient. With Y the
    one-hot labels and W a Theta whose bias column is set to zero:

    a1 = [1 X],  z2 = a1 Theta1',  a2 = [1 g(z2)],  h = g(a2 Theta2')
    J  = -sum(Y log h + (1 - Y) log(1 - h)) / m + lambda / (2m) (||W1||^2 + ||W2||^2)

    delta3 = h - Y,  delta2 = (delta3 Theta2, less its first column) * g(z2) (1 - g(z2))
    dJ/dTheta1 = (delta2' a1 + lambda W1) / m
    dJ/dTheta2 = (delta3' a2 + lambda W2) / m
    """
    Theta1, Theta2 = roll(
        nn_params, (hidden_layer_size, input_layer_size + 1), (num_labels, hidden_layer_size + 1)
    )
    W1, W2 = without_bias(Theta1), without_bias(Theta2)
    Y = one_hot(y, num_labels)
    m = len(Y)

    a1 = with_ones(matrix(X))
    z2 = a1 @ Theta1.T
    a2 = with_ones(sigmoid(z2))
    z3 = a2 @ Theta2.T
    J = (cross_entropy(z3, Y) + lambda_ / 2 * ((W1**2).sum() + (W2**2).sum())) / m

    delta3 = sigmoid(z3) - Y
    delta2 = delta3 @ Theta2[:, 1:] * sigmoidGradient(z2)
    grad = unroll(delta2.T @ a1 + lambda_ * W1, delta3.T @ a2 + lambda_ * W2) / m
    return float(J), shaped_like(grad, nn_params)
