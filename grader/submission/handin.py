"""From whatever one student handed in to the files that may hold their work."""

from collections.abc import Iterable
from functools import partial
from pathlib import PurePosixPath
lazy import hashlib

from grader.errors import InputError
from grader.languages.program import require_little_code
from grader.submission.files import (
    MAX_FILES,
    MAX_TEXT_BYTES,
    File,
    readable_size,
    unreadable,
)
from grader.submission.kinds import (
    bare_name,
    is_archive,
    is_work,
    kind_of,
    name_as_code,
)
from grader.submission.member import Budget
lazy from grader.submission.archive import unpack

MAX_ARCHIVE_DEPTH = 3
_MAX_TEXT_BYTES_IN_ALL = 4 * MAX_TEXT_BYTES


def hand_in(files: Iterable[File]) -> list[File]:
    """The files that may hold work, with each archive replaced by a folder named after it.

    An archive that cannot be opened stays in the list with its `problem`. If there is no code
    beside it, that problem is raised instead.
    """
    opened = _Opener().opened(list(files), depth=1)
    if not any(file.language for file in opened):
        for file in opened:
            if file.problem and is_archive(file.path.name):
                raise InputError(file.problem)
    _require_few(_count_work(opened), _code_size(opened))
    return opened


def loaded(files: list[File]) -> list[File]:
    """The same files, read once and for all, so that they can be sent to another process."""
    text_bytes = 0
    copies = {}
    for file in sorted(files, key=lambda file: file.size):  # data sets come last
        limit = readable_size(file.path.name)
        if limit and not is_work(file.path.name) and file.size <= limit:
            text_bytes += file.size
            if text_bytes > _MAX_TEXT_BYTES_IN_ALL:
                limit = 0
        if file.language or 0 < file.size <= limit:
            copies[file.path] = _read_now(file)
        else:
            copies[file.path] = file._replace(load=bytes)  # only its name and size matter
    return [copies[file.path] for file in files]


def digest(files: list[File]) -> bytes:
    """A hash of `loaded` files, which changes whenever their grade could."""
    total = hashlib.sha256()
    for file in files:
        content = file.load()
        about = (str(file.path), str(file.archive), file.size, file.problem, len(content))
        total.update(ascii(about).encode())
        total.update(content)
    return total.digest()


def renamed_as_code(files: list[File]) -> list[File]:
    """Call `ex1.py.txt` by the name that was meant, unless another file has that name."""
    taken = {file.path for file in files}
    renamed = []
    for file in files:
        name = name_as_code(file.path.name)
        if name and (path := file.path.with_name(name)) not in taken:
            taken.add(path)
            file = file._replace(path=path)
        renamed.append(file)
    return renamed


class _Opener:
    """Opens the archives of one hand-in, which share its limits."""

    def __init__(self) -> None:
        self.budget = Budget()
        self.code_bytes = self.count = 0

    def opened(self, files: list[File], depth: int) -> list[File]:
        files = renamed_as_code([file for file in files if kind_of(file.path.name)])
        archives = [file for file in files if is_archive(file.path.name) and file.size]
        if not archives:
            return files
        result = [file for file in files if not (is_archive(file.path.name) and file.size)]
        taken = {folder for file in result for folder in (file.path, *file.path.parents)}
        for archive in archives:
            try:
                inner = self._contents(archive, depth)
            except InputError as error:
                result.append(unreadable(archive.path, str(error)))
                continue
            folder = _folder_for(archive.path, taken)
            taken.add(folder)
            for file in inner:
                origin = folder / file.archive if file.archive else archive.path
                result.append(file._replace(path=folder / file.path, archive=origin))
        return result

    def _contents(self, archive: File, depth: int) -> list[File]:
        if depth > MAX_ARCHIVE_DEPTH:
            raise InputError(
                f"{archive.path}: archives are nested more than {MAX_ARCHIVE_DEPTH} deep."
            )
        _require_few(self.count, self.code_bytes)
        inner = unpack(archive, self.budget)
        self.count += _count_work(inner)
        self.code_bytes += _code_size(inner)
        _require_few(self.count, self.code_bytes)  # before any of it is read
        return self.opened(inner, depth + 1)


def _folder_for(archive: PurePosixPath, taken: set[PurePosixPath]) -> PurePosixPath:
    """Where an archive's files go: never among others, from which they could not be told."""
    folder = archive.with_name(bare_name(archive.name))
    return archive if folder in taken else folder


def _read_now(file: File) -> File:
    try:
        return file._replace(load=partial(bytes, file.read()))
    except InputError as error:
        return file._replace(load=bytes, problem=str(error))


def _count_work(files: list[File]) -> int:
    return sum(is_work(file.path.name) for file in files)


def _code_size(files: list[File]) -> int:
    """The bytes of code that could be read. A file past its own limit never is."""
    code = (file for file in files if file.language or name_as_code(file.path.name))
    return sum(file.size for file in code if file.size <= readable_size(file.path.name))


def _require_few(count: int, code_bytes: int) -> None:
    if count > MAX_FILES:
        raise InputError(
            f"The hand-in holds more than {MAX_FILES:,} files. Name the exercise's own folder."
        )
    require_little_code(code_bytes, "The hand-in")
