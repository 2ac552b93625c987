"""Grade Gradescope's one submission. The zip's scripts call this from the `source` folder."""

import os
import traceback
from pathlib import Path

from grader.authoring.gradescope import EXERCISE_NAME, SETTINGS
from grader.errors import GraderError, InputError
from grader.grading import Grader
from grader.render import gradescope
from grader.result import PartResult, Result, Status
from grader.sandbox.worker import Worker
from grader.settings import read_settings


def main() -> None:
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
        print(f"{grader.judge.exercise.name} is ready.")
        for language in ("python", "octave"):
            print(grader.worker(language).about)


class _ConfinedGrader(Grader):
    def __init__(self) -> None:
        super().__init__(Path(EXERCISE_NAME).read_text("utf-8"), settings=read_settings(SETTINGS))

    def worker(self, language: str) -> Worker:
        worker = super().worker(language)
        if not worker.about["landlock"] and _overrides_permissions(worker):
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
    exercise = grader.judge.exercise  # first, so that no error in it is taken for the student's
    if not submission.is_dir():
        raise GraderError("There is no submission folder.")
    try:
        return grader.grade(submission)
    except InputError as error:
        parts = tuple(
            PartResult(id_, f.name, part.title, Status.MISSING, 0, part.points, part.required)
            for id_, (f, part) in exercise.parts().items()
        )
        notices = (str(error), "Nothing was graded. Upload one solution, in one language.")
        return Result(exercise.name, exercise.title, "", "", None, True, parts, notices)
