"""Two classes with a winding border, and a few made-up e-mails."""

import numpy as np

from exercises.handouts.drawing import Array, by_class, chart, generator, line, table

_EMAILS = """\
1 WIN $500 in cash! Click http://prizes.example now
0 The bank opens at 9, see you there
1 Claim your <b>free</b> gift today
0 Our Zoom call has moved to room 12
1 Free cash offer: claim it at https://cash.example/you
0 Could you send the price to ana@shop.example?
1 Click here and win $$$
0 I left the gift for Abbot at the bank
1 Winning is free. Just click!
0 The deal is signed, and the price is 40
1 You have not claimed your $90 yet
0 They offered a Zoom meeting, write to li@office.example
"""


def _points(count: int, seed: int) -> tuple[Array, Array]:
    random = generator(seed)
    X = random.uniform(-1, 1, (count, 2)).round(2)
    return X, X[:, 1] + random.normal(0, 0.12, count) > 0.5 * np.sin(5 * X[:, 0])


def files() -> dict[str, str]:
    """The data and the figures, by name."""
    X, y = _points(120, seed=10)
    distance = np.linspace(0, 3, 61)
    kernels = [line(distance, np.exp(-(distance**2) / (2 * s**2)), f"σ = {s}") for s in (0.3, 1, 3)]
    return {
        "datasets/training.csv": table("x1,x2,class", X, y),
        "datasets/validation.csv": table("x1,x2,class", *_points(100, seed=11)),
        "datasets/emails.txt": _EMAILS,
        "points.svg": chart("x1", "x2", *by_class(X, y, ["class 0", "class 1"])),
        "kernel.svg": chart("distance", "similarity", *kernels),
    }
