"""Backpropagation."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.random import Generator

from exercises import _draw as draw
from exercises import _logistic as logistic
from exercises import _network as network
from exercises._edges import SINGLE_ROW, WIDE
from exercises._supplied import supplied
from exercises._types import Arguments, Array, Outputs, Solution
from grader import Block, Edge, Exercise, Function, Mistake, Part, Value
from reference._arrays import one_hot, roll, unroll, with_ones, without_bias
from reference.logistic import sigmoid
from reference.neural import nnCostFunction, sigmoidGradient

type Change = Callable[[Array], Array]

WEIGHTS = [0.5, -1, 1, 0.5, -0.5, 1.5, -1, 0.5, 1, 0.5, -1, -0.5, 1.5, 1, -1.5]
# Its cost, with and without the penalty, is out of tolerance when rounded to two decimals.
EXAMPLE = (WEIGHTS, 2, 2, 3, [[1, 2], [-1, 0.5], [2, -1], [0, 1], [-2, 0]], [2, 3, 1, 2, 1])
EDGES = [
    ((*EXAMPLE[:5], [2, 1, 1, 2, 1]),
     "It is wrong when some label does not occur in y. Their number is num_labels."),
    ((*EXAMPLE[:4], [[1, 2]], [3]), SINGLE_ROW),
    (([1, -0.5, 0.5, 1, *WEIGHTS], 4, 2, 3,
      [[1, 2, 0, 1], [-1, 0, 1, 1], [2, -1, 1, 0]], [2, 3, 1]), WIDE),
]  # fmt: skip


def layers(_: Array, inputs: int, hidden: int, labels: int, *data: object) -> list[Block]:
    """The matrices in nn_params, given nnCostFunction's arguments."""
    return [Block("Theta1", hidden, inputs + 1, True), Block("Theta2", labels, hidden + 1, True)]


def matrices(vector: Array, *arguments: Any) -> tuple[Array, Array]:
    """Theta1's and Theta2's entries of a vector that is laid out like nn_params."""
    first, second = layers(vector, *arguments)
    return roll(vector, (first.rows, first.columns), (second.rows, second.columns))


def stage(points: int, title: str, suffix: str, checks: list[str], *, penalized: bool) -> Part:
    """One of the four parts. Those that are not penalized have lambda 0."""

    def problem(rng: Generator, case: int) -> Arguments:
        m, n, hidden, K = network.sizes(case)
        Theta1, Theta2 = network.layer(rng, n, hidden), network.layer(rng, hidden, K)
        X, y = rng.normal(0.3, 1, (m, n)), draw.labels(rng, m, K)
        h = sigmoid(with_ones(sigmoid(with_ones(X) @ Theta1.T)) @ Theta2.T)
        # The worst rows come first, so that fewer rows raise the mean loss as they do the penalty.
        order = np.argsort(-cross_entropy(h, one_hot(y, K)).sum(axis=1))
        lambda_ = rng.uniform(2.5, 8) if penalized else 0.0
        return unroll(Theta1, Theta2), n, hidden, K, X[order], y[order], lambda_

    lambda_ = 0.5 if penalized else 0.0
    edges = [Edge((*arguments, lambda_), note) for arguments, note in EDGES]
    return Part(
        points=points,
        example=(*EXAMPLE, lambda_),
        cases=problem,
        title=title,
        suffix=suffix,
        checks=checks,
        edges=edges,
    )


def cross_entropy(h: Array, Y: Array) -> Array:
    """The loss of each output unit on each example."""
    loss: Array = -Y * np.log(h) - (1 - Y) * np.log(1 - h)
    return loss


