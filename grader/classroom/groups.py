"""Read who works with whom, from Canvas's export of a group set or from a sheet of two columns."""

from pathlib import Path
from typing import NamedTuple

from grader.classroom.sheet import letters, read_sheet

# The most exact first. Canvas's export has canvas_user_id, login_id, name and group_name.
_STUDENT = ("canvas_user_id", "student", "id", "login_id", "username", "email", "user_id", "name")
_GROUP = ("group_name", "group", "team")


class Member(NamedTuple):
    """A row of the groups sheet."""

    group: str
    student: str  # an id, a login or a name
    name: str
    place: str  # the file and the row


def read_groups(path: Path) -> list[Member]:
    """The members of every group. A student with no group is passed over."""
    sheet = read_sheet(
        path,
        headings=[{student, group} for student in _STUDENT for group in _GROUP],
        otherwise="it needs a header with the columns student and group.",
    )
    spellings: dict[str, str] = {}
    members = []
    for row in sheet.rows:
        if not (group := row.text(sheet.column(*_GROUP))):
            continue
        if not (students := sheet.texts(row, *_STUDENT)):
            raise sheet.error(f"it names the group {group}, but no student.", row)
        member = Member(
            group=spellings.setdefault(letters(group), group),
            student=students[0],
            name=sheet.text(row, "name"),
            place=f"{path}, row {row.number}",
        )
        members.append(member)
    if not members:
        raise sheet.error("it lists no group.")
    return members
