"""Write a case, and what came of it, in the student's language."""

import textwrap

from grader.declaration import Function
from grader.exercise.oracle import Case, Outputs
from grader.exercise.question import PRINTED
from grader.languages.program import Program
from grader.readings.conventions import express
from grader.readings.plan import Plan, Response
from grader.readings.reading import Callee
from grader.result import Example
from grader.score.answer import Answer
from grader.values.calls import Raised
from grader.values.model import Data, shape_of, squeezed

DIGITS = 5
_WIDTH, _MAX_SHOWN = 56, 400


def example(answer: Answer, program: Program) -> Example:
    """The public case, as a student is shown it."""
    return written_case(answer, answer.responses[0], program, most=_MAX_SHOWN)


def written_case(
    answer: Answer, response: Response, program: Program, most: int | None = None
) -> Example:
    """Lines to paste that make the same call as we did, with what it should and did give."""
    plan, shown = answer.plan, answer.wrong_outputs
    case, outcome, got = response
    digits = _digits(plan)

    def written(outputs: Outputs) -> str:
        texts = [_output(plan, index, outputs[index], case, digits) for index in shown]
        text = ", ".join(texts) if texts else "no error"
        return text if most is None or len(text) <= most else f"{text[:most]} ..."

    expected = "an error" if plan.question.part.raises else written(case.answers[0])
    actual = "no result" if got is None else written(got)
    if isinstance(outcome, Raised) and plan.question.part.raises:
        actual = "a crash"
    is_declared = shown and shown[0] < len(plan.question.function.gives)
    callee = plan.reading.source(shown[0]).callee if is_declared else plan.reading.callee
    return Example(_call(plan, callee, case, program, shown), expected, actual)


def _digits(plan: Plan) -> int:
    """Enough to show a difference of one tolerance."""
    digits = DIGITS
    while digits < 17 and 10 ** (2 - digits) > plan.question.part.tolerance:
        digits += 1
    return digits


def _call(plan: Plan, callee: Callee, case: Case, program: Program, shown: list[int]) -> str:
    function, language = plan.question.function, plan.language
    found, arguments = program.definitions[callee.entry], plan.arguments(case, callee)
    if plan.question.has_variables:
        variables = arguments[0]
        assert isinstance(variables, dict)
        lines = [language.assignment(name, value) for name, value in variables.items()]
        return "\n".join([*lines, plan.question.part.code or language.run(found.name)])
    names = argument_names(function, len(case.arguments))
    if callee.order is not None:
        names = list(found.parameters or ())[: len(arguments)]
    names = list(map(language.parameter_name, names))
    lines = list(map(language.assignment, names, arguments, strict=True))
    outputs: dict[int, str] = {}
    for index, value in enumerate(function.gives):
        if (source := plan.reading.source(index)).callee == callee:
            outputs[source.position] = value.name
    last = max(
        (plan.reading.source(i).position for i in shown if i < len(function.gives)), default=0
    )
    wanted = [outputs.get(position, "other") for position in range(last + 1)]
    return "\n".join([*lines, language.call(found.name, names, wanted)])


def argument_names(function: Function, count: int) -> list[str]:
    """A name for each argument of a call, however many `varargin` takes."""
    names = [value.name for value in function.takes if value.name != "varargin"]
    return [*names, *(f"arg{number}" for number in range(len(names) + 1, count + 1))][:count]


def _output(plan: Plan, index: int, output: Data, case: Case, digits: int) -> str:
    value = plan.question.outputs[index]
    if value is PRINTED:
        return str(output) or "nothing printed"
    if output is None and case.answers[0][index] is not None:
        return "nothing"
    text = literal(plan, express(value, output, case, plan.reading.convention), digits)
    if "'" in text or '"' in text:
        return text
    return "\n ".join(textwrap.wrap(text, _WIDTH, break_on_hyphens=False, break_long_words=False))


def literal(plan: Plan, value: Data, digits: int | None = None) -> str:
    """A value of the solution's or of the student's, as the student would type it."""
    native = plan.question.exercise.native
    is_foreign = native and native != plan.language.NAME
    typed = plan.language.in_form(value, plan.language.FOREIGN_FORM) if is_foreign else value
    return plan.language.literal(typed, digits or _digits(plan))


def size(value: Data) -> str:
    shape = shape_of(value)
    if isinstance(value, str):
        return "text"
    if not squeezed(shape):
        return "a scalar"
    return "x".join(map(str, shape)) if len(shape) > 1 else f"length {shape[0]}"


def sizes(function: Function, case: Case) -> str:
    """All that may be said of a hidden case."""
    arrays = []
    names = argument_names(function, len(case.arguments))
    for name, argument in zip(names, case.arguments, strict=True):
        if squeezed(shape_of(argument)):
            arrays.append(f"{name} {size(argument)}")
    return f" ({', '.join(arrays)})" if arrays else ""
