"""Anomaly detection and recommender systems."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.random import Generator

from exercises import _draw as draw
from exercises._edges import WIDE
from exercises._types import Arguments, Array, Outputs, Region, Solution
from grader import Block, Edge, Exercise, Function, Mistake, Part, Value
from reference.anomaly import THRESHOLD_STEPS, estimateGaussian, selectThreshold
from reference.recommender import cofiCostFunc

MEASUREMENTS = [[1, 10], [2, 14], [6, 13], [3, 7]]
# The numbers of selectThreshold's hidden cases. Each takes 1000 steps.
BEST_NEAR_THE_END, BEST_AT_FIRST_STEP, MANY_EXAMPLES = range(3)


def measurements(rng: Generator, case: int) -> tuple[Array]:
    """Columns whose means are far from 0, and whose variances are far from their deviations."""
    m, n = draw.rows(case), draw.columns(case)
    X = rng.normal(draw.away_from_zero(rng, n, 4, 15), rng.uniform(2, 4, n), (m, n))
    return (X * draw.scale(case),)


def with_variance(variance: Callable[[Array], Any]) -> Solution:
    """A variant whose means are right."""
    return lambda X: (X.mean(axis=0), variance(X))


GAUSSIAN_MISTAKES = [
    Mistake("sample-variance", with_variance(lambda X: X.var(axis=0, ddof=1)),
            "The variance is divided by m - 1.",
            "Some `var` functions do that by default. The course divides by m."),
    *(Mistake("deviation-for-variance", with_variance(partial(np.std, axis=0, ddof=ddof)),
              "It gives the standard deviation.", "The variance is the square of that.")
      for ddof in (0, 1)),
    Mistake("mean-missing", with_variance(lambda X: X.var(axis=0) * len(X)),
            "The squared deviations are summed, but not averaged.",
            "Twice as much of the same data should have the same variance."),
    Mistake("mean-not-subtracted", with_variance(lambda X: (X**2).mean(axis=0)),
            "The variance is measured around zero.",
            "Shifting a feature should not change its variance."),
    Mistake("whole-matrix", lambda X: (X.mean(), X.var()),
            "One mean serves for the whole matrix.", "Each feature has a Gaussian of its own."),
    Mistake("along-rows", lambda X: estimateGaussian(X.T),
            "It averages each example's features.",
            "Each feature has a Gaussian of its own, and a feature is a column."),
]  # fmt: skip


def validation_set(rng: Generator, case: int) -> tuple[Array, Array]:
    """The best split has both kinds of error, and is neither the most accurate nor most precise.

    The lowest density is an anomaly's, as in the course's data. A wide gap follows the best split,
    so that any grid finds it, except in the one case that is there to tell against coarse grids.
    """
    runs = np.array([2 + case, 4, 3, 3 + case, 1, 1])
    if case == MANY_EXAMPLES:
        runs *= 6
    by_density, flagged = np.repeat([1, 0, 1, 0, 1, 0], runs), runs[:3].sum()
    gaps = rng.uniform(1, 3, len(by_density))
    gaps[flagged] = gaps.sum()
    density = np.cumsum(gaps) / gaps.sum()
    if case == BEST_AT_FIRST_STEP:
        # No grid much coarser than 1000 steps comes between these two.
        density[:flagged] *= 0.0003 / density[flagged - 1]
        density[flagged] = 0.0013
        density *= 1e-15  # the course's own go down to 1e-18
    if case == BEST_NEAR_THE_END:
        density = 0.9 + density / 10
        density[0] = 0.01
    order = rng.permutation(len(density))
    if case == MANY_EXAMPLES:
        order = np.flip(np.arange(len(density)))  # so that the last rows change the score
    return by_density[order], 0.4 * density[order]


def F1(tp: Array, fp: Array, fn: Array, tn: Array) -> Array:
    """The score, from the counts that `outcomes` gives."""
    return np.asarray(2 * tp / (2 * tp + fp + fn))


def outcomes(yval: Array, flagged: Array) -> list[Array]:
    """The true positives, false positives, false negatives and true negatives."""
    anomaly = yval == 1
    kinds = [flagged & anomaly, flagged & ~anomaly, ~flagged & anomaly, ~flagged & ~anomaly]
    return [kind.sum(axis=-1) for kind in kinds]


def reaches_best_F1(arguments: Arguments, got: Outputs, expected: Outputs) -> bool:
    """Grids differ, so any epsilon passes that earns the best score, and claims it."""
    (yval, pval), (epsilon, claimed) = arguments, got
    return bool(np.allclose([F1(*outcomes(yval, pval < epsilon)), claimed], expected[1], rtol=1e-3))


def best_splits(arguments: Arguments, expected: Outputs) -> list[Region]:
    """The ranges of epsilon, between neighbouring densities, that earn the best score."""
    pval, best = arguments[1], expected[1]
    return [
        ((np.nextafter(below, np.inf), 0.999 * best), (above, 1.001 * best))
        for below, above in pairwise(np.sort(pval))
        if reaches_best_F1(arguments, (above, best), expected)
    ]


def search(score: Solution, flags: Solution = np.less, steps: int = THRESHOLD_STEPS) -> Solution:
    """A variant that keeps the threshold of best `score(*outcomes)`."""

    def variant(yval: Array, pval: Array) -> Outputs:
        epsilons = np.linspace(pval.min(), pval.max(), steps + 1)
        scores = score(*outcomes(yval, flags(pval, epsilons[:, None])))
        return epsilons[np.nanargmax(scores)], np.nanmax(scores)

    return variant


THRESHOLD_MISTAKES = [
    Mistake("high-density-flagged", search(F1, np.greater),
            "It flags the examples whose density is above epsilon.",
            "An anomaly is an example that the model finds unlikely."),
    Mistake("factor-two-missing", search(lambda *counts: F1(*counts) / 2),
            "The F1 score is half of what it should be.",
            "With perfect precision and recall, your formula should give 1."),
    Mistake("accuracy", search(lambda tp, fp, fn, tn: (tp + tn) / (tp + fp + fn + tn)),
            "It scores a threshold by its accuracy.",
            "Anomalies are rare, so flagging nothing is accurate too. F1 is not fooled by that."),
    Mistake("precision-alone", search(lambda tp, fp, fn, tn: tp / (tp + fp)),
            "Missed anomalies do not lower the score.",
            "Check how you count the false negatives, and that recall enters your F1."),
    Mistake("recall-alone", search(lambda tp, fp, fn, tn: tp / (tp + fn)),
            "False alarms do not lower the score.",
            "Check how you count the false positives, and that precision enters your F1."),
    # The tolerance lets epsilon lie anywhere on the coarser grid.
    Mistake("too-few-steps", search(F1, steps=100),
            "It misses the best threshold where only a narrow range of them is best.",
            "Try 1000 steps: a coarser search jumps over it.", tolerance=0.015),
]  # fmt: skip
THRESHOLD_TASK = (
    "An example is flagged as an anomaly when its density is below epsilon. Try 1000 "
    "equal steps from the least density to the greatest, and return the epsilon of best F1 "
    "score."
)
THRESHOLD_PART = Part(
    points=15,
    example=(
        np.array([0, 1, 0, 1, 0, 1, 0, 1, 0]),
        [0.4, 0.01, 0.05, 0.12, 0.2, 0.08, 0.27, 0.33, 0.24],
    ),
    cases=validation_set,
    title="Select threshold",
    accept=reaches_best_F1,
    regions=best_splits,
    draws=MANY_EXAMPLES + 1,
    time=6,  # some students loop over the examples within each of the 1000 steps
    floor=1e-3,  # over a step, so that a mistake is recognized on any grid
    edges=[
        Edge(
            (np.array([0, 1, 0, 0]), [0.3, 0.1, 0.2, 0.4]),
            "An example whose density equals epsilon should not be flagged.",
        )
    ],
)


def factors(
    params: Array, Y: Array, R: Array, users: int, movies: int, n: int, _: float
) -> list[Block]:
    """The matrices in params, given cofiCostFunc's arguments."""
    return [Block("X", movies, n), Block("Theta", users, n)]


