"""The digits and the trained network of ex3."""

import numpy as np

from exercises.handouts.drawing import chart, line
from exercises.handouts.ex3 import generate as ex3
from reference import sigmoid, sigmoidGradient


def files() -> dict[str, str]:
    """The data and the figures, by name."""
    z = np.linspace(-6, 6, 61)
    curves = line(z, sigmoid(z), "sigmoid"), line(z, sigmoidGradient(z), "its slope")
    return ex3.files() | {"slope.svg": chart("z", "", *curves)}
