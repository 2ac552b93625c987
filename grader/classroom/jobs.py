"""Grade a class's hand-ins. Whatever goes wrong with one costs nobody else."""

import os
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from typing import NamedTuple

from grader.classroom.lanes import in_parallel
from grader.classroom.records import Graded, Outcome, Records, Work, graded
from grader.classroom.similarity import likeness
from grader.errors import GradeError, InputError, IsolationError
from grader.grading import Grader
from grader.render.marks import Evidence
from grader.submission.files import File
from grader.submission.paths import Handed

type Progress = Callable[[int, int], None]  # is told how many are done, and out of how many

OUR_FAULT = "The grader failed, through no fault of this submission"


class Job(NamedTuple):
    """A hand-in to grade."""

    student: str
    digest: str
    files: list[File]
    problem: str  # why it has no files


def grade_changed(
    grader: Grader,
    records: Records,
    works: dict[str, Work],
    *,
    setup: str,
    lanes: int | None,
    progress: Progress,
) -> set[str]:
    """Grade the work whose result no longer holds, and say whose that was."""
    digests = records.digests()
    kept = [work for work in works.values() if work.digest]
    changed = [work for work in kept if digests.get(work.student) != setup + work.digest]

    def jobs() -> Iterator[Job]:
        for work in changed:
            yield Job(work.student, setup + work.digest, records.files(work.student), work.problem)

    count = lanes or os.process_cpu_count() or 1
    done = len(works) - len(changed)
    progress(done, len(works))
    with closing(in_parallel(partial(_lane, grader), jobs(), count)) as outcomes:
        for outcome in outcomes:
            records.keep_outcome(outcome)
            done += 1
            progress(done, len(works))
    return {work.student for work in changed}


@contextmanager
def _lane(grader: Grader) -> Iterator[Callable[[Job], Graded]]:
    """Grade job after job on the same warm workers."""
    with grader:
        yield lambda job: _grade(grader, job)


def _grade(grader: Grader, job: Job) -> Graded:
    digest, problem = job.digest, job.problem
    try:
        if not problem:
            examination = grader.examine(Handed(job.files))
            outcome = Outcome(
                examination.result,
                hard_coded=tuple(examination.hard_coded),
                likeness=likeness(examination.result, examination.code),
            )
            evidence = Evidence(examination.failures, examination.code)
            return graded(job.student, digest, outcome, evidence)
    except InputError as error:
        problem = str(error)
    except IsolationError:
        raise
    except Exception as error:
        detail = str(error) if isinstance(error, GradeError) else repr(error)
        digest, problem = "", f"{OUR_FAULT}: {detail}"
    return graded(job.student, digest, Outcome(None, problem), Evidence())
