"""Fill in a Canvas gradebook export or a Moodle grading worksheet, and change nothing else."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from itertools import islice, takewhile
from pathlib import Path
from typing import NamedTuple

from grader.classroom.sheet import SEPARATORS, Row, Sheet
from grader.errors import InputError

_ASSIGNMENT = re.compile(r"(.*?) ?\((\d+)\)")  # Canvas's "Title (id)"
_NUMBER = re.compile(r"(\d+|\d{1,3}(?:[., ']\d{3})+(?=[.,]))(?:[.,](\d\d?|\d{4,}))?")
_POINTS = re.compile(r"\d|read only", re.IGNORECASE)
_NAMES = ("student", "fullname", "lastname", "firstname")
_LOGINS = ("sisuserid", "sisloginid", "integrationid", "emailaddress", "username", "idnumber")
_KEPT = ("EX", "N/A")  # excused, and not assigned to this student


class Grade(NamedTuple):
    student: str
    name: str
    score: float | None  # None when the student could not be graded
    max_score: float


class Person(NamedTuple):
    id: str
    name: str
    logins: list[str]
    group: str
    row: Row

    def __str__(self) -> str:
        return f"{self.name} ({self.id})" if self.name and self.id else self.name or self.id


class Roster(NamedTuple):
    sheet: Sheet
    column: int
    title: str  # of that column
    maximum: float | None
    decimal_mark: str
    people: list[Person]


class Filled(NamedTuple):
    content: bytes
    without_submission: list[str]
    not_in_roster: list[str]
    notes: list[str]  # sentences on whatever else the instructor should know


def read_roster(path: Path, column: str | None, exercise: str) -> Roster:
    try:
        text = path.read_bytes().decode(errors="surrogateescape")
        return _parse(text, column, exercise)
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from error
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def fill(roster: Roster, results: Iterable[Grade]) -> Filled:
    claims, not_in_roster, notes = _match(roster.people, list(results))
    values, without_submission = [], []
    for index, person in enumerate(roster.people):
        grades, old = claims.get(index), person.row.text(roster.column)
        if not grades:
            without_submission.append(str(person))
        elif len(grades) > 1:
            students = " and ".join(grade.student for grade in grades)
            notes.append(f"{person} is left as it was: {students} fit it equally.")
        elif old.upper() in _KEPT:
            notes.append(f"{person} keeps {old}.")
        elif (score := grades[0].score) is None:
            notes.append(f"{person} is left as it was: the hand-in could not be graded.")
        else:
            if roster.maximum and grades[0].max_score:
                score *= roster.maximum / grades[0].max_score
            value = f"{score:.2f}".rstrip("0").rstrip(".")
            values.append((person.row, value.replace(".", roster.decimal_mark)))
    if roster.maximum is None:
        notes.append(f"The roster gives no maximum for {roster.title}, so scores are not scaled.")
    if not_in_roster and any("\ufffd" in person.name for person in roster.people):
        notes.append("Some names in the roster cannot be compared. Save it as CSV UTF-8.")
    content = roster.sheet.with_cells(roster.column, values)
    return Filled(content, without_submission, not_in_roster, notes)


def _parse(text: str, column: str | None, exercise: str) -> Roster:
    sheet, header = _find_header(text)
    titles = header.texts
    keys = list(map(_key, titles))
    where = {key: index for index, key in enumerate(keys)}.get
    rows = [row for row in sheet.rows() if row.line > header.line and row.texts != titles]
    for row in rows:
        unclosed = any(cell.lstrip()[:1] == '"' and cell.count('"') % 2 for cell in row.cells)
        if unclosed or any(row.texts[len(titles) :]):
            raise InputError(f"line {row.line} does not fit the header. Check its quotes.")
    is_moodle = "identifier" in keys
    target = _pick_column(titles, "Grade" if is_moodle else column, exercise)
    if is_moodle and "scale" in keys:
        raise InputError("the assignment is graded on a scale. Set it to points in Moodle.")
    if is_moodle:
        maxima = (_maximum(row, where("maximumgrade")) for row in rows if _id(row, keys))
    else:  # "Points Possible" is the row of numbers above the first student
        above = takewhile(lambda row: not _id(row, keys), rows)
        maxima = (_maximum(row, target) for row in above if _POINTS.search(row.text(target)))
    maximum = next(filter(None, maxima), None)
    people = []
    for row in rows:
        names = [row.text(where(key)) for key in _NAMES]
        person = Person(
            _id(row, keys),
            ", ".join(filter(None, names)),
            [row.text(where(key)) for key in _LOGINS if key in keys],
            row.text(where("group")),
            row,
        )
        if person.id or any(person.logins):
            people.append(person)
    if not people:
        raise InputError("it lists no students.")
    samples = (text for row in rows for text in row.texts[target:])
    marks = (match[1] for text in samples if (match := re.fullmatch(r"[\d.,]*([.,])\d\d?", text)))
    mark = next(marks, "," if sheet.separator == ";" else ".")
    return Roster(sheet, target, titles[target], maximum, mark, people)


def _find_header(text: str) -> tuple[Sheet, Row]:
    if "\0" in text:
        raise InputError("it is a workbook or UTF-16 text. Save it as CSV UTF-8.")
    for sheet in (Sheet(text, separator) for separator in SEPARATORS):
        for row in islice(sheet.rows(), 50):
            keys = set(map(_key, row.texts))
            if {"identifier", "grade"} <= keys or ("id" in keys and keys & {"student", "lastname"}):
                return sheet, row
    raise InputError(
        "it has neither Canvas's columns Student and ID nor Moodle's Identifier and Grade."
        " Export it from the LMS again, with the language set to English."
    )


def _pick_column(titles: list[str], column: str | None, exercise: str) -> int:
    assignments = {i: m for i, title in enumerate(titles) if (m := _ASSIGNMENT.fullmatch(title))}
    if column:
        wanted = " ".join(unicodedata.normalize("NFKC", column).casefold().split())
        fits = [i for i, title in enumerate(titles) if title.casefold() == wanted]
        fits = [i for i in fits if _key(titles[i]) not in (*_NAMES, *_LOGINS, "id", "section")]
        fits = fits or [i for i, m in assignments.items() if wanted in (m[1].casefold(), m[2])]
    else:
        # ex1 fits "Ex 1: regression" and "Exercise 01", but neither "ex10" nor "Index 1".
        words = re.findall(r"\d+|[^\W\d_]+", exercise.casefold())
        parts = [{"ex": "ex(?:ercise)?"}.get(w, f"0*{w}" if w.isdigit() else w) for w in words]
        name = re.compile(r"(?<![^\W_])" + r"[\W_]*".join(parts) + r"(?![^\W_]|\.\d)")
        fits = [i for i, m in assignments.items() if name.search(m[1].casefold())]
        # A lone column is taken, unless its number may be another exercise's.
        if len(assignments) == 1:
            fits = fits or [i for i, m in assignments.items() if not re.search(r"\d", m[1])]
    if len(fits) == 1:
        return fits[0]
    choices = ", ".join(f'"{titles[index]}"' for index in fits or assignments or range(len(titles)))
    problem = f'no single column is called "{column}"' if column else f"which column is {exercise}"
    raise InputError(f"{problem}{'.' if column else '?'} Pass --column with one of: {choices}.")


def _id(row: Row, keys: list[str]) -> str:
    """The number in Canvas's "11", Moodle's "Participant 11" or a spreadsheet's "11.0"."""
    text = row.text(keys.index("identifier" if "identifier" in keys else "id"))
    match = re.fullmatch(r"\D*(\d+)(?:[.,]0+)?", text)
    return match[1] if match else ""


