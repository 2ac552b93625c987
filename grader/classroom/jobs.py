"""Grade one hand-in of a class. Whatever goes wrong with it costs nobody else."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from grader.classroom.records import Graded, Outcome, graded
from grader.classroom.similarity import likeness
from grader.errors import GradeError, InputError, IsolationError
from grader.grading import Grader
from grader.render.marks import Evidence
from grader.submission.files import File
from grader.submission.paths import Handed

OUR_FAULT = "The grader failed, through no fault of this submission"


class Job(NamedTuple):
    """A hand-in to grade."""

    student: str
    digest: str
    files: list[File]
    problem: str  # why it has no files


@contextmanager
def lane(grader: Grader) -> Iterator[Callable[[Job], Graded]]:
    """Grade job after job on the same warm workers."""
    with grader:
        yield lambda job: _grade(grader, job)


def _grade(grader: Grader, job: Job) -> Graded:
    digest, problem = job.digest, job.problem
    try:
        if not problem:
            result = grader.grade_files(Handed(job.files))
            texts = (file for file in job.files if file.language and not file.problem)
            code = {str(file.path): file.read().decode(errors="replace") for file in texts}
            outcome, evidence = (
                Outcome(result, likeness=likeness(result, code)),
                Evidence(code=code),
            )
            return graded(job.student, digest, outcome, evidence)
    except InputError as error:
        problem = str(error)
    except IsolationError:
        raise
    except Exception as error:
        detail = str(error) if isinstance(error, GradeError) else repr(error)
        digest, problem = "", f"{OUR_FAULT}: {detail}"
    return graded(job.student, digest, Outcome(None, problem), Evidence())
