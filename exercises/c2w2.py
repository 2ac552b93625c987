"""The Specialization's lab on multiclass networks."""

import numpy as np
from numpy.random import Generator

from exercises import _draw as draw
from exercises._types import Array
from grader import Edge, Exercise, Function, Mistake, Part, Value
from reference.logistic import sigmoid
from reference.specialization.neural import my_softmax


def scores(rng: Generator, case: int) -> tuple[Array]:
    """The long ones are far above or below zero, where clipping them would show."""
    if case < draw.MANY_ROWS:
        return (draw.away_from_zero(rng, 2 + case, 0.3, 3),)
    centre = 30 if case == draw.MANY_ROWS else -12
    return (rng.normal(centre, 1, draw.rows(case, most=130)),)


MISTAKES = [
    Mistake("not-normalized", np.exp,
            "The exponentials are not divided by their sum.", "Probabilities add up to 1."),
    Mistake("exponential-missing", lambda z: z / z.sum(),
            "The scores themselves are divided by their sum.",
            "A score can be negative, and a probability cannot."),
    Mistake("scores-summed", lambda z: np.exp(z) / z.sum(),
            "The divisor is the sum of the scores.", "Probabilities add up to 1."),
    Mistake("sum-in-exponent", lambda z: np.exp(z - z.sum()),
            "The scores are summed before the exponential is taken.",
            "Check your brackets: each score has an exponential of its own."),
    Mistake("running-sum", lambda z: np.exp(z) / np.exp(z).cumsum(),
            "Each entry is divided by the sum so far.", "Finish the sum before you divide by it."),
    Mistake("wrong-sign", lambda z: my_softmax(-z),
            "The lowest score gets the highest probability.", "Check the sign in the exponent."),
    Mistake("sigmoid", sigmoid,
            "This is the sigmoid of each score.", "Each output depends on all the scores."),
]  # fmt: skip

exercise = Exercise(
    title="Softmax (Specialization)",
    handout="handouts/c2w2",
    functions=[
        Function(
            my_softmax,
            task="Turn scores into probabilities that are proportional to their exponentials.",
            takes=[Value("z", "the N scores", as_is=True)],
            gives=[Value("a", "the N probabilities")],
            parts=[
                Part(
                    points=100,
                    example=(np.array([1, -0.5, 2]),),
                    cases=scores,
                    title="Softmax",
                    edges=[
                        Edge(
                            (np.array([1, 0, 2]),),
                            "It is wrong when z holds integers. An array like z drops fractions.",
                        )
                    ],
                )
            ],
            mistakes=MISTAKES,
        )
    ],
    languages=["python"],
)
