"""List the top level of a class's download, the same way for a folder and for a zip."""

import os
from collections import defaultdict
from collections.abc import Collection
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from grader.errors import InputError
from grader.submission.files import File, on_disk, walk
from grader.submission.member import Member
lazy from grader.submission.archive import files_of, open_download


class OnDisk(NamedTuple):
    """A file or a folder in a download that is itself a folder."""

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


class InArchive(NamedTuple):
    """A file or a folder in a download that is a zip or a tar."""

    name: str
    is_folder: bool
    members: list[Member]  # named relative to this entry

    def files(self, shown_as: str) -> list[File]:
        if self.is_folder:
            return files_of(self.members, self.name)
        return files_of((member._replace(name=shown_as) for member in self.members), self.name)

    def children(self) -> list[Entry]:
        return _grouped(self.members)


type Entry = OnDisk | InArchive


def top_level(source: Path, hidden: Collection[Path]) -> list[Entry]:
    """The entries of a folder or an archive, as if the resolved `hidden` paths were absent."""
    try:
        return _listed(source, hidden) if source.is_dir() else _grouped(open_download(source))
    except OSError as error:
        raise InputError(f"{source} cannot be read: {error.strerror}.") from error


def _listed(folder: Path, hidden: Collection[Path]) -> list[Entry]:
    secrets = {str(path) for path in hidden}
    above_secrets = {str(parent) for path in hidden for parent in path.parents}
    entries: list[Entry] = []
    with os.scandir(folder.resolve()) as listing:
        for entry in sorted(listing, key=lambda entry: entry.name):
            if entry.path in secrets:
                continue
            if entry.path in above_secrets and not any(walk(Path(entry.path), hidden)):
                continue
            entries.append(OnDisk(_printable(entry.name), _is_folder(entry), entry, hidden))
    return entries


def _is_folder(entry: os.DirEntry[str]) -> bool:
    if entry.is_symlink():  # even a dead link stands for a student
        return os.path.isdir(entry) or "." not in entry.name
    return entry.is_dir()


def _printable(name: str) -> str:
    """The same name in every locale."""
    return os.fsencode(name).decode(errors="backslashreplace")


def _grouped(members: list[Member]) -> list[Entry]:
    groups = defaultdict(list)
    for member in members:
        top, slash, rest = member.name.partition("/")
        if slash and (top in ("", "..") or top.endswith(":")):  # belongs to nobody
            top, slash = member.name, ""
        if top:
            groups[top, bool(slash)].append(member._replace(name=rest))
    return [InArchive(*key, groups[key]) for key in sorted(groups)]
