"""Signs that a function's hidden cases would let wrong work through."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from grader.declaration import Solution
from grader.exercise.question import Question
from grader.exercise.reference import solve
from grader.values.model import Handle, numbers_in, squeezed

MARGIN = 10  # a mistake must miss by this many tolerances, and rounding by as many less
_ROUNDING = 1e-12


def weaknesses(questions: list[Question]) -> Iterator[str]:
    """Warnings on one function's parts."""
    for question in questions:
        takes_input = question.example.arguments and not question.has_variables
        if takes_input and not question.hidden and not question.part.raises:
            yield f"{question.id}: its only case is public, so its answer can be copied"
    questions = [question for question in questions if question.hidden and not question.part.raises]
    if not questions:
        return
    function = questions[0].function
    fixed = {name for question in questions for name in question.part.fixed}
    for question in questions:
        if np.isnan(numbers_in([case.answers[0] for case in question.hidden]) * 1.0).any():
            yield f"{question.id}: the solution gives NaN, which students must then give too"
        is_fixed = all(value.name in question.part.fixed for value in function.takes)
        # Of several parts, one may well be about the inputs that all give one answer.
        if not is_fixed and not question.exercise.native and _is_constant([question]):
            yield f"{question.id}: a constant would pass the hidden cases"
    if questions[0].exercise.native and _is_constant(questions):
        yield f"{function.name}: a constant would pass the hidden cases"
    if not function.script:
        yield from _fixed_sizes(questions, fixed)
    if not isinstance(function.reference, str):
        yield from _by_changing_inputs(questions, function.reference, fixed)


def _is_constant(questions: list[Question]) -> bool:
    first = questions[0].hidden[0].answers[0]
    for question in questions:
        if question.checked != questions[0].checked:
            return False
        if not all(question.is_right(case, first, case.answers[0]) for case in question.hidden):
            return False
    return True


def _fixed_sizes(questions: list[Question], fixed: set[str]) -> Iterator[str]:
    function = questions[0].function
    cases = [case for question in questions for case in question.hidden]
    columns = zip(*(case.arguments for case in cases), strict=False)
    for value, arguments in zip(function.takes, columns, strict=False):
        shapes = {getattr(argument, "shape", ()) for argument in arguments}
        if value.name in fixed or len(set(map(len, shapes))) > 1:
            continue
        for axis, sizes in enumerate(zip(*shapes, strict=True)):
            if len(set(sizes)) == 1 and squeezed(sizes):
                always = f"{value.name} always has {sizes[0]} {'columns' if axis else 'rows'}"
                yield f"{function.name}: {always}, so a fixed size would pass"


def _by_changing_inputs(
    questions: list[Question], reference: Solution, fixed: set[str]
) -> Iterator[str]:
    function = questions[0].function
    for question in questions:
        if not _passes(question, partial(_on_rounded_input, reference), 1 / MARGIN):
            yield f"{question.id}: rounding noise comes near the tolerance"
    for position, value in enumerate(function.takes):
        is_ignored = all(
            _passes(question, partial(_ignoring, reference, question, position))
            for question in questions
        )
        if is_ignored and value.name not in fixed:
            yield f"{function.name}: work that ignores {value.name} would pass the hidden cases"


def _passes(question: Question, solution: Solution, slack: float = 1) -> bool:
    for case in question.hidden:
        try:
            got = solve(question.function, question.part, solution, case.arguments)
        except Exception:  # the reference refuses the changed input, so that input matters
            return False
        if got is None or not question.is_right(case, got, case.answers[0], slack):
            return False
    return True


def _ignoring(reference: Solution, question: Question, position: int, *arguments: Any) -> Any:
    if position >= len(arguments):
        return reference(*arguments)
    given, first = arguments[position], question.hidden[0].arguments[position]
    constant = np.zeros_like(given) if isinstance(given, np.ndarray) else first
    if isinstance(constant, Handle):
        constant = constant.function  # type: ignore[assignment]
    return reference(*arguments[:position], constant, *arguments[position + 1 :])


def _on_rounded_input(reference: Solution, *arguments: Any) -> Any:
    rng = np.random.default_rng(0)

    def blurred(value: Any) -> Any:
        if not isinstance(value, float | np.ndarray) or np.asarray(value).dtype.kind != "f":
            return value
        # Whole numbers are exact, and are often compared for equality.
        return value * (1 + _ROUNDING * rng.normal(size=np.shape(value)) * (value % 1 != 0))

    return reference(*map(blurred, arguments))
