"""Regularized linear regression: bias and variance."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator

from exercises import _draw as draw
from exercises import ex1
from exercises._edges import SINGLE_ROW, WIDE
from exercises._logistic import COST_AND_GRADIENT, lambda_, penalized, penalty_mistakes
from exercises._supplied import SLOW, supplied
from exercises._types import Arguments, Array, Outputs, Solution
from exercises.ex1 import X, theta, y
from grader import Edge, Exercise, Function, Mistake, Part, Value
from reference._arrays import with_ones
from reference.bias_variance import (
    LAMBDAS,
    learningCurve,
    linearRegCostFunction,
    polyFeatures,
    trainLinearReg,
    validationCurve,
)
from reference.linear import computeCost

DATA = [
    X,
    y,
    Value("Xval", "the validation examples, with their ones"),
    Value("yval", "their targets"),
]
# A gradient that sums across a single row may or may not lead an optimiser astray. On this first
# row it does, so that verdict is not left to the seed.
TRAINING = ([[1, -3, -1], [1, 2, 0], [1, -1, 2], [1, 1, -2]], [-4, 5, 2, 1])
VALIDATION = ([[1, 0, 1], [1, 2, 0], [1, -1, -1], [1, 3, 1], [1, 1, -2]], [1, 4, -2, 8, 0])
# Students' optimisers stop near the minimum, and the validation error feels how near.
CURVE: dict[str, Any] = {"tolerance": 5e-3, "floor": 2e-4, "time": 3, "draws": 4}
# Training rows, columns and validation rows. Each row or lambda is a training run, so they are few.
LEARNING_SIZES = [(5, 2, 6), (6, 4, 9), (7, 3, 8), (22, 2, 110)]
VALIDATION_SIZES = [(5, 2, 6), (6, 3, 8), (16, 12, 19), (110, 2, 130)]


def penalized_problem(rng: Generator, case: int) -> Arguments:
    """Errors small enough for each parameter's penalty to show beside them."""
    X, _, theta = draw.linear_problem(rng, case)
    errors = rng.normal(1, 1.5, len(X)) * draw.scale(case)
    X, y = draw.worst_last(errors, X, X @ theta + errors)
    return X, y, theta, rng.uniform(2.5, 8)


def unpenalized(cost: Solution = computeCost, gradient: Solution = ex1.gradient) -> Solution:
    """The cost and the gradient together, in the order of logistic regression's arguments."""
    return lambda theta, X, y: (cost(X, y, theta), gradient(X, y, theta))


def in_this_order(mistake: Mistake) -> Mistake:
    """Logistic regression's variants take theta first."""
    return mistake._replace(variant=lambda X, y, t, weight: mistake.variant(t, X, y, weight))


def with_gradient(gradient: Solution) -> Solution:
    """A variant with this in place of the errors' share of the gradient."""
    return penalized(unpenalized(gradient=gradient))


COST_MISTAKES = [
    *map(in_this_order, [
        *penalty_mistakes(unpenalized()),
        *(m._replace(variant=penalized(unpenalized(m.variant))) for m in ex1.COST_MISTAKES),
        Mistake("mean-missing", with_gradient(lambda X, y, t: ex1.gradient(X, y, t) * len(y)),
                "The gradient is not divided by the number of examples.",
                "The cost is an average over the examples, and so is its slope."),
        Mistake("half-kept", with_gradient(lambda *problem: ex1.gradient(*problem) / 2),
                "The errors' share of the gradient is half what it should be.",
                "What happens to the cost's 1/2 when you differentiate the square?"),
        Mistake("feature-missing", with_gradient(lambda *problem: ex1.residuals(*problem).mean()),
                "The errors add the same to every entry of the gradient.",
                "A parameter's slope depends on the feature that it multiplies."),
        Mistake("gradient-summed", with_gradient(lambda *problem: ex1.gradient(*problem).sum()),
                "The gradient is summed over the parameters too.",
                "Sum over the examples only: each parameter has a slope of its own."),
    ]),
    Mistake("gradient-missing",
            lambda X, y, t, weight: (linearRegCostFunction(X, y, t, weight)[0], 0 * t),
            "The gradient is still all zeros.",
            "Training follows it, so both curves need it too. Differentiate your cost."),
]  # fmt: skip


