"""The Specialization's lab on linear regression."""

from numpy.random import Generator

from exercises import _draw as draw
from exercises import ex1
from exercises._borrow import borrowed
from exercises._types import Arguments, Array, Solution
from grader import Exercise, Function, Mistake, Part, Value
from reference.specialization.linear import compute_cost, compute_gradient

TAKES = [
    Value("x", "the m inputs"),
    Value("y", "the m targets"),
    Value("w", "the slope"),
    Value("b", "the intercept"),
]
EXAMPLE = ([1, 2, 4], [2, 3, 7], 0.5, 1.5)


def line_and_data(rng: Generator, case: int) -> Arguments:
    """x, y, and a line that is far from fitting them."""
    X, y, (b, w) = draw.linear_problem(rng, case, n=2)
    return X[:, 1], y, w, b


def on_a_line(cost: Solution) -> Solution:
    """ex1's variants take a matrix, so the intercept is moved into the targets."""
    return lambda x, y, w, b: cost(x[:, None], y - b, [w])


def gradient_times(factor: Solution) -> Solution:
    """A variant that is `factor(m)` times the right gradient."""

    def variant(x: Array, y: Array, w: float, b: float) -> tuple[float, float]:
        dj_dw, dj_db = compute_gradient(x, y, w, b)
        return dj_dw * factor(len(x)), dj_db * factor(len(x))

    return variant


COST_MISTAKES = [
    *borrowed(ex1.COST_MISTAKES, ex1.SQUARED_ERROR_IDS, on_a_line),
    Mistake("bias-ignored", lambda x, y, w, b: compute_cost(x, y, w, 0),
            "The prediction leaves out b.", "The line need not pass through the origin."),
    Mistake("last-example-only", lambda x, y, w, b: compute_cost(x[-1:], y[-1:], w, b) / len(x),
            "Only the last example counts.",
            "Each pass of the loop should add to what the earlier ones found."),
]  # fmt: skip
GRADIENT_MISTAKES = [
    Mistake("mean-missing", gradient_times(lambda m: m),
            "The sums are not divided by the number of examples.",
            "The cost is an average over the examples, and so is its slope."),
    Mistake("half-kept", gradient_times(lambda m: 1 / 2),
            "The gradient is half what it should be.",
            "What happens to the cost's 1/2 when you differentiate the square?"),
    Mistake("wrong-sign", gradient_times(lambda m: -1),
            "The sign is wrong.", "The gradient grows with a prediction that is too high."),
    Mistake("feature-missing", lambda *problem: (compute_gradient(*problem)[1],) * 2,
            "dj_dw is the same as dj_db.", "The slope by w depends on what w multiplies."),
    Mistake("bias-ignored", lambda x, y, w, b: compute_gradient(x, y, w, 0),
            "The prediction leaves out b.", "The line need not pass through the origin."),
]  # fmt: skip

exercise = Exercise(
    title="Linear regression (Specialization)",
    handout="handouts/c1w2",
    functions=[
        Function(
            compute_cost,
            task="Return the cost of the line w * x + b: half the mean of its squared errors.",
            takes=TAKES,
            gives=[Value("total_cost", "the cost")],
            parts=[Part(points=50, example=EXAMPLE, cases=line_and_data, title="Cost")],
            mistakes=COST_MISTAKES,
        ),
        Function(
            compute_gradient,
            task="Return the partial derivatives of that cost.",
            takes=TAKES,
            gives=[Value("dj_dw", "the derivative by w"), Value("dj_db", "the derivative by b")],
            parts=[Part(points=50, example=EXAMPLE, cases=line_and_data, title="Gradient")],
            mistakes=GRADIENT_MISTAKES,
        ),
    ],
    languages=["python"],
)
