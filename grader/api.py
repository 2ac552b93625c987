"""Grade a submission from Python, in one call."""

from collections.abc import Sequence

from grader.classroom.guard import refuse_class
from grader.grading import Grader, PathLike
from grader.result import Result
from grader.settings import Settings


def grade(
    exercise: PathLike,
    *paths: PathLike,
    parts: Sequence[str] = (),
    language: str | None = None,
    seed: int | None = None,
    settings: Settings | None = None,
) -> Result:
    """Grade one submission: a file, several files, a folder or an archive."""
    refuse_class(exercise, paths)
    with Grader(exercise, seed=seed, settings=settings) as grader:
        return grader.grade(*paths, parts=parts, language=language)
