"""One-vs-all classification, and a network's forward pass."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.random import Generator

from exercises import _draw as draw
from exercises import _logistic as logistic
from exercises import _network as network
from exercises._edges import SINGLE_ROW, WIDE
from exercises._network import X, num_labels, y
from exercises._supplied import SLOW, supplied
from exercises._types import Arguments, Array, Outputs, Region, Solution
from grader import Edge, Exercise, Function, Mistake, Part, Value
from reference._arrays import with_ones, without_bias
from reference.logistic import sigmoid
from reference.multiclass import lrCostFunction, oneVsAll, predictOneVsAll, train_classifiers
from reference.neural import predict

all_theta = Value("all_theta", "K x (n + 1), one classifier to a row, its bias first")
p = Value("p", "the m predicted labels", labels=True, digits=True)

COST_TOLERANCE = 1e-3
OVERLAPPING = (
    [[1, 0], [-1, 0], [0, 1], [0, -1], [1, 1], [-1, -1], [-2, 2], [1, -1], [3, 0], [0, -3]],
    [1, 1, 2, 2, 3, 3, 4, 4, 1, 2],
)
CLASSIFIERS = [[1, -1, 0.5], [-2, 1, 1], [-1, 0.5, -1.5], [-4, 2, -0.5]]
THETA1 = [[1, -2, 1], [-1, 0.5, 2], [0.5, 1, -1], [-2, 1, 1]]
THETA2 = [[-1, 3, 1, -2, 0.5], [-2, -1, 3, 0.5, 1], [1, -2, -2, 1, -1]]
POINTS = [[-1, 1], [2, 2], [1, -2], [4, 0], [0, 0.5], [2, 0.5]]
# Labels, features, pairs and outliers. There are few cases, since each label is a training run.
TRAINING_SIZES = [(3, 2, 3, 2), (4, 3, 4, 5), (3, 12, 45, 20), (13, 2, 13, 13)]


def overlapping_classes(rng: Generator, case: int) -> tuple[Array, Array, int, float]:
    """Each class has pairs of points around one centre, so that no line separates it.

    There is then a minimum even at lambda 0, by which work that ignores lambda is recognised.
    """
    K, n, pair_count, outlier_count = TRAINING_SIZES[case]
    pairs = rng.normal(size=(pair_count, n))
    outliers = np.arange(outlier_count) % K
    points = np.vstack([pairs, -pairs, draw.away_from_zero(rng, (K, n), 1, 2.5)[outliers]])
    paired = np.arange(pair_count) % K
    labels = np.r_[paired, paired, outliers] + 1
    order = rng.permutation(len(labels))
    return points[order] + 0.3, labels[order], K, rng.uniform(2, 3) * (1 + case)


def reaches_least_cost(arguments: Arguments, got: Outputs, best: Outputs) -> bool:
    """Optimisers stop at different thetas, but each at nearly the least cost."""
    X, y, _, lambda_ = arguments

    def costs(all_theta: Array) -> Array:
        rows = enumerate(all_theta, 1)
        return np.array([lrCostFunction(t, with_ones(X), y == k, lambda_)[0] for k, t in rows])

    return bool((costs(got[0]) <= costs(best[0]) * (1 + COST_TOLERANCE)).all())


def near_least_cost(arguments: Arguments, best: Outputs) -> list[Region]:
    """The box around every all_theta that `reaches_least_cost`, where the cost is a parabola."""
    X, y, _, lambda_ = arguments
    X, reach = with_ones(X), []
    for k, theta in enumerate(best[0], 1):
        h, J = sigmoid(X @ theta), lrCostFunction(theta, X, y == k, lambda_)[0]
        penalty = lambda_ * np.diag(without_bias(np.ones(len(theta))))
        hessian = ((X.T * h * (1 - h)) @ X + penalty) / len(X)
        reach.append(np.sqrt(2 * COST_TOLERANCE * J * np.diag(np.linalg.inv(hessian))))
    margin = 1.2 * np.array(reach)  # it is not quite a parabola
    return [((best[0] - margin,), (best[0] + margin,))]


def with_lambda(fixed: float) -> Solution:
    """A variant that trains with this lambda, whatever it is given."""
    return lambda X, y, K, _: oneVsAll(X, y, K, fixed)


def with_targets(is_positive: Callable[[Array, Array], Array]) -> Solution:
    """Classifier k is trained on `is_positive(y, k)`."""
    return lambda X, y, K, lambda_: train_classifiers(
        with_ones(X), is_positive(y[:, None], np.arange(1, K + 1)), lambda_
    )


def only_rows(kept: slice) -> Solution:
    """A variant that leaves the other classifiers at zero."""

    def variant(*arguments: Any) -> Array:
        trained = oneVsAll(*arguments)
        stored = np.zeros_like(trained)
        stored[kept] = trained[kept]
        return stored

    return variant


TRAINING_MISTAKES = [
    Mistake("theta-not-stored", only_rows(slice(0)),
            "all_theta is still all zeros.",
            "Train one classifier for each label, and keep what the optimiser returns."),
    Mistake("last-label-skipped", only_rows(slice(-1)),
            "The last classifier is never trained.", "Check where your loop stops."),
    Mistake("first-label-skipped", only_rows(slice(1, None)),
            "The first classifier is never trained.", "Check where your loop starts."),
    Mistake("only-last-stored", only_rows(slice(-1, None)),
            "Only the last classifier is kept.", "Each pass of the loop has a row to fill."),
    Mistake("lambda-ignored", with_lambda(0),
            "The classifiers are trained without the penalty.",
            "Check what reaches lrCostFunction as its last argument."),
    *(Mistake("lambda-fixed", with_lambda(fixed),
              f"It trains with lambda = {fixed}, whatever it is given.",
              "The caller chooses the weight of the penalty.") for fixed in (0.1, 1)),
    Mistake("classes-swapped", with_targets(lambda y, k: y != k),
            "Each classifier learns to recognise every label but its own.",
            "The hypothesis is the probability of class 1. Which examples should be in it?"),
    Mistake("ones-missing",
            lambda X, y, K, lambda_: train_classifiers(X, y[:, None] == np.r_[1 : K + 1], lambda_),
            "The classifiers have no bias.", "X comes without its column of ones."),
]  # fmt: skip


def fair_layer(rng: Generator, inputs: Array, labels: int, m: int) -> tuple[Array, Array]:
    """An output layer, and m of the rows of `inputs` among which it gives every label.

    Each unit looks for one of the first rows. The others are those with the clearest winners, and
    some of the winners have a probability below 0.5.
    """
    centre, spread = inputs.mean(axis=0), inputs.std(axis=0)
    sought = (inputs[:labels] - centre) / spread
    weights = sought / spread
    layer = np.column_stack([-(sought**2).sum(axis=1) / 2 - weights @ centre, weights])
    second, best = np.sort(with_ones(inputs) @ layer.T)[:, -2:].T
    clearest = labels + np.argsort((second - best)[labels:])
    rows = rng.permutation(np.r_[:labels, clearest[: m - labels]])
    layer[:, 0] -= best[rows].mean()
    return layer, rows


def trained_classifiers(rng: Generator, case: int) -> tuple[Array, Array]:
    """all_theta, and examples among which every label wins."""
    m, n, _, K = network.sizes(case)
    points = rng.normal(1, 1.5, (m + 3, n))
    classifiers, rows = fair_layer(rng, points, K, m)
    return classifiers, points[rows]


def trained_network(rng: Generator, case: int) -> tuple[Array, Array, Array]:
    """Theta1, Theta2, and examples among which every label wins."""
    m, n, hidden, K = network.sizes(case)
    points, first = rng.normal(0, 1.5, (m + 3, n)), network.layer(rng, n, hidden)
    second, rows = fair_layer(rng, sigmoid(with_ones(points) @ first.T), K, m)
    return first, second, points[rows]


def winner(scores: Array) -> Array:
    """The label, from 1, of each row's highest score."""
    return scores.argmax(axis=1) + 1


