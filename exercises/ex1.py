"""Linear regression."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.random import Generator

from exercises import _draw as draw
from exercises._edges import SINGLE_ROW, WIDE
from exercises._types import Arguments, Array, Outputs, Solution
from grader import Edge, Exercise, Function, Mistake, Part, Value
from reference import linear
from reference._arrays import with_ones
from reference.linear import computeCost, featureNormalize, gradientDescent, normalEqn

X = Value("X", "m x n, one example to a row; the first column is all ones")
y = Value("y", "the m targets")
theta = Value("theta", "the n parameters")

ONE_FEATURE = ([[1, 1], [1, 2], [1, 4]], [2, 3, 7], [1, 0.5])
TWO_FEATURES = ([[1, 1, 2], [1, 2, 0], [1, 3, 1], [1, 0, 1]], [4, 3, 8, 1], [2, 0.5, -1])
LONG_DESCENT = 8  # the number of that case
WIDE_PROBLEM = ([[1, 1, 2], [1, 2, 0]], [4, 3], [2, 0.5, -1])


def residuals(X: Array, y: Array, theta: Array) -> Array:
    """Each prediction less its target."""
    errors: Array = X @ theta - y
    return errors


def cost_times(factor: Callable[[int], float]) -> Solution:
    """A variant that is `factor(m)` times the right cost."""
    return lambda X, y, theta: computeCost(X, y, theta) * factor(len(y))


COST_MISTAKES = [
    Mistake("half-missing", cost_times(lambda m: 2),
            "The cost is twice what it should be.",
            "The course's cost is not quite the mean squared error. Check the constant in front."),
    Mistake("mean-missing", cost_times(lambda m: m),
            "The cost is not divided by the number of examples.",
            "Twice as much of the same data should not cost twice as much."),
    Mistake("scale-missing", cost_times(lambda m: 2 * m),
            "This is the plain sum of squared errors.",
            "The sum is right. What does the formula put in front of it?"),
    Mistake("times-m", cost_times(lambda m: m * m),
            "The cost is multiplied by m where it should be divided.",
            "Operators of equal rank go from left to right, so 1/2*m is m/2."),
    Mistake("not-squared", lambda *problem: residuals(*problem).mean() / 2,
            "The errors are not squared.",
            "Errors of opposite sign must not cancel each other."),
    Mistake("sum-squared", lambda X, y, theta: residuals(X, y, theta).sum() ** 2 / (2 * len(y)),
            "The errors are summed first and squared after.",
            "Check your brackets: each example's error is squared by itself."),
    Mistake("bias-ignored", lambda X, y, theta: computeCost(X[:, 1:], y, theta[1:]),
            "The prediction leaves out the first parameter.",
            "X already has its column of ones, so every parameter has a column."),
]  # fmt: skip
# Those that any squared error can have.
SQUARED_ERROR_IDS = [mistake.id for mistake in COST_MISTAKES if mistake.id != "bias-ignored"]


def descent(step: Callable[[Array, Array, Array], Any]) -> Solution:
    """Gradient descent with `step(X, y, theta)` in place of the gradient."""

    def descend(X: Array, y: Array, theta: Array, alpha: float, count: int) -> Outputs:
        for _ in range(count):
            theta = theta - alpha * step(X, y, theta)
        return theta, np.zeros(count)

    return descend


def gradient(X: Array, y: Array, theta: Array) -> Array:
    """The right slope of the cost."""
    slopes: Array = X.T @ residuals(X, y, theta) / len(y)
    return slopes


def in_turn(X: Array, y: Array, theta: Array, alpha: float, count: int) -> Outputs:
    """A descent in which each parameter sees the new values of those before it."""
    for _ in range(count):
        for j in range(len(theta)):
            theta[j] -= alpha * gradient(X, y, theta)[j]
    return theta, np.zeros(count)


def in_turn_after_one_step(X: Array, y: Array, theta: Array, alpha: float, count: int) -> Outputs:
    """What comes of updating a copy of theta, and then making theta that very array."""
    return in_turn(X, y, gradientDescent(X, y, theta, alpha, 1)[0], alpha, count - 1)


def steps(count: Callable[[int], int]) -> Solution:
    """A variant that takes `count(num_iters)` steps."""
    return lambda X, y, theta, alpha, wanted: gradientDescent(X, y, theta, alpha, count(wanted))


DESCENT_MISTAKES = [
    Mistake("not-simultaneous", in_turn,
            "The parameters are updated one after another.",
            "Within a step, every parameter's change must come from the same, old theta."),
    Mistake("aliased-copy", in_turn_after_one_step,
            "From the second step on, the parameters are updated one after another.",
            "In NumPy `theta = temp` makes two names for one array. It does not copy."),
    Mistake("mean-missing", descent(lambda X, y, theta: gradient(X, y, theta) * len(y)),
            "The gradient is not divided by the number of examples.",
            "The cost is an average over the examples, and so is its slope."),
    Mistake("half-kept", descent(lambda *problem: gradient(*problem) / 2),
            "Each step is half as long as it should be.",
            "What happens to the cost's 1/2 when you differentiate the square?"),
    Mistake("step-doubled", descent(lambda *problem: gradient(*problem) * 2),
            "Each step is twice as long as it should be.",
            "The course's cost has a 1/2 in front. Carry it through the derivative."),
    Mistake("wrong-sign", descent(lambda *problem: -gradient(*problem)),
            "The steps go uphill.",
            "The gradient points to where the cost grows. Check the sign of the step and error."),
    Mistake("residual-squared", descent(lambda X, y, t: X.T @ residuals(X, y, t) ** 2 / len(y)),
            "The errors are squared in the gradient.",
            "The square belongs to the cost. What is left of it after differentiating?"),
    Mistake("feature-missing", descent(lambda *problem: residuals(*problem).mean()),
            "Every parameter moves by the same amount.",
            "A parameter's slope depends on the feature that it multiplies."),
    Mistake("one-iteration-short", steps(lambda wanted: wanted - 1),
            "It takes one step too few.", "Count how often the body of your loop runs."),
    Mistake("one-iteration-extra", steps(lambda wanted: wanted + 1),
            "It takes one step too many.", "Count how often the body of your loop runs."),
    Mistake("single-step", steps(lambda wanted: 1),
            "It takes only one step.",
            "Each pass of the loop must start from the last one's theta, and return only after."),
    Mistake("start-ignored", lambda X, y, theta, *rest: gradientDescent(X, y, 0 * theta, *rest),
            "It starts from zeros, not from the theta that it is given.",
            "The caller chooses where the descent starts."),
    Mistake("stale-gradient",
            lambda X, y, theta, alpha, count: gradientDescent(X, y, theta, alpha * count, 1),
            "Every step uses the gradient at the starting theta.",
            "The predictions change whenever theta does. Work them out inside the loop."),
    # With this tolerance the long descent's tiny theta fits wherever it stopped.
    Mistake("stops-early", steps(lambda wanted: min(wanted, 10)),
            "It is right for a few steps, but not for many tiny ones, as if it stopped early.",
            "Take all num_iters steps, however little each one changes. Is there a break, a cap "
            "or a rounding in your loop?", tolerance=1e-4),
]  # fmt: skip


def scaled(centre: Callable[[Array], Any], spread: Callable[[Array], Any]) -> Solution:
    """A variant that subtracts `centre(X)` and divides by `spread(X)`."""
    return lambda X: ((X - centre(X)) / spread(X), centre(X), spread(X))


def mean(X: Array) -> Array:
    """The mean of each column."""
    return X.mean(axis=0)


def normalize_mistakes(ddof: int) -> list[Mistake]:
    """The mistakes made with a deviation that is taken over m - ddof."""
    return [
        Mistake("mean-not-subtracted", scaled(lambda X: 0, lambda X: X.std(axis=0, ddof=ddof)),
                "The columns are scaled but not centred.",
                "Each column should end up with a mean of zero."),
        Mistake("variance-for-deviation", scaled(mean, lambda X: X.var(axis=0, ddof=ddof)),
                "It divides by the variance.",
                "The divisor should be in the same units as the feature."),
        Mistake("whole-matrix", scaled(np.mean, lambda X: X.std(ddof=ddof)),
                "One mean and one deviation serve for the whole matrix.",
                "Each feature has its own scale, so each column needs its own statistics."),
        Mistake("brackets-missing",
                lambda X: (X - mean(X) / X.std(axis=0, ddof=ddof), mean(X), mean(X)),
                "Only the mean is divided by the deviation.",
                "Division binds more tightly than subtraction."),
    ]  # fmt: skip


def cost_function(reference: Solution, part: Part, scope: str) -> Function:
    """The cost is asked for twice; `scope` says for how many features."""
    task = f"Return the cost of theta for linear regression {scope}: half the mean squared error."
    return Function(
        reference,
        task=task,
        takes=[X, y, theta],
        gives=[Value("J", "the cost")],
        parts=[part],
        mistakes=COST_MISTAKES,
    )


def descent_function(reference: Solution, part: Part, scope: str) -> Function:
    """So is the descent. The floor is low for the long descent's tiny theta."""
    return Function(
        reference,
        task=f"Take num_iters steps of batch gradient descent for linear regression {scope}.",
        takes=[
            X,
            y,
            theta,
            Value("alpha", "the learning rate"),
            Value("num_iters", "how many steps"),
        ],
        gives=[theta, Value("J_history", "the cost after each step", curve=True)],
        parts=[part._replace(checks=["theta"], draws=LONG_DESCENT + 1, floor=1e-9, time=2)],
        mistakes=DESCENT_MISTAKES,
    )


