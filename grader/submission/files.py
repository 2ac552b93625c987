"""Files that are read only on demand, and the walk that finds them in a folder."""

import os
import re
from collections.abc import Callable, Collection, Iterator
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from grader.errors import InputError
from grader.languages import language_of
from grader.submission.kinds import Kind, is_clutter, kind_of, name_as_code

MAX_FILES = 20_000
MAX_FOLDER_DEPTH = 32
MAX_FILE_BYTES = 32 * 2**20  # notebooks carry their plots
MAX_ARCHIVE_BYTES = 512 * 2**20
MAX_TEXT_BYTES = 4 * 2**20  # of a text file or a web page, which is only looked at for code
_LFS_POINTER = b"version https://git-lfs.github.com/spec/"
# TextEdit saves rich text, and a browser saves the page about a file, under the code's own name.
_DOCUMENT = re.compile(rb"\s*+(?:\{\\rtf|<!doctype html|<html|%PDF-\d)", re.IGNORECASE)


class File(NamedTuple):
    """A file that is read only when something asks for it."""

    path: PurePosixPath
    size: int
    load: Callable[[], bytes]
    problem: str = ""  # why it cannot be read, if that is known already
    archive: PurePosixPath | None = None  # the one that it came out of

    @property
    def language(self) -> str | None:
        """The name of its language, if it is code."""
        language = language_of(self.path)
        return language.NAME if language else None

    def read(self, limit: int = MAX_FILE_BYTES) -> bytes:
        """Its content. Raises InputError with the reason if there is none to be had."""
        if self.problem:
            raise InputError(self.problem)
        if self.size > limit:
            raise InputError(f"{self.path} is larger than {limit >> 20} MB.")
        try:
            content = self.load()
        except OSError as error:
            raise InputError(f"{self.path} cannot be read: {error.strerror}.") from error
        if content.startswith(_LFS_POINTER):
            raise InputError(
                f"{self.path} is a Git LFS pointer, not the file itself. Run `git lfs pull`."
            )
        if self.language and _DOCUMENT.match(content):
            raise InputError(f"{self.path} is a document or a web page. Save it as plain text.")
        return content


def readable_size(name: str) -> int:
    """The size up to which a file of this name is ever read."""
    kind = kind_of(name)
    if kind is Kind.ARCHIVE:
        return MAX_ARCHIVE_BYTES
    if kind is Kind.CODE or name_as_code(name):
        return MAX_FILE_BYTES
    return MAX_TEXT_BYTES if kind in (Kind.TEXT, Kind.PAGE) else 0


def in_memory(name: str, content: bytes) -> File:
    """A file with this content."""
    return File(PurePosixPath(name), len(content), partial(bytes, content))


def on_disk(path: Path, shown_as: PurePosixPath) -> File:
    """The file at `path`, under the name that reports give it."""
    return File(shown_as, path.stat().st_size, path.read_bytes)


def unreadable(path: PurePosixPath, problem: str) -> File:
    """Something that was handed in, of which only the name is known."""
    return File(path, size=0, load=bytes, problem=problem)


def unfollowed_link(path: PurePosixPath) -> File:
    """A link that leads nowhere, or to something that is not the student's to hand in."""
    return unreadable(path, f"{path} is only a link. Hand in what it leads to.")


def walk(
    root: Path, hidden: Collection[Path] = (), depth: int = MAX_FOLDER_DEPTH
) -> Iterator[File]:
    """Yield the files below `root`, but for `hidden`. A link that leads outside is unreadable."""
    root = root.resolve()
    secrets = {str(path) for path in hidden}

    def visit(folder: str, shown: PurePosixPath) -> Iterator[File]:
        with os.scandir(folder) as listing:
            entries = sorted(listing, key=lambda entry: entry.name)
        for entry in entries:
            if is_clutter(entry.name) or entry.path in secrets:
                continue
            path = shown / entry.name
            if entry.is_symlink():
                yield from _follow(Path(entry.path), path, root, hidden)
            elif entry.is_file():
                yield on_disk(Path(entry.path), path)
            elif not entry.is_dir():
                continue
            elif len(shown.parts) >= depth:
                yield unreadable(path, f"{path} lies more than {depth} folders deep.")
            elif os.access(entry.path, os.R_OK | os.X_OK):
                yield from visit(entry.path, path)
            else:
                yield unreadable(path, f"The folder {path} cannot be read: Permission denied.")

    try:
        yield from visit(str(root), PurePosixPath())
    except OSError as error:
        raise InputError(f"{root} cannot be read: {error.strerror}.") from error


def _follow(
    link: Path, shown_as: PurePosixPath, root: Path, hidden: Collection[Path]
) -> Iterator[File]:
    target = Path(os.path.realpath(link))
    is_own = target.is_relative_to(root) and not any(map(target.is_relative_to, hidden))
    if is_own and target.is_dir():
        return  # the walk comes to it by its real name
    # With another suffix, a link could have a login token read as code, and quoted in a report.
    if is_own and target.is_file() and target.suffix == link.suffix:
        yield on_disk(target, shown_as)
    else:
        yield unfollowed_link(shown_as)
