"""Turn a curve into the coordinates of an SVG chart."""

from collections.abc import Sequence
from math import isfinite
from typing import NamedTuple

from grader.result import Curve

WIDTH, HEIGHT = 300, 150
MAX_POINTS = 100
REACH = 3  # how many of the right curve's heights the chart may grow, up or down


class Chart(NamedTuple):
    expected: str  # SVG path data
    actual: str
    low: float
    high: float
    iterations: int
    leaves_chart: bool
    first_gap: int | None  # the iteration of the student's first value that is not finite


def plot(curve: Curve) -> Chart:
    right = [value for value in curve.expected if isfinite(value)] or [0.0]
    own = [value for value in curve.actual if value is not None] or right
    # A diverging curve runs off the chart, or it would flatten the right one.
    reach = REACH * (max(right) - min(right) or abs(right[0]) or 1)
    low = max(min(right + own), min(right) - reach)
    high = min(max(right + own), max(right) + reach)
    if low == high:
        low, high = low - reach, high + reach
    iterations = max(len(curve.expected), len(curve.actual), 1)
    paths = (_path(values, low, high, iterations) for values in (curve.expected, curve.actual))
    leaves_chart = min(own) < low or max(own) > high
    first_gap = curve.actual.index(None) + 1 if None in curve.actual else None
    return Chart(next(paths), next(paths), low, high, iterations, leaves_chart, first_gap)


def _path(values: Sequence[float | None], low: float, high: float, iterations: int) -> str:
    stride = len(values) // MAX_POINTS | 1  # odd, so that an oscillation still shows
    x_scale, y_scale = WIDTH / max(iterations - 1, 1), HEIGHT / (high - low)
    steps, pen_down = [], False
    for index in [*range(0, len(values) - 1, stride), len(values) - 1] if values else []:
        value = values[index]
        if value is None or not isfinite(value):
            pen_down = False
            continue
        y = min(max((high - value) * y_scale, -10 * HEIGHT), 10 * HEIGHT)
        point = f"{index * x_scale:.1f} {y:.1f}"
        steps.append(f"L{point}" if pen_down else f"M{point}h0")  # h0 draws a lone point
        pen_down = True
    return "".join(steps)