def _maximum(row: Row, column: int | None) -> float | None:
    if not (text := row.text(column)):
        return None
    if match := _NUMBER.fullmatch(text):
        whole = re.sub(r"\D", "", match[1])
        if maximum := float(f"{whole}.{match[2] or 0}"):
            return maximum
    raise InputError(
        f'line {row.line} gives "{text}" as the maximum. It must be above 0, like 10 or 10.00.'
    )


def _match(
    people: list[Person], grades: list[Grade]
) -> tuple[dict[int, list[Grade]], list[str], list[str]]:
    """The grades that claim each person, the students who fit nobody, and notes on them."""
    by_id, by_login, by_name = defaultdict(set), defaultdict(set), defaultdict(set)
    for index, person in enumerate(people):
        by_id[person.id].add(index)
        for login in filter(None, person.logins):
            for form in (login, login.partition("@")[0]):
                by_login[form.casefold()].add(index)
        words = person.name.split("," if "," in person.name else None)
        for order in (words, words[-1:] + words[:-1]):
            by_name[_key("".join(order))].add(index)
    # Moodle names a team's folder by the group's id, which may also be some participant's.
    groups = {_key(person.group) for person in people if person.group}
    owners = {g: by_id[g.student] for g in grades if _key(g.name) not in groups}
    for grade, found in owners.items():
        if found and grade.name == grade.student:  # a folder called 11 may mean any kind of id
            owners[grade] = found | by_login[grade.student]
    taken = {index for found in owners.values() for index in found}
    claims, strangers, notes = defaultdict(list), [], []
    for grade in grades:
        found = owners.get(grade, set())
        if grade in owners and not found:
            found = by_login[grade.student.casefold()] or by_login[grade.name.casefold()]
            # Where the others match by id, an unknown id is somebody else of the same name.
            if not found and not (taken and grade.student.isdigit()) and _key(grade.name):
                found = by_name[_key(grade.name)]
            found = set() if found <= taken else found
        label = grade.student if grade.name == grade.student else f"{grade.name} ({grade.student})"
        if len(found) == 1:
            claims[min(found)].append(grade)
            continue
        strangers.append(label)
        if found:
            fits = " and ".join(str(people[index]) for index in sorted(found))
            notes.append(f"{label} is not filled in: it fits {fits} equally.")
    return claims, strangers, notes


def _key(text: str) -> str:
    """Blind to case, spaces and punctuation, but not to letters that could not be decoded."""
    return re.sub(r"[^\w\ufffd]|_", "", unicodedata.normalize("NFKC", text).casefold())
