"""List the top level of a class's download, the same way for a folder and for a zip."""

import os
from collections import defaultdict
from collections.abc import Collection
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from grader.errors import InputError
from grader.submission.archive import Member, files_of, open_download
from grader.submission.files import File, on_disk, walk


class OnDisk(NamedTuple):
    name: str
    is_folder: bool
    entry: os.DirEntry[str]
    hidden: Collection[Path]

    def files(self, shown_as: str) -> list[File]:
        """A folder's files, or the file itself under the given name."""
        if self.entry.is_symlink():
            raise InputError(f"{self.name} is a link, which could lead to another student's work.")
        if self.is_folder:
            return list(walk(Path(self.entry.path), self.hidden))
        try:
            if self.entry.is_file():
                return [on_disk(Path(self.entry.path), PurePosixPath(shown_as))]
        except OSError as error:
            raise InputError(f"{self.name} cannot be read: {error.strerror}.") from error
        raise InputError(f"{self.name} is not a regular file.")

    def children(self) -> list[Entry]:
        return [] if self.entry.is_symlink() else top_level(Path(self.entry.path), self.hidden)


class InZip(NamedTuple):
    name: str
    is_folder: bool
    members: list[Member]  # named relative to this entry

    def files(self, shown_as: str) -> list[File]:
        if self.is_folder:
            return files_of(self.members, self.name)
        return files_of((member._replace(name=shown_as) for member in self.members), self.name)

    def children(self) -> list[Entry]:
        return _grouped(self.members)


Entry = OnDisk | InZip


def top_level(source: Path, hidden: Collection[Path]) -> list[Entry]:
    try:
        if not source.is_dir():
            return _grouped(open_download(source))
        secrets = {str(path) for path in hidden}
        above = {str(parent) for path in hidden for parent in path.parents}
        with os.scandir(source.resolve()) as listing:
            return [
                OnDisk(_printable(entry.name), _is_folder(entry), entry, hidden)
                for entry in sorted(listing, key=lambda entry: entry.name)
                if entry.path not in secrets
                and (entry.path not in above or any(walk(Path(entry.path), hidden)))
            ]
    except OSError as error:
        raise InputError(f"{source} cannot be read: {error.strerror}.") from error


def _is_folder(entry: os.DirEntry[str]) -> bool:
    if entry.is_symlink():  # even a dead link stands for a student
        return os.path.isdir(entry) or "." not in entry.name
    return entry.is_dir()


def _printable(name: str) -> str:
    return os.fsencode(name).decode(errors="backslashreplace")


def _grouped(members: list[Member]) -> list[Entry]:
    groups = defaultdict(list)
    for name, info, archive in members:
        top, slash, rest = name.partition("/")
        if slash and (top in ("", "..") or top.endswith(":")):  # belongs to nobody
            top, slash = name, ""
        if top:
            groups[top, bool(slash)].append(Member(rest, info, archive))
    return [InZip(*key, groups[key]) for key in sorted(groups)]