def ones_last(inputs: Array) -> Array:
    """The bias unit, in the wrong place."""
    return np.roll(with_ones(inputs), -1, axis=1)


def zeros_first(inputs: Array) -> Array:
    """A bias unit that has no effect."""
    return np.insert(inputs, 0, 0, axis=1)


def linear(extend: Callable[[Array], Array] = with_ones) -> Solution:
    """The classifiers' probabilities, with the bias unit added by `extend`."""
    return lambda all_theta, X: sigmoid(extend(X) @ all_theta.T)


def forward(
    extend_input: Callable[[Array], Array] = with_ones,
    hidden: Callable[[Array], Array] = lambda z: with_ones(sigmoid(z)),
) -> Solution:
    """The network's probabilities, with the given steps in place of the right ones."""
    return lambda Theta1, Theta2, X: sigmoid(hidden(extend_input(X) @ Theta1.T) @ Theta2.T)


def chosen(scores: Solution, choose: Callable[[Array], Any] = winner) -> Solution:
    """A variant that predicts `choose(scores(...))`."""
    return lambda *arguments: choose(scores(*arguments))


def choice_mistakes(scores: Solution) -> list[Mistake]:
    """The ways to get from each label's probability to the wrong prediction."""
    digits = "That suits the digits alone. A label is the position of its classifier, for any K."
    return [
        Mistake("maximum-for-position", chosen(scores, lambda h: h.max(axis=1)),
                "It returns the highest probability, not the label that has it.",
                "You need where the maximum is. Octave's max tells that too; NumPy has argmax."),
        Mistake("maximum-for-position", chosen(scores, lambda h: h.max(axis=1) >= 0.5),
                "It returns the highest probability, rounded, not the label that has it.",
                "You need where the maximum is, and rounding first would make ties."),
        Mistake("wrong-dimension", chosen(scores, lambda h: winner(h.T)),
                "It finds the best example for each label, not the best label for each example.",
                "Check along which dimension you take the maximum."),
        Mistake("probabilities", scores,
                "It returns every label's probability.", "Decide: one label for each example."),
        Mistake("least-likely", chosen(scores, lambda h: winner(-h)),
                "It picks the least likely label.", "The most confident classifier should win."),
        Mistake("thresholded", chosen(scores, lambda h: winner(h) * (h.max(axis=1) >= 0.5)),
                "It gives no label when every probability is under 0.5.",
                "The best label wins, however unsure it is."),
        Mistake("thresholded", chosen(scores, lambda h: winner(h >= 0.5)),
                "The probabilities are rounded before they are compared.",
                "Several may be over 0.5, or none. The highest wins."),
        Mistake("digits-assumed", chosen(scores, lambda h: winner(h) * (winner(h) != 10)),
                "Label 10 is turned into 0.", digits),
        Mistake("digits-assumed", chosen(scores, lambda h: winner(h) % 10),
                "The labels are taken modulo 10.", digits),
        Mistake("digits-assumed", chosen(scores, lambda h: winner(np.roll(h, -1, axis=1))),
                "The classifiers are rotated, so that the first one stands for the last label.",
                digits),
        Mistake("digits-assumed", chosen(scores, lambda h: winner(np.roll(h, 1, axis=1))),
                "The classifiers are rotated, so that the last one stands for the first label.",
                digits),
        # The other labels count from 0 here, as only Python work does.
        Mistake("digits-assumed", chosen(scores, lambda h: winner(h) + 10 * (winner(h) == 1)),
                "Label 0 is turned into 10.", digits),
    ]  # fmt: skip


