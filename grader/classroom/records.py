"""The class's work and results, kept so that they outlast the downloads and any interruption."""

import json
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from grader.errors import GraderError, InputError
from grader.render.marks import Evidence
from grader.result import Example, Result
from grader.submission.files import File

_VERSION = 1
_TABLES = f"""
CREATE TABLE works (student TEXT PRIMARY KEY, work TEXT);
CREATE TABLE files (student TEXT, about TEXT, content BLOB);
CREATE INDEX files_by_student ON files (student);
CREATE TABLE outcomes (student TEXT PRIMARY KEY, digest TEXT, outcome TEXT, evidence TEXT);
CREATE TABLE written (name TEXT PRIMARY KEY, latest TEXT, previous TEXT);
PRAGMA user_version = {_VERSION};
"""
_SECONDS_BETWEEN_COMMITS = 0.5
_SECONDS_TO_WAIT_FOR_LOCK = 1


class Work(NamedTuple):
    """The hand-in that counts for a student or a group."""

    student: str
    name: str
    late: bool = False
    feedback: str = ""
    attempt: tuple[int, ...] = ()
    source: str = ""  # the download that it came in
    digest: str = ""  # of its files; empty if only its result was kept
    replaced: tuple[str, ...] = ()  # the digests of the student's earlier hand-ins
    problem: str = ""  # why it has no files


class Outcome(NamedTuple):
    """What grading made of a hand-in."""

    result: Result | None
    problem: str = ""
    hard_coded: Sequence[str] = ()  # parts that only repeat the public example's answer
    likeness: str = ""  # the same for hand-ins with the same code

    def to_json(self) -> str:
        """The outcome as it is kept."""
        return json.dumps(self._asdict() | {"result": self.result and self.result.to_dict()})


class Graded(NamedTuple):
    """A row of `outcomes`. It is put into words where it is graded, as that has cores to spare."""

    student: str
    digest: str  # of all that it depends on; empty after a fault of ours, to have it tried again
    outcome: str
    evidence: str


def graded(student: str, digest: str, outcome: Outcome, evidence: Evidence) -> Graded:
    """An outcome, ready to be kept."""
    texts = json.dumps([dict(evidence.failures), dict(evidence.code)])
    return Graded(student, digest, outcome.to_json(), texts)