# Movies, users and features.
RATING_SIZES = [
    (4, 3, 2),
    (4, 6, 3),
    (8, 5, 4),
    (3, 7, 2),
    (5, 4, 3),
    (5, 7, 4),
    (110, 4, 2),
    (13, 33, 12),
]


def ratings(rng: Generator, case: int, lambda_: float) -> Arguments:
    """Every movie and every user has at least two ratings, and some are missing."""
    movies, users, n = RATING_SIZES[case]
    stripes = np.add.outer(rng.permutation(movies), rng.permutation(users)) % 3
    R = (stripes > 0) | (rng.uniform(size=stripes.shape) < 0.2)
    R.flat[stripes.argmin()] = False
    params = draw.away_from_zero(rng, (movies + users) * n, 0.5, 1.5)
    Y, scale = rng.integers(1, 6, R.shape) * R, draw.scale(case)
    return params * scale**0.5, Y * scale, R, users, movies, n, lambda_ * rng.uniform(1, 2) * scale


def changed_fit(change: Solution) -> Solution:
    """A variant made from the unpenalized cost and gradient, and R. Its penalty is right."""

    def variant(params: Array, Y: Array, R: Array, *rest: Any) -> Outputs:
        *sizes, lambda_ = rest
        J, grad = change(*fit(params, Y, R, *sizes), R)
        return J + lambda_ / 2 * params @ params, grad + lambda_ * params

    return variant