def backpropagation(
    hidden: Change = lambda z: with_ones(sigmoid(z)),
    targets: Callable[[Array, int], Array] = one_hot,
    loss: Callable[[Array, Array], Array] = cross_entropy,
    output_error: Callable[[Array, Array], Array] = np.subtract,
    carriers: Change = lambda Theta2: Theta2[:, 1:],
    slope: Change = sigmoidGradient,
    gradient: Callable[[Array, Array], Array] = lambda delta, a: delta.T @ a / len(a),
) -> Solution:
    """A variant in which the given steps replace the right ones. The penalty stays right."""

    def variant(params: Array, *rest: Any) -> Outputs:
        *_, K, X, y, lambda_ = rest
        Theta1, Theta2 = matrices(params, *rest)
        z2, Y = with_ones(X) @ Theta1.T, targets(y, K)
        h = sigmoid(hidden(z2) @ Theta2.T)
        delta3 = output_error(h, Y)
        delta2 = delta3 @ carriers(Theta2) * slope(z2)
        J = loss(h, Y).sum() / len(y)
        grad = unroll(gradient(delta2, with_ones(X)), gradient(delta3, hidden(z2)))
        w = unroll(without_bias(Theta1), without_bias(Theta2))
        return J + lambda_ * (w @ w) / (2 * len(y)), grad + lambda_ * w / len(y)

    return variant


def unpenalized(*arguments: Any) -> tuple[float, Array]:
    """The right cost and gradient at lambda 0."""
    arguments = (*arguments[:-1], 0)
    return nnCostFunction(*arguments)


def penalty_on(first: Change, second: Change) -> Solution:
    """A variant that penalizes `first(Theta1)` and `second(Theta2)`."""

    def variant(params: Array, *rest: Any) -> Outputs:
        Theta1, Theta2 = matrices(params, *rest)
        weights = unroll(first(Theta1), second(Theta2))
        plain = unpenalized(params, *rest)
        J, grad = logistic.penalized(lambda *_: plain, lambda _: weights)(params, *rest[3:])
        return J, grad

    return variant


def on_network(mistake: Mistake) -> Mistake:
    """A mistake in the penalty alone, which spares a first parameter, moved to the network."""

    def variant(params: Array, *rest: Any) -> Outputs:
        J, grad = unpenalized(params, *rest)
        is_weight = unroll(*map(without_bias, matrices(np.ones_like(params), *rest))) == 1
        penalty, slope = mistake.variant(np.r_[0, params[is_weight]], *rest[3:])
        grad[is_weight] += slope[1:]
        return J + penalty, grad

    return mistake._replace(variant=variant)


def rearranged(arrange: Callable[[Array, Array, Array], Array]) -> Solution:
    """A variant whose gradient is `arrange(grad, Theta1's positions in it, Theta2's)`."""

    def variant(params: Array, *rest: Any) -> Outputs:
        J, grad = nnCostFunction(params, *rest)
        first, second = matrices(np.arange(len(grad)), *rest)
        return J, arrange(grad, first.astype(int), second.astype(int))

    return variant


def by_rows(first: Array, second: Array) -> Array:
    """Two matrices as one vector, row by row."""
    return np.concatenate([first.ravel(), second.ravel()])


def sparing(index: int | tuple[int, int]) -> Change:
    """The weights of a matrix, with those at this index set to zero."""

    def weights(Theta: Array) -> Array:
        Theta = Theta.copy()
        Theta[index] = 0
        return Theta

    return weights


