"""Brightspace's download. Its "Add Feedback Files" takes back the same names."""

import re

from grader.classroom.download import Entry
from grader.classroom.lms import Lms, Upload

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_NAME = re.compile(
    r"(?P<prefix>(?P<id>\d+)-\d+ - (?P<name>.+?) ?- "
    rf"(?:(?P<day_first>\d\d?) )?(?P<month>(?a:{'|'.join(_MONTHS)}))[a-z]*\.?(?: (?P<day>\d\d?))?,?"
    r" (?P<year>\d{4}) (?P<hour>\d\d?)(?P<minute>\d\d)(?:\s(?P<half>[ap])m)?)"
    r"(?: - (?P<file>.+))?",
    re.DOTALL | re.IGNORECASE,
)


def _read_download(entries: list[Entry]) -> list[Upload]:
    uploads = []
    for entry in entries:
        if match := _NAME.fullmatch(entry.name):
            separator = " - " if match["file"] else "/"
            upload = Upload(
                entry,
                student=match["id"],
                name=match["name"],
                file=match["file"] or "",
                feedback=f"{match['prefix']}{separator}feedback.html",
                attempt=_time(match),
            )
            uploads.append(upload)
    return uploads


def _time(match: re.Match[str]) -> tuple[int, ...]:
    hour = int(match["hour"])
    if match["half"]:
        hour = hour % 12 + (12 if match["half"].lower() == "p" else 0)
    month = _MONTHS.index(match["month"].lower())
    day = int(match["day"] or match["day_first"] or 0)
    return int(match["year"]), month, day, hour, int(match["minute"])


LMS = Lms("Brightspace", _read_download)
