"""A made-up building's use of power, against the temperature outside."""

import numpy as np

from exercises.handouts.drawing import Array, Series, chart, generator, line, table
from reference import learningCurve


def _days(count: int, seed: int) -> tuple[Array, Array]:
    random = generator(seed)
    temperature = random.permutation(np.linspace(-10, 30, count) + random.uniform(-1, 1, count))
    power = 10 + 0.04 * (temperature - 18) ** 2 + random.normal(0, 2.5, count)
    return temperature.round(1), power.round(1)


def files() -> dict[str, str]:
    """The data and the figures, by name."""
    (x, y), (x_val, y_val) = _days(12, seed=213), _days(25, seed=214)
    X, X_val = (np.column_stack([np.ones(len(each)), each]) for each in (x, x_val))
    error_train, error_val = learningCurve(X, y, X_val, y_val, 0)
    sizes = np.arange(3, 13)
    curves = line(sizes, error_train[2:], "training"), line(sizes, error_val[2:], "validation")
    days = Series(x, y, "training"), Series(x_val, y_val, "validation")
    return {
        "datasets/training.csv": table("temperature,power", x, y),
        "datasets/validation.csv": table("temperature,power", x_val, y_val),
        "datasets/test.csv": table("temperature,power", *_days(25, seed=215)),
        "power.svg": chart("temperature", "power", *days),
        "learning.svg": chart("examples trained on", "error", *curves),
    }