def learning_problem(rng: Generator, case: int) -> Arguments:
    """Both sets, and a lambda large enough to show."""
    return *split_data(rng, LEARNING_SIZES[case]), rng.uniform(2.5, 6)


def validation_problem(rng: Generator, case: int) -> tuple[Array, ...]:
    """Both sets; the lambdas are the task's own."""
    return split_data(rng, VALIDATION_SIZES[case])


def split_data(rng: Generator, sizes: tuple[int, int, int]) -> tuple[Array, Array, Array, Array]:
    """Training rows that are well spread, so that any optimiser converges, and validation rows."""
    m, n, validation_rows = sizes
    total = m + validation_rows
    features = rng.normal(size=(total, n - 1))
    spread = np.linalg.qr(with_ones(features[:m]))[0][:, 1:]
    features[:m] = spread * np.sqrt(m) * rng.uniform(0.8, 1.4, n - 1) + 0.3
    X = with_ones(features)
    y = X @ draw.away_from_zero(rng, n, 1, 3) + draw.away_from_zero(rng, total, 0.5, 1.5)
    y[-1] += 8  # so that an error which leaves out the last rows is never right by chance
    return X[:m], y[:m], X[m:], y[m:]


class Run(NamedTuple):
    """One entry of a curve: the data, and how many of its rows are trained on with which lambda."""

    X: Array
    y: Array
    Xval: Array
    yval: Array
    i: int
    lambda_: float

    def fit(self) -> Array:
        return trainLinearReg(self.X[: self.i], self.y[: self.i], self.lambda_)

    def training(self, theta: Array, weight: float = 0) -> float:
        return linearRegCostFunction(self.X[: self.i], self.y[: self.i], theta, weight)[0]

    def validation(self, theta: Array, weight: float = 0) -> float:
        return linearRegCostFunction(self.Xval, self.yval, theta, weight)[0]

    def whole(self) -> Run:
        return self._replace(i=len(self.y))

    def swapped(self) -> Run:
        return Run(self.Xval, self.yval, self.X, self.y, len(self.yval), self.lambda_)


def steps(
    fit: Callable[[Run], Array] = Run.fit,
    training: Callable[[Run, Array], float] = Run.training,
    validation: Callable[[Run, Array], float] = Run.validation,
) -> Callable[[Run], tuple[float, float]]:
    """Both errors of one run, with the given steps in place of the right ones."""
    return lambda run: (training(run, theta := fit(run)), validation(run, theta))


def with_lambda(fixed: float) -> Callable[[Run], tuple[float, float]]:
    """A run that trains with this lambda, whatever it is given."""
    return steps(lambda run: run._replace(lambda_=fixed).fit())


def over_rows(mistake: Mistake) -> Mistake:
    """A mistake in one run, made all along the learning curve."""

    def curve(X: Array, y: Array, Xval: Array, yval: Array, lambda_: float) -> Outputs:
        runs = [Run(X, y, Xval, yval, i + 1, lambda_) for i in range(len(y))]
        return tuple(zip(*map(mistake.variant, runs), strict=True))

    return mistake._replace(variant=curve)


def over_lambdas(mistake: Mistake) -> Mistake:
    """A mistake in one run, made all along the validation curve."""

    def curve(X: Array, y: Array, Xval: Array, yval: Array) -> Outputs:
        runs = [Run(X, y, Xval, yval, len(y), lambda_) for lambda_ in LAMBDAS]
        return LAMBDAS, *zip(*map(mistake.variant, runs), strict=True)

    return mistake._replace(variant=curve)


