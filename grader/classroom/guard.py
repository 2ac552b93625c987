"""Keep a whole class's download from being graded as one person's work.

Every single submission passes here, so the rest loads only once names look like an LMS's.
"""

import os
import re
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
lazy import mmap
lazy import shlex
lazy import zipfile

from grader.errors import InputError
from grader.submission.kinds import is_clutter
lazy from grader.classroom.download import top_level
lazy from grader.classroom.handins import Download, divide, read_class
lazy from grader.submission.member import MAX_MEMBERS
lazy from grader.submission.zips import MEMBER_SIGNATURE

_NUMBERED = r"\d[_-]"  # every LMS puts an id or a date in its names


def refuse_class(exercise: str | os.PathLike[str], paths: Sequence[str | os.PathLike[str]]) -> None:
    """Raise InputError, with the right command, if the paths hold several students' work."""
    given = [Path(path) for path in paths]
    try:
        if len(given) == 1:
            given = [_innermost(given[0])]
        names = _names_in(given[0]) if len(given) == 1 else [path.name for path in given]
        if len(names) < 2 or sum(bool(re.search(_NUMBERED, name)) for name in names) < 2:
            return
        source, download = _read(given)
    except InputError, OSError:
        return  # grading it says what is wrong
    if download.lms and len(download.handins) > 1:
        command = shlex.join(["grade", "class", os.fspath(exercise), str(source)])
        raise InputError(
            f"{source} is a download from {download.lms}, with the work of"
            f" {len(download.handins)} students. To grade each of them, run:\n"
            f"  {command} --out results"
        )


def _innermost(path: Path) -> Path:
    """Step through folders that hold one thing each."""
    while path.is_dir() and len(names := _names_in(path)) == 1:
        if (path / names[0]).is_symlink():
            break
        path /= names[0]
    return path


def _names_in(path: Path) -> list[str]:
    if path.is_dir():
        return [name for name in os.listdir(path) if not is_clutter(name)]
    return _names_in_zip(path) if path.suffix.lower() == ".zip" and path.is_file() else []


def _names_in_zip(path: Path) -> list[str]:
    """Nothing for a zip that is past one student's limits, which are kept elsewhere."""
    try:
        with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
            members = sum(1 for _ in islice(re.finditer(MEMBER_SIGNATURE, data), MAX_MEMBERS))
            if members == MAX_MEMBERS or data[:2] != b"PK":
                return []
        with zipfile.ZipFile(path) as archive:
            return archive.namelist()
    except ValueError, RuntimeError, zipfile.BadZipFile:
        return []


def _read(given: list[Path]) -> tuple[Path, Download]:
    if len(given) > 1:  # the shell has spelled out `*.py`
        folder, names = given[0].parent, {path.name for path in given}
        return folder, divide([entry for entry in top_level(folder, ()) if entry.name in names])
    return given[0], read_class(given[0])