BIAS_COLUMN = "Every unit has a bias, and together they are the first column of each matrix."
SAME_ORDER = "Unroll the gradient in the very way that nn_params was unrolled."
PENALTY_MISTAKES = [
    Mistake("bias-regularized", penalty_on(np.copy, np.copy),
            "The penalty includes the bias weights.", BIAS_COLUMN),
    Mistake("bias-regularized", penalty_on(np.copy, without_bias),
            "The penalty includes the bias weights of Theta1.", BIAS_COLUMN),
    Mistake("bias-regularized", penalty_on(without_bias, np.copy),
            "The penalty includes the bias weights of Theta2.", BIAS_COLUMN),
    Mistake("one-bias-spared", penalty_on(sparing((0, 0)), sparing((0, 0))),
            "Only the very first entry of each matrix is spared from the penalty.", BIAS_COLUMN),
    Mistake("row-spared", penalty_on(sparing(0), sparing(0)),
            "The first row of each matrix is spared from the penalty.", BIAS_COLUMN),
    Mistake("layer-not-penalized", penalty_on(without_bias, np.zeros_like),
            "The penalty leaves out Theta2.", "The weights of both layers are held back."),
    Mistake("layer-not-penalized", penalty_on(np.zeros_like, without_bias),
            "The penalty leaves out Theta1.", "The weights of both layers are held back."),
    *(on_network(mistake) for mistake in logistic.penalty_mistakes(lambda *_: (0, 0))
      if mistake.id.startswith("penalty-")),
]  # fmt: skip
COST_MISTAKES = [
    Mistake("mean-missing",
            backpropagation(loss=lambda h, Y: cross_entropy(h, Y) * len(Y),
                            gradient=lambda delta, a: delta.T @ a),
            "The sum is not divided by the number of examples.",
            "The cost is an average over the examples, and so is its gradient."),
    Mistake("labels-averaged", backpropagation(loss=lambda h, Y: cross_entropy(h, Y).mean(axis=1)),
            "The cost is averaged over the labels too.",
            "Each output unit adds its own cost. Only the examples are averaged."),
    Mistake("negatives-ignored", backpropagation(loss=lambda h, Y: -Y * np.log(h)),
            "Only the output unit of the true label counts in the cost.",
            "Every other unit should be near 0, and pays for not being so."),
    Mistake("squared-error", backpropagation(loss=lambda h, Y: (h - Y) ** 2 / 2),
            "This is the squared error.", "Each output unit is a logistic regression."),
    Mistake("labels-not-recoded",
            backpropagation(targets=lambda y, K: np.tile(y[:, None], K)),
            "The labels themselves are used as the targets.",
            "Each output unit needs a target of 0 or 1: is this its label?"),
    Mistake("labels-shifted",
            backpropagation(targets=lambda y, K: np.roll(one_hot(y, K), 1, axis=1)),
            "Each label is matched with the next label's output unit.",
            "The first label belongs to the first unit. Check where your counting starts."),
    Mistake("bias-activated", backpropagation(hidden=lambda z: sigmoid(with_ones(z))),
            "The hidden layer's bias unit goes through the sigmoid.",
            "A bias unit is exactly 1. Check the order of your steps."),
    Mistake("sigmoid-missing", backpropagation(hidden=with_ones),
            "The hidden layer has no activation function.",
            "Without one, two layers can do no more than one."),
]  # fmt: skip
GRADIENT_MISTAKES = [
    Mistake("gradient-missing", rearranged(lambda grad, *_: 0 * grad),
            "The gradient is still all zeros.",
            "Carry the output's error back through the layers, and store each layer's gradient."),
    Mistake("slope-of-activation", backpropagation(slope=lambda z: sigmoidGradient(sigmoid(z))),
            "sigmoidGradient is given the hidden layer's activation, so Theta1's gradient is off.",
            "It applies the sigmoid itself. Which value has not been through it yet?"),
    Mistake("slope-missing", backpropagation(slope=np.ones_like),
            "The hidden layer's error lacks the sigmoid's slope, so Theta1's gradient is off.",
            "The chain rule has one factor for each step of the forward pass."),
    Mistake("sigmoid-for-slope", backpropagation(slope=sigmoid),
            "The hidden layer's error is multiplied by the sigmoid, so Theta1's gradient is off.",
            "The chain rule asks how fast the activation changes, not how large it is."),
    Mistake("wrong-unit-dropped", backpropagation(carriers=lambda Theta2: Theta2[:, :-1]),
            "The last hidden unit's error is dropped, so Theta1's gradient is off.",
            "It is the bias unit that has no weights leading into it. Where does it stand?"),
    Mistake("output-slope", backpropagation(output_error=lambda h, Y: (h - Y) * h * (1 - h)),
            "The output layer's error is multiplied by the sigmoid's slope.",
            "That belongs to the squared error. With this cost the logarithm cancels it."),
    Mistake("wrong-sign", backpropagation(output_error=lambda h, Y: Y - h),
            "The errors have the wrong sign.", "An output that is too high has a positive error."),
    Mistake("last-example-only", backpropagation(gradient=lambda d, a: d[-1:].T @ a[-1:] / len(a)),
            "Only the last example counts in the gradient.",
            "Each pass of the loop should add to what the earlier ones found."),
    Mistake("layers-swapped",
            rearranged(lambda grad, first, second: unroll(grad[second], grad[first])),
            "Theta2's gradient comes before Theta1's.", SAME_ORDER),
    # Parameters by column with the gradient by row, and the other way round.
    *(Mistake("mixed-unrolling", rearranged(arrange),
              "The gradient has the right numbers, but rows and columns are exchanged.", SAME_ORDER)
      for arrange in (lambda grad, *at: grad[by_rows(*at)],
                      lambda grad, *at: grad[np.argsort(by_rows(*at))])),
]  # fmt: skip