def bias_mistakes(scores: Callable[..., Solution], where: str) -> list[Mistake]:
    """`scores(extend)` adds the bias unit to `where` with `extend`."""
    return [
        Mistake("bias-last", chosen(scores(ones_last)),
                f"The ones are put at the end of {where}.",
                "Which column of the weights holds the bias?"),
        Mistake("bias-ignored", chosen(scores(zeros_first)),
                f"The bias that goes with {where} has no effect.",
                "The first column of the weights needs a constant input to multiply."),
    ]  # fmt: skip


NETWORK_MISTAKES = [
    *choice_mistakes(forward()),
    *bias_mistakes(forward, "the input"),
    *bias_mistakes(lambda extend: forward(hidden=lambda z: extend(sigmoid(z))), "the hidden layer"),
    *bias_mistakes(lambda extend: forward(extend, lambda z: extend(sigmoid(z))), "each layer"),
    Mistake("sigmoid-missing", chosen(forward(hidden=with_ones)),
            "The hidden layer has no activation function.",
            "Without one, two layers can do no more than one."),
    Mistake("bias-activated", chosen(forward(hidden=lambda z: sigmoid(with_ones(z)))),
            "The hidden layer's bias unit goes through the sigmoid.",
            "A bias unit is exactly 1. Check the order of your steps."),
    Mistake("bias-in-weights",
            lambda Theta1, Theta2, X: winner(
                sigmoid(with_ones(X) @ with_ones(Theta1.T)) @ Theta2.T),
            "The ones are added to Theta1, not to the hidden layer.",
            "The weights are complete as they are. It is the activations that lack a bias unit."),
]  # fmt: skip


