"""Blackboard's download. It has no bulk upload of feedback files."""

import re

from grader.classroom.download import Entry
from grader.classroom.lms import Lms, Upload

# The word before the time is "attempt", in English. A receipt ends in .txt, and names no file.
_NAME = re.compile(
    r"(?P<title_and_user>.+?)_[^\W\d_]+_(?P<time>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)",
    re.DOTALL,
)


def _read_download(entries: list[Entry]) -> list[Upload]:
    matches = [(entry, match) for entry in entries if (match := _NAME.fullmatch(entry.name))]
    title = _shared_title([match["title_and_user"] for _, match in matches])
    if not title:
        return []
    uploads = []
    for entry, match in matches:
        user = match["title_and_user"].removeprefix(title)
        time = tuple(map(int, match["time"].split("-")))
        uploads.append(Upload(entry, user, name=user, file=match["file"] or "", attempt=time))
    return uploads


def _shared_title(names: list[str]) -> str:
    """Both the assignment's title and a username may hold underscores; only the title is shared."""
    # The last word, at least, is the user's, even if it ends in an underscore.
    words_of_each = [name[:-1].split("_")[:-1] for name in names]
    title = ""
    for words in zip(*words_of_each, strict=False):
        if len(set(words)) > 1:
            break
        title += f"{words[0]}_"
    return title


LMS = Lms("Blackboard", _read_download)
