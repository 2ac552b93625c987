"""Read who handed in what from the names that an LMS gives to files.

Every pattern stops at the first place where it can, since the student chooses what follows.
"""

import re
from collections import defaultdict
from itertools import takewhile
from typing import NamedTuple

from grader.classroom.download import Entry

_MOODLE = re.compile(r"(.*?)_(\d+)_assignsubmission_[a-z0-9]+(?:_(.*))?", re.DOTALL)
_BLACKBOARD = re.compile(
    r"(.+?)_[^\W\d_]+_(\d{4}(?:-\d\d){5})(?:_(.+)|\.txt)", re.DOTALL
)  # the word is "attempt", in English
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_BRIGHTSPACE = re.compile(
    rf"(\d+)-\d+ - (.+?) ?- (?:(\d\d?) )?((?a:{'|'.join(_MONTHS)}))[a-z]*\.?(?: (\d\d?))?,?"
    r" (\d{4}) (\d\d?)(\d\d)(?:\s([ap])m)?(?: - (.+))?",
    re.DOTALL | re.IGNORECASE,
)
_CANVAS = re.compile(
    r"(?:(?P<name>[^\s.-]*?)_)??(?P<late>LATE_)?(?P<id>anon_[A-Za-z0-9]{5}|(?<=_)\d+)_"
    r"(?:(?P<upload>\d{1,20})_(?P<file>.+)|(?P<entry>(?:text|link)\.html))",
    re.DOTALL,
)
_CANVAS_COPY = re.compile(r"(?<=.)(?:-\d{1,3}|-[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})+$")


class Upload(NamedTuple):
    entry: Entry
    student: str
    name: str
    file: str = ""  # as the student named it; empty for a whole folder and for a receipt
    late: bool = False
    attempt: tuple[int, ...] = ()
    order: int = 0  # among the files of one attempt


def recognise(entries: list[Entry]) -> list[Upload]:
    """The entries that fit the LMS that most of them fit. Canvas, the vaguest, loses a tie."""
    return max((read(entries) for read in (_moodle, _blackboard, _brightspace, _canvas)), key=len)


def _moodle(entries: list[Entry]) -> list[Upload]:
    return [
        Upload(entry, match[2], match[1], match[3] or "")
        for entry in entries
        if "_assignsubmission_" in entry.name and (match := _MOODLE.fullmatch(entry.name))
    ]


def _blackboard(entries: list[Entry]) -> list[Upload]:
    found = [(entry, match) for entry in entries if (match := _BLACKBOARD.fullmatch(entry.name))]
    # Both the assignment's title and a username may hold underscores; only the title is shared.
    words = zip(*(match[1][:-1].split("_")[:-1] for _, match in found), strict=False)
    start = sum(len(each[0]) + 1 for each in takewhile(lambda each: len(set(each)) == 1, words))
    if not start:
        return []
    return [
        Upload(entry, user, user, match[3] or "", attempt=tuple(map(int, match[2].split("-"))))
        for entry, match in found
        for user in [match[1][start:]]
    ]


def _brightspace(entries: list[Entry]) -> list[Upload]:
    uploads = []
    for entry in entries:
        if match := _BRIGHTSPACE.fullmatch(entry.name):
            student, name, day_first, month, day, year, hour, minute, half, file = match.groups("")
            hours = int(hour) % 12 + 12 * (half in "pP") if half else int(hour)
            date = int(year), _MONTHS.index(month.lower()), int(day or day_first or 0)
            uploads.append(Upload(entry, student, name, file, attempt=(*date, hours, int(minute))))
    return uploads


def _canvas(entries: list[Entry]) -> list[Upload]:
    uploads = [
        Upload(
            entry,
            match["id"],
            match["name"] or match["id"],
            match["file"] or match["entry"],
            late=bool(match["late"]),
            order=int(match["upload"] or 0),
        )
        for entry in entries
        if not entry.is_folder and (match := _CANVAS.fullmatch(entry.name))
    ]
    # Canvas numbers each upload. In hw_1_2024_ann.py and hw_1_2024_bob.py, the numbers are not its.
    if 2 * len({(upload.student, upload.order) for upload in uploads}) <= len(uploads):
        return []
    return _without_copy_numbers(uploads)


def _without_copy_numbers(uploads: list[Upload]) -> list[Upload]:
    """Undo the `-1` that Canvas adds to a name it has seen before."""
    namesakes = defaultdict(list)
    for upload in uploads:
        stem, dot, suffix = upload.file.rpartition(".")
        namesakes[upload.student, _CANVAS_COPY.sub("", stem) + dot + suffix].append(upload)
    restored = []
    for (_, file), group in namesakes.items():
        # part-1.py and part-2.py are two files, but Octave cannot use a name with a hyphen.
        is_copy = len(group) == 1 or file.endswith(".m") or any(u.file == file for u in group)
        restored += [upload._replace(file=file) for upload in group] if is_copy else group
    return restored
