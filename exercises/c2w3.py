"""The Specialization's lab on evaluating a model."""

import numpy as np
from numpy.random import Generator

from exercises import _draw as draw
from exercises import ex1
from exercises._borrow import borrowed
from exercises._types import Array, Solution
from grader import Edge, Exercise, Function, Mistake, Part, Value
from reference.specialization.evaluation import eval_cat_err, eval_mse

COLUMNS = "It is wrong when y and yhat are columns, of shape (m, 1)."
CLASSES, PREDICTED = np.array([0, 2, 1, 3, 1, 0, 2]), np.array([0, 1, 1, 0, 1, 0, 2])


def targets_and_predictions(rng: Generator, case: int) -> tuple[Array, Array]:
    """The predictions are those of a line that fits badly."""
    X, y, theta = draw.linear_problem(rng, case, n=2)
    return y, X @ theta


def classes_and_predictions(rng: Generator, case: int) -> tuple[Array, Array]:
    """Under half are wrong, one too high and one too low among them. The last is always wrong."""
    m, kinds = draw.rows(case), 13 if case == draw.MANY_COLUMNS else 4
    y = rng.integers(kinds, size=m)
    wrong = np.r_[rng.choice(m - 1, m // 5, replace=False), m - 1]
    y[wrong[0]], y[-1] = 0, kinds - 1
    yhat = y.copy()
    yhat[wrong] = (y[wrong] + rng.integers(2, kinds, len(wrong))) % kinds
    return y, yhat


def on_predictions(cost: Solution) -> Solution:
    """ex1's variants take a matrix and its weights."""
    return lambda y, yhat: cost(yhat[:, None], y, [1])


CLASS_MISTAKES = [
    Mistake("accuracy", lambda y, yhat: (y == yhat).mean(),
            "This is the share that is right.", "An error should be 0 for a perfect model."),
    Mistake("mean-missing", lambda y, yhat: (y != yhat).sum(),
            "This is the number of wrong predictions.", "What share of the examples is that?"),
    Mistake("halved", lambda y, yhat: eval_cat_err(y, yhat) / 2,
            "The count is divided by 2m.", "The 1/2 belongs to the squared error."),
    Mistake("distance-counted", lambda y, yhat: abs(y - yhat).mean(),
            "A wrong prediction counts by how far it is from the right class.",
            "Class numbers are only names. Every wrong one counts the same."),
    Mistake("percentage", lambda y, yhat: 100 * eval_cat_err(y, yhat),
            "This is a percentage.", "Return a fraction, from 0 to 1."),
]  # fmt: skip

exercise = Exercise(
    title="Evaluating a model (Specialization)",
    handout="handouts/c2w3",
    functions=[
        Function(
            eval_mse,
            task="Return half the mean of the squared errors of the predictions.",
            takes=[Value("y", "the m targets"), Value("yhat", "the m predictions")],
            gives=[Value("err", "the error")],
            parts=[
                Part(
                    points=50,
                    example=([2, 3, 7], [1.5, 4, 5]),
                    cases=targets_and_predictions,
                    title="Squared error",
                    edges=[Edge(([[2], [3], [7]], [[1.5], [4], [5]]), COLUMNS)],
                )
            ],
            mistakes=borrowed(ex1.COST_MISTAKES, ex1.SQUARED_ERROR_IDS, on_predictions),
        ),
        Function(
            eval_cat_err,
            task="Return the fraction of the examples whose predicted class is wrong.",
            takes=[
                Value("y", "the m class numbers", as_is=True),
                Value("yhat", "the m predicted ones", as_is=True),
            ],
            gives=[Value("cerr", "the error, from 0 to 1")],
            parts=[
                Part(
                    points=50,
                    example=(CLASSES, PREDICTED),
                    cases=classes_and_predictions,
                    title="Classification error",
                    edges=[
                        Edge((CLASSES[:, None], PREDICTED[:, None]), COLUMNS),
                        Edge((CLASSES, CLASSES), "It fails when no prediction is wrong."),
                    ],
                )
            ],
            mistakes=CLASS_MISTAKES,
        ),
    ],
    languages=["python"],
)
