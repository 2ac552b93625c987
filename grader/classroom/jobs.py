"""One student's share of the work, and what decides whether it must be done again."""

import hashlib
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from grader.api import Grader
from grader.errors import ExerciseError, GraderError, InputError, IsolationError
from grader.exercise.load import answer_folders
from grader.intake.files import MAX_FILE_BYTES, File, in_memory
from grader.intake.lms import Handin
from grader.intake.paths import Handed, is_work
from grader.intake.program import MAX_BYTES_READ
from grader.render import html
from grader.result import StudentResult
from grader.run.worker import find_octave

OUR_FAULT = "The grader failed, through no fault of this submission"


class Job(NamedTuple):
    blank: StudentResult  # with its problem, if the files could not be read
    files: list[File]
    digest: str


class Done(NamedTuple):
    record: dict[str, Any]
    digest: str  # empty after a fault of ours, so that the next run tries again
    page: bytes


def fingerprint(grader: Grader) -> bytes:
    """Everything but the submission that a result depends on."""
    exercise, octave = grader.exercise, find_octave()
    packages = [Path(__file__).parents[1], *answer_folders()]
    code = sorted(p for package in packages for p in package.rglob("*.*") if p.suffix != ".pyc")
    tasks = [task for parts in grader.judge.tasks.values() for task in parts]
    # An instructor's module may read files of its own, and those show in its cases.
    cases = [
        [np.asarray(v).tolist() for v in c.arguments + c.answers[0]]
        for t in tasks
        for c in t.scored
    ]
    runtimes = sys.version, np.__version__, octave and (octave, os.stat(octave).st_mtime)
    settings = grader.seed, grader.settings, grader.sandbox, exercise.helper_texts()
    contents = [path.read_bytes() for path in (*code, exercise.source) if path and path.is_file()]
    return hashlib.sha256(b"".join(contents) + ascii((cases, runtimes, settings)).encode()).digest()


def make_job(handin: Handin, setup: bytes) -> Job:
    """Read the code once, so that what is graded is what the digest covers."""
    blank = StudentResult(handin.student, handin.name, handin.late, None)
    digest, files = hashlib.sha256(setup), []
    try:
        work = list(filter(is_work, handin.files()))
        code = {file.path for file in work if file.language and file.size <= MAX_FILE_BYTES}
        if sum(file.size for file in work if file.path in code) > MAX_BYTES_READ:
            raise InputError(f"The submission has over {MAX_BYTES_READ >> 20} MB of code.")
        for file in work:
            content = file.read() if file.path in code else b""  # the rest is only named
            files.append(in_memory(str(file.path), content)._replace(size=file.size))
            digest.update(f"{file.path!a}{file.size}:".encode() + content)
    except InputError as error:
        blank, files = blank._replace(problem=str(error)), []
    digest.update(ascii(blank).encode())
    return Job(blank, files, digest.hexdigest()[:32])


@contextmanager
def lane(grader: Grader) -> Iterator[Callable[[Job], Done]]:
    def grade(job: Job) -> Done:
        row, digest = job.blank, job.digest
        try:
            if not row.problem:
                row = row._replace(result=grader.grade_files(Handed(job.files)))
        except InputError as error:
            row = row._replace(problem=str(error))
        except (ExerciseError, IsolationError):
            raise
        except Exception as error:
            detail = str(error) if isinstance(error, GraderError) else repr(error)
            row, digest = row._replace(problem=f"{OUR_FAULT}: {detail}"), ""
        who = row.name or row.student
        page = html.page(row.result, who) if row.result else html.problem_page(who, row.problem)
        return Done(row.to_dict(), digest, page.encode())

    with grader:
        yield grade