def prediction_edges(*weights: Any) -> list[Edge]:
    """For weights that take two features."""
    first, *rest = weights
    wider = np.column_stack([first, np.ones((len(first), 2))])
    return [
        Edge((*weights, [[2, 2]]), SINGLE_ROW),
        Edge((wider, *rest, [[-1, 1, 0, 1], [2, 2, 1, 0]]), WIDE),
    ]


exercise = Exercise(
    title="One-vs-all and a network's forward pass",
    handout="handouts/ex3",
    functions=[
        Function(
            lrCostFunction,
            task="Return the logistic cost and its gradient, with a penalty on every "
            "parameter but the first.",
            takes=[logistic.theta, logistic.X, logistic.y, logistic.lambda_],
            gives=logistic.COST_AND_GRADIENT,
            parts=[
                Part(
                    points=30,
                    example=(*logistic.EXAMPLE, 3.0),
                    cases=logistic.penalized_problem,
                    title="Regularized logistic regression",
                    edges=logistic.edges(3.0),
                )
            ],
            mistakes=logistic.PENALIZED_MISTAKES,
        ),
        Function(
            oneVsAll,
            task="Train one regularized logistic classifier for each label, against all the "
            "others. Minimize lrCostFunction with fmincg in Octave, or with scipy.optimize.",
            takes=[X, y, num_labels, logistic.lambda_],
            gives=[all_theta],
            # `accept` decides. The tolerance lets diagnoses allow for where optimisers stop.
            parts=[
                Part(
                    points=20,
                    example=(*OVERLAPPING, 4, 3.0),
                    cases=overlapping_classes,
                    title="One-vs-all training",
                    accept=reaches_least_cost,
                    regions=near_least_cost,
                    tolerance=0.02,
                    floor=0.02,
                    time=3,
                    draws=len(TRAINING_SIZES),
                )
            ],
            mistakes=TRAINING_MISTAKES,
            builds_on=["lrCostFunction"],
        ),
        Function(
            predictOneVsAll,
            task="Predict for each example the label whose classifier is most confident.",
            takes=[all_theta, X],
            gives=[p],
            parts=[
                Part(
                    points=20,
                    example=(CLASSIFIERS, POINTS),
                    cases=trained_classifiers,
                    title="One-vs-all prediction",
                    edges=prediction_edges(CLASSIFIERS),
                )
            ],
            mistakes=[*choice_mistakes(linear()), *bias_mistakes(linear, "the input")],
        ),
        Function(
            predict,
            task="Predict for each example the label of the network's most active output unit.",
            takes=[
                Value("Theta1", "h x (n + 1), the hidden layer's weights, the bias column first"),
                Value("Theta2", "K x (h + 1), the output layer's"),
                X,
            ],
            gives=[p],
            parts=[
                Part(
                    points=30,
                    example=(THETA1, THETA2, POINTS),
                    cases=trained_network,
                    title="Neural network prediction",
                    edges=prediction_edges(THETA1, THETA2),
                )
            ],
            mistakes=NETWORK_MISTAKES,
        ),
    ],
    helpers=supplied("shared/sigmoid.m", "shared/fmincg.m", "shared/utils.py"),
    enforced=SLOW,
)
