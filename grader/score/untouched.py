"""Tell a starter that was left alone from an attempt that failed."""

import re
from collections.abc import Iterable

import numpy as np

from grader.languages.program import WORD, Definition, Program
from grader.observe.errors import place_of
from grader.score.answer import Answer
from grader.values.calls import Raised
from grader.values.model import Data, as_array, is_empty, numbers_in


def is_untouched(answer: Answer, program: Program, answers: Iterable[Answer]) -> bool:
    """The code must look like a starter, and also behave like one."""
    function = answer.question.function
    found = program.definitions[answer.plan.reading.callee.entry]
    case, outcome, got = answer.first_failure
    if not (found.is_untouched() or (found.has_placeholder() and got is not None)):
        return False
    siblings = [other for other in answers if other.question.function is function]
    if any(other.passed and _shows_work(other) for other in siblings):
        return False
    if isinstance(outcome, Raised):
        return _fails_for_its_gaps(outcome, found, program)
    if got is None or any(_shows_work(other) for other in siblings if other.question.part.raises):
        return False
    if isinstance(function.placeholder, str) and answer.mistake:
        return answer.mistake.id == function.placeholder
    question = answer.question
    if got and got[0] is not None and got[question.checked[-1]] is None:
        return _is_placeholder(answer, 0, got[0])  # a right first output is work, though alone
    return all(
        _is_placeholder(answer, index, got[index])
        or not question.difference(index, got[index], case.answers[0][index])
        for index in question.checked
    )


def _shows_work(answer: Answer) -> bool:
    """A starter passes a part whose right answer is to return nothing."""
    if answer.question.part.raises:
        return any(answer.verdicts)
    outputs = [output for response in answer.responses for output in response.outputs or ()]
    return not all(output is None or is_empty(output) for output in outputs)


def _fails_for_its_gaps(error: Raised, found: Definition, program: Program) -> bool:
    """The error is in a gap, at the return below it, or in another function."""
    place, gaps = place_of(error, program), found.gaps()
    if place is None or not found.holds(place.location):
        return bool(gaps) or place is not None
    if "NotImplemented" in error.kind:
        return found.is_empty() or (place.location.line in gaps and not _returns_work(found))
    if not gaps:
        return False
    if "NoneType" in error.message or "expected an indented block" in error.message:
        return True
    is_return = place.line.lstrip().startswith("return")
    return place.location.line in gaps or is_return or found.is_empty()


def _returns_work(found: Definition) -> bool:
    """Whether a variable that it returns is worked out already, as no starter's is."""
    for name in WORD.findall(" ".join(re.findall(r"\breturn\b(.*)", found.code))):
        for value in re.findall(rf"^\s*{name} *=(.*)", found.code, re.MULTILINE):
            if not found._replace(code=value).is_empty():
                return True
    return False


def _is_placeholder(answer: Answer, index: int, got: Data) -> bool:
    if got is None or is_empty(got):
        return True
    if (array := as_array(got)) is None:
        return False
    function, case = answer.question.function, answer.first_failure.case
    blanks = list(case.arguments)
    if isinstance(function.placeholder, tuple) and index < len(function.placeholder):
        blanks.append(function.placeholder[index])
    # Zeros, which a starter that counts labels from 1 may have shifted.
    zero = array.ravel()[:1] if answer.question.outputs[index].labels else 0
    entries = numbers_in(array.squeeze())
    return bool((array == zero).all()) or any(
        np.array_equal(entries, numbers_in(blank)) for blank in blanks
    )