def one_feature(rng: Generator, case: int) -> tuple[Array, Array, Array]:
    """The course asks for no more of the required parts."""
    return draw.linear_problem(rng, case, n=2)


def short_descent(rng: Generator, case: int, n: int) -> Arguments:
    """Few steps, so that the descent is far from converged and each step counts."""
    alpha = rng.uniform(0.08, 0.2) * min(1, 6 / n)
    count = 2 if case >= draw.MANY_ROWS else 4 + case
    return *draw.linear_problem(rng, case, n), alpha, count


def long_descent(rng: Generator, n: int, count: int) -> Arguments:
    """Many steps, each so slight that any test for convergence would stop at the first.

    Yet theta is as small, and ends far from converged, so all of them are needed.
    """
    X = with_ones(rng.uniform(-1, 2.5, (n + 2, n - 1)))
    beyond_fitting = np.linalg.qr(X, mode="complete")[0][:, -1]
    best = rng.uniform(1, 3, n) * 1e-6
    return X, X @ best + 1e-3 * beyond_fitting, best / 10, rng.uniform(0.2, 0.3) / count, count


def descent_on_one(rng: Generator, case: int) -> Arguments:
    """The long one has more steps than a cap of 1000."""
    if case == LONG_DESCENT:
        return long_descent(rng, n=2, count=1100)
    return short_descent(rng, case, n=2)