# These variants give the errors of one `Run`. `over_rows` and `over_lambdas` make curves of them.
RUN_MISTAKES = [
    Mistake("penalty-in-errors",
            steps(training=lambda run, t: run.training(t, run.lambda_),
                  validation=lambda run, t: run.validation(t, run.lambda_)),
            "The errors include the penalty.",
            "Lambda is for training. An error measures only how well the theta fits."),
    Mistake("lambda-ignored", with_lambda(0),
            "It trains without the penalty.",
            "Lambda is left out when the errors are measured, but not when theta is fitted."),
    Mistake("lambda-fixed", with_lambda(1),
            "It always trains with lambda = 1.", "Check what you pass to trainLinearReg."),
    Mistake("validation-size",
            steps(validation=lambda run, t: run.validation(t) * len(run.yval) / len(run.y)),
            "The validation error is divided by the size of the training set.",
            "The two sets need not be equally large. Each error is an average over its own."),
    Mistake("trained-on-validation",
            steps(validation=lambda run, _: run.validation(run.swapped().fit())),
            "The validation error is that of a theta trained on the validation set.",
            "Those examples must stay unseen. Both errors belong to one theta."),
    Mistake("half-missing",
            steps(training=lambda run, t: 2 * run.training(t),
                  validation=lambda run, t: 2 * run.validation(t)),
            "The errors are twice what they should be.",
            "The course's error is not quite the mean squared error. Check the constant in front."),
]  # fmt: skip
LEARNING_MISTAKES = [
    Mistake("trained-on-all", steps(lambda run: run.whole().fit()),
            "Every entry is trained on the whole training set.",
            "The curve shows what more data does, so each entry has a theta of its own."),
    Mistake("scored-on-all", steps(training=lambda run, t: run.whole().training(t)),
            "The training error is measured on the whole training set.",
            "It belongs to the examples that this theta was trained on."),
    Mistake("training-size", steps(training=lambda run, t: run.training(t) * run.i / len(run.y)),
            "The training error is divided by the size of the whole training set.",
            "It is an average over the examples that this theta was trained on."),
    Mistake("validation-subset",
            steps(validation=lambda run, t: run.swapped()._replace(i=run.i).training(t)),
            "The validation error is measured on the first i rows only.",
            "Only the training set grows. Every theta faces the same test."),
    Mistake("validation-size",
            steps(validation=lambda run, t: run.validation(t) * len(run.yval) / run.i),
            "The validation error is divided by the number of rows trained on.",
            "Each error is an average over the examples that it is measured on."),
    Mistake("one-row-each",
            lambda run: steps()(run._replace(X=run.X[run.i - 1 :], y=run.y[run.i - 1 :], i=1)),
            "Entry i is trained on row i alone.", "It should use all the rows up to that one."),
]  # fmt: skip


def values_and_power(rng: Generator, case: int) -> tuple[Array, int]:
    """The values stay near 1 in size, so that no power overflows or vanishes."""
    p = 21 if case == draw.MANY_COLUMNS else 2 + case
    return draw.away_from_zero(rng, draw.rows(case, most=110), 0.5, 2), p


def powers(exponents: Callable[[Array], Array]) -> Solution:
    """A variant with `exponents(1..p)` for its columns."""
    return lambda X, p: X[:, None] ** exponents(np.arange(1, p + 1))


POWER_MISTAKES = [
    Mistake("powers-from-zero", powers(lambda j: j - 1),
            "The powers run from 0 to p - 1.",
            "The ones are added later. Which power comes first?"),
    Mistake("ones-included", powers(lambda j: np.r_[0, j]),
            "There is an extra column of ones.", "The caller adds those, after normalizing."),
    Mistake("powers-from-two", powers(lambda j: j + 1),
            "The powers run from 2 to p + 1.", "The first column is the feature itself."),
    Mistake("same-power", powers(lambda j: 0 * j + len(j)),
            "Every column holds the power p.", "The exponent should change from column to column."),
    Mistake("powers-reversed", powers(np.flip),
            "The powers run from p down to 1.", "The first column is the feature itself."),
    Mistake("last-power-missing", lambda X, p: polyFeatures(X, p) * (np.arange(p) < p - 1),
            "The last column is never filled.", "Check where your loop stops."),
    Mistake("multiples", lambda X, p: np.outer(X, np.arange(1, p + 1)),
            "The columns are multiples of X, not powers.",
            "A multiple adds nothing that theta could not do already."),
]  # fmt: skip