def changed_penalty(penalty: Callable[[Array, Array], Outputs]) -> Solution:
    """`penalty(params, in_X)` gives its terms in J and in the gradient, for a lambda of 1."""

    def variant(params: Array, *rest: Any) -> Outputs:
        *_, movies, n, lambda_ = rest
        J, grad = fit(params, *rest[:-1])
        terms, slopes = penalty(params, np.arange(len(params)) < movies * n)
        return J + lambda_ * np.sum(terms), grad + lambda_ * slopes

    return variant


def fit(params: Array, Y: Array, R: Array, users: int, movies: int, n: int) -> Outputs:
    """The right cost and gradient at lambda 0."""
    return cofiCostFunc(params, Y, R, users, movies, n, 0)


RECOMMENDER_MISTAKES = [
    Mistake("gradient-missing", lambda params, *rest: (cofiCostFunc(params, *rest)[0], 0 * params),
            "The gradient is still all zeros.",
            "Work out one matrix of slopes shaped like X and one like Theta, then unroll both."),
    Mistake("unrated-counted", lambda params, Y, R, *rest: cofiCostFunc(params, Y, R | ~R, *rest),
            "Movies that a user has not rated count as rated 0.",
            "Only the entries that R marks have an error, in the cost and in the gradient."),
    Mistake("half-missing", changed_fit(lambda J, grad, R: (2 * J, 2 * grad)),
            "The errors count twice as much as they should.",
            "The cost has a 1/2 in front, which cancels the 2 that differentiating brings down."),
    Mistake("half-kept", changed_fit(lambda J, grad, R: (J, grad / 2)),
            "The errors count half as much in the gradient as they should.",
            "What happens to the cost's 1/2 when you differentiate the square?"),
    Mistake("averaged", changed_fit(lambda J, grad, R: (J / R.sum(), grad / R.sum())),
            "The errors are divided by the number of ratings.",
            "Unlike the earlier costs, this one is a sum and not a mean."),
    Mistake("wrong-sign", changed_fit(lambda J, grad, R: (J, -grad)),
            "The errors have the wrong sign in the gradient.",
            "The gradient grows with a prediction that is too high."),
    Mistake("penalty-missing", changed_penalty(lambda p, in_X: (0, 0)),
            "The penalty is missing.", "The result should change when lambda does."),
    Mistake("x-not-penalized", changed_penalty(lambda p, in_X: (p**2 / 2 * ~in_X, p * ~in_X)),
            "Theta is penalized, but X is not.", "Here the features are learned too."),
    Mistake("theta-not-penalized", changed_penalty(lambda p, in_X: (p**2 / 2 * in_X, p * in_X)),
            "X is penalized, but Theta is not.", "Both are learned, so both are held back."),
    Mistake("penalty-half-misplaced", changed_penalty(lambda p, in_X: (p**2, p / 2)),
            "The penalty is off by a factor of two.",
            "The 1/2 in the cost is there to cancel the 2 that differentiating brings down."),
    Mistake("penalty-subtracted", changed_penalty(lambda p, in_X: (-(p**2) / 2, -p)),
            "The penalty is subtracted.", "Large parameters should make the cost larger."),
    Mistake("penalty-not-squared", changed_penalty(lambda p, in_X: (p / 2, p)),
            "The parameters are not squared in the penalty.",
            "Parameters of opposite sign must not cancel each other."),
]  # fmt: skip

