"""The Specialization's lab on logistic regression."""

import numpy as np
from numpy.random import Generator

from exercises import _draw as draw
from exercises import _logistic as logistic
from exercises import ex2
from exercises._borrow import borrowed
from exercises._types import Arguments, Array, Solution
from grader import Edge, Exercise, Function, Mistake, Part, Value
from reference.logistic import costFunction
from reference.specialization.logistic import (
    compute_cost,
    compute_cost_reg,
    compute_gradient,
    compute_gradient_reg,
    predict,
    sigmoid,
    with_bias,
)

X = Value("X", "m x n, one example to a row")
w = Value("w", "the n weights")
b = Value("b", "the bias")
PROBLEM = [X, Value("y", "the m classes, each 0 or 1"), w, b]
lambda_ = Value("lambda_", "the weight of the penalty")
COST = [Value("total_cost", "the cost")]
GRADIENT = [Value("dj_db", "the derivative by b"), Value("dj_dw", "the n derivatives by w")]
EXAMPLE = ([[1, 2], [3, -1], [-1, 0], [2, 1]], [1, 1, 0, 0], [-0.5, 0.8], 0.75)


def problem(rng: Generator, case: int) -> Arguments:
    """ex2's cases, with the bias apart from the weights."""
    theta, X, y = draw.logistic_problem(rng, case)
    return X[:, 1:], y, theta[1:], theta[0]


def penalized_problem(rng: Generator, case: int) -> Arguments:
    """With a lambda large enough for each weight's penalty to show."""
    return *problem(rng, case), rng.uniform(2.5, 8)


def near_the_boundary(rng: Generator, case: int) -> Arguments:
    """ex2's cases for predicting, with the bias apart from the weights."""
    theta, X = ex2.near_the_boundary(rng, case)
    return X[:, 1:], theta[1:], theta[0]


def as_cost(variant: Solution) -> Solution:
    """ex2's variants take theta, and give the cost and the gradient together."""
    return lambda X, y, w, b, *rest: variant(*with_bias(X, w, b), y, *rest)[0]


def as_gradient(variant: Solution) -> Solution:
    """The gradient of one of ex2's variants, in the lab's order."""

    def gradient(X: Array, y: Array, w: Array, b: float, *rest: float) -> tuple[float, Array]:
        _, grad = variant(*with_bias(X, w, b), y, *rest)
        return grad[0], grad[1:]

    return gradient


def as_prediction(variant: Solution) -> Solution:
    """One of ex2's predictions, with the lab's arguments."""
    return lambda X, w, b: variant(*with_bias(X, w, b))


def bias_mistakes(right: Solution) -> list[Mistake]:
    """The ways to add b wrongly, for a function whose last two arguments are w and b."""
    return [
        Mistake("bias-ignored", lambda *given: right(*given[:-1], 0),
                "b has no effect.", "The score of an example is its weighted sum, plus b."),
        Mistake("bias-repeated", lambda *given: right(*given[:-1], given[-1] * len(given[-2])),
                "b is added once for each feature.", "Check which loop that line is in."),
    ]  # fmt: skip


SCALE_IDS = ["mean-missing", "halved", "wrong-sign"]
LOSS_IDS = ["squared-error", "logarithms-missing", "terms-subtracted", "base-ten"]
COST_MISTAKES = [
    *borrowed(logistic.COST_MISTAKES, [*SCALE_IDS, *LOSS_IDS, "sigmoid-mirrored"], as_cost),
    *bias_mistakes(compute_cost),
    Mistake("linear-cost", lambda X, y, w, b: ((X @ w + b - y) ** 2).mean() / 2,
            "This is the cost of linear regression.",
            "Turn each score into a probability first. Its loss is a logarithm, not a square."),
]  # fmt: skip
GRADIENT_MISTAKES = [
    *borrowed(logistic.COST_MISTAKES, SCALE_IDS, as_gradient),
    *bias_mistakes(compute_gradient),
    Mistake("sigmoid-missing",
            as_gradient(lambda theta, X, y: (0, X.T @ (X @ theta - y) / len(y))),
            "The score itself is used as the prediction.",
            "It looks like linear regression's gradient, but the model is not the same."),
]  # fmt: skip
PREDICTION_MISTAKES = [
    *borrowed(ex2.PREDICTION_MISTAKES, ["probabilities", "classes-swapped", "threshold-zero"],
              as_prediction),
    *bias_mistakes(predict),
    Mistake("threshold-on-score", lambda X, w, b: X @ w + b >= 0.5,
            "It compares the score with 0.5.",
            "0.5 is a threshold for probabilities, and the score is not one yet."),
]  # fmt: skip
PENALTY_MISTAKES = [
    Mistake("bias-regularized", logistic.penalized(costFunction, lambda theta: theta),
            "The penalty includes b.", "It only shifts the predictions, so it is not held back."),
    Mistake("first-weight-spared", logistic.penalized(costFunction, lambda t: np.r_[0, 0, t[2:]]),
            "The penalty leaves out w[0].", "The bias is b, so every entry of w is held back."),
    *(mistake for mistake in logistic.penalty_mistakes(costFunction)
      if mistake.id.startswith(("penalty-", "last-"))),
]  # fmt: skip
PENALTY_IDS = [mistake.id for mistake in PENALTY_MISTAKES]

