"""One student's share of the work, and what decides whether it must be done again."""

import hashlib
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import numpy as np

from grader.classroom.handins import Handin
from grader.errors import GradeError, InputError, IsolationError
from grader.exercise.load import own_packages
from grader.grading import Grader
from grader.languages.octave.runtime import find_octave
from grader.languages.program import require_little_code
from grader.render import html
from grader.result import StudentResult
from grader.sandbox.launch import package_folders
from grader.submission.files import MAX_FILE_BYTES, File, in_memory, is_work
from grader.submission.paths import Handed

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
    code = sorted(p for folder in own_packages() for p in folder.rglob("*.*") if p.suffix != ".pyc")
    tasks = [task for parts in grader.judge.tasks.values() for task in parts]
    # An instructor's module may read files of its own, and those show in its cases.
    cases = [
        [np.asarray(v).tolist() for v in c.arguments + c.answers[0]]
        for t in tasks
        for c in t.scored
    ]
    installed = [sorted(set(os.listdir(f)) - {"__pycache__"}) for f in package_folders()]
    runtimes = sys.version, installed, octave and (octave, os.stat(octave).st_mtime)
    settings = grader.seed, grader.settings, grader.sandbox, exercise.helper_texts()
    contents = [path.read_bytes() for path in (*code, exercise.source) if path and path.is_file()]
    return hashlib.sha256(b"".join(contents) + ascii((cases, runtimes, settings)).encode()).digest()


def make_job(handin: Handin, setup: bytes) -> Job:
    """Read the code once, so that what is graded is what the digest covers."""
    blank = StudentResult(handin.student, handin.name, handin.late, None)
    digest, files = hashlib.sha256(setup), []
    try:
        work = [file for file in handin.files() if is_work(file.path.name)]
        code = {file.path for file in work if file.language and file.size <= MAX_FILE_BYTES}
        require_little_code(sum(file.size for file in work if file.path in code))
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
        except IsolationError:
            raise
        except Exception as error:
            detail = str(error) if isinstance(error, GradeError) else repr(error)
            row, digest = row._replace(problem=f"{OUR_FAULT}: {detail}"), ""
        who = row.name or row.student
        problem = row.problem if digest else f"{OUR_FAULT}."  # the detail may hold hidden values
        page = html.render(row.result, who) if row.result else html.problem_page(who, problem)
        return Done(row.to_dict(), digest, page.encode())

    with grader:
        yield grade
