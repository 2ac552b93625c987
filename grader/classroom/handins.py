"""Divide a class's download among its students. Whatever is left over is listed with a reason."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from grader.classroom.download import Entry, top_level
from grader.classroom.lms import Upload, recognise
from grader.classroom.lookalikes import are_self_named
from grader.errors import InputError
from grader.submission.files import File
from grader.submission.handin import hand_in
from grader.submission.kinds import bare_name, is_archive, is_clutter, is_work
lazy from grader.submission.archive import unpack


class Handin(NamedTuple):
    """One student's or one group's share of a download."""

    student: str  # unique in the download
    name: str
    files: Callable[[], list[File]]  # may raise InputError, which concerns this student alone
    late: bool = False
    feedback: str = ""  # the name under which the LMS takes the student's page
    attempt: tuple[int, ...] = ()  # higher for later work, if the LMS's names tell


class Unassigned(NamedTuple):
    """Something in a download that counts for nobody."""

    path: str
    reason: str


class Download(NamedTuple):
    """A class's work, by student."""

    handins: list[Handin]
    unassigned: list[Unassigned]
    lms: str  # its title, or nothing if people named the files themselves


def read_class(source: Path, hidden: Collection[Path] = ()) -> Download:
    """Read a folder, a zip or an LMS's download, as if the resolved `hidden` paths were absent."""
    return divide(_unwrapped(top_level(source, hidden), source))


def divide(entries: list[Entry]) -> Download:
    """Give each entry to its student."""
    outside = [entry for entry in entries if "/" in entry.name]
    unassigned = [Unassigned(entry.name, "its path leads outside the zip") for entry in outside]
    entries = _candidates(entries)
    lms, uploads = _lms_uploads(entries)
    if uploads:
        handins = _by_lms_id(uploads, unassigned)
        used = [upload.entry for upload in uploads]
        reason = "it is not named like the rest of the download, so its student is unknown"
    else:
        used = list(filter(_is_work, entries))
        handins = _by_entry_name(used)
        reason = "it is not a student's folder, code file or zip"
    assigned = set(map(id, used))
    unassigned += [Unassigned(entry.name, reason) for entry in entries if id(entry) not in assigned]
    return Download(_numbered(handins), sorted(unassigned), lms)


def unused_key(key: str, taken: Collection[str]) -> str:
    """The key itself, or with the first number that tells it from those that are taken."""
    candidate, number = key, 1
    while candidate in taken:
        number += 1
        candidate = f"{key} ({number})"
    return candidate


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


def _lms_uploads(entries: list[Entry]) -> tuple[str, list[Upload]]:
    lms, uploads = recognise(entries)
    named_by_lms = sum(_is_work(upload.entry) for upload in uploads)
    fits_half = uploads and 2 * named_by_lms >= sum(map(_is_work, entries))
    if not fits_half or (lms.vague and are_self_named(uploads)):
        return "", []
    return lms.title, uploads


def _unwrapped(entries: list[Entry], source: Path) -> list[Entry]:
    """Step into a lone folder, unless it looks like a class of one."""
    candidates = _candidates(entries)
    work = list(filter(_is_work, candidates))
    if len(work) != 1 or not work[0].is_folder or recognise(candidates)[1]:
        return entries
    try:
        inner = work[0].children()
    except InputError:
        return entries
    has_functions = any(entry.name.endswith(".m") for entry in inner)
    wraps_zip = source.is_file() and (work[0].name == bare_name(source.name) or not has_functions)
    if inner and (wraps_zip or _lms_uploads(_candidates(inner))[1]):
        return inner + [entry for entry in entries if entry is not work[0]]
    return entries


def _by_entry_name(entries: list[Entry]) -> list[Handin]:
    names = [entry.name if entry.is_folder else bare_name(entry.name) for entry in entries]
    count = Counter(names)
    handins = []
    for entry, name in zip(entries, names, strict=True):
        student = name if count[name] == 1 else entry.name
        handins.append(Handin(student, name, files=partial(_own_files, entry)))
    return handins


def _own_files(entry: Entry) -> list[File]:
    files = entry.files(entry.name)
    if files and not entry.is_folder and is_archive(entry.name):
        files = unpack(files[0])
    return hand_in(files)


def _by_lms_id(uploads: list[Upload], unassigned: list[Unassigned]) -> list[Handin]:
    # An id with two names is two people: a name that ends in digits can pass for another's id.
    people = defaultdict(list)
    for upload in uploads:
        people[upload.student, upload.name].append(upload)
    count = Counter(student for student, _ in people)
    handins = []
    for (student, name), own in people.items():
        latest = _latest(own, unassigned)
        handin = Handin(
            student if count[student] == 1 else f"{student} ({name})",
            name,
            files=partial(_uploaded, latest),
            late=latest[0].late,
            feedback=latest[0].feedback,
            attempt=(*latest[0].attempt, latest[0].order) if _is_dated(latest[0]) else (),
        )
        handins.append(handin)
    return handins


def _is_dated(upload: Upload) -> bool:
    return bool(upload.attempt or upload.order)


def _latest(uploads: list[Upload], unassigned: list[Unassigned]) -> list[Upload]:
    """One student's uploads that count, the last one first."""
    uploads = sorted(uploads, key=lambda upload: (upload.attempt, upload.order), reverse=True)
    latest: dict[str, Upload] = {}
    for upload in uploads:
        place = upload.file or upload.entry.name
        if upload.attempt == uploads[0].attempt and place not in latest:
            latest[place] = upload
        elif upload.file or upload.entry.is_folder:
            unassigned.append(Unassigned(upload.entry.name, f"{upload.name} handed in a later one"))
    return list(latest.values())


def _uploaded(uploads: list[Upload]) -> list[File]:
    files: dict[PurePosixPath, File] = {}
    for upload in uploads:
        is_receipt = not (upload.file or upload.entry.is_folder)
        if is_receipt or is_clutter(upload.file):
            continue
        for file in upload.entry.files(upload.file):
            if upload.entry.is_folder and upload.file:
                file = file._replace(path=upload.file / file.path)
            if file.path in files and file.language:
                raise InputError(f"{upload.name} handed in two files called {file.path}.")
            files.setdefault(file.path, file)
    return hand_in(sorted(files.values(), key=lambda file: file.path.parts))


def _numbered(handins: list[Handin]) -> list[Handin]:
    """Sort by student, and tell apart the rare ones who still share a key."""
    unique: dict[str, Handin] = {}
    for handin in handins:
        student = unused_key(handin.student, unique)
        unique[student] = handin._replace(student=student)
    return [unique[student] for student in sorted(unique)]
