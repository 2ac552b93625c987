"""Smudged pictures of digits, and a small network that has learnt to read them."""

import numpy as np

from exercises.handouts.drawing import Array, generator, network, numbered, pictures, table
from reference import sigmoid

COUNT, TRAINED_ON, HIDDEN = 600, 400, 16
_GLYPHS = """
.###. ..#.. .###. ####. #..#. ##### .###. ##### .###. .###.
#...# .##.. #...# ....# #..#. #.... #.... ....# #...# #...#
#...# ..#.. ....# ....# #..#. ####. ####. ...#. #...# #...#
#...# ..#.. ...#. .###. ##### ....# #...# ...#. .###. #...#
#...# ..#.. ..#.. ....# ...#. ....# #...# ..#.. #...# .####
#...# ..#.. .#... ....# ...#. ....# #...# ..#.. #...# ....#
.###. .###. ##### ####. ...#. ####. .###. ..#.. .###. .###.
"""


def digits() -> tuple[Array, Array]:
    """8 x 8 pixels to a row, in tenths from 0 to 1; and the digit that each row shows."""
    random = generator(5)
    strokes = np.array([list(row) for row in _GLYPHS.split()]) == "#"
    glyphs = strokes.reshape(7, 10, 5)
    labels = np.arange(COUNT) % 10
    images = np.zeros((COUNT, 8, 8))
    for image, digit in zip(images, labels, strict=True):
        top, left = random.randint(0, 2), random.randint(1, 3)
        image[top : top + 7, left : left + 5] = glyphs[:, digit] * random.uniform(0.5, 1, (7, 5))
    images += random.normal(0, 0.15, images.shape)
    return images.reshape(COUNT, 64).clip(0, 1).round(1), labels


def weights() -> tuple[Array, Array]:
    """Both layers' weights, after plain gradient descent on the first of the digits."""
    X, labels = (each[:TRAINED_ON] for each in digits())
    random = generator(6)
    Theta1 = random.uniform(-0.3, 0.3, (HIDDEN, 65))
    Theta2 = random.uniform(-0.3, 0.3, (10, HIDDEN + 1))
    inputs = np.insert(X, 0, 1, axis=1)
    for _ in range(600):
        hidden = np.insert(sigmoid(inputs @ Theta1.T), 0, 1, axis=1)
        errors = (sigmoid(hidden @ Theta2.T) - np.eye(10)[labels]) / TRAINED_ON
        Theta1 -= (errors @ Theta2 * hidden * (1 - hidden))[:, 1:].T @ inputs
        Theta2 -= errors.T @ hidden
    return Theta1, Theta2


def digit_files() -> dict[str, str]:
    """The digits, and a picture of the first of them."""
    X, labels = digits()
    return {
        "datasets/digits.csv": table(f"digit,{numbered('pixel', 64)}", labels, X),
        "digits.svg": pictures(X[:20], columns=10),
    }


def files() -> dict[str, str]:
    """The data and the figures, by name."""
    Theta1, Theta2 = weights()
    layers = [("64 pixels", 5), (f"{HIDDEN} hidden units", 4), ("10 outputs", 3)]
    return digit_files() | {
        "datasets/theta1.csv": table(f"bias,{numbered('pixel', 64)}", Theta1),
        "datasets/theta2.csv": table(f"bias,{numbered('unit', HIDDEN)}", Theta2),
        "network.svg": network(layers, ["Theta1", "Theta2"]),
    }
