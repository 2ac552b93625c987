"""Trace a failure back to another graded function, so that one cause is reported once."""

from grader.diagnose import errors, patterns
from grader.diagnose.evidence import Evidence, Explanation
from grader.languages.program import Definition, reachable
from grader.score.answer import Answer
from grader.values.calls import Stopped
from grader.values.model import as_array, shape_of, squeezed

_FROM_A_WRONG_SHAPE = ("shape-mismatch", "bad-index", "matrix-for-elementwise", None)


def failing_callee(evidence: Evidence) -> Explanation | None:
    if isinstance(evidence.outcome, Stopped):
        root = _behind_stop(evidence)
    else:
        root = _behind_error(evidence) if evidence.error else _behind_values(evidence)
    if root is None:
        return None
    state = "fails" if root in evidence.program.definitions else "is missing"
    message = f"It calls {root}, which {state}. Mend that first."
    return Explanation("inherited", message, inherited_from=root)


def callees_edge_case(evidence: Evidence) -> Explanation | None:
    """Only where the failure is in the callee, or spares some of the cases or entries."""
    for part in _called(evidence):
        name = part.question.function.name
        if name not in evidence.function.builds_on or not part.failed_edges:
            continue
        if evidence.error:
            holds = evidence.place and _definition(evidence, part).holds(evidence.place.location)
        else:
            holds = bool(patterns.one_size_only(evidence) or patterns.one_place(evidence))
        if holds:
            message = f"It calls {name}, which fails an edge case."
            return Explanation("inherited", message, part.failed_edges[0].note, inherited_from=name)
    return None


def _definition(evidence: Evidence, answer: Answer) -> Definition:
    return evidence.program.definitions[answer.plan.reading.callee.entry]


def _called(evidence: Evidence) -> list[Answer]:
    """The parts of the other graded functions that this one calls."""
    uses, own = evidence.program.uses, evidence.found.name
    reached, called = reachable(uses, [own]), []
    for answer in evidence.work.answers.values():
        name = _definition(evidence, answer).name
        if name in reached and own not in reachable(uses, [name]):
            called.append(answer)
    return called


def _failing(evidence: Evidence) -> list[Answer]:
    return [answer for answer in _called(evidence) if not answer.passed]


def _behind_stop(evidence: Evidence) -> str | None:
    for part in _failing(evidence):
        if any(response.outcome == evidence.outcome for response in part.responses):
            return part.question.function.name
    return None


def _behind_error(evidence: Evidence) -> str | None:
    graded = [function.name for function in evidence.question.exercise.functions]
    undefined, place = errors.undefined_name(evidence), evidence.place
    if undefined in graded and undefined not in evidence.program.definitions:
        return undefined
    if place is None:
        return None
    explanation = errors.any_error(evidence)
    for part in _failing(evidence):
        name, found = part.question.function.name, _definition(evidence, part)
        if found.holds(place.location):
            return name
        # An error in the caller's own lines is inherited only from a value of a wrong shape.
        is_used = name in evidence.function.builds_on or found.name in place.line
        if (
            explanation
            and explanation.cause in _FROM_A_WRONG_SHAPE
            and is_used
            and _misshapen(part)
        ):
            return name
    return None


def _behind_values(evidence: Evidence) -> str | None:
    answer = evidence.answer
    if not evidence.got or evidence.got[answer.wrong_outputs[0]] is None:
        return None
    wrong = evidence.question.outputs[answer.wrong_outputs[0]]
    for part in _failing(evidence):
        callee = part.question.function
        if callee.name not in evidence.function.builds_on or callee.name in wrong.independent_of:
            continue
        if not _definition(evidence, part).fits(callee):
            continue  # it fails our call, which says nothing of the student's own
        if _is_right_where_it_returns(part):
            continue  # it raised no error here
        gives = [value.name for value in part.question.outputs]
        if wrong.name not in gives:
            return callee.name
        # Where both return the same outputs, a wrong cost explains no wrong gradient. Nor does
        # the callee explain a known mistake of which it is innocent.
        is_innocent = answer.mistake and part.mistake and answer.mistake.id != part.mistake.id
        if gives[part.wrong_outputs[0]] == wrong.name and not is_innocent:
            return callee.name
    return None


def _is_right_where_it_returns(answer: Answer) -> bool:
    returns = [response.outputs is not None for response in answer.responses]
    return any(returns) and returns == list(answer.verdicts)


def _misshapen(answer: Answer) -> bool:
    for case, _, got in answer.responses:
        array = as_array(got[0]) if got else None
        if got and (
            array is None or squeezed(array.shape) != squeezed(shape_of(case.answers[0][0]))
        ):
            return True
    return False
