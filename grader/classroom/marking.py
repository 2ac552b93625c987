"""Put each student's result, adjustments and flags together into a mark."""

from collections import defaultdict
from itertools import islice
from typing import NamedTuple

from grader.classroom import adjustments
from grader.classroom.folder import Decision, Folder
from grader.classroom.records import Outcome
from grader.classroom.students import ClassList, Student
from grader.render.marks import TOTAL, Adjustment, Mark
from grader.render.wording import number

IDENTICAL, HARD_CODED = "identical code", "hard-coded"
CHANGED, ABOVE_MAXIMUM = "changed since adjusted", "above the maximum"
_MAX_NAMED = 10
_NOT_YET = Outcome(None, "It has not been graded yet. Run `grade class` again.")


class Marked(NamedTuple):
    """A student, and their mark."""

    student: Student
    mark: Mark


def mark_class(folder: Folder, class_list: ClassList) -> tuple[list[Marked], list[str]]:
    """Everyone's mark, in the gradebook's order, and notes on adjustments that need a look."""
    outcomes = folder.records.outcomes()
    decisions, idle = adjustments.by_student(folder.run.adjustments, class_list, folder.run.maxima)
    students = sorted(class_list.students, key=lambda student: student.key)
    alike = defaultdict(list)
    for student in students:
        if likeness := _outcome(student, outcomes).likeness:
            alike[likeness].append(student)
    marked = []
    for student in students:
        outcome, own = _outcome(student, outcomes), decisions.get(student.key, [])
        person = student.person
        mark = Mark(
            student.key,
            student.name,
            folder.run.maxima,
            result=outcome.result,
            problem=outcome.problem,
            late=bool(student.work and (student.work.late or (person and person.late))),
            group=student.group,
            logins=person.logins if person else (),
            adjustments=[Adjustment(each.part, each.points, each.comment) for each in own],
        )
        has_left = person and not person.listed and not mark.handed_in and not own
        if not has_left:
            flags = _copying_flags(student, outcome, alike.get(outcome.likeness, []))
            flags |= _adjustment_flags(student, mark, own)
            marked.append(Marked(student, mark._replace(flags=flags)))
    return marked, _notes(marked, idle)


def _outcome(student: Student, outcomes: dict[str, Outcome]) -> Outcome:
    if student.work is None:
        return Outcome(None, student.problem)
    return outcomes.get(student.work.student, _NOT_YET)


def _copying_flags(student: Student, outcome: Outcome, alike: list[Student]) -> dict[str, str]:
    flags = {}
    # Only the first few are looked at, or a class of copies would take its size squared.
    others = (other for other in alike if not _work_together(student, other))
    if named := [str(other) for other in islice(others, _MAX_NAMED + 1)]:
        more = ", and others" if named[_MAX_NAMED:] else ""
        flags[IDENTICAL] = (
            f"The code is identical to that of {'; '.join(named[:_MAX_NAMED])}{more}."
        )
    if outcome.hard_coded:
        parts = ", ".join(outcome.hard_coded)
        flags[HARD_CODED] = f"The answer to the public example is hard-coded in {parts}."
    return flags


def _work_together(one: Student, other: Student) -> bool:
    return one is other or (bool(one.group) and one.group == other.group)


def _adjustment_flags(student: Student, mark: Mark, decisions: list[Decision]) -> dict[str, str]:
    sentences = defaultdict(list)
    for decision in decisions:
        if decision.points is None:
            continue
        what, points = decision.part or "the total", number(decision.points)
        maximum = mark.max_score if decision.part == TOTAL else mark.maxima[decision.part]
        if decision.work not in ("", adjustments.work_digest(student)):
            sentences[CHANGED].append(
                f"The work changed after the adjustment of {what}, which still counts."
            )
        if decision.maximum != maximum:
            sentences[CHANGED].append(
                f"The adjustment of {what} was {points} out of {number(decision.maximum)},"
                f" and now counts out of {number(maximum)}."
            )
        elif decision.points > maximum:
            sentences[ABOVE_MAXIMUM].append(f"The total is {points} out of {number(maximum)}.")
    return {flag: " ".join(texts) for flag, texts in sentences.items()}


def _notes(marked: list[Marked], idle: list[Decision]) -> list[str]:
    notes = []
    for _, mark in marked:
        for flag in (CHANGED, ABOVE_MAXIMUM):
            if flag in mark.flags:
                notes.append(f"{mark.who}: {mark.flags[flag]}")
    for flag in (IDENTICAL, HARD_CODED):
        if count := sum(flag in mark.flags for _, mark in marked):
            notes.append(f'Flagged "{flag}" in the report, with no effect on a score: {count}.')
    for decision in idle:
        notes.append(
            f"The adjustment of {decision.part or 'the total'} for {decision.student} is kept but"
            " not applied, as that student or part is no longer there."
        )
    return notes
