"""The output folder. Whenever a run stops, the next one finds what it had done."""

import hashlib
import json
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any, Self

from grader.errors import InputError
from grader.render.report import feedback_name
from grader.result import FORMAT, StudentResult

RESULTS, GRADEBOOK, REPORT, UPLOAD = "results.jsonl", "gradebook.csv", "report.html", "upload.csv"
FEEDBACK, REMOVED, _RUN = "feedback", "removed.jsonl", "run.json"


def checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]


class Store:
    """`results.jsonl` grows by a line for each result, and is put in order at the end."""

    def __init__(self, folder: Path, exercise: str) -> None:
        self.folder, self.exercise = folder, exercise
        self.notes: list[str] = []
        self._index: dict[str, tuple[int, str, str]] = {}  # offset, input's digest, page's checksum

    def __enter__(self) -> Self:
        self._read_run()  # nothing is created in a folder that is refused
        (self.folder / FEEDBACK).mkdir(parents=True, exist_ok=True)
        self._journal = (self.folder / RESULTS).open("a+b")
        try:
            self._lock()
            self.run = self._read_run()
            self._read_journal()
        except BaseException:
            self._journal.close()
            raise
        return self

    def __exit__(self, *error: object) -> None:
        with suppress(OSError):  # a full disk was reported when the write failed
            self._journal.close()

    def save_run(self, **changes: Any) -> None:
        self.run |= changes
        self._replace(_RUN, [json.dumps(self.run).encode()], durable=True)

    def has(self, student: str, digest: str) -> bool:
        known = self._index.get(student, (0, ""))[1] == digest
        return known and os.path.exists(f"{self.folder}/{FEEDBACK}/{feedback_name(student)}")

    def add(self, record: dict[str, Any], digest: str, page: bytes) -> None:
        student, ours = record["student"], checksum(page)
        name = f"{FEEDBACK}/{feedback_name(student)}"
        self._keep_edits(name, [ours, *self._index.get(student, ())[2:]])
        self._replace(name, [page])
        self._index[student] = self._journal.seek(0, os.SEEK_END), digest, ours
        self._journal.write(json.dumps(record | {"digest": digest, "page": ours}).encode() + b"\n")
        self._journal.flush()

    def results(self, students: Iterable[str]) -> Iterator[StudentResult]:
        return (StudentResult.from_dict(json.loads(line)) for line in self._lines(students))

    def publish(self, name: str, content: bytes) -> None:
        """Write a file that the instructor may have edited since it was last written."""
        earlier, ours = self.run["written"].get(name, []), checksum(content)
        self._keep_edits(name, [*earlier, ours])
        if earlier[-1:] != [ours]:
            # Both count as ours, as a run may stop between these two writes.
            self.save_run(written=self.run["written"] | {name: [*earlier[-1:], ours]})
        self._replace(name, [content])

    def retire(self, name: str, advice: str) -> None:
        """Rename a file whose grades may no longer hold, so that it is not used by mistake."""
        if (self.folder / name).exists():
            kept = self._rename(name, "outdated")
            self.notes.append(f"{name} is out of date, and is now {kept}. {advice}")

    def finish(self, students: list[str]) -> None:
        """Leave one line for each of `students`, and set aside those of anyone who has gone."""
        if gone := sorted(self._index.keys() - set(students)):
            with (self.folder / REMOVED).open("ab") as file:
                file.writelines(self._lines(gone))
            for student in gone:
                name = f"{FEEDBACK}/{feedback_name(student)}"
                self._keep_edits(name, [self._index[student][2]])
                (self.folder / name).unlink(missing_ok=True)
            self.notes.append(f"No longer in the source, so moved to {REMOVED}: {', '.join(gone)}.")
        self._replace(RESULTS, self._lines(students, then_close=True), durable=True)

    def _lines(self, students: Iterable[str], *, then_close: bool = False) -> Iterator[bytes]:
        for student in students:
            self._journal.seek(self._index[student][0])
            yield self._journal.readline()
        if then_close:
            self._journal.close()  # Windows cannot replace an open file

    def _read_run(self) -> dict[str, Any]:
        path, results, exercise = self.folder / _RUN, self.folder / RESULTS, self.exercise
        if not path.exists():
            if results.exists() and results.stat().st_size:
                raise InputError(
                    f"{self.folder} has a {RESULTS} but no {_RUN}. Use another folder."
                )
            return {"format": FORMAT, "exercise": exercise, "seed": None, "written": {}}
        try:
            run: dict[str, Any] = json.loads(path.read_bytes())
            known = run["format"] == FORMAT and {"exercise", "seed", "written"} <= run.keys()
        except ValueError, LookupError, TypeError:
            known = False
        if not known:
            raise InputError(f"{path} is not from this version of grade. Use another folder.")
        if run["exercise"] != exercise:
            raise InputError(f"{self.folder} holds the grades of {run['exercise']}. Use another.")
        return run

    def _lock(self) -> None:
        if sys.platform != "win32":
            import fcntl

            try:
                fcntl.lockf(self._journal, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError, PermissionError:
                raise InputError(f"Another run is writing to {self.folder}.") from None

    def _read_journal(self) -> None:
        offset = self._journal.seek(0)
        for line in self._journal:
            if not line.endswith(b"\n"):  # cut short by a full disk or a kill
                self._journal.truncate(offset)
                break
            with suppress(ValueError, LookupError, TypeError):  # that student is graded again
                record = json.loads(line)
                self._index[record["student"]] = offset, record["digest"], record["page"]
            offset += len(line)

    def _keep_edits(self, name: str, ours: Iterable[object]) -> None:
        path = self.folder / name
        if path.exists() and checksum(path.read_bytes()) not in ours:
            kept = self._rename(name, "edited")
            self.notes.append(f"{name} had been edited. Your version is now {kept}.")

    def _rename(self, name: str, mark: str) -> str:
        path = self.folder / name
        names = (path.with_suffix(f".{mark}-{n}{path.suffix}") for n in count(1))
        return path.rename(next(other for other in names if not other.exists())).name

    def _replace(self, name: str, chunks: Iterable[bytes], *, durable: bool = False) -> None:
        partial = self.folder / ".partial"
        with partial.open("wb") as file:
            file.writelines(chunks)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        partial.replace(self.folder / name)
