"""What only staff may see: the hidden cases that fail, and signs of hard-coding."""

import re

from grader.diagnose import notation
from grader.languages.program import Program
from grader.observe.errors import place_of
from grader.result import Example
from grader.score.answer import Answer
from grader.values.calls import Raised, Stopped
from grader.values.model import numbers_in

_TELLING_DIGITS = 4


def hidden_failures(answer: Answer, program: Program) -> list[Example]:
    """Each failing hidden case, as a call that can be pasted."""
    failures = []
    for response, passed in zip(answer.responses[1:], answer.verdicts[1:], strict=True):
        if passed:
            continue
        failure = notation.written_case(answer, response, program)
        if isinstance(error := response.outcome, Raised):
            place = place_of(error, program)
            where = f" at {place.location}" if place else ""
            failure = failure._replace(actual=f"{answer.plan.language.ERRORS.quote(error)}{where}")
        elif isinstance(response.outcome, Stopped):
            failure = failure._replace(actual=f"no result (stopped: {response.outcome.reason})")
        failures.append(failure)
    return failures


def is_hard_coded(answer: Answer, program: Program) -> bool:
    """It passes the example and little else, and has the example's answer written in it."""
    question, hidden = answer.question, answer.verdicts[1:]
    if not answer.verdicts[0] or 2 * sum(hidden) >= len(hidden) or not question.checked:
        return False
    known = question.example.answers[0]
    numbers = numbers_in([known[index] for index in question.checked])
    repeats = 0
    for (_, _, got), passed in zip(answer.responses[1:], hidden, strict=True):
        if got and not passed:
            repeats += not any(question.difference(i, got[i], known[i]) for i in question.checked)
    if repeats == hidden.count(False) and numbers.any():
        return True
    code = program.definitions[answer.plan.reading.callee.entry].code
    for written in re.findall(r"\d+\.\d+", code):
        is_telling = len(written.replace(".", "").lstrip("0")) >= _TELLING_DIGITS
        if is_telling and (abs(abs(numbers) - float(written)) <= 1e-3 * float(written)).any():
            return True
    return False
