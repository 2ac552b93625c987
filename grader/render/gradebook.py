"""The class's points as CSV."""

import csv
import io
from collections.abc import Iterable, Sequence

from grader.render.escape import spreadsheet_cell
from grader.render.wording import number
from grader.result import StudentResult


def render(rows: Iterable[StudentResult], part_ids: Sequence[str]) -> bytes:
    """One line per student. Without a result the points are blank, never 0."""
    sheet = io.StringIO()
    writer = csv.writer(sheet)
    headings = ["student", "name", *part_ids, "total", "maximum", "late", "problem"]
    writer.writerow(map(spreadsheet_cell, headings))
    for student, name, late, result, problem in rows:
        points = [""] * (len(part_ids) + 2)
        if result is not None:
            earned = {part.id: number(part.score) for part in result.parts}
            points = [earned.get(part_id, "") for part_id in part_ids]
            points += [number(result.score), number(result.max_score)]
        who = map(spreadsheet_cell, (student, name))
        writer.writerow([*who, *points, "yes" if late else "no", spreadsheet_cell(problem)])
    return sheet.getvalue().encode("utf-8-sig")  # without the BOM, Excel assumes a legacy encoding
