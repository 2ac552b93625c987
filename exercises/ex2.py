"""Logistic regression."""

import numpy as np
from numpy.random import Generator

from exercises import _draw as draw
from exercises import _logistic as logistic
from exercises._edges import WIDE
from exercises._logistic import COST_AND_GRADIENT, EXAMPLE, X, lambda_, theta, y
from exercises._types import Array, Solution
from grader import Edge, Exercise, Function, Mistake, Part, Value
from reference.logistic import costFunction, costFunctionReg, predict, sigmoid


def near_the_boundary(rng: Generator, case: int) -> tuple[Array, Array]:
    """Scores on both sides of 0 and of 0.5, one so near that a rounded probability errs."""
    theta, X, _ = draw.logistic_problem(rng, case)
    scores = draw.away_from_zero(rng, len(X), 0.05, 2.5)
    scores[[0, 1, 2, 3, -1]] = np.array([0.25, -0.25, 1, 0.001, 0.1]) * (-1) ** case
    X[:, -1] += (scores - X @ theta) / theta[-1]
    return theta, X


def cost_parts(points: int, title: str, cases: Solution, *rest: float) -> list[Part]:
    """One part for the cost and one for its gradient. `rest` follows y in the public cases."""
    return [
        Part(
            points=points,
            example=(*EXAMPLE, *rest),
            cases=cases,
            title=f"{title} {noun}",
            suffix=output,
            checks=[output],
            edges=logistic.edges(*rest),
        )
        for output, noun in (("J", "cost"), ("grad", "gradient"))
    ]


SIGMOID_MISTAKES = [
    Mistake("wrong-sign", lambda z: sigmoid(-z),
            "The curve falls where it should rise.",
            "A large z should give nearly 1. Check the sign in the exponent."),
    Mistake("brackets-missing", lambda z: 1 + np.exp(-z),
            "Only the 1 is in the denominator.",
            "Division binds more tightly than addition."),
    Mistake("flattened", lambda z: sigmoid(z).ravel("F"),
            "A matrix comes back as one long vector.", "g must have the shape of z."),
]  # fmt: skip
PREDICTION_MISTAKES = [
    Mistake("threshold-on-score", lambda theta, X: X @ theta >= 0.5,
            "It compares X * theta with 0.5.",
            "0.5 is a threshold for probabilities, and X * theta is not one yet."),
    Mistake("probabilities", lambda theta, X: sigmoid(X @ theta),
            "It returns probabilities, not classes.", "Decide: each entry must be 0 or 1."),
    Mistake("classes-swapped", lambda theta, X: X @ theta < 0,
            "The classes are swapped.", "The hypothesis is the probability of class 1."),
    Mistake("threshold-zero", lambda theta, X: np.ones(len(X)),
            "Every example is put in class 1.",
            "A probability is always above 0. Which number do you compare it with?"),
]  # fmt: skip

exercise = Exercise(
    title="Logistic regression",
    handout="handouts/ex2",
    functions=[
        Function(
            sigmoid,
            task="Return the logistic function of each entry of z.",
            takes=[Value("z", "a number, a vector or a matrix")],
            gives=[Value("g", "the same shape as z")],
            parts=[
                Part(
                    points=5,
                    example=([[0, 1, 3], [-2, 0.5, -1]],),
                    cases=draw.array_of_any_shape,
                    title="Sigmoid",
                    edges=[
                        Edge(
                            ([[-800, 800], [-40, 40]],),
                            "It is wrong for very large z, where exp(z) overflows.",
                        )
                    ],
                )
            ],
            mistakes=SIGMOID_MISTAKES,
        ),
        Function(
            costFunction,
            task="Return the cost of theta for logistic regression, and its gradient.",
            takes=[theta, X, y],
            gives=COST_AND_GRADIENT,
            parts=cost_parts(30, "Logistic", draw.logistic_problem),
            mistakes=logistic.COST_MISTAKES,
            builds_on=["sigmoid"],
        ),
        Function(
            predict,
            task="Predict class 1 for each example whose probability is at least 0.5, else 0.",
            takes=[theta, X],
            gives=[Value("p", "the m predictions, each 0 or 1")],
            parts=[
                Part(
                    points=5,
                    example=([-1, 0.5, 1], [[1, 1, 2], [1, -2, 1], [1, 1, 0.25], [1, 0.5, 1]]),
                    cases=near_the_boundary,
                    title="Predict",
                    edges=[
                        Edge(
                            ([-1, 0.5, 1], [[1, 1, 2], [1, 2, 0], [1, -2, 1], [1, 0, 1]]),
                            "A probability of exactly 0.5 should be class 1.",
                        ),
                        Edge(([-1, 0.5, 1], [[1, -2, 1], [1, 1, 2]]), WIDE),
                    ],
                )
            ],
            mistakes=PREDICTION_MISTAKES,
            builds_on=["sigmoid"],
        ),
        Function(
            costFunctionReg,
            task="Return the logistic cost and its gradient, penalizing every parameter but the "
            "first.",
            takes=[theta, X, y, lambda_],
            gives=COST_AND_GRADIENT,
            parts=cost_parts(15, "Regularized", logistic.penalized_problem, 3.0),
            mistakes=logistic.PENALIZED_MISTAKES,
            builds_on=["sigmoid", "costFunction"],
        ),
    ],
)
