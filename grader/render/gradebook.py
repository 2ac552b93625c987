"""The class's points as CSV."""

import csv
import io
from collections.abc import Iterable, Sequence

from grader.render.escape import spreadsheet_cell
from grader.render.marks import Mark
from grader.render.wording import number

_AFTER_PARTS = ("total", "maximum", "late", "problem", "automatic", "adjustments", "group")


def render(marks: Iterable[Mark], part_ids: Sequence[str]) -> bytes:
    """One line per student. Points that are undecided are blank, never 0."""
    sheet = io.StringIO()
    writer = csv.writer(sheet)
    writer.writerow(map(spreadsheet_cell, ["student", "name", *part_ids, *_AFTER_PARTS]))
    writer.writerows(_row(mark, part_ids) for mark in marks)
    return sheet.getvalue().encode("utf-8-sig")  # without the BOM, Excel assumes a legacy encoding


def _row(mark: Mark, part_ids: Sequence[str]) -> list[str]:
    points, score = mark.points(), mark.score
    return [
        spreadsheet_cell(mark.student),
        spreadsheet_cell(mark.name),
        *(_points(points.get(part_id)) for part_id in part_ids),
        _points(score),
        number(mark.max_score) if mark.result or score is not None else "",
        "yes" if mark.late else "no",
        spreadsheet_cell(mark.reason),
        _points(mark.automatic),
        spreadsheet_cell(" | ".join(map(mark.describe, mark.adjustments))),
        spreadsheet_cell(mark.group),
    ]


def _points(value: float | None) -> str:
    return "" if value is None else number(value)
