"""Look up one student in a results folder, for staff."""

from pathlib import Path

from grader.classroom.folder import open_folder
from grader.classroom.marking import Marked, mark_class
from grader.classroom.sheet import letters, unaccented
from grader.classroom.students import draw_up
from grader.errors import InputError
from grader.render.marks import Evidence, Mark

_MAX_LISTED = 20


def look_up(path: Path, who: str) -> tuple[str, Mark, Evidence]:
    """The exercise's title, and all that is kept of the student with this id or part of a name."""
    with open_folder(path) as folder:
        run = folder.run
        class_list = draw_up(folder.records.works().values(), run.people, run.groups)
        marked, _ = mark_class(folder, class_list)
        exact = {student.key for student in class_list.find(who)}
        # The members of a group share a hand-in, so its name stands for the first who has it.
        group = [member.key for member in class_list.groups().get(letters(who), []) if member.work]
        exact = exact or set(group[:1])
        found = [each for each in marked if each.student.key in exact]
        found = found or [each for each in marked if _is_part_of_name(who, each)]
        if not found:
            raise InputError(f'There is no student "{who}" in {path}.')
        if len(found) > 1:
            lines = [f"  {mark.who}" for _, mark in found[:_MAX_LISTED]]
            heading = f'"{who}" fits {len(found)} students. Give the id of one:'
            raise InputError("\n".join([heading, *lines]))
        student, mark = found[0]
        evidence = folder.records.evidence(student.work.student) if student.work else Evidence()
        return run.title or run.exercise, mark, evidence


def _is_part_of_name(who: str, marked: Marked) -> bool:
    """In any order, and whatever the accents. Half an id would fit the wrong student."""
    student = marked.student
    names = [student.name, student.work.name if student.work else ""]
    words = [word for word in map(unaccented, who.split()) if word]
    if not words or who.isdigit():
        return False
    return any(all(word in name for word in words) for name in map(unaccented, names))
