"""Turn a curve into a chart: an SVG's coordinates, or lines of text."""

from collections.abc import Sequence
from math import isfinite, log10
from typing import NamedTuple

from grader.result import Curve

WIDTH, HEIGHT = 300, 150
MAX_POINTS = 100
REACH = 3  # how many of the right curve's heights the chart may grow, up or down
COLUMNS, ROWS = 48, 8  # in a terminal


class Chart(NamedTuple):
    expected: str  # SVG path data
    actual: str
    low: float
    high: float
    iterations: int
    leaves_chart: bool
    first_gap: int | None  # the iteration of the student's first value that is not finite
    is_logarithmic: bool = False


def plot(curve: Curve) -> Chart:
    """A curve that would run off the chart gets a logarithmic scale, if it can have one."""
    chart = _linear(curve)
    if chart.leaves_chart and (logarithms := _logarithms(curve)):
        low, high = _extremes(logarithms)
        return chart._replace(
            expected=_path(logarithms.expected, low, high, chart.iterations),
            actual=_path(logarithms.actual, low, high, chart.iterations),
            low=_extremes(curve)[0],
            high=_extremes(curve)[1],
            leaves_chart=False,
            is_logarithmic=True,
        )
    return chart


def as_text(curve: Curve) -> list[str]:
    """The same chart in characters: `*` for the student's values and `.` for the right ones."""
    chart = plot(curve)
    low, high = chart.low, chart.high
    if chart.is_logarithmic:
        curve, low, high = _logarithms(curve) or curve, log10(low), log10(high)
    grid = [[" "] * COLUMNS for _ in range(ROWS)]
    for values, mark in ((curve.expected, "."), (curve.actual, "*")):
        for index, value in enumerate(values):
            column = round(index / max(chart.iterations - 1, 1) * (COLUMNS - 1))
            if value is None or value > high:
                grid[0][column] = "^"
            elif value < low:
                grid[-1][column] = "v"
            elif isfinite(value):
                grid[round((high - value) / (high - low) * (ROWS - 1))][column] = mark
    labels = [f"{chart.high:.3g}", *[""] * (ROWS - 2), f"{chart.low:.3g}"]
    width = max(map(len, labels))
    rows = zip(labels, grid, strict=True)
    lines = [f"{label:>{width}} |{''.join(row)}".rstrip() for label, row in rows]
    return [*lines, f"{'':{width}}  1{f'iteration {chart.iterations}':>{COLUMNS - 1}}"]


def _extremes(curve: Curve) -> tuple[float, float]:
    values = [v for v in (*curve.expected, *curve.actual) if v is not None and isfinite(v)]
    return min(values, default=0), max(values, default=0)


def _logarithms(curve: Curve) -> Curve | None:
    if _extremes(curve)[0] <= 0:
        return None
    actual = tuple(None if value is None else log10(value) for value in curve.actual)
    return Curve(curve.label, tuple(log10(abs(value)) for value in curve.expected), actual)


def _linear(curve: Curve) -> Chart:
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