class Records:
    """One SQLite file. If there is none yet, the records stay in memory until `start_writing`."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._database = self._connect(path if path.exists() else ":memory:")
        self._committed = time.monotonic()
        (version,) = self._database.execute("PRAGMA user_version").fetchone()
        if version > _VERSION:
            self._database.close()
            raise InputError(f"{path} is from a later version of grade. Upgrade it.")
        self.is_new = not version
        if self.is_new:
            self._database.close()
            self._database = self._connect(":memory:")
            self._database.executescript(_TABLES)

    def lock(self) -> None:
        """Keep other runs out until this one closes."""
        self._database.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")

    def start_writing(self) -> None:
        """Put new records on disk."""
        if self.is_new:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            in_memory, self._database = self._database, self._connect(self._path)
            with closing(in_memory):
                self.lock()
                in_memory.commit()
                in_memory.backup(self._database)
            self.is_new = False

    def commit(self) -> None:
        """Make all changes so far outlast a kill."""
        self._database.commit()
        self._committed = time.monotonic()

    def close(self) -> None:
        """Keep what is done, however the run ended."""
        with suppress(sqlite3.Error):  # a full disk was reported when the write failed
            self.commit()
        self._database.close()

    def works(self) -> dict[str, Work]:
        """Every hand-in that counts, by student."""
        works = {}
        for student, text in self._database.execute("SELECT student, work FROM works"):
            work = Work(**json.loads(text))
            works[student] = work._replace(
                attempt=tuple(work.attempt), replaced=tuple(work.replaced)
            )
        return works

    def keep_work(self, work: Work, files: list[File] | None = None) -> None:
        """Keep a hand-in. Its `files`, if given, take the place of those that it had."""
        student = work.student
        with self._all_or_nothing():
            row = student, json.dumps(work._asdict())
            self._database.execute("REPLACE INTO works VALUES (?, ?)", row)
            if files is not None:
                self._database.execute("DELETE FROM files WHERE student = ?", [student])
                rows = ((student, _about(file), file.load()) for file in files)
                self._database.executemany("INSERT INTO files VALUES (?, ?, ?)", rows)

    def files(self, student: str) -> list[File]:
        """A hand-in's files, as they were read."""
        query = "SELECT about, content FROM files WHERE student = ? ORDER BY rowid"
        return [_file(*row) for row in self._database.execute(query, [student])]

    def forget(self, student: str) -> None:
        """Drop a hand-in and its outcome."""
        with self._all_or_nothing():
            for table in ("works", "files", "outcomes"):
                self._database.execute(f"DELETE FROM {table} WHERE student = ?", [student])

    def digests(self) -> dict[str, str]:
        """What each student's outcome depends on."""
        return dict(self._database.execute("SELECT student, digest FROM outcomes"))

    def keep_outcome(self, row: Graded) -> None:
        """Keep an outcome in place of the student's last."""
        with self._all_or_nothing():
            self._database.execute("REPLACE INTO outcomes VALUES (?, ?, ?, ?)", row)

    def outcomes(self) -> dict[str, Outcome]:
        """Every outcome, by student."""
        outcomes = {}
        for student, text in self._database.execute("SELECT student, outcome FROM outcomes"):
            fields = json.loads(text)
            fields["result"] = fields["result"] and Result.from_dict(fields["result"])
            outcomes[student] = Outcome(**fields)
        return outcomes

    def evidence(self, student: str) -> Evidence:
        """The code and the failing hidden cases. They are large, so they come one at a time."""
        query = "SELECT evidence FROM outcomes WHERE student = ?"
        row = self._database.execute(query, [student]).fetchone()
        failures, code = json.loads(row[0]) if row else ({}, {})
        examples = {part: [Example(*case) for case in cases] for part, cases in failures.items()}
        return Evidence(examples, code)

    def written(self) -> dict[str, tuple[str, str]]:
        """The checksums of each file that we wrote: the latest, and the one that it replaced."""
        rows = self._database.execute("SELECT name, latest, previous FROM written")
        return {name: (latest, previous) for name, latest, previous in rows}

    def keep_written(self, name: str, latest: str, previous: str) -> None:
        """Note the checksums by which a file is known as ours."""
        self._database.execute("REPLACE INTO written VALUES (?, ?, ?)", [name, latest, previous])

    def forget_written(self, name: str) -> None:
        """Drop the checksums of a file that is gone."""
        self._database.execute("DELETE FROM written WHERE name = ?", [name])

    @contextmanager
    def _all_or_nothing(self) -> Iterator[None]:
        """One student's change. Commits are spaced out, as each one waits for the disk."""
        try:
            yield
        except BaseException:
            self._database.rollback()
            raise
        if time.monotonic() - self._committed > _SECONDS_BETWEEN_COMMITS:
            self.commit()

    @staticmethod
    def _connect(path: Path | str) -> sqlite3.Connection:
        return sqlite3.connect(path, timeout=_SECONDS_TO_WAIT_FOR_LOCK)


@contextmanager
def open_records(path: Path) -> Iterator[Records]:
    """The records at `path`, with the database's errors put into words."""
    try:
        with closing(Records(path)) as records:
            yield records
    except sqlite3.DatabaseError as error:
        if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
            raise InputError(f"Another run is writing to {path.parent.parent}.") from None
        raise GraderError(f"{path} cannot be used: {error}.") from error


def _about(file: File) -> str:
    archive = file.archive and str(file.archive)
    return json.dumps([str(file.path), file.size, file.problem, archive])


def _file(about: str, content: bytes) -> File:
    path, size, problem, archive = json.loads(about)
    return File(
        PurePosixPath(path),
        size,
        load=partial(bytes, content),
        problem=problem,
        archive=PurePosixPath(archive) if archive else None,
    )