RATED = np.array([[5, 0, 1], [4, 2, 0], [0, 1, 5], [3, 4, 2]])
RATINGS = ([1, 0.5, -1, 2, 0.5, 1.5, 2, -0.5, 2, -1, 0.5, 1, 1.5, 2], RATED, RATED > 0, 3, 4, 2)


def stages(suffix: str, title: str, points: tuple[int, int], lambda_: float) -> list[Part]:
    """One part for the cost and one for its gradient."""
    return [
        Part(
            points=worth,
            example=(*RATINGS, lambda_),
            cases=partial(ratings, lambda_=lambda_),
            title=f"{title} {noun}",
            suffix=output + suffix,
            checks=[output],
        )
        for worth, output, noun in zip(points, ("J", "grad"), ("cost", "gradient"), strict=True)
    ]


exercise = Exercise(
    title="Anomaly detection and recommenders",
    handout="handouts/ex8",
    functions=[
        Function(
            estimateGaussian,
            task="Fit a Gaussian to each column of X. The variance is taken over m.",
            takes=[Value("X", "m x n, one example to a row")],
            gives=[Value("mu", "the n means"), Value("sigma2", "the n variances")],
            parts=[
                Part(
                    points=15,
                    example=(MEASUREMENTS,),
                    cases=measurements,
                    title="Gaussian parameters",
                    edges=[Edge(([[1, 10, 3], [2, 14, 8]],), WIDE)],
                )
            ],
            mistakes=GAUSSIAN_MISTAKES,
        ),
        Function(
            selectThreshold,
            task=THRESHOLD_TASK,
            takes=[
                Value("yval", "1 for each example that is an anomaly, else 0", as_is=True),
                Value("pval", "the density of each example"),
            ],
            gives=[Value("bestEpsilon", "the threshold"), Value("bestF1", "its F1 score")],
            parts=[THRESHOLD_PART],
            mistakes=THRESHOLD_MISTAKES,
        ),
        Function(
            cofiCostFunc,
            task="Return the collaborative filtering cost and its gradient. X * Theta' predicts "
            "the ratings. The cost is half the sum of squared errors over the ratings that exist, "
            "plus lambda / 2 times the sum of squares of all parameters.",
            takes=[
                Value(
                    "params",
                    "X (num_movies x num_features), then Theta (num_users x num_features)",
                    blocks=factors,
                ),
                Value("Y", "num_movies x num_users, the ratings"),
                Value("R", "num_movies x num_users, true where there is a rating"),
                Value("num_users"),
                Value("num_movies"),
                Value("num_features"),
                Value("lambda", "the weight of the penalty"),
            ],
            gives=[
                Value("J", "the cost"),
                Value(
                    "grad",
                    "its partial derivatives, in the order of params",
                    blocks=factors,
                    gradient_of=("J", "params"),
                ),
            ],
            parts=[
                *stages("", "Collaborative filtering", (20, 30), 0.0),
                *stages("_reg", "Regularized", (10, 10), 2.5),
            ],
            mistakes=RECOMMENDER_MISTAKES,
        ),
    ],
)
