"""The report for a terminal, 80 columns wide."""

from collections.abc import Iterator
from math import isclose
from unicodedata import category, east_asian_width

from click import style

from grader.render import escape, wording
from grader.render.wording import Detail
from grader.result import Curve, PartResult, Result
lazy from grader.render import chart

WIDTH = 79  # leaves a column for the backslash that disarms a CI command
INDENT = " " * 9
LABEL_WIDTH = 10
STATUS_COLORS = {"passed": "green", "skipped": None} | dict.fromkeys(
    ("todo", "missing", "blank", "partly"), "yellow"
)
LABEL_COLORS = {"Hint": "cyan", "Note": "yellow", "Notice": "yellow"}


def render(result: Result) -> str:
    """The report with ANSI styles."""
    lines = [style(line, bold=True) for line in _wrap(wording.heading(result), WIDTH)]
    lines.append("")
    rows = _rows(result.parts)
    for row, (part, details) in zip(rows, wording.without_repeats(result), strict=True):
        below = [line for detail in details for line in _detail(detail)]
        if details and part.curve and part.curve.actual and not part.inherited_from:
            below += _curve(part.curve)
        lines += [row, *below, ""] if below else [row]
    if lines[-1]:
        lines.append("")
    for notice in result.notices:
        lines += _labelled("Notice", _wrap(notice, WIDTH - len(INDENT)), "", len(INDENT))
    if result.notices:
        lines.append("")
    lines.append(style(wording.score(result), fg="green" if result.passed else None, bold=True))
    for line in _wrap(wording.conditions(result, with_seed=True), WIDTH):
        lines.append(style(line, dim=True) if result.isolated else style(line, fg="yellow"))
    return escape.for_log("\n".join(lines)) + "\n"


def _rows(parts: tuple[PartResult, ...]) -> Iterator[str]:
    """One aligned line per part: status, id, title if it fits, points."""
    ids = [_cell(part.id) for part in parts]
    points = [wording.points(part) for part in parts]
    id_width = max(map(_width, ids), default=0) + 2
    points_width = max(map(len, points), default=0) + 2
    room = WIDTH - len(INDENT) - id_width - points_width
    titles = [title if _width(title := _cell(part.title)) <= room else "" for part in parts]
    title_width = max(map(_width, titles), default=0)
    for part, part_id, title, earned in zip(parts, ids, titles, points, strict=True):
        status, fails = wording.status(part), not (part.passed or part.skipped)
        word = (status.upper() if fails else status).ljust(len(INDENT))
        yield (
            style(word, fg=STATUS_COLORS.get(status, "red"), bold=fails, dim=part.skipped)
            + style(_pad(part_id, id_width), bold=fails, dim=part.skipped)
            + style(_pad(title, title_width) + earned.rjust(points_width), dim=part.skipped)
        )


def _detail(detail: Detail) -> list[str]:
    label, text, is_code = detail
    label_width = LABEL_WIDTH if label else 0
    if not is_code:
        lines = _wrap(text, WIDTH - len(INDENT) - label_width)
        return _labelled(label, lines, INDENT, label_width)
    lines = escape.printable(text).split("\n")
    if label == wording.SOURCE:
        return [INDENT + style(line, bold=line.startswith(wording.FAULTY)) for line in lines]
    if label == "Example":  # on lines of its own, to be copied whole
        return ["", *(INDENT + style(line, fg="cyan") for line in lines)]
    return _labelled(label, lines, INDENT, label_width)


def _curve(curve: Curve) -> list[str]:
    """The chart, unless the student's curve is the right one."""
    pairs = zip(curve.actual, curve.expected, strict=False)
    if all(own is not None and isclose(own, right, rel_tol=1e-3) for own, right in pairs):
        return []
    scale = ", on a logarithmic scale" if chart.plot(curve).is_logarithmic else ""
    caption = f"{curve.label} on the example{scale}: yours (*) and the right one (.)."
    caption = " ".join([caption, *wording.curve_remarks(curve)])
    lines = [*chart.as_text(curve), *_wrap(caption, WIDTH - len(INDENT))]
    return ["", *(INDENT + line for line in lines)]


def _labelled(label: str, lines: list[str], indent: str, label_width: int) -> list[str]:
    color = LABEL_COLORS.get(label)
    first = label and style(label.ljust(label_width), fg=color, dim=not color)
    rest = [(indent + " " * label_width + line).rstrip() for line in lines[1:]]
    return [indent + first + lines[0], *rest]


def _wrap(text: str, room: int) -> list[str]:
    """Break at spaces where there are any. `textwrap` counts a wide character as one column."""
    lines = []
    for rest in escape.for_log(escape.printable(text.rstrip())).split("\n"):
        while (cut := _fitting(rest, room)) < len(rest):
            space = rest.rfind(" ", 0, cut + 1)
            if space > 0 and rest[:space].strip():
                cut = space
            lines.append(rest[:cut].rstrip())
            rest = rest[cut:].lstrip(" ")
        lines.append(rest)
    return lines


def _fitting(text: str, room: int) -> int:
    """How many of the first characters fit in `room` columns."""
    for count, character in enumerate(text):
        room -= _columns(character)
        if room < 0:
            return count
    return len(text)


def _cell(text: str) -> str:
    return escape.for_log(escape.one_line(text))


def _pad(text: str, width: int) -> str:
    return text + " " * (width - _width(text))


def _width(text: str) -> int:
    return sum(map(_columns, text))


def _columns(character: str) -> int:
    if category(character) in ("Mn", "Me"):
        return 0
    return 2 if east_asian_width(character) in ("W", "F") else 1
