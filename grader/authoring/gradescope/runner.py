"""Grade Gradescope's one submission. The zip's scripts call this from the `source` folder."""

import os
import traceback
from pathlib import Path

from grader.authoring.gradescope import EXERCISE_NAME, SETTINGS
from grader.declaration import Exercise
from grader.errors import GraderError, InputError
from grader.grading import Grader
from grader.languages import LANGUAGES
from grader.render import gradescope
from grader.result import PartResult, Result, Status
from grader.sandbox.worker import Worker
from grader.settings import read_settings


def main() -> None:
    """Write results.json, whatever happens."""
    try:
        with _ConfinedGrader() as grader:
            print(f"Seed: {grader.seed}", flush=True)  # only staff see what is printed
            results = gradescope.render(_grade(grader, Path("../submission")))
    except Exception:
        results = gradescope.failure("Nothing was graded.", traceback.format_exc())
    draft = Path("../results/draft.json")
    draft.write_text(results, "utf-8")
    draft.replace(draft.with_name("results.json"))


def check() -> None:
    """Fail while the image is built, rather than on the first student."""
    with _ConfinedGrader() as grader:
        grader.cases_digest()  # which works out every expected value
        print(f"{grader.exercise.name} is ready.")
        for language in LANGUAGES:
            print(grader.worker(language).about)


class _ConfinedGrader(Grader):
    def __init__(self) -> None:
        super().__init__(Path(EXERCISE_NAME).read_text("utf-8"), settings=read_settings(SETTINGS))

    def worker(self, language: str) -> Worker:
        worker = super().worker(language)
        if "landlock" in worker.about["missing"] and _overrides_permissions(worker):
            raise GraderError(
                "Student code could read the answers, so it was not run. Without Landlock, the "
                "autograder must start as root, and every user must be able to reach its Python, "
                "its Octave and the temporary folder."
            )
        return worker


def _overrides_permissions(worker: Worker) -> bool:
    """Ask the kernel about a process that is confined like a student's, but has no code to run."""
    worker.start({}, [])
    lines = Path(f"/proc/{worker.pid}/status").read_text().splitlines()
    worker.stop()
    status = {name: values for name, *values in map(str.split, lines)}
    return str(os.getuid()) in status["Uid:"] or int(status["CapPrm:"][0], 16) != 0


def _grade(grader: Grader, submission: Path) -> Result:
    exercise = grader.exercise  # first, so that no error in it is taken for the student's
    if not submission.is_dir():
        raise GraderError("There is no submission folder.")
    try:
        return grader.grade(submission)
    except InputError as error:
        return _blank(exercise, reason=str(error))


def _blank(exercise: Exercise, reason: str) -> Result:
    parts = [
        PartResult(
            id=part_id,
            function=function.name,
            title=part.title,
            status=Status.BLANK,
            score=None,
            max_score=part.points,
            required=part.required,
        )
        for part_id, (function, part) in exercise.parts().items()
    ]
    return Result(
        exercise=exercise.name,
        title=exercise.title,
        language="",
        runtime="",
        seed=None,
        isolated=True,
        parts=tuple(parts),
        notices=(reason, "Nothing was graded. Upload one solution, in one language."),
    )
