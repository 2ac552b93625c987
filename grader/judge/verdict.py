"""Turn each part's attempt into its result, with the most telling explanation that holds."""

from typing import Any

import numpy as np

from grader.exercise.cases import Task
from grader.judge.attempt import Attempt
from grader.judge.compare import is_close
from grader.judge.finding import Finding
from grader.languages import LANGUAGES
from grader.locate.choose import Submission
from grader.result import Curve, PartResult, Status
from grader.settings import Settings
from grader.values.wire import NOTHING, Raised

_MAX_CURVE = 500


class Verdicts:
    def __init__(
        self,
        submission: Submission,
        attempts: dict[str, Attempt],
        dissenting: set[str],
        settings: Settings,
    ) -> None:
        self.submission, self.program = submission, submission.program
        self.attempts, self.dissenting, self.settings = attempts, dissenting, settings

    def of(self, task: Task) -> PartResult:
        result, reason = self._graded(task), None
        if result.status in (Status.MISSING, Status.NOT_ATTEMPTED):
            reason = self.submission.unreadable.get(task.function.name)
        elif not result.passed and task.id in self.attempts:
            for outcome in self.attempts[task.id].outcomes:
                if isinstance(outcome, Raised) and not reason:
                    reason = LANGUAGES[self.program.language].unavailable(outcome, self.program)
        if reason:
            return result._replace(status=Status.BLANK, score=None, message=reason, hint="")
        return result

    def _graded(self, task: Task) -> PartResult:
        part = task.part
        result = PartResult(
            task.id, task.function.name, part.title, Status.WRONG, 0, part.points, part.required
        )
        found = self.program.definitions.get(task.function.name)
        if found is None:
            return self._missing(task, result)
        if found.problem:
            return Finding(*found.problem).on(result, status=Status.ERROR, location=found.location)
        attempt = self.attempts[task.id]
        result = result._replace(curve=_curve(attempt))
        if not attempt.passed:
            from grader.judge.failure import Failure

            return Failure(self.program, self.attempts, attempt, self.settings.limits).explain(
                result
            )
        if task.id in self.dissenting:
            return _dissent(attempt).on(result, location=found.location)
        notes = tuple(_notes(attempt))
        if notes and self.settings.strict:
            finding = Finding("edge-case", " ".join(notes), "Strict grading counts edge cases.")
            return finding.on(result, location=found.location)
        return result._replace(status=Status.PASSED, score=part.points, notes=notes)

    def _missing(self, task: Task, result: PartResult) -> PartResult:
        from grader.judge.contract import near_miss

        function, language = task.function, self.program.language
        where = f" in {function.name}.m" if language == "octave" else ""
        wanted = f"`{LANGUAGES[language].signature(function)}`{where}"
        result = result._replace(status=Status.MISSING, message=f"There is no {function.name}.")
        if alike := near_miss(function, self.submission.others()):
            message = f"There is no {function.name}, but there is `{alike.name}`."
            finding = Finding("near-miss-name", message, f"If that is it, make it {wanted}.")
            return finding.on(result, location=alike.location)
        return result._replace(hint=f"Write {wanted}." * task.part.required)


def _dissent(attempt: Attempt) -> Finding:
    label, order = attempt.plan.convention.choice
    ways = [f"counts labels from {label}"] * (label is not None)
    ways += [f"unrolls by {'row' if order == 'C' else 'column'}"] * (order is not None)
    message = f"It {' and '.join(ways)}, but your other functions do not."
    return Finding("mixed-conventions", message, "Either way is fine, if all of them agree.")


def _notes(attempt: Attempt) -> list[str]:
    task = attempt.task
    notes = [edge.note for edge in attempt.failed_edges()]
    for got in attempt.read(attempt.plan.extras, [task.example]):
        for index in task.ungraded:
            value = task.function.gives[index]
            if not got or not any(
                is_close(task, index, got[index], a[index]) for a in task.example.answers
            ):
                state = "wrong" if got and got[index] is not NOTHING else "not returned"
                advice = f": it should be {value.doc}" if value.doc else ""
                notes.append(f"{value.name} is {state}{advice}.")
    return notes


def _curve(attempt: Attempt) -> Curve | None:
    task = attempt.task
    for index, value in enumerate(task.function.gives):
        extras = attempt.read(attempt.plan.extras, [task.example]) if value.curve else []
        for got in extras:
            actual: Any = (
                np.ravel(got[index])[:_MAX_CURVE] if got and not isinstance(got[index], str) else []
            )
            points = tuple(float(number) if np.isfinite(number) else None for number in actual)
            return Curve(value.name, tuple(task.example.answers[0][index].tolist()), points)
    return None
