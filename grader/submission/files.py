"""Files that are read only on demand, and the walk that finds them in a folder."""

import os
import stat
from collections.abc import Callable, Collection, Iterator
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from grader.errors import InputError
from grader.languages import SUFFIXES, language_of

MAX_FILES = 20_000
MAX_FOLDER_DEPTH = 32
MAX_FILE_BYTES = 32 * 2**20  # notebooks carry their plots
_TOOL_FOLDERS = {"__MACOSX", "__pycache__", "node_modules", "site-packages"}


class File(NamedTuple):
    """A file that is read only when something asks for it."""

    path: PurePosixPath
    size: int
    load: Callable[[], bytes]

    @property
    def language(self) -> str | None:
        language = language_of(self.path)
        return language.NAME if language else None

    def read(self) -> bytes:
        if self.size > MAX_FILE_BYTES:
            raise InputError(f"{self.path} is larger than {MAX_FILE_BYTES >> 20} MB.")
        try:
            return self.load()
        except OSError as error:
            raise InputError(f"{self.path} cannot be read: {error.strerror}.") from error


def in_memory(name: str, content: bytes) -> File:
    return File(PurePosixPath(name), len(content), partial(bytes, content))


def is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def is_work(name: str) -> bool:
    """Whether a file of this name is code, or may hold some."""
    return name.lower().endswith((*SUFFIXES, ".zip"))


def is_clutter(name: str) -> bool:
    """Whether a file or folder was left by an editor or a tool."""
    return name.startswith((".", "#", "~")) or name in _TOOL_FOLDERS


def on_disk(path: Path, shown_as: PurePosixPath) -> File:
    return File(shown_as, path.stat().st_size, partial(Path.read_bytes, path))


def walk(
    root: Path, hidden: Collection[Path] = (), depth: int = MAX_FOLDER_DEPTH
) -> Iterator[File]:
    """Yield each regular file below `root`, but none of `hidden` and no link that leads outside."""
    root = root.resolve()
    secrets = {str(path) for path in hidden}

    def visit(folder: str, shown: PurePosixPath) -> Iterator[File]:
        with os.scandir(folder) as listing:
            entries = sorted(listing, key=lambda entry: entry.name)
        for entry in entries:
            if is_clutter(entry.name) or entry.path in secrets:
                continue
            if entry.is_dir(follow_symlinks=False):
                if len(shown.parts) < depth and os.access(entry.path, os.R_OK | os.X_OK):
                    yield from visit(entry.path, shown / entry.name)
            elif not entry.is_symlink() or stays_inside(Path(entry.path)):
                status = entry.stat()
                if stat.S_ISREG(status.st_mode):
                    yield File(shown / entry.name, status.st_size, Path(entry.path).read_bytes)

    def stays_inside(link: Path) -> bool:
        target = Path(os.path.realpath(link))
        return (
            target.is_file()
            and target.is_relative_to(root)
            and target.suffix == link.suffix
            and not any(target.is_relative_to(path) for path in hidden)
        )

    try:
        yield from visit(str(root), PurePosixPath())
    except OSError as error:
        raise InputError(f"{root} cannot be read: {error.strerror}.") from error