def descent_on_many(rng: Generator, case: int) -> Arguments:
    """The long one has more steps than the course's 400."""
    if case == LONG_DESCENT:
        return long_descent(rng, n=3, count=450)
    return short_descent(rng, case, n=draw.columns(case))


def raw_features(rng: Generator, case: int) -> tuple[Array]:
    """Columns whose means and deviations all differ."""
    m, n = draw.rows(case), draw.columns(case)
    means, deviations = draw.away_from_zero(rng, n, 3, 20), rng.uniform(2, 9, n)
    return (rng.normal(means, deviations, (m, n)),)


def well_conditioned(rng: Generator, case: int) -> tuple[Array, Array]:
    """X and y on which every way to solve the equations agrees."""
    return draw.linear_problem(rng, case)[:2]


NORMALIZE_MISTAKES = [
    *normalize_mistakes(1), *normalize_mistakes(0),
    Mistake("range-for-deviation", scaled(mean, lambda X: np.ptp(X, axis=0)),
            "It divides by each column's range.",
            "That is a way to scale too, but this exercise asks for the standard deviation."),
    Mistake("not-scaled", scaled(mean, lambda X: 1),
            "The columns are centred but not scaled.",
            "Each column should end up with a standard deviation of one."),
    Mistake("unchanged", scaled(lambda X: 0, lambda X: 1),
            "X comes back unchanged.", "Check that your result is stored in X_norm."),
]  # fmt: skip
EQUATION_MISTAKES = [
    Mistake("inverse-missing", lambda X, y: X.T @ X @ X.T @ y,
            "X'X is never inverted.", "The equations are X'X theta = X'y. Solve for theta."),
    Mistake("elementwise-inverse", lambda X, y: 1 / (X.T @ X) @ X.T @ y,
            "X'X is inverted entry by entry.",
            "The inverse of a matrix is not the matrix of its entries' reciprocals."),
]  # fmt: skip

