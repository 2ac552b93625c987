"""What is worth saying of a part that passes, and its curve."""

import numpy as np

from grader.languages.program import Program
from grader.result import Curve
from grader.score.answer import Answer
from grader.values.calls import Returned
from grader.values.model import as_array, numbers_in

_MAX_CURVE = 500


def on_passing(answer: Answer, program: Program) -> tuple[str, ...]:
    return (*_other_signature(answer, program), *shortfalls(answer), *_changed_arguments(answer))


def shortfalls(answer: Answer) -> list[str]:
    """The edge cases and unscored outputs that are wrong. Strict grading counts these."""
    notes = [edge.note for edge in answer.failed_edges]
    got = answer.extras.outputs if answer.extras else None
    for index in answer.wrong_extras:
        value = answer.question.outputs[index]
        state = "wrong" if got and got[index] is not None else "not returned"
        advice = f": it should be {value.doc}" if value.doc else ""
        notes.append(f"{value.name} is {state}{advice}.")
    return notes


def _other_signature(answer: Answer, program: Program) -> list[str]:
    reading, function, notes = answer.plan.reading, answer.question.function, []
    if not reading.is_as_declared(function):
        names = " and ".join(sorted(f"`{program.definitions[e].name}`" for e in reading.entries))
        notes.append(
            f"Your {names} passed under another signature. The exercise asks for "
            f"`{answer.plan.language.signature(function)}`, which returns "
            f"{', then '.join(value.name for value in function.gives)}."
        )
    if reading.convention.renames_a_digit:
        notes.append(
            "It writes the label 0 as 10, which suits the ten digits alone. The exercise numbers "
            "its labels in order."
        )
    return notes


def _changed_arguments(answer: Answer) -> list[str]:
    """Changing an argument that is also returned, such as theta in a descent, is expected."""
    outcome, function = answer.responses[0].outcome, answer.question.function
    if (
        not isinstance(outcome, Returned)
        or answer.question.has_variables
        or answer.plan.reading.callee.order
    ):
        return []
    returned = {value.name for value in function.gives}
    names = [function.takes[at].name for at in outcome.changed if at < len(function.takes)]
    return [
        f"It changes its caller's {name} in place. Work on a copy."
        for name in names
        if name not in returned
    ]


def curve(answer: Answer) -> Curve | None:
    """The student's value for each iteration on the example, beside the right one."""
    for index, value in enumerate(answer.question.outputs):
        if value.curve and answer.extras:
            got = as_array(answer.extras.outputs[index]) if answer.extras.outputs else None
            own = [] if got is None else got.real.ravel()[:_MAX_CURVE].astype(float).tolist()
            right = numbers_in(answer.question.example.answers[0][index]).tolist()
            return Curve(
                value.name, tuple(right), tuple(n if np.isfinite(n) else None for n in own)
            )
    return None
