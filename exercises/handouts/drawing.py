"""Data as text, and figures as SVG in colours that suit a light page and a dark one."""

import math
from collections.abc import Iterator, Sequence
from html import escape
from itertools import pairwise, product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

type Array = NDArray[Any]

WIDTH, HEIGHT = 420, 290
_LEFT, _RIGHT, _TOP, _BOTTOM = 54, 408, 30, 246
_COLORS = ("#2f81d6", "#e0731d", "#2c9c5a", "#b061d1")
_INK = "var(--soft,#7d8590)"
# A series differs from the next in more than its colour, for print and for the colour-blind.
_MARKERS = (
    "m-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0",
    "m-3-3l6 6m0-6l-6 6",
    "m0-3l3 6h-6z",
    "m-5-5h10v10h-10z",
)
_DASHES = ("none", "7 4", "2 3", "9 3 2 3")


class Series(NamedTuple):
    """Points to draw, apart or joined."""

    x: ArrayLike
    y: ArrayLike
    label: str = ""
    joined: bool = False


def line(x: ArrayLike, y: ArrayLike, label: str = "") -> Series:
    """Points that are joined."""
    return Series(x, y, label, joined=True)


def generator(seed: int) -> np.random.RandomState:
    """NumPy keeps this generator's numbers the same in every release, as the scripts expect."""
    return np.random.RandomState(seed)


def table(header: str, *columns: ArrayLike) -> str:
    """Columns as comma-separated text, to three decimals."""
    rows = np.column_stack(columns).astype(float).round(3) + 0.0  # which turns -0 into 0
    return "\n".join([header, *(",".join(f"{cell:g}" for cell in row) for row in rows)]) + "\n"


def numbered(word: str, count: int) -> str:
    """A header such as "x1,x2,x3"."""
    return ",".join(f"{word}{number}" for number in range(1, count + 1))


def by_class(X: Array, y: Array, labels: Sequence[str]) -> list[Series]:
    """A series for each class of the points in X."""
    return [Series(X[y == k, 0], X[y == k, 1], label) for k, label in enumerate(labels)]


def chart(x_label: str, y_label: str, *series: Series, same_scale: bool = False) -> str:
    """Series on one pair of axes, with a legend above."""
    x_ticks = _ticks(np.concatenate([np.ravel(each.x) for each in series]))
    y_ticks = _ticks(np.concatenate([np.ravel(each.y) for each in series]))
    right = _RIGHT
    if same_scale:  # so that right angles look right
        right = _LEFT + round((_BOTTOM - _TOP) * np.ptp(x_ticks) / np.ptp(y_ticks))

    def across(x: ArrayLike) -> Array:
        return np.asarray(np.interp(np.ravel(x), x_ticks[[0, -1]], [_LEFT, right]))

    def down(y: ArrayLike) -> Array:
        return np.asarray(np.interp(np.ravel(y), y_ticks[[0, -1]], [_BOTTOM, _TOP]))

    shapes = []
    for tick, x in zip(x_ticks, across(x_ticks), strict=True):
        shapes += [_rule(f"M{x:.1f} {_TOP}V{_BOTTOM}"), _text(x, _BOTTOM + 17, f"{tick:g}")]
    for tick, y in zip(y_ticks, down(y_ticks), strict=True):
        shapes += [_rule(f"M{_LEFT} {y:.1f}H{right}"), _text(_LEFT - 6, y + 4, f"{tick:g}", "end")]
    shapes.append(_text((_LEFT + right) / 2, HEIGHT - 7, x_label))
    shapes.append(f'<g transform="rotate(-90)">{_text(-(_TOP + _BOTTOM) / 2, 13, y_label)}</g>')
    for number, each in enumerate(series):
        shapes.append(_trace(across(each.x), down(each.y), number, series))
    return _svg([*shapes, *_legend(series)], HEIGHT)


def pictures(images: Array, columns: int) -> str:
    """Small square pictures in rows. Each is a row of pixels, from 0 for paper to 1 for ink."""
    side = math.isqrt(images.shape[1])
    pixel = WIDTH / (columns * (side + 1))
    shapes = []
    for number, image in enumerate(images):
        top, left = np.multiply(divmod(number, columns), side + 1)
        for (row, column), ink in np.ndenumerate(image.reshape(side, side)):
            if ink > 0:
                place = f'x="{left + column}" y="{top + row}"'
                shapes.append(f'<rect {place} width="1" height="1" opacity="{ink:.1f}"/>')
    group = f'<g transform="scale({pixel:.2f})" style="fill:var(--ink,#7d8590)">'
    height = math.ceil(len(images) / columns) * (side + 1) * pixel
    return _svg([group, *shapes, "</g>"], round(height))


def network(layers: Sequence[tuple[str, int]], weights: Sequence[str]) -> str:
    """Named layers of so many units, each joined to the next by named weights."""
    xs = np.linspace(60, WIDTH - 60, len(layers))
    units = []
    for x, (_, size) in zip(xs, layers, strict=True):
        units.append([(x, 115 + 36 * (unit - (size - 1) / 2)) for unit in range(size)])
    shapes = []
    for before, after in pairwise(units):
        shapes += [_rule(f"M{x} {y}L{u} {v}", 0.6) for (x, y), (u, v) in product(before, after)]
    for layer, color in zip(units, _COLORS, strict=False):
        shapes += [f'<circle cx="{x}" cy="{y}" r="10" fill="{color}"/>' for x, y in layer]
    shapes += [_text(x, 225, name) for x, (name, _) in zip(xs, layers, strict=True)]
    shapes += [_text(x, 22, name) for x, name in zip((xs[1:] + xs[:-1]) / 2, weights, strict=True)]
    return _svg(shapes, 235)


def _ticks(values: Array) -> Array:
    """Round numbers that span the values."""
    rough = np.ptp(values) / 6
    power = 10 ** math.floor(math.log10(rough))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
    steps = np.arange(math.floor(values.min() / step), math.ceil(values.max() / step) + 1)
    return np.asarray(steps * step)


def _trace(x: ArrayLike, y: ArrayLike, number: int, series: Sequence[Series]) -> str:
    """Points on the page, in the style of the series with that number."""
    points = [f"{u:.1f} {v:.1f}" for u, v in np.column_stack([x, y])]
    style = f'fill="none" stroke="{_COLORS[number]}"'
    of_its_kind = sum(each.joined == series[number].joined for each in series[:number])
    if series[number].joined:
        dashes = _DASHES[of_its_kind]
        return (
            f'<path d="M{"L".join(points)}" {style} stroke-width="2" stroke-dasharray="{dashes}"/>'
        )
    path = "".join(f"M{point}{_MARKERS[of_its_kind]}" for point in points)
    return f'<path d="{path}" {style} stroke-width="1.4"/>'


def _legend(series: Sequence[Series]) -> Iterator[str]:
    x = _LEFT
    for number, each in enumerate(series):
        if each.label:
            sample = [x, x + 18] if each.joined else [x + 12]
            yield _trace(sample, [13] * len(sample), number, series)
            yield _text(x + 22, 17, each.label, "start")
            x += 34 + 7 * len(each.label)


def _rule(path: str, opacity: float = 0.25) -> str:
    return f'<path d="{path}" style="stroke:{_INK}" opacity="{opacity}"/>'


def _text(x: float, y: float, text: str, anchor: str = "middle") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}">{escape(text)}</text>'


def _svg(shapes: Sequence[str], height: int) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" width="480" '
        f'style="font:13px sans-serif;fill:{_INK}">{"".join(shapes)}</svg>'
    )