exercise = Exercise(
    title="Bias and variance",
    handout="handouts/ex5",
    functions=[
        Function(
            linearRegCostFunction,
            task="Return the cost of theta for linear regression and its gradient, "
            "with a penalty on every parameter but the first.",
            takes=[X, y, theta, lambda_],
            gives=COST_AND_GRADIENT,
            parts=[
                Part(
                    points=25,
                    example=(*ex1.TWO_FEATURES, 3.0),
                    cases=penalized_problem,
                    title=f"Regularized {noun}",
                    suffix=output,
                    checks=[output],
                    edges=[
                        Edge(([[1, 3, 2]], [4], [2, 0.5, -1], 3.0), SINGLE_ROW),
                        Edge((*ex1.WIDE_PROBLEM, 3.0), WIDE),
                    ],
                )
                for output, noun in (("J", "cost"), ("grad", "gradient"))
            ],
            mistakes=COST_MISTAKES,
        ),
        Function(
            learningCurve,
            task="For each i up to m, fit theta to the first i examples with trainLinearReg, "
            "and measure its errors without the penalty.",
            takes=[*DATA, lambda_],
            gives=[
                Value("error_train", "m errors, each on the examples trained on"),
                Value("error_val", "m errors, each on the whole validation set"),
            ],
            parts=[
                Part(
                    points=20,
                    example=(*TRAINING, *VALIDATION, 3.0),
                    cases=learning_problem,
                    title="Learning curve",
                    # A second column of ones changes nothing while the first can take its place.
                    edges=[
                        Edge(
                            (
                                [[2, 1], [1, -2], [-1, 3]],
                                [2, -3, 9],
                                [[1, 0], [2, 2]] * 2,
                                [1, 4, -2, 8],
                                3.0,
                            ),
                            "It is wrong when X's first column is not all ones. Use X and "
                            "Xval as they come: add no ones, and assume none.",
                        )
                    ],
                    **CURVE,
                )
            ],
            mistakes=[*map(over_rows, RUN_MISTAKES + LEARNING_MISTAKES)],
            builds_on=["linearRegCostFunction"],
        ),
        Function(
            polyFeatures,
            task="Map each value of one feature to its powers from 1 to p.",
            takes=[Value("X", "the m values"), Value("p", "the highest power")],
            gives=[Value("X_poly", "m x p, the lowest power first")],
            parts=[
                Part(
                    points=10,
                    example=([2, -1, 0.5, 3], 3),
                    cases=values_and_power,
                    title="Polynomial features",
                    edges=[Edge(([2, -3], 4), "It is wrong when p exceeds the number of values.")],
                )
            ],
            mistakes=POWER_MISTAKES,
        ),
        Function(
            validationCurve,
            task=f"For each lambda of {', '.join(map(str, LAMBDAS))}, "
            "fit theta to X and y with trainLinearReg, and "
            "measure its errors without the penalty.",
            takes=DATA,
            gives=[
                Value("lambda_vec", "those ten lambdas"),
                Value("error_train", "the training error for each"),
                Value("error_val", "the validation error for each"),
            ],
            parts=[
                Part(
                    points=20,
                    example=(*TRAINING, *VALIDATION),
                    cases=validation_problem,
                    title="Validation curve",
                    **CURVE,
                )
            ],
            mistakes=[*map(over_lambdas, RUN_MISTAKES)],
            builds_on=["linearRegCostFunction", "learningCurve"],
        ),
    ],
    helpers=supplied("ex5/trainLinearReg.m", "shared/fmincg.m", "ex5/utils.py"),
    enforced=SLOW,
)
