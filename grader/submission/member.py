"""What zips and tars share: their entries, and the limits on unpacking them."""

import re
from collections.abc import Callable
from pathlib import PurePosixPath
from typing import NamedTuple
lazy from urllib.parse import quote

from grader.errors import InputError
from grader.submission.files import MAX_ARCHIVE_BYTES, File

MAX_MEMBERS = 200_000  # clutter included: a zipped repository brings its .git along
MAX_NAME_LENGTH = 4096
_NOT_TEXT = re.compile(r"[\udc80-\udcff]\\?")  # in GBK, a backslash can be half of a letter
_EMPTY_STEPS = re.compile(r"(?<=/)\.?/|^(?:\./+)+")
_UNNAMED = PurePosixPath()


class Member(NamedTuple):
    """An entry that is not yet checked. A folder's name ends in a slash."""

    name: str
    file: File  # its path is given once the name has been checked
    is_link: bool  # if so, its content is the path that it leads to


def member(name: str, size: int, load: Callable[[], bytes], *, is_link: bool = False) -> Member:
    """A member, with its name written the same way whichever system packed it."""
    # Bytes that are not UTF-8 are spelled out, so that names stay apart.
    name = _NOT_TEXT.sub(lambda match: quote(match[0], errors="surrogateescape"), name)
    name = _EMPTY_STEPS.sub("", name.replace("\\", "/"))
    return Member(name, File(_UNNAMED, size, load), is_link)


class Budget:
    """What the archives of one hand-in may still take, however many there are."""

    def __init__(self) -> None:
        self._size = self._members = 0

    def spend(self, label: str, *, size: int = 0, members: int = 0) -> None:
        """Count what `label` is about to take, or refuse it."""
        if self._size + size > MAX_ARCHIVE_BYTES:
            raise InputError(
                f"{label}: a hand-in's archives may come to {MAX_ARCHIVE_BYTES >> 20} MB in all."
            )
        if self._members + members > MAX_MEMBERS:
            raise InputError(
                f"{label}: a hand-in's archives may have {MAX_MEMBERS:,} members in all."
            )
        self._size += size
        self._members += members
