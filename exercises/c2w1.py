"""The Specialization's lab on a network's dense layers."""

import numpy as np
from numpy.random import Generator

from exercises import _draw as draw
from exercises._types import Arguments, Array
from grader import Edge, Exercise, Function, Handle, Mistake, Part, Value
from reference.logistic import sigmoid
from reference.specialization.neural import my_dense, my_dense_v

SIGMOID = Handle(sigmoid, python="lambda z: 1 / (1 + np.exp(-z))")
ACTIVATIONS = [
    SIGMOID,
    Handle(np.tanh, python="lambda z: np.tanh(z)"),
    Handle(lambda z: np.maximum(z, 0), python="lambda z: np.maximum(z, 0)"),
]
W = Value("W", "n x j, with a column of weights for each unit")
g = Value("g", "the activation function, which takes a number or an array")
WEIGHTS, BIASES = [[1, -0.5, 0.5], [-1, 2, 0.25]], [0.5, -1, 1]


def layer(rng: Generator, inputs: int, units: int) -> tuple[Array, Array]:
    """Weights and biases, small enough that no unit saturates."""
    weights = draw.away_from_zero(rng, (inputs, units), 0.5, 1.5) / np.sqrt(inputs)
    return weights, draw.away_from_zero(rng, units, 0.4, 1)


def unit_count(case: int) -> int:
    """Once more than the 25 of the lab's widest layer."""
    return (3, 5, 2, 4, 3, 6, 4, 27)[case]


def one_example(rng: Generator, case: int) -> Arguments:
    """The inputs, a layer, and each activation by turns."""
    n = draw.rows(case) if case == draw.MANY_ROWS else draw.columns(case)
    return rng.normal(size=n), *layer(rng, n, unit_count(case)), ACTIVATIONS[case % 3]


def many_examples(rng: Generator, case: int) -> Arguments:
    """The lab passes b both as a row and as a 1-D array."""
    m, n = draw.rows(case), draw.columns(case)
    W, b = layer(rng, n, unit_count(case))
    return rng.normal(size=(m, n)), W, b[None] if case % 2 else b, ACTIVATIONS[case % 3]


MISTAKES = [
    Mistake("activation-missing", lambda a, W, b, g: a @ W + b.ravel(),
            "The activation function is never applied.",
            "Without one, many layers can do no more than one."),
    Mistake("activation-fixed", lambda a, W, b, g: my_dense_v(a, W, b, sigmoid),
            "It applies the sigmoid, whatever g is.", "The caller chooses the activation."),
    Mistake("bias-ignored", lambda a, W, b, g: g(a @ W),
            "b has no effect.", "Each unit adds its bias to its weighted sum."),
    Mistake("bias-outside", lambda a, W, b, g: g(a @ W) + b.ravel(),
            "b is added after the activation.", "Check where your brackets close."),
    Mistake("one-bias", lambda a, W, b, g: g(a @ W + b.flat[0]),
            "Every unit uses the first unit's bias.", "Each unit has an entry of b to itself."),
]  # fmt: skip

exercise = Exercise(
    title="Dense layers (Specialization)",
    handout="handouts/c2w1",
    functions=[
        Function(
            my_dense,
            task="Return a dense layer's output for one example. Each unit weighs the inputs by "
            "its column of W, adds its bias, and applies g to the sum.",
            takes=[Value("a_in", "the n inputs"), W, Value("b", "the j biases"), g],
            gives=[Value("a_out", "the j activations")],
            parts=[
                Part(
                    points=100,
                    example=([1, 0.5], WEIGHTS, BIASES, SIGMOID),
                    cases=one_example,
                    title="Dense layer",
                )
            ],
            mistakes=MISTAKES,
        ),
        Function(
            my_dense_v,
            task="Return the same layer's output for many examples at once.",
            takes=[
                Value("A_in", "m x n, one example to a row"),
                W,
                Value("b", "the j biases, as a row or 1-D"),
                g,
            ],
            gives=[Value("A_out", "m x j, the activations for each example")],
            parts=[
                Part(
                    points=0,
                    example=([[1, 0.5], [-2, 1]], WEIGHTS, [BIASES], SIGMOID),
                    cases=many_examples,
                    title="Dense layer, vectorized",
                    required=False,
                    edges=[
                        Edge(
                            ([1, 0.5], WEIGHTS, BIASES, SIGMOID),
                            "It is wrong when A_in is one example, as a 1-D array.",
                        )
                    ],
                )
            ],
            mistakes=MISTAKES,
            builds_on=["my_dense"],
        ),
    ],
    languages=["python"],
)
