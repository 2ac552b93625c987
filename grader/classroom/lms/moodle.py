"""Moodle: "Download all submissions", the offline grading worksheet, and the feedback zip."""

import re

from grader.classroom.download import Entry
from grader.classroom.lms import Lms, RosterFormat, Upload
from grader.classroom.roster import Person, Roster, Seat, number_in, read_maximum
from grader.classroom.sheet import Row, Sheet

_NAME = re.compile(
    r"(?P<name>.*?)_(?P<id>\d+)_assignsubmission_[a-z0-9]+(?:_(?P<file>.*))?", re.DOTALL
)
_LOGINS = ("Email address", "Username", "ID number")
# The import demands the date. "Feedback comments" would set back those written since the export.
_UPLOADED = ("Identifier", "Full name", *_LOGINS, "Grade", "Maximum Grade", "Last modified (grade)")


def _read_download(entries: list[Entry]) -> list[Upload]:
    uploads = []
    for entry in entries:
        if "_assignsubmission_" in entry.name and (match := _NAME.fullmatch(entry.name)):
            upload = Upload(
                entry,
                student=match["id"],
                name=match["name"],
                file=match["file"] or "",
                feedback=_feedback_name(match["name"], match["id"]),
            )
            uploads.append(upload)
    return uploads


def _feedback_name(name: str, participant: str) -> str:
    """The import splits at underscores, and skips a name that starts with a dot or a tilde."""
    plain = name.replace("_", " ").lstrip(".~ ") or "Participant"
    return f"{plain}_{participant}_assignsubmission_file_feedback.html"


def _read_roster(sheet: Sheet, column: str | None, exercise: str) -> Roster:
    if sheet.has({"Scale"}):
        raise sheet.error("the assignment is graded on a scale. Set it to points in Moodle.")
    seats = [_seat(sheet, row) for row in sheet.rows]
    seats = [seat for seat in seats if seat.person.id]
    maxima = (read_maximum(sheet, seat.row, sheet.column("Maximum Grade")) for seat in seats)
    return Roster(
        sheet,
        seats,
        column=sheet.columns("Grade")[0],
        uploaded=sheet.columns(*_UPLOADED),
        maximum=next(filter(None, maxima), None),
    )


def _seat(sheet: Sheet, row: Row) -> Seat:
    person = Person(
        id=number_in(sheet.text(row, "Identifier")),
        name=sheet.text(row, "Full name"),
        logins=sheet.texts(row, *_LOGINS),
        group=sheet.text(row, "Group"),  # only a team assignment has this column
        late="late" in re.findall(r"\w+", sheet.text(row, "Status").casefold()),
    )
    return Seat(person, row, locked=sheet.text(row, "Grade can be changed").casefold() == "no")


LMS = Lms("Moodle", _read_download, RosterFormat(({"Identifier", "Grade"},), _read_roster))
