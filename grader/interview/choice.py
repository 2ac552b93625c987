"""Settle on one reading of each function."""

from collections.abc import Mapping, Sequence

from grader.declaration import Function
from grader.interview.interviewer import Attempt
from grader.languages import LANGUAGES
from grader.languages.program import Program
from grader.score.answer import Answer
from grader.score.marks import Work


def choose(
    functions: Sequence[Function],
    finalists: Mapping[str, list[Attempt]],
    program: Program,
    unreadable: Mapping[str, str],
) -> Work:
    """Each function takes the reading that earns most and fits the functions that feed it."""
    chosen: dict[str, Attempt] = {}
    as_good: list[list[Attempt]] = []  # work that uses `np.unique(y)` suits either first label
    dissenting: set[str] = set()
    for function in functions:
        options = _unclaimed(finalists[function.name], chosen, program)
        fitting = [attempt for attempt in options if all(_fits(attempt, each) for each in as_good)]
        if best := max(fitting or options, key=lambda attempt: attempt.earned, default=None):
            chosen[function.name] = best
            as_good.append([each for each in fitting or options if each.earned == best.earned])
            if not fitting:
                dissenting.update(answer.question.id for answer in best.answers)

    answers: dict[str, Answer] = {}
    uses = {}
    for name, attempt in chosen.items():
        answers |= {answer.question.id: answer for answer in attempt.answers}
        if any(part.forbid or part.require for part in attempt.function.parts):
            find_uses = LANGUAGES[program.language].find_uses
            uses[name] = [use for e in attempt.reading.entries for use in find_uses(program, e)]
    return Work(program, frozendict(answers), frozenset(dissenting), frozendict(uses), unreadable)


def passes_values(one: Function, other: Function) -> bool:
    """Whether an output of either is an argument of the other, by its declared name."""

    def feeds(giver: Function, taker: Function) -> bool:
        return bool({value.name for value in giver.gives} & {value.name for value in taker.takes})

    return feeds(one, other) or feeds(other, one)


def _unclaimed(
    attempts: list[Attempt], chosen: Mapping[str, Attempt], program: Program
) -> list[Attempt]:
    """No function earns points twice."""
    claimed = set()
    for earlier in chosen.values():
        if any(answer.passed for answer in earlier.answers):
            claimed |= {program.definitions[entry].location for entry in earlier.reading.entries}
    free = []
    for attempt in attempts:
        borrowed = attempt.reading.entries - {attempt.function.name}
        if claimed.isdisjoint(program.definitions[entry].location for entry in borrowed):
            free.append(attempt)
    return free


def _fits(attempt: Attempt, earlier: list[Attempt]) -> bool:
    """A function that fails its examples shows no convention, and so sets none."""
    shown = [each.reading.convention for each in earlier if each.examples_passed]
    if not shown or not passes_values(earlier[0].function, attempt.function):
        return True
    return any(convention.agrees_with(attempt.reading.convention) for convention in shown)