SLOPE_MISTAKES = [
    Mistake("sigmoid-missing", lambda z: z * (1 - z),
            "It takes z for the sigmoid's value.", "z has not been through the sigmoid yet."),
    Mistake("not-differentiated", sigmoid,
            "This is the sigmoid itself.", "The slope is greatest at 0, and fades both ways."),
    Mistake("bracket-misplaced", lambda z: sigmoid(z) * sigmoid(1 - z),
            "The subtraction is inside the sigmoid.", "Check where your brackets close."),
]  # fmt: skip

exercise = Exercise(
    title="Backpropagation",
    handout="handouts/ex4",
    functions=[
        Function(
            sigmoidGradient,
            task="Return the derivative of the sigmoid at each entry of z.",
            takes=[Value("z", "a number, a vector or a matrix")],
            gives=[Value("g", "the same shape as z")],
            parts=[
                Part(
                    points=5,
                    example=([[0, 1, 3], [-2, 0.5, -1]],),
                    cases=draw.array_of_any_shape,
                    title="Sigmoid gradient",
                )
            ],
            mistakes=SLOPE_MISTAKES,
        ),
        Function(
            nnCostFunction,
            task="Return the cost of a network with one hidden layer, and its gradient by "
            "backpropagation. The penalty spares the bias columns. Each stage earns its points: "
            "the cost, its penalty, the gradient, and the gradient's penalty.",
            takes=[
                Value("nn_params", "Theta1, h x (n + 1), then Theta2, K x (h + 1)", blocks=layers),
                Value("input_layer_size", "n"),
                Value("hidden_layer_size", "h"),
                network.num_labels,
                network.X,
                network.y,
                logistic.lambda_,
            ],
            gives=[
                Value("J", "the cost", independent_of=["sigmoidGradient"]),
                Value(
                    "grad", "its partial derivatives", blocks=layers, gradient_of=("J", "nn_params")
                ),
            ],
            parts=[
                stage(30, "Feedforward and cost", "J", ["J"], penalized=False),
                stage(15, "Regularized cost", "J_reg", ["J"], penalized=True),
                stage(40, "Backpropagation", "grad", ["J", "grad"], penalized=False),
                stage(10, "Regularized gradient", "grad_reg", ["J", "grad"], penalized=True),
            ],
            mistakes=[*PENALTY_MISTAKES, *COST_MISTAKES, *GRADIENT_MISTAKES],
            builds_on=["sigmoidGradient"],
        ),
    ],
    helpers=supplied("shared/sigmoid.m", "shared/fmincg.m", "shared/utils.py"),
)
