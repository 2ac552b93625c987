"""Divide a class's download among its students. Whatever is left over is listed with a reason."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from grader.classroom.download import Entry, top_level
from grader.classroom.lms_names import Upload, recognise
from grader.errors import InputError
from grader.submission.archive import unzip, with_zips_opened
from grader.submission.files import File, is_clutter, is_work, is_zip


class Handin(NamedTuple):
    student: str  # unique in the class
    name: str
    late: bool
    files: Callable[[], list[File]]  # may raise InputError, which concerns this student alone


class Unassigned(NamedTuple):
    path: str
    reason: str


class Class(NamedTuple):
    handins: list[Handin]
    unassigned: list[Unassigned]


def read_class(source: Path, hidden: Collection[Path] = ()) -> Class:
    """Read a folder, a zip or an LMS's download, as if the resolved `hidden` paths were absent."""
    entries = _unwrapped(top_level(source, hidden), source)
    unassigned = [
        Unassigned(entry.name, "its path leads outside the zip")
        for entry in entries
        if "/" in entry.name
    ]
    entries = _candidates(entries)
    if uploads := _lms_uploads(entries):
        handins = _by_lms_id(uploads, unassigned)
        used = [upload.entry for upload in uploads]
        reason = "it is not named like the rest of the download, so its student is unknown"
    else:
        used = list(filter(_is_work, entries))
        handins = _by_entry_name(used)
        reason = "it is not a student's folder, code file or zip"
    assigned = set(map(id, used))
    unassigned += [Unassigned(entry.name, reason) for entry in entries if id(entry) not in assigned]
    return Class(_numbered(handins), sorted(unassigned))


def _candidates(entries: list[Entry]) -> list[Entry]:
    # "#1 Team" and ". Kumar" look like clutter, but may be students.
    return [
        entry
        for entry in entries
        if "/" not in entry.name
        and (not is_clutter(entry.name) or entry.name.startswith(("#", "~", ". ")))
    ]


def _is_work(entry: Entry) -> bool:
    return entry.is_folder or (not is_clutter(entry.name) and is_work(entry.name))


def _lms_uploads(entries: list[Entry]) -> list[Upload]:
    uploads = recognise(entries)
    return uploads if 2 * len(uploads) >= sum(map(_is_work, entries)) else []


def _unwrapped(entries: list[Entry], source: Path) -> list[Entry]:
    """Step into a lone folder, unless it looks like a class of one."""
    work = list(filter(_is_work, _candidates(entries)))
    if len(work) != 1 or not work[0].is_folder or recognise(_candidates(entries)):
        return entries
    try:
        inner = work[0].children()
    except InputError:
        return entries
    has_functions = any(entry.name.endswith(".m") for entry in inner)
    wraps_zip = source.is_file() and (work[0].name == source.stem or not has_functions)
    if inner and (wraps_zip or _lms_uploads(_candidates(inner))):
        return inner + [entry for entry in entries if entry is not work[0]]
    return entries


def _by_entry_name(entries: list[Entry]) -> list[Handin]:
    names = [entry.name if entry.is_folder else entry.name.rpartition(".")[0] for entry in entries]
    count = Counter(names)
    return [
        Handin(name if count[name] == 1 else entry.name, name, False, partial(_own_files, entry))
        for entry, name in zip(entries, names, strict=True)
    ]


def _own_files(entry: Entry) -> list[File]:
    files = entry.files(entry.name)
    if files and not entry.is_folder and is_zip(entry.name):
        files = unzip(files[0])
    return with_zips_opened(files)


def _by_lms_id(uploads: list[Upload], unassigned: list[Unassigned]) -> list[Handin]:
    # An id with two names is two people: a name that ends in digits can pass for another's id.
    people = defaultdict(list)
    for upload in uploads:
        people[upload.student, upload.name].append(upload)
    count = Counter(student for student, _ in people)
    handins = []
    for (student, name), own in people.items():
        own.sort(key=lambda upload: (upload.attempt, upload.order), reverse=True)
        latest: dict[str, Upload] = {}
        for upload in own:
            place = upload.file or upload.entry.name
            if upload.attempt == own[0].attempt and place not in latest:
                latest[place] = upload
            elif upload.file or upload.entry.is_folder:
                unassigned.append(Unassigned(upload.entry.name, f"{name} handed in a later one"))
        key = student if count[student] == 1 else f"{student} ({name})"
        handins.append(Handin(key, name, own[0].late, partial(_uploaded, list(latest.values()))))
    return handins


def _uploaded(uploads: list[Upload]) -> list[File]:
    files: dict[PurePosixPath, File] = {}
    for entry, _, name, shown_as, *_ in uploads:
        if is_clutter(shown_as) or not (shown_as or entry.is_folder):
            continue
        for file in entry.files(shown_as):
            if entry.is_folder and shown_as:
                file = file._replace(path=shown_as / file.path)
            if files.setdefault(file.path, file) is not file and file.language:
                raise InputError(f"{name} handed in two files called {file.path}.")
    return with_zips_opened(sorted(files.values(), key=lambda file: file.path.parts))


def _numbered(handins: list[Handin]) -> list[Handin]:
    """Sort by student, and tell apart the rare ones who still share a key."""
    unique: dict[str, Handin] = {}
    for handin in handins:
        student, number = handin.student, 1
        while student in unique:
            number += 1
            student = f"{handin.student} ({number})"
        unique[student] = handin._replace(student=student)
    return [unique[student] for student in sorted(unique)]
