"""The Specialization's lab on content-based filtering."""

import numpy as np
from numpy.random import Generator

from exercises import _draw as draw
from exercises._types import Array
from grader import Exercise, Function, Mistake, Part, Value
from reference.specialization.recommenders import sq_dist


def two_vectors(rng: Generator, case: int) -> tuple[Array, Array]:
    """They differ by over 1 in every entry, so that a missing square shows."""
    n = draw.rows(case) if case == draw.MANY_ROWS else draw.columns(case)
    a = rng.normal(size=n)
    b = a + draw.away_from_zero(rng, n, 1.2, 3)
    return a * draw.scale(case), b * draw.scale(case)


MISTAKES = [
    Mistake("root-taken", lambda a, b: np.linalg.norm(a - b),
            "This is the distance itself.", "`norm` takes a square root. Does the formula?"),
    Mistake("not-summed", lambda a, b: (a - b) ** 2,
            "The squared differences are not summed.", "A distance is one number."),
    Mistake("sum-squared", lambda a, b: (a - b).sum() ** 2,
            "The differences are summed first and squared after.",
            "Differences of opposite sign must not cancel each other."),
    Mistake("absolute-distance", lambda a, b: abs(a - b).sum(),
            "This is a sum of absolute differences.", "Each difference is squared."),
    Mistake("averaged", lambda a, b: sq_dist(a, b) / len(a),
            "The squares are averaged.", "A distance is a sum over the features."),
    Mistake("squares-subtracted", lambda a, b: (a**2 - b**2).sum(),
            "The entries are squared first and subtracted after.", "Check your brackets."),
]  # fmt: skip

exercise = Exercise(
    title="Content-based filtering (Specialization)",
    handout="handouts/c3w2_content",
    functions=[
        Function(
            sq_dist,
            task="Return the square of the Euclidean distance between two vectors.",
            takes=[Value("a", "a vector"), Value("b", "a vector of the same length")],
            gives=[Value("d", "their squared distance")],
            parts=[
                Part(
                    points=100,
                    example=([1, 2, 0.5], [2, 0, 3]),
                    cases=two_vectors,
                    title="Squared distance",
                )
            ],
            mistakes=MISTAKES,
        )
    ],
    languages=["python"],
)