exercise = Exercise(
    title="Linear regression",
    handout="handouts/ex1",
    functions=[
        Function(
            linear.warmUpExercise,
            task="Return the 5 x 5 identity matrix.",
            takes=[],
            gives=[Value("A", "5 x 5")],
            parts=[Part(points=10, example=(), cases=None, title="Warm-up")],
        ),
        cost_function(
            computeCost,
            Part(
                points=40,
                example=ONE_FEATURE,
                cases=one_feature,
                title="Cost, one variable",
                fixed=["X", "theta"],
            ),
            "with one feature",
        ),
        descent_function(
            gradientDescent,
            Part(
                points=50,
                example=(*ONE_FEATURE[:2], [3, -1], 0.05, 10),
                cases=descent_on_one,
                title="Gradient descent, one variable",
                fixed=["X", "theta"],
                edges=[Edge(([[1, 2]], [5], [1, 0.5], 0.1, 3), SINGLE_ROW)],
            ),
            "with one feature",
        ),
        Function(
            featureNormalize,
            task="Shift and scale each column of X to have mean 0 and standard deviation 1.",
            takes=[Value("X", "m x n, one example to a row, with no column of ones")],
            gives=[
                Value("X_norm", "m x n"),
                Value("mu", "the mean of each column"),
                Value("sigma", "the standard deviation of each column"),
            ],
            parts=[
                Part(
                    points=0,
                    example=([[1, 10], [2, 40], [6, 70]],),
                    cases=raw_features,
                    title="Feature normalization",
                    checks=["X_norm"],
                    required=False,
                    edges=[
                        Edge(([[1, 10, 3], [2, 40, 7]],), WIDE),
                        Edge(([[1], [2], [6]],), "It is wrong when X has a single column."),
                    ],
                )
            ],
            mistakes=NORMALIZE_MISTAKES,
            also_right=[scaled(mean, lambda X: X.std(axis=0))],
        ),
        cost_function(
            linear.computeCostMulti,
            Part(
                points=0,
                example=TWO_FEATURES,
                cases=draw.linear_problem,
                title="Cost, several variables",
                required=False,
                edges=[Edge(WIDE_PROBLEM, WIDE)],
            ),
            "with any number of features",
        ),
        descent_function(
            linear.gradientDescentMulti,
            Part(
                points=0,
                example=(*TWO_FEATURES, 0.05, 10),
                cases=descent_on_many,
                title="Gradient descent, several variables",
                required=False,
                edges=[
                    Edge(([[1, 2, 1]], [5], [1, 0.5, 2], 0.1, 3), SINGLE_ROW),
                    Edge((*WIDE_PROBLEM, 0.1, 3), WIDE),
                ],
            ),
            "with any number of features",
        ),
        Function(
            normalEqn,
            task="Return the theta of least cost, in closed form.",
            takes=[X, y],
            gives=[theta],
            parts=[
                Part(
                    points=0,
                    example=TWO_FEATURES[:2],
                    cases=well_conditioned,
                    title="Normal equations",
                    required=False,
                )
            ],
            mistakes=EQUATION_MISTAKES,
        ),
    ],
)
