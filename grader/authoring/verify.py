"""The conformance suite that every exercise, built in or not, should pass."""

import pickle
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from grader.declaration import Solution
from grader.exercise.cases import Case, Outputs, Task
from grader.grading import Grader, PathLike
from grader.judge.attempt import Attempt
from grader.judge.compare import is_right
from grader.judge.judge import Judge
from grader.judge.plan import make_plans
from grader.languages import LANGUAGES
from grader.languages.octave.runtime import find_octave
from grader.result import Status
from grader.submission.files import in_memory
from grader.submission.paths import Handed
from grader.values.wire import Outcome, Returned

MARGIN = 10  # a mistake must miss by this many tolerances, and rounding by as many less
_ROUNDING = 1e-12


class Verification(NamedTuple):
    problems: list[str]  # grades or feedback would be wrong
    warnings: list[str]  # the cases are weaker than they look
    mistakes: int  # how many were tried on each seed


def verify(exercise: PathLike, seeds: Iterable[int] = range(20)) -> Verification:
    """Check that an exercise passes right work, fails wrong work and names what is wrong."""
    problems: dict[str, int] = {}  # with the first seed that shows each
    warnings: dict[str, int] = {}
    with Grader(exercise, seed=0) as grader, np.errstate(all="ignore"):
        for seed in seeds:
            judge, twin = (Judge(grader.exercise, seed, grader.settings) for _ in range(2))
            for name, tasks in judge.tasks.items():
                for problem in _problems(tasks, twin.tasks[name]):
                    problems.setdefault(problem, seed)
                for warning in _weaknesses(tasks):
                    warnings.setdefault(warning, seed)
        found = [
            [f"{text} (seed {seed})" for text, seed in d.items()] for d in (problems, warnings)
        ]
        for language in ("python", "octave"):
            if language == "octave" and not find_octave():
                found[1].append("Octave is not installed, so its starters were not graded")
            else:
                found[0] += _starter_problems(grader, language)
        return Verification(
            found[0], found[1], sum(len(f.mistakes) for f in grader.exercise.functions)
        )


def _problems(tasks: list[Task], twins: list[Task]) -> Iterator[str]:
    function = tasks[0].function
    for task, twin in zip(tasks, twins, strict=True):
        if list(map(_bytes, task.scored)) != list(map(_bytes, twin.scored)):
            yield f"{task.id}: the same seed gives other cases or answers; draw only from `rng`"
        for answer in range(len(task.example.answers)):
            if not _attempt(task, [case.answers[answer] for case in task.scored]).passed:
                yield f"{task.id}: a right answer does not pass"
    for mistake in function.mistakes:
        results = {task: list(task.mistaken(mistake)) for task in tasks}
        # The example counts for a function with no arguments, which has no other case.
        if not any(_misses(task, each[bool(task.hidden) :]) for task, each in results.items()):
            yield f"{function.name}: no hidden case clearly catches the mistake '{mistake.id}'"
            continue
        attempts = [_attempt(task, each) for task, each in results.items()]
        named = [attempt.mistake() for attempt in attempts if not attempt.passed]
        if mistake.id not in [other.id for other in named if other]:
            taken_for = next((f"'{other.id}'" for other in named if other), "no known one")
            yield f"{function.name}: the mistake '{mistake.id}' is taken for {taken_for}"


def _misses(task: Task, results: list[Outputs]) -> bool:
    pairs = list(zip(task.hidden or task.scored, results, strict=True))
    return all(
        not all(is_right(task, case, list(got), case.answers[i], MARGIN) for case, got in pairs)
        for i in range(len(task.example.answers))
    )


def _attempt(task: Task, results: list[Outputs]) -> Attempt:
    """What the judge makes of these outputs. Solutions never enter the sandbox."""
    plan = make_plans([task], "octave")[0][0]
    outcomes: list[Outcome] = list(map(Returned, results))
    return Attempt(plan, {plan.example: outcomes[:1], plan.hidden: outcomes[1:]})


def _weaknesses(tasks: list[Task]) -> Iterator[str]:
    function = tasks[0].function
    tasks = [task for task in tasks if task.hidden]
    for task in tasks:
        is_fixed = all(value.name in task.part.fixed for value in function.takes)
        if not is_fixed and _passes(task, lambda *_, task=task: task.hidden[0].answers[0]):
            yield f"{task.id}: a constant would pass the hidden cases"
        if not _passes(task, partial(_on_rounded_input, task), 1 / MARGIN):
            yield f"{task.id}: rounding noise comes near the tolerance"
    for position, value in enumerate(function.takes if tasks else ()):
        if any(value.name in task.part.fixed for task in tasks):
            continue
        arguments = [case.arguments[position] for task in tasks for case in task.hidden]
        if all(_passes(task, partial(_ignoring, task, position)) for task in tasks):
            yield f"{function.name}: work that ignores {value.name} would pass the hidden cases"
        shapes = {np.shape(argument) for argument in arguments}
        if len(set(map(len, shapes))) == 1:
            for axis, sizes in enumerate(zip(*shapes, strict=True)):
                if len(set(sizes)) == 1:
                    noun = "columns" if axis else "rows"
                    always = f"{value.name} always has {sizes[0]} {noun}"
                    yield f"{function.name}: {always}, so a fixed size would pass"


def _passes(task: Task, solution: Solution, slack: float = 1) -> bool:
    try:
        results = [(case, task.solve(solution, case.arguments)) for case in task.hidden]
    except Exception:  # the reference refuses the changed input, so that input matters
        return False
    return all(is_right(task, case, list(got), case.answers[0], slack) for case, got in results)


def _ignoring(task: Task, position: int, *arguments: Any) -> Any:
    given = arguments[position]
    constant = np.zeros_like(given) if np.ndim(given) else task.hidden[0].arguments[position]
    return task.function.reference(*arguments[:position], constant, *arguments[position + 1 :])


def _on_rounded_input(task: Task, *arguments: Any) -> Any:
    rng = np.random.default_rng(0)

    def blurred(value: Any) -> Any:
        if np.asarray(value).dtype.kind != "f":
            return value
        # Whole numbers are exact, and are often compared for equality.
        return value * (1 + _ROUNDING * rng.normal(size=np.shape(value)) * (value % 1 != 0))

    return task.function.reference(*map(blurred, arguments))


def _starter_problems(grader: Grader, language: str) -> Iterator[str]:
    starters = LANGUAGES[language].starter_files(grader.exercise)
    files = [in_memory(name, text.encode()) for name, text in starters.items()]
    for part in grader.grade_files(Handed(files), language=language).parts:
        if part.status is not Status.NOT_ATTEMPTED:
            yield f"{part.id}: the {language} starter is graded '{part.status}'. {part.message}"


def _bytes(case: Case) -> list[bytes]:
    return [pickle.dumps(np.asarray(value).tolist()) for value in case.arguments + case.answers[0]]
