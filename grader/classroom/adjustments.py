"""Read the points that staff set by hand, and keep them with the students that they are for."""

import re
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

from grader.classroom.folder import Decision, Run
from grader.classroom.sheet import UNDECODED, Row, Sheet, letters, read_sheet
from grader.classroom.students import ClassList, Student, misfit
from grader.render.marks import TOTAL
from grader.render.wording import number

NO_WORK = "none"  # in place of a digest
_COMMENT = ("comment", "comments")
_ZERO_DECIMALS = re.compile(r"(?<=\d)[.,]0+$")  # that a spreadsheet adds to an id
_POINTS = re.compile(r"\d{1,9}(?:[.,]\d*)?|[.,]\d+", re.ASCII)
_MAYBE_THOUSANDS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")


def read_adjustments(path: Path, class_list: ClassList, run: Run) -> list[Decision]:
    """Every row of the sheet, or an error that names the first one that cannot be used."""
    sheet = read_sheet(
        path,
        headings=[{"student", "points"}],
        otherwise="it needs a header with the columns student, part, points and comment.",
    )
    if not sheet.has({"part"}) and len(sheet.columns(*_COMMENT)) + 2 < _width(sheet):
        # With a misspelt heading, a part's points would be taken for the total.
        raise sheet.error("it needs a column called part, which is empty for the total.")
    groups, maxima = class_list.groups(), run.maxima
    kept = {(decision.student, decision.part) for decision in run.adjustments}
    for_groups: dict[tuple[str, str], Decision] = {}
    for_students: dict[tuple[str, str], Decision] = {}
    for row in sheet.rows:
        who = sheet.text(row, "student")
        place = who, sheet.text(row, "part")
        if place in kept and not sheet.texts(row, "points", *_COMMENT):
            # A withdrawal holds even if the student or the part has gone since.
            for_students[place] = Decision(*place, points=None, comment="")
            continue
        found = class_list.find(who) or class_list.find(_ZERO_DECIMALS.sub("", who))
        is_group = letters(who) in groups and not found
        if len(found) != 1 and not is_group:
            raise sheet.error(misfit(who, found), row)
        part = _part(sheet, row, maxima)
        maximum = round(sum(maxima.values()), 6) if part == TOTAL else maxima[part]
        points, comment = _points(sheet, row, part, maximum), _comment(sheet, row)
        decisions = for_groups if is_group else for_students
        for student in found or groups[letters(who)]:
            decision = Decision(student.key, part, points, comment, maximum)
            if decisions.setdefault((student.key, part), decision) != decision:
                raise sheet.error(f"an earlier row sets {part or 'the total'} for {who}.", row)
    return list((for_groups | for_students).values())


def merge(
    kept: list[Decision], new: list[Decision], class_list: ClassList, notes: list[str]
) -> list[Decision]:
    """The decisions that stand once the new ones are made. An empty one withdraws the old."""
    keys = _keys_by_id(class_list)
    standing = {(keys.get(old.student, old.student), old.part): old for old in kept}
    unmentioned = set(standing)
    for decision in new:
        place = keys.get(decision.student, decision.student), decision.part
        unmentioned.discard(place)
        old = standing.get(place)
        if decision.points is None and not decision.comment:
            standing.pop(place, None)
        elif not old or (old.points, old.comment) != (decision.points, decision.comment):
            standing[place] = decision
            if decision.points is None:
                notes.append(
                    f"The row for {decision.student} has a comment but no points,"
                    f" so {decision.part or 'the total'} stays automatic."
                )
    if unmentioned:
        listed = ", ".join(f"{student} {part or 'total'}" for student, part in sorted(unmentioned))
        notes.append(
            f"Earlier adjustments still stand: {listed}."
            " To withdraw one, give its row with no points and no comment."
        )
    return list(standing.values())


def dated(decisions: list[Decision], class_list: ClassList) -> list[Decision]:
    """Tie each new decision to the work that it was made on."""
    keys = _keys_by_id(class_list)
    digests = {student.key: work_digest(student) for student in class_list.students}
    return [
        decision._replace(work=decision.work or digests.get(keys.get(decision.student, ""), ""))
        for decision in decisions
    ]


def by_student(
    decisions: list[Decision], class_list: ClassList, maxima: Mapping[str, float]
) -> tuple[dict[str, list[Decision]], list[Decision]]:
    """Each student's decisions, and those whose student or part is no longer there."""
    keys = _keys_by_id(class_list)
    applied, idle = defaultdict(list), []
    for decision in decisions:
        if decision.student in keys and (decision.part == TOTAL or decision.part in maxima):
            applied[keys[decision.student]].append(decision)
        else:
            idle.append(decision)
    return applied, idle


def work_digest(student: Student) -> str:
    """What an adjustment is tied to."""
    return student.work.digest if student.work else NO_WORK


def _keys_by_id(class_list: ClassList) -> dict[str, str]:
    keys = {id_: student.key for student in class_list.students for id_ in student.ids}
    return keys | {student.key: student.key for student in class_list.students}


def _width(sheet: Sheet) -> int:
    return sum(map(bool, sheet.titles))


def _part(sheet: Sheet, row: Row, maxima: Mapping[str, float]) -> str:
    text = sheet.text(row, "part")
    if not text or text in maxima:
        return text
    fits = [part for part in maxima if letters(part) == letters(text)]
    if len(fits) == 1:
        return fits[0]
    if text.casefold() == "total":
        return TOTAL
    raise sheet.error(
        f'there is no part "{text}". Give one of {", ".join(maxima)}, or nothing for the total.',
        row,
    )


def _points(sheet: Sheet, row: Row, part: str, maximum: float) -> float | None:
    if not (text := sheet.text(row, "points")):
        return None
    if not _POINTS.fullmatch(text):
        raise sheet.error(
            f'"{text}" is not a number of points. Give the new points, like 7.5, not a change.', row
        )
    points = float(text.replace(",", "."))
    if _MAYBE_THOUSANDS.fullmatch(text) and 1000 * points <= maximum:
        raise sheet.error(f'"{text}" may be {number(points)} or {number(1000 * points)}.', row)
    if part != TOTAL and points > maximum:
        raise sheet.error(
            f"{part} has only {number(maximum)} points. For a bonus, set the total.", row
        )
    return points


def _comment(sheet: Sheet, row: Row) -> str:
    comment = row.cell(sheet.column(*_COMMENT)).strip()
    if UNDECODED in comment:
        raise sheet.error("its comment has letters that cannot be read. Save it as CSV UTF-8.", row)
    if comment.isdigit() and sheet.separator == "," and sheet.text(row, "points").isdigit():
        written = f"{sheet.text(row, 'points')},{comment}"
        raise sheet.error(f"{written} is split over two columns. Use a decimal point.", row)
    return comment.replace("\r\n", "\n")
