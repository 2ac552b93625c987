"""Write the results folder's files whole, and never over something that a person wrote."""

import hashlib
import os
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from grader.classroom.records import Records

_PARTIAL = ".partial"
_FILES_PER_COMMIT = 500


def checksum(content: bytes) -> str:
    """A short digest."""
    return hashlib.sha256(content).hexdigest()[:32]


def replace(path: str | Path, content: bytes, *, via: str | Path, durable: bool = False) -> None:
    """Put the content in place in one step, so that a kill leaves the old file or the new."""
    with open(via, "wb") as file:
        file.write(content)
        if durable:
            file.flush()
            os.fsync(file.fileno())
    os.replace(via, path)


class Files:
    """Files by their names within the folder. A file is ours if the records have its checksum."""

    def __init__(self, folder: Path, records: Records, notes: list[str]) -> None:
        self._folder, self._records, self._notes = str(folder), records, notes
        self._written = records.written()
        self._current: set[str] = set()
        self._waiting: dict[str, bytes] = {}
        self._folders_made: set[str] = set()

    def publish(self, name: str, content: bytes, *, leave_edits: bool = False) -> bytes:
        """Write a file, and return what it now holds.

        An edited file is renamed first. With `leave_edits`, it stays while we have nothing new.
        """
        self._current.add(name)
        ours = self._written.get(name, ("", ""))
        latest, previous = checksum(content), ""
        found = self._read(name)
        if found is not None and found != content:
            previous = checksum(found)
            if previous not in ours:
                if leave_edits and latest == ours[0]:
                    return found
                self._set_edits_aside(name)
                previous = ""
        if (latest, previous) != ours:
            self._records.keep_written(name, latest, previous)
        if found != content:
            self._waiting[name] = content
        if len(self._waiting) >= _FILES_PER_COMMIT:
            self.flush()
        return content

    def flush(self) -> None:
        """Write what is waiting. Its checksums go first, or a kill would make it look edited."""
        self._records.commit()
        partial = f"{self._folder}/{_PARTIAL}"
        for name, content in self._waiting.items():
            path = self._path(name)
            if (folder := os.path.dirname(path)) not in self._folders_made:
                os.makedirs(folder, exist_ok=True)
                self._folders_made.add(folder)
            replace(path, content, via=partial)
        self._waiting.clear()

    def retire(self, name: str, advice: str) -> None:
        """Rename a file whose grades may no longer hold, so that it is not used by mistake."""
        if os.path.exists(self._path(name)):
            kept = self._rename(name, "outdated")
            self._notes.append(f"{name} is out of date, and is now {kept}. {advice}")

    def remove_leftovers(self) -> None:
        """Remove what we once wrote in the subfolders, and did not publish this time."""
        for name in self._leftovers():
            if (found := self._read(name)) is not None:
                if checksum(found) in self._written[name]:
                    os.unlink(self._path(name))
                else:
                    self._set_edits_aside(name)
            self._records.forget_written(name)
            folder = os.path.dirname(self._path(name))
            if os.path.isdir(folder) and not os.listdir(folder):
                os.rmdir(folder)

    def _leftovers(self) -> Iterator[str]:
        return (name for name in self._written if "/" in name and name not in self._current)

    def _path(self, name: str) -> str:
        return f"{self._folder}/{os.fsdecode(name.encode())}"  # UTF-8 on disk, in any locale

    def _read(self, name: str) -> bytes | None:
        try:
            with open(self._path(name), "rb") as file:
                return file.read()
        except FileNotFoundError:
            return None

    def _set_edits_aside(self, name: str) -> None:
        kept = self._rename(name, "edited")
        self._notes.append(f"{name} had been edited. Your version is now {kept}.")

    def _rename(self, name: str, mark: str) -> str:
        stem, suffix = os.path.splitext(name)
        names = (f"{stem}.{mark}-{number}{suffix}" for number in count(1))
        unused = next(other for other in names if not os.path.lexists(self._path(other)))
        os.rename(self._path(name), self._path(unused))
        return unused.rpartition("/")[2]
