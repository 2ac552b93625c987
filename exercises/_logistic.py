"""The logistic cost's cases and mistakes, which ex2 and ex3 share."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from exercises import _draw as draw
from exercises._edges import SINGLE_ROW, WIDE
from exercises._types import Arguments, Array, Outputs, Solution
from grader import Edge, Mistake, Value
from reference.logistic import costFunction, sigmoid

theta = Value("theta", "the n parameters")
X = Value("X", "m x n, one example to a row; the first column is all ones")
y = Value("y", "the m classes, each 0 or 1")
lambda_ = Value("lambda", "the weight of the penalty")
COST_AND_GRADIENT = [
    Value("J", "the cost"),
    Value("grad", "its n partial derivatives", gradient_of=("J", "theta")),
]
EXAMPLE = ([1, -0.5, 0.8], [[1, 1, 2], [1, 3, -1], [1, -1, 0], [1, 2, 1]], [1, 1, 0, 0])


def edges(*rest: float) -> list[Edge]:
    """A single row, and more columns than rows. `rest` follows y in each."""
    return [
        Edge(([1, -0.5, 0.8], [[1, 3, 2]], [1], *rest), SINGLE_ROW),
        Edge(([1, -0.5, 0.8], [[1, 1, 2], [1, 3, -1]], [0, 1], *rest), WIDE),
    ]


def penalized_problem(rng: Generator, case: int) -> Arguments:
    """With a lambda large enough for each parameter's penalty to show."""
    return *draw.logistic_problem(rng, case), rng.uniform(2.5, 8)


def _changed(change: Solution) -> Solution:
    """A variant made from the right cost, the right gradient and m."""
    return lambda theta, X, y: change(*costFunction(theta, X, y), len(y))


def _with_loss(loss: Callable[[Array, Array], Array]) -> Solution:
    """A variant whose cost is the mean of `loss(h, y)`. Its gradient is right."""
    return lambda theta, X, y: (loss(sigmoid(X @ theta), y).mean(), costFunction(theta, X, y)[1])


COST_MISTAKES = [
    Mistake("mean-missing", _changed(lambda J, grad, m: (J * m, grad * m)),
            "The sum is not divided by the number of examples.",
            "The cost is an average over the examples, and so is its gradient."),
    Mistake("halved", _changed(lambda J, grad, m: (J / 2, grad / 2)),
            "The sum is divided by 2m.",
            "The 1/2 belongs to linear regression's squared error. There is no square here."),
    Mistake("wrong-sign", _changed(lambda J, grad, m: (-J, -grad)),
            "The sign is wrong.",
            "A cost is never negative, and its gradient grows with a prediction that is too high."),
    Mistake("squared-error", _with_loss(lambda h, y: (h - y) ** 2 / 2),
            "This is linear regression's squared error.",
            "Through a sigmoid that cost is not convex. Logistic regression has its own."),
    Mistake("logarithms-missing", _with_loss(lambda h, y: -y * h - (1 - y) * (1 - h)),
            "The cost has no logarithms.",
            "A confident wrong prediction should cost without bound."),
    Mistake("terms-subtracted", _with_loss(lambda h, y: -y * np.log(h) + (1 - y) * np.log(1 - h)),
            "The term for y = 0 has the wrong sign.",
            "Both classes add to the cost, and the log of a probability is negative."),
    Mistake("base-ten", _changed(lambda J, grad, m: (J / np.log(10), grad)),
            "The logarithms are to base 10.", "The formula means the natural logarithm."),
    Mistake("sigmoid-mirrored",
            lambda theta, X, y: costFunction(-theta, X, y),
            "The hypothesis is the probability of class 0, not of class 1.",
            "Check the sign in the sigmoid's exponent, and which term goes with which class."),
    Mistake("sigmoid-missing",
            lambda theta, X, y: (costFunction(theta, X, y)[0], X.T @ (X @ theta - y) / len(y)),
            "The gradient uses X * theta as the prediction.",
            "It looks like linear regression's gradient, but the hypothesis is not the same."),
]  # fmt: skip


def penalized(
    cost: Solution,
    weights: Callable[[Array], Array] = lambda theta: np.r_[0, theta[1:]],
    scale: Callable[[int], tuple[float, float]] = lambda m: (1 / (2 * m), 1 / m),
) -> Solution:
    """`cost(theta, X, y)` with a penalty on `weights(theta)`, scaled for J and for the gradient."""

    def variant(theta: Array, X: Array, y: Array, lambda_: float) -> Outputs:
        (J, grad), w, (for_J, for_grad) = cost(theta, X, y), weights(theta), scale(len(y))
        return J + lambda_ * for_J * (w @ w), grad + lambda_ * for_grad * w

    return variant


def penalty_mistakes(cost: Solution) -> list[Mistake]:
    """The ways to get the penalty on `cost(theta, X, y)` wrong."""

    def not_squared(theta: Array, X: Array, y: Array, lambda_: float) -> Outputs:
        J, grad = cost(theta, X, y)
        w = lambda_ / len(y) * theta[1:].sum()
        return J + w / 2, grad + w * (np.arange(len(theta)) > 0)

    return [
        Mistake("bias-regularized", penalized(cost, lambda theta: theta),
                "The penalty includes the first parameter.",
                "The bias only shifts the predictions, so it is not held back."),
        Mistake("penalty-missing", penalized(cost, np.zeros_like),
                "The penalty is missing.", "The result should change when lambda does."),
        Mistake("wrong-parameter-spared", penalized(cost, lambda t: np.r_[t[0], 0, t[2:]]),
                "The second parameter is spared from the penalty, and the first is not.",
                "Octave counts from 1 and Python from 0. Which entry multiplies the ones?"),
        Mistake("last-parameter-spared", penalized(cost, lambda t: np.r_[0, t[1:-1], 0]),
                "The penalty leaves out the last parameter.",
                "Check where your slice or loop stops."),
        Mistake("penalty-times-m", penalized(cost, scale=lambda m: (m / 2, m)),
                "The penalty is multiplied by m where it should be divided.",
                "Operators of equal rank go from left to right, so lambda/2*m is lambda*m/2."),
        Mistake("bias-regularized", penalized(cost, lambda t: t, lambda m: (m / 2, m)),
                "The penalty includes the first parameter, and is multiplied by m.",
                "The bias is not held back, and lambda/2*m is lambda*m/2."),
        Mistake("penalty-not-averaged", penalized(cost, scale=lambda m: (1 / 2, 1)),
                "The penalty is m times too large.",
                "It is divided by m like the rest, and added once, not once for each example."),
        Mistake("penalty-averaged-twice", penalized(cost, scale=lambda m: (0.5 / m**2, 1 / m**2)),
                "The penalty is divided by m twice.", "Check which terms your brackets enclose."),
        Mistake("penalty-half-misplaced", penalized(cost, scale=lambda m: (1 / m, 1 / (2 * m))),
                "The penalty is off by a factor of two.",
                "The 1/2 in the cost is there to cancel the 2 that differentiating brings down."),
        Mistake("penalty-subtracted", penalized(cost, scale=lambda m: (-0.5 / m, -1 / m)),
                "The penalty is subtracted.", "Large parameters should make the cost larger."),
        Mistake("penalty-summed", not_squared,
                "The penalty is made of the plain sum of the parameters.",
                "In the cost each is squared; in the gradient each has an entry of its own."),
    ]  # fmt: skip


PENALIZED_MISTAKES = [
    *penalty_mistakes(costFunction),
    *(mistake._replace(variant=penalized(mistake.variant)) for mistake in COST_MISTAKES),
]
