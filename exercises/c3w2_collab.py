"""The Specialization's lab on collaborative filtering."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from exercises import _draw as draw
from exercises import ex8
from exercises._types import Arguments, Array, Solution
from grader import Edge, Exercise, Function, Mistake, Part, Value
from reference._arrays import roll
from reference.specialization.recommenders import cofi_cost_func

MODEL = ([[1, 0.5], [0.5, 1.5], [-1, 2], [2, -0.5]], [[2, 1], [-1, 1.5], [0.5, 2]], [[1, -0.5, 2]])
IS_RATED = ex8.RATED > 0


def ratings(rng: Generator, case: int) -> Arguments:
    """The penalty is about as large as the errors, so that a fault in either shows."""
    params, Y, R, users, movies, n, lambda_ = ex8.ratings(rng, case, lambda_=2.5)
    X, W = roll(params, (movies, n), (users, n))
    b = draw.away_from_zero(rng, (1, users), 1, 2) * draw.scale(case)
    return X, W, b, Y, R.astype(float), lambda_


def cost_of(combine: Callable[[float, float, Array], float]) -> Solution:
    """A variant that is `combine(the errors' cost, the penalty, R)`."""

    def variant(X: Array, W: Array, b: Array, Y: Array, R: Array, lambda_: float) -> float:
        fit = cofi_cost_func(X, W, b, Y, R, 0)
        return combine(fit, cofi_cost_func(X, W, b, Y, R, lambda_) - fit, R)

    return variant


def penalty_on(*positions: int) -> Solution:
    """A variant that penalizes those of X, W and b that stand at these positions."""

    def variant(X: Array, W: Array, b: Array, Y: Array, R: Array, lambda_: float) -> float:
        squares = sum(float(np.sum((X, W, b)[position] ** 2)) for position in positions)
        return cofi_cost_func(X, W, b, Y, R, 0) + lambda_ / 2 * squares

    return variant


MISTAKES = [
    Mistake("unrated-counted",
            lambda X, W, b, Y, R, weight: cofi_cost_func(X, W, b, Y, np.ones_like(R), weight),
            "Movies that a user has not rated count as rated 0.",
            "Only the entries that R marks have an error."),
    Mistake("bias-ignored", lambda X, W, b, *rest: cofi_cost_func(X, W, 0 * b, *rest),
            "b has no effect.", "Each user's bias is added to all of that user's predictions."),
    Mistake("half-missing", cost_of(lambda fit, penalty, R: 2 * fit + penalty),
            "The errors count twice as much as they should.", "Check the constant in front."),
    Mistake("penalty-doubled", cost_of(lambda fit, penalty, R: fit + 2 * penalty),
            "The penalty is twice what it should be.", "It has the same constant as the errors."),
    Mistake("penalty-halved", cost_of(lambda fit, penalty, R: fit + penalty / 2),
            "The penalty is half what it should be.", "Is it halved, and then the whole again?"),
    Mistake("averaged", cost_of(lambda fit, penalty, R: fit / R.sum() + penalty),
            "The errors are divided by the number of ratings.",
            "Unlike the earlier costs, this one is a sum and not a mean."),
    Mistake("penalty-missing", penalty_on(),
            "The penalty is missing.", "The result should change when lambda_ does."),
    Mistake("x-not-penalized", penalty_on(1),
            "W is penalized, but X is not.", "Here the features are learned too."),
    Mistake("w-not-penalized", penalty_on(0),
            "X is penalized, but W is not.", "Both are learned, so both are held back."),
    Mistake("bias-regularized", penalty_on(0, 1, 2),
            "The penalty includes b.", "It only shifts the predictions, so it is not held back."),
]  # fmt: skip

exercise = Exercise(
    title="Collaborative filtering (Specialization)",
    handout="handouts/c3w2_collab",
    functions=[
        Function(
            cofi_cost_func,
            task="X @ W.T + b predicts the ratings. Return half the sum of squared errors over the "
            "ratings that exist, plus lambda_ / 2 times the sum of squares of X and W.",
            takes=[
                Value("X", "movies x n, each movie's features"),
                Value("W", "users x n, each user's weights"),
                Value("b", "1 x users, each user's bias"),
                Value("Y", "movies x users, the ratings"),
                Value("R", "movies x users, 1 where there is a rating, else 0"),
                Value("lambda_", "the weight of the penalty"),
            ],
            gives=[Value("J", "the cost")],
            parts=[
                Part(
                    points=100,
                    example=(*MODEL, ex8.RATED, IS_RATED.astype(float), 2.5),
                    cases=ratings,
                    title="Collaborative filtering cost",
                    fixed=["b"],  # it always has one row
                    edges=[
                        Edge(
                            (*MODEL, ex8.RATED - 1, IS_RATED.astype(float), 2.5),
                            "Only R says which ratings exist. A rating may be 0.",
                        )
                    ],
                )
            ],
            mistakes=MISTAKES,
        )
    ],
    languages=["python"],
)
