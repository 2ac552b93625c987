"""Write the sheet that takes our grades to the LMS, and can change nothing else there."""

import csv
import io
import re
from collections.abc import Mapping

from grader.classroom.files import Files, checksum
from grader.classroom.folder import UPLOAD, Folder, Given
from grader.classroom.marking import Marked
from grader.classroom.roster import Roster, Seat, read_grade
from grader.classroom.sheet import UNDECODED, Row
from grader.render.escape import spreadsheet_cell
from grader.render.marks import Mark, label

_DECIMAL = re.compile(r"[\d.,]*([.,])\d\d?")


def write_upload(folder: Folder, files: Files, roster: Roster, marked: list[Marked]) -> list[str]:
    """Write the upload, and remember its grades as ours. Returns notes."""
    marks, strangers = {}, []
    for student, mark in marked:
        if student.person and student.person.listed:
            marks[student.person.key] = mark
        elif mark.handed_in:
            strangers.append(mark.who)
    upload = UploadSheet(roster, marks, folder.run.given)
    folder.run.uploaded = scores_checksum(marked)
    folder.save_run()  # first, so that no grade of ours can be sent without being known as ours
    files.publish(UPLOAD, upload.content())
    notes = upload.notes()
    if strangers:
        notes.append(f"Not in the roster: {', '.join(strangers)}.")
        if any(UNDECODED in seat.person.name for seat in roster.seats):
            notes.append("Some names in the roster cannot be compared. Save it as CSV UTF-8.")
    return notes


def scores_checksum(marked: list[Marked]) -> str:
    """Tells whether an upload still holds."""
    return checksum(ascii([(mark.student, mark.score) for _, mark in marked]).encode())


class UploadSheet:
    """A row for each grade that is ours to give. An empty cell would erase, so there is none."""

    def __init__(
        self, roster: Roster, marks: Mapping[str, Mark], given: dict[str, list[Given]]
    ) -> None:
        """`marks` go by the roster's ids. The grades of this upload are added to `given`."""
        self._roster, self._given = roster, given
        self._decimal_mark = _decimal_mark(roster)
        self._rows: list[Row] = []
        self._left: list[str] = []
        self._foreign: list[str] = []
        self._changed: list[str] = []
        self._bonuses: list[str] = []
        self._unconfirmed = 0
        for seat in roster.seats:
            mark = marks.get(seat.person.key)
            if mark and (mark.handed_in or mark.score is not None):
                self._consider(seat, mark)

    def content(self) -> bytes:
        """The CSV file, in the encoding that an LMS asks for."""
        sheet, text = self._roster.sheet, io.StringIO()
        writer = csv.writer(text, delimiter=sheet.separator)
        for row in (sheet.header, *self._roster.subheadings, *self._rows):
            writer.writerow(_inert(row.cell(column)) for column in self._roster.uploaded)
        return text.getvalue().encode("utf-8-sig" if sheet.has_bom else "utf-8")

    def notes(self) -> list[str]:
        """Whatever the instructor should know before uploading."""
        title, count = self._roster.title, len(self._rows)
        notes = [f'{UPLOAD} has {count} {"grade" if count == 1 else "grades"} for "{title}".']
        if self._roster.maximum is None:
            notes.append(f"The roster gives no maximum for {title}, so scores are not scaled.")
        if self._changed:
            notes.append(_listing("It would change grades that were already sent:", self._changed))
        if self._unconfirmed:
            notes.append(
                f"The roster lacks {self._unconfirmed} of the grades in an earlier {UPLOAD}. If"
                " you sent that, export the roster again, so that changes made since are kept."
            )
        if self._foreign:
            heading = "Left as they are, as grade did not give them (to replace one, empty it):"
            notes.append(_listing(heading, self._foreign))
        if self._bonuses:
            notes.append(_listing("Above the maximum, which an LMS may skip:", self._bonuses))
        if self._left:
            notes.append(_listing("Not in the upload:", self._left))
        return notes

    def _consider(self, seat: Seat, mark: Mark) -> None:
        who, shown = label(seat.person.key, seat.person.name), seat.row.text(self._roster.column)
        if (score := mark.score) is None:
            kept = f", and keeps {shown}" if shown else ""
            self._left.append(f"{who} could not be graded{kept}")
            return
        grade = Given(score, mark.max_score)
        earlier = self._given.get(mark.student, [])
        if shown:
            earlier = self._since(shown, earlier)
            if not earlier:
                if read_grade(shown) != self._scaled(grade):
                    self._foreign.append(f"{who} keeps {shown}; ours is {self._text(grade)}")
                return
        if seat.locked:
            self._left.append(f"{who} is locked in the LMS; ours is {self._text(grade)}")
            return
        if self._roster.maximum and self._scaled(grade) > self._roster.maximum:
            self._bonuses.append(f"{who}: {self._text(grade)}")
        if earlier:
            sent = earlier[0] if shown else earlier[-1]
            self._unconfirmed += not shown
            if self._scaled(sent) != self._scaled(grade):
                self._changed.append(f"{who}: from {self._text(sent)} to {self._text(grade)}")
        self._given[mark.student] = earlier if earlier[-1:] == [grade] else [*earlier, grade]
        cells = [seat.row.cell(column) for column in range(len(self._roster.sheet.titles))]
        cells[self._roster.column] = self._text(grade)
        self._rows.append(seat.row._replace(cells=cells))

    def _since(self, shown: str, earlier: list[Given]) -> list[Given]:
        """Our grades from the one that the LMS shows. Older ones can only come back by hand."""
        for position in reversed(range(len(earlier))):
            if self._scaled(earlier[position]) == read_grade(shown):
                return earlier[position:]
        return []

    def _scaled(self, grade: Given) -> float:
        if self._roster.maximum and grade.max_score:
            return round(grade.score * self._roster.maximum / grade.max_score, 2)
        return round(grade.score, 2)

    def _text(self, grade: Given) -> str:
        return f"{self._scaled(grade):.2f}".rstrip("0").rstrip(".").replace(".", self._decimal_mark)


def _decimal_mark(roster: Roster) -> str:
    for row in roster.sheet.rows:
        for cell in row.cells[roster.column :]:
            if match := _DECIMAL.fullmatch(cell.strip()):
                return match[1]
    return "," if roster.sheet.separator == ";" else "."


def _inert(cell: str) -> str:
    """Students choose their own names, and staff open this file in a spreadsheet."""
    return cell if cell == "-" else spreadsheet_cell(cell)  # the dash is Moodle's "never"


def _listing(heading: str, lines: list[str]) -> str:
    return "\n  ".join([heading, *lines])
