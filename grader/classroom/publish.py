"""Write out a graded class: what students are handed, and what only staff see."""

import io
import json
import zipfile
from collections import defaultdict
from functools import cache, partial

from grader.classroom import folder as names
from grader.classroom.files import Files, checksum
from grader.classroom.folder import Folder
from grader.classroom.jobs import OUR_FAULT
from grader.classroom.marking import Marked
from grader.classroom.sheet import letters
from grader.classroom.similarity import Starter
from grader.declaration import Exercise
from grader.render import feedback, gradebook, report, review
from grader.render.feedback import file_stem
from grader.render.marks import Evidence, Mark


def publish(
    folder: Folder, files: Files, exercise: Exercise, marked: list[Marked], notes: list[str]
) -> None:
    """Write every file but the upload. Those that would not change are left alone."""
    listed = [each for each in marked if each.mark.handed_in or each.mark.adjustments]
    pages = {mark.student: _publish_page(files, mark) for _, mark in listed}
    files.publish(names.FEEDBACK_ZIP, _feedback_zip(listed, pages, notes))
    _publish_for_staff(folder, files, exercise, listed)
    lines = [_result_line(each, pages[each.mark.student]) for each in listed]
    files.publish(names.RESULTS, "".join(lines).encode())
    table = gradebook.render([mark for _, mark in listed], list(folder.run.maxima))
    files.publish(names.GRADEBOOK, table)
    unassigned = sorted(set().union(*folder.run.unassigned.values()))
    page = report.render(folder.run.title, [mark for _, mark in marked], unassigned, notes)
    files.publish(names.REPORT, page.encode())
    files.flush()
    files.remove_leftovers()


def _publish_page(files: Files, mark: Mark) -> bytes:
    name = f"{names.FEEDBACK}/{file_stem(mark.student)}.html"
    return files.publish(name, _page(mark), leave_edits=True)


def _page(mark: Mark, remark: str = "") -> bytes:
    if mark.problem.startswith(OUR_FAULT):
        mark = mark._replace(problem=f"{OUR_FAULT}.")  # the detail may hold hidden values
    return feedback.render(mark, remark=remark).encode()


def _result_line(marked: Marked, page: bytes) -> str:
    work = marked.student.work
    checksums = {"digest": work.digest if work else "", "page": checksum(page)}
    return json.dumps(marked.mark.to_dict() | checksums) + "\n"


def _feedback_zip(listed: list[Marked], pages: dict[str, bytes], notes: list[str]) -> bytes:
    """A page for each hand-in, under the name that its LMS expects."""
    by_lms_name, unnamed = defaultdict(list), []
    for student, mark in listed:
        if student.work and student.work.feedback:
            by_lms_name[student.work.feedback].append(mark)
        else:
            unnamed.append(mark)
    members = {}
    for name, marks in by_lms_name.items():
        members[name] = pages[marks[0].student] if len(marks) == 1 else _group_page(marks)
    if not members:
        members = {f"{file_stem(mark.student)}.html": pages[mark.student] for mark in unnamed}
    elif unnamed:
        notes.append(
            f"Not in {names.FEEDBACK_ZIP}, as the LMS has no file of theirs to answer:"
            f" {', '.join(mark.who for mark in unnamed)}. Their pages are in {names.FEEDBACK}/."
        )
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, page in members.items():
            # With no date in it, the same pages make the same zip.
            archive.writestr(zipfile.ZipInfo(name), page, zipfile.ZIP_DEFLATED, compresslevel=1)
    return content.getvalue()


def _group_page(marks: list[Mark]) -> bytes:
    """The LMS shows one page to every member, so it leaves out what concerns only some."""
    first = marks[0]
    shared = [each for each in first.adjustments if all(each in m.adjustments for m in marks)]
    remark = ""
    if any(len(mark.adjustments) > len(shared) for mark in marks):
        remark = "This is the group's result. Your own score is the one in the gradebook."
    return _page(first._replace(name=first.group, adjustments=shared), remark)


def _publish_for_staff(
    folder: Folder, files: Files, exercise: Exercise, listed: list[Marked]
) -> None:
    starter_in = cache(partial(Starter, exercise))
    languages, laid_out = set(), set()
    for student, mark in listed:
        work = student.work
        evidence = folder.records.evidence(work.student) if work else Evidence()
        page = review.page(folder.run.title, mark, evidence)
        files.publish(f"{names.STAFF}/{file_stem(mark.student)}.html", page.encode())
        if work and mark.result and work.student not in laid_out:  # a group's code counts once
            laid_out.add(work.student)
            languages.add(mark.result.language)
            # A group's hand-in may carry an id that is also some student's.
            is_named_for_group = mark.group and letters(work.name) == letters(mark.group)
            owner = mark.group if is_named_for_group else work.student
            own_code = starter_in(mark.result.language).own_code(mark.result, evidence.code)
            for name, text in own_code.items():
                content = text.encode(errors="replace")
                files.publish(f"{names.CODE}/{file_stem(owner)}/{name}", content)
    for language in sorted(languages):
        for name, text in starter_in(language).files.items():
            files.publish(f"{names.STARTER}/{language}/{name}", text.encode())
