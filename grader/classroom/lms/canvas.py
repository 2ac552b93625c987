"""Canvas: "Download Submissions", the gradebook's export and import, "Re-Upload Submissions"."""

import re
from collections import defaultdict
from itertools import takewhile

from grader.classroom.download import Entry
from grader.classroom.lms import Lms, RosterFormat, Upload
from grader.classroom.roster import Person, Roster, Seat, number_in, read_maximum
from grader.classroom.sheet import Row, Sheet, tidy
lazy from grader.locate.naming import means_exercise

_NAME = re.compile(
    r"(?:(?P<name>[^\s.-]*?)_)??(?P<late>LATE_)?(?P<id>anon_[A-Za-z0-9]{5}|(?<=_)\d+)_"
    r"(?:(?P<attachment>\d{1,20})_(?P<file>.+)|(?P<entry>(?:text|link)\.html))",
    re.DOTALL,
)
_COPY_NUMBER = re.compile(r"(?<=.)(?:-\d{1,3}|-[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})+$")
_ASSIGNMENT = re.compile(r"(?P<title>.*?) ?\((?P<id>\d+)\)")
_POINTS = re.compile(r"\d|read only", re.IGNORECASE)
_NAMES = ("Student", "LastName", "FirstName")
_LOGINS = ("SIS User ID", "SIS Login ID", "Integration ID")
_IDENTIFYING = (*_NAMES, "ID", *_LOGINS, "Root Account", "Section")


def _read_download(entries: list[Entry]) -> list[Upload]:
    uploads = []
    for entry in entries:
        if not entry.is_folder and (match := _NAME.fullmatch(entry.name)):
            upload = Upload(
                entry,
                student=match["id"],
                name=match["name"] or match["id"],
                file=match["file"] or match["entry"],
                feedback=_feedback_name(match),
                late=bool(match["late"]),
                order=int(match["attachment"] or 0),
            )
            uploads.append(upload)
    # Canvas numbers each attachment. In ann_11_1_a.py and bob_12_1_a.py, the 1 is not its number.
    numbers = [upload.order for upload in uploads if upload.order]
    if numbers and 2 * len(set(numbers)) <= len(numbers):
        return []
    return _without_copy_numbers(uploads)


def _feedback_name(match: re.Match[str]) -> str:
    """The re-upload goes by the user's and the attachment's ids, so it skips a text entry."""
    if not match["attachment"]:
        return ""
    return f"{match.string[: match.start('file')]}feedback.html"


def _without_copy_numbers(uploads: list[Upload]) -> list[Upload]:
    """Undo the `-1` that Canvas adds to a name it has seen before."""
    namesakes = defaultdict(list)
    for upload in uploads:
        stem, dot, suffix = upload.file.rpartition(".")
        namesakes[upload.student, _COPY_NUMBER.sub("", stem) + dot + suffix].append(upload)
    restored = []
    for (_, file), group in namesakes.items():
        # part-1.py and part-2.py are two files, but a function's file has no hyphen in its name.
        has_original = any(upload.file == file for upload in group)
        if len(group) == 1 or has_original or file.endswith(".m"):
            restored += [upload._replace(file=file) for upload in group]
        else:
            restored += group
    return restored


def _read_roster(sheet: Sheet, column: str | None, exercise: str) -> Roster:
    target = _pick_column(sheet, column, exercise)
    seats = [Seat(_person(sheet, row), row) for row in sheet.rows]
    above_students = takewhile(lambda seat: not seat.person.id, seats)
    points_possible = [seat.row for seat in above_students if _POINTS.search(seat.row.text(target))]
    return Roster(
        sheet,
        [seat for seat in seats if seat.person.id or seat.person.logins],
        column=target,
        uploaded=[*sheet.columns(*_IDENTIFYING), target],
        maximum=read_maximum(sheet, points_possible[0], target) if points_possible else None,
        subheadings=points_possible[:1],
    )


def _person(sheet: Sheet, row: Row) -> Person:
    return Person(
        id=number_in(sheet.text(row, "ID")),
        name=", ".join(sheet.texts(row, *_NAMES)),
        logins=sheet.texts(row, *_LOGINS),
    )


def _pick_column(sheet: Sheet, column: str | None, exercise: str) -> int:
    identifying = sheet.columns(*_IDENTIFYING)
    titles = {index: title for index, title in enumerate(sheet.titles) if index not in identifying}
    assignments = {}
    for index, title in titles.items():
        if match := _ASSIGNMENT.fullmatch(title.casefold()):
            assignments[index] = match
    if column:
        wanted = tidy(column).casefold()
        fits = [index for index, title in titles.items() if title.casefold() == wanted]
        fits = fits or [index for index, match in assignments.items() if wanted in match.groups()]
        problem = f'no single column is called "{column}".'
    else:
        fits = _named_like(exercise, {i: match["title"] for i, match in assignments.items()})
        problem = f"which column is {exercise}?"
    if len(fits) == 1:
        return fits[0]
    choices = ", ".join(f'"{titles[index]}"' for index in fits or assignments or titles)
    raise sheet.error(f"{problem} Pass --column with one of: {choices}.")


def _named_like(exercise: str, titles: dict[int, str]) -> list[int]:
    fits = [index for index, title in titles.items() if means_exercise(title, exercise)]
    if not fits and len(titles) == 1:
        # A lone column is taken, unless its number may be another exercise's.
        return [index for index, title in titles.items() if not re.search(r"\d", title)]
    return fits


LMS = Lms(
    "Canvas",
    _read_download,
    RosterFormat(({"Student", "ID"}, {"LastName", "ID"}), _read_roster),
    vague=True,
)
