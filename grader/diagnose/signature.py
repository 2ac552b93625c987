"""Checks for a function whose name or arguments are not the exercise's."""

import re

from grader.diagnose.evidence import Evidence, Explanation
from grader.exercise.question import Question
from grader.languages import LANGUAGES
from grader.languages.program import blind
from grader.locate.choose import Submission
from grader.readings.names import ALIKE, likeness, meant, most_alike


def missing(question: Question, submission: Submission) -> Explanation:
    """For a function that is not there."""
    function, language = question.function, LANGUAGES[submission.program.language]
    wanted = f"`{language.signature(function)}`"
    if function.script:
        wanted = f"the script {function.name}{language.SUFFIXES[0]}"
    for alike in most_alike(function, submission.others())[:1]:
        if likeness(function, alike) > ALIKE and not function.script:
            message = f"There is no {function.name}, but there is `{alike.name}`."
            hint = f"If that is it, make it {wanted}."
            return Explanation("near-miss-name", message, hint, alike.location)
    hint = f"Write {wanted}." if question.part.required else ""
    return Explanation(None, f"There is no {function.name}.", hint)


def not_a_function(evidence: Evidence) -> Explanation | None:
    found = evidence.found
    if found.parameters is None and not found.body and not evidence.function.script:
        return _explanation(evidence, "script", "The file has no `function` line.")
    return None


def argument_count(evidence: Evidence) -> Explanation | None:
    parameters, given = evidence.found.parameters, len(evidence.case.arguments)
    if parameters is None or not _can_judge(evidence):
        return None
    is_too_few = len(parameters) < given
    if not is_too_few and (
        given < len(evidence.function.takes) or evidence.found.fits(evidence.function)
    ):
        return None
    count = "1 argument" if len(parameters) == 1 else f"{len(parameters)} arguments"
    return _explanation(evidence, "argument-count", f"It takes {count}, but is given {given}.")


def argument_order(evidence: Evidence) -> Explanation | None:
    parameters = evidence.found.parameters
    if parameters is None or not _can_judge(evidence):
        return None
    declared = [value.name for value in evidence.function.takes]
    moved = set()
    for position, parameter in enumerate(parameters[: len(declared)]):
        if (place := meant(parameter, declared)) not in (None, position):
            moved.add(blind(declared[place or 0]))
    if len(moved) > 1 or (evidence.error and moved & set(map(blind, parameters))):
        message = f"Its arguments are in another order: ({', '.join(parameters)})."
        return _explanation(evidence, "swapped-arguments", message)
    return None


def _can_judge(evidence: Evidence) -> bool:
    """Not if it does not parse, nor if it was called in its own order."""
    if evidence.question.has_variables or evidence.answer.plan.reading.callee.order is not None:
        return False
    return not (evidence.error and re.search(evidence.language.ERRORS.syntax, evidence.error.text))


def _explanation(evidence: Evidence, cause: str, message: str) -> Explanation:
    hint = f"It is called as `{evidence.language.signature(evidence.function)}`."
    return Explanation(cause, message, hint, evidence.found.location)
