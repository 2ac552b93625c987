"""Made-up seedlings that live or die, and loaves that come out well or badly."""

import numpy as np

from exercises.handouts.drawing import Array, by_class, chart, generator, line, table
from reference import sigmoid


def seedlings() -> tuple[Array, Array]:
    """Hours of light and doses of water, and whether the seedling lived."""
    random = generator(3)
    X = random.uniform(1, 9, (100, 2)).round(2)
    return X, random.rand(100) < sigmoid(1.5 * X[:, 0] + 1.2 * X[:, 1] - 13)


def loaves() -> tuple[Array, Array]:
    """How far an oven's heat and time were from the recipe, and whether the loaf was good."""
    random = generator(4)
    X = random.uniform(-1, 1, (120, 2)).round(2)
    heat, time = X.T
    return X, heat**2 + time**2 + 0.8 * heat * time + random.normal(0, 0.15, 120) < 0.5


def files() -> dict[str, str]:
    """The data and the figures, by name."""
    z = np.linspace(-6, 6, 61)
    return {
        "datasets/seedlings.csv": table("light,water,lived", *seedlings()),
        "datasets/loaves.csv": table("heat,time,good", *loaves()),
        "sigmoid.svg": chart("z", "g(z)", line(z, sigmoid(z))),
        "seedlings.svg": chart("light", "water", *by_class(*seedlings(), ["died", "lived"])),
        "loaves.svg": chart("heat", "time", *by_class(*loaves(), ["bad", "good"])),
    }