exercise = Exercise(
    title="Logistic regression (Specialization)",
    handout="handouts/c1w3",
    functions=[
        Function(
            sigmoid,
            task="Return the logistic function, 1 / (1 + exp(-z)), of each entry of z.",
            takes=[Value("z", "a number or an array")],
            gives=[Value("g", "the same shape as z")],
            parts=[
                Part(
                    points=10,
                    example=([0, 1, -2.5],),
                    cases=draw.array_of_any_shape,
                    title="Sigmoid",
                )
            ],
            mistakes=ex2.SIGMOID_MISTAKES,
        ),
        Function(
            compute_cost,
            task="The model gives class 1 the probability sigmoid(X @ w + b). Return its log loss, "
            "averaged over the examples.",
            takes=PROBLEM,
            gives=COST,
            parts=[Part(points=20, example=EXAMPLE, cases=problem, title="Cost")],
            mistakes=COST_MISTAKES,
            builds_on=["sigmoid"],
        ),
        Function(
            compute_gradient,
            task="Return the partial derivatives of that cost, the one by b first.",
            takes=PROBLEM,
            gives=GRADIENT,
            parts=[Part(points=20, example=EXAMPLE, cases=problem, title="Gradient")],
            mistakes=GRADIENT_MISTAKES,
            builds_on=["sigmoid"],
        ),
        Function(
            predict,
            task="Predict class 1 for each example whose probability is at least 0.5, else 0.",
            takes=[X, w, b],
            gives=[Value("p", "the m predictions, each 0 or 1")],
            parts=[
                Part(
                    points=10,
                    example=([[1, 2], [-2, 1], [1, 0.25], [0.5, 1]], [0.5, 1], -1.0),
                    cases=near_the_boundary,
                    title="Predict",
                    edges=[
                        Edge(
                            ([[1, 2], [2, 0], [-2, 1]], [0.5, 1], -1.0),
                            "A probability of exactly 0.5 should be class 1.",
                        ),
                        Edge(
                            ([[1, 50], [-2, -50], [1, 0]], [0.5, 1], -1.0),
                            "It is wrong when a probability rounds to 0 or 1.",
                        ),
                    ],
                )
            ],
            mistakes=PREDICTION_MISTAKES,
            builds_on=["sigmoid"],
        ),
        Function(
            compute_cost_reg,
            task="Return the cost plus a penalty: lambda_ / (2m) times the sum of the squared "
            "weights. b is not penalized.",
            takes=[*PROBLEM, lambda_],
            gives=COST,
            parts=[
                Part(
                    points=20,
                    example=(*EXAMPLE, 3.0),
                    cases=penalized_problem,
                    title="Regularized cost",
                )
            ],
            mistakes=borrowed(PENALTY_MISTAKES, PENALTY_IDS, as_cost),
            builds_on=["sigmoid", "compute_cost"],
            placeholder="penalty-missing",
        ),
        Function(
            compute_gradient_reg,
            task="Return the partial derivatives of the penalized cost, the one by b first.",
            takes=[*PROBLEM, lambda_],
            gives=GRADIENT,
            parts=[
                Part(
                    points=20,
                    example=(*EXAMPLE, 3.0),
                    cases=penalized_problem,
                    title="Regularized gradient",
                )
            ],
            mistakes=borrowed(PENALTY_MISTAKES, PENALTY_IDS, as_gradient),
            builds_on=["sigmoid", "compute_gradient"],
            placeholder="penalty-missing",
        ),
    ],
    languages=["python"],
)
