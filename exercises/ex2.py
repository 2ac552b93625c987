"""Logistic regression."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.random import Generator

from exercises import _draw as draw
from exercises import _logistic as logistic
from exercises._draw import Array
from exercises._edges import WIDE
from exercises._logistic import COST_AND_GRADIENT, EXAMPLE, X, lambda_, theta, y
from grader import Edge, Exercise, Function, Mistake, Part, Value
from reference.logistic import costFunction, costFunctionReg, predict, sigmoid


def near_the_boundary(rng: Generator, case: int) -> tuple[Array, Array]:
    """Scores on both sides of 0 and of 0.5, and none so near that rounding could decide."""
    theta, X, _ = logistic.problem(rng, case)
    scores = draw.away_from_zero(rng, len(X), 0.05, 2.5)
    scores[[0, 1, 2, -1]] = np.array([0.25, -0.25, 1, 0.1]) * (-1) ** case
    X[:, -1] += (scores - X @ theta) / theta[-1]
    return theta, X


def cost_parts(points: int, title: str, cases: Callable[..., Any], *rest: float) -> list[Part]:
    return [
        Part(
            points,
            (*EXAMPLE, *rest),
            cases,
            f"{title} {noun}",
            output,
            [output],
            logistic.edges(*rest),
        )
        for output, noun in (("J", "cost"), ("grad", "gradient"))
    ]


exercise = Exercise("Logistic regression", [
    Function(
        sigmoid, "Return the logistic function of each entry of z.",
        [Value("z", "a number, a vector or a matrix")], [Value("g", "the same shape as z")],
        [Part(5, ([[0, 1, 3], [-2, 0.5, -1]],), draw.array_of_any_shape, "Sigmoid",
              edges=[Edge(([[-800, 800], [-40, 40]],),
                          "It is wrong for very large z, where exp(z) overflows.")])],
        [Mistake("wrong-sign", lambda z: sigmoid(-z),
                 "The curve falls where it should rise.",
                 "A large z should give nearly 1. Check the sign in the exponent."),
         Mistake("brackets-missing", lambda z: 1 + np.exp(-z),
                 "Only the 1 is in the denominator.",
                 "Division binds more tightly than addition."),
         Mistake("flattened", lambda z: sigmoid(z).ravel("F"),
                 "A matrix comes back as one long vector.", "g must have the shape of z.")],
    ),
    Function(
        costFunction, "Return the cost of theta for logistic regression, and its gradient.",
        [theta, X, y], COST_AND_GRADIENT,
        cost_parts(30, "Logistic", logistic.problem), logistic.COST_MISTAKES,
        builds_on=["sigmoid"],
    ),
    Function(
        predict, "Predict class 1 for each example whose probability is at least 0.5, else 0.",
        [theta, X], [Value("p", "the m predictions, each 0 or 1")],
        [Part(5, ([-1, 0.5, 1], [[1, 1, 2], [1, -2, 1], [1, 1, 0.25], [1, 0.5, 1]]),
              near_the_boundary, "Predict",
              edges=[Edge(([-1, 0.5, 1], [[1, 1, 2], [1, 2, 0], [1, -2, 1], [1, 0, 1]]),
                          "A probability of exactly 0.5 should be class 1."),
                     Edge(([-1, 0.5, 1], [[1, -2, 1], [1, 1, 2]]), WIDE)])],
        [Mistake("threshold-on-score", lambda theta, X: X @ theta >= 0.5,
                 "It compares X * theta with 0.5.",
                 "0.5 is a threshold for probabilities, and X * theta is not one yet."),
         Mistake("probabilities", lambda theta, X: sigmoid(X @ theta),
                 "It returns probabilities, not classes.", "Decide: each entry must be 0 or 1."),
         Mistake("classes-swapped", lambda theta, X: X @ theta < 0,
                 "The classes are swapped.", "The hypothesis is the probability of class 1."),
         Mistake("threshold-zero", lambda theta, X: np.ones(len(X)),
                 "Every example is put in class 1.",
                 "A probability is always above 0. Which number do you compare it with?")],
        builds_on=["sigmoid"],
    ),
    Function(
        costFunctionReg,
        "Return the logistic cost and its gradient, penalizing every parameter but the first.",
        [theta, X, y, lambda_], COST_AND_GRADIENT,
        cost_parts(15, "Regularized", logistic.penalized_problem, 3.0),
        logistic.PENALIZED_MISTAKES,
        builds_on=["sigmoid", "costFunction"],
    ),
])  # fmt: skip
