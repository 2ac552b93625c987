"""The results folder: what lies where, and what a run leaves for the next one."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import NamedTuple

from grader.classroom.files import checksum, replace
from grader.classroom.groups import Member
from grader.classroom.handins import Unassigned
from grader.classroom.records import Outcome, Records, Work, graded, open_records
from grader.classroom.roster import Person
from grader.errors import InputError
from grader.render.feedback import file_stem
from grader.render.marks import Evidence
from grader.result import FORMAT, StudentResult

RESULTS, GRADEBOOK, REPORT, UPLOAD = "results.jsonl", "gradebook.csv", "report.html", "upload.csv"
FEEDBACK, STAFF, CODE, STARTER = "feedback", "staff", "code", "starter"
FEEDBACK_ZIP, REMOVED, RUN = "feedback.zip", "removed.jsonl", "run.json"
_RECORDS = f"{STAFF}/class.sqlite"


class Decision(NamedTuple):
    """An adjustment as it is kept."""

    student: str
    part: str
    points: float | None
    comment: str
    maximum: float = 0  # what the points were out of
    work: str = ""  # the digest of the hand-in that it was made on, once that is known


class Given(NamedTuple):
    """A grade that we put in an upload, before it was scaled to the LMS's maximum."""

    score: float
    max_score: float


@dataclass
class Run:
    """The contents of run.json: all that cannot be worked out again from the students' work."""

    exercise: str
    format: int = FORMAT
    seed: int | None = None
    title: str = ""
    maxima: dict[str, float] = field(default_factory=dict)
    adjustments: list[Decision] = field(default_factory=list)
    people: list[Person] = field(default_factory=list)
    groups: list[Member] = field(default_factory=list)
    given: dict[str, list[Given]] = field(default_factory=dict)  # by student, the latest last
    uploaded: str = ""  # a checksum of the scores that the upload was made from
    unassigned: dict[str, list[Unassigned]] = field(default_factory=dict)  # by download


class Folder(NamedTuple):
    """An open results folder. Nothing on disk changes before `start_writing`."""

    path: Path
    run: Run
    records: Records

    def start_writing(self) -> None:
        """Create the folder if need be, once all input has been checked."""
        self.records.start_writing()
        self.save_run()

    def save_run(self) -> None:
        """Write run.json, and wait until it is on the disk."""
        content = json.dumps(asdict(self.run)).encode()
        replace(self.path / RUN, content, via=self.path / f".{RUN}", durable=True)


@contextmanager
def open_folder(path: Path, *, to_grade: str | None = None) -> Iterator[Folder]:
    """Open a folder to read it or, given an exercise's name, to grade into it alone."""
    with open_records(path / _RECORDS) as records:
        if to_grade:
            records.lock()
        if (path / RUN).exists():
            run, written = _read_run(path / RUN)
        elif not to_grade:
            raise InputError(f"{path} is not a results folder of `grade class`: it has no {RUN}.")
        elif (path / RESULTS).exists() and (path / RESULTS).stat().st_size:
            raise InputError(f"{path} has a {RESULTS} but no {RUN}. Use another folder.")
        else:
            run, written = Run(to_grade), {}
        if to_grade and run.exercise != to_grade:
            raise InputError(f"{path} holds the grades of {run.exercise}. Use another.")
        folder = Folder(path, run, records)
        if records.is_new and (path / RESULTS).exists():
            _adopt_results(folder, written)
        yield folder


def _read_run(path: Path) -> tuple[Run, dict[str, list[str]]]:
    """The run, and the checksums that a folder without records keeps here."""
    try:
        fields = json.loads(path.read_bytes())
        written = fields.pop("written", {})
        run = Run(**fields)
        run.adjustments = [Decision(*each) for each in run.adjustments]
        run.people = [Person(*each) for each in run.people]
        run.groups = [Member(*each) for each in run.groups]
        for student, grades in run.given.items():
            run.given[student] = [Given(*each) for each in grades]
        for source, entries in run.unassigned.items():
            run.unassigned[source] = [Unassigned(*each) for each in entries]
        if run.format == FORMAT:
            return run, written
    except ValueError, TypeError, AttributeError:
        pass
    raise InputError(f"{path} is not from this version of grade. Use another folder.")


def _adopt_results(folder: Folder, written: dict[str, list[str]]) -> None:
    """Take up a folder that has results but no records, and so none of the students' files."""
    content = (folder.path / RESULTS).read_bytes()
    folder.records.keep_written(RESULTS, checksum(content), "")
    for name, checksums in written.items():
        folder.records.keep_written(name, checksums[-1], checksums[0])
    for line in content.splitlines():
        with suppress(ValueError, LookupError, TypeError):  # cut short by a full disk or a kill
            record = json.loads(line)
            student, name, late, result, problem = StudentResult.from_dict(record)
            page = f"{FEEDBACK}/{file_stem(student)}.html"
            folder.records.keep_written(page, record["page"], "")
            folder.records.keep_work(Work(student, name, late))
            folder.records.keep_outcome(graded(student, "", Outcome(result, problem), Evidence()))
            if UPLOAD in written and result and result.score is not None:
                folder.run.given[student] = [Given(result.score, result.max_score)]
