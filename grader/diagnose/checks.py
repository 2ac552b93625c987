"""The checks that may explain a failure, the most certain first. The first that holds is given."""

import re

from grader.diagnose import errors, inheritance, patterns, signature, structure
from grader.diagnose.evidence import Check, Evidence, Explanation
from grader.values.calls import Stopped


def known_mistake(evidence: Evidence) -> Explanation | None:
    if (mistake := evidence.answer.mistake) is None:
        return None
    question, message = evidence.question, mistake.message
    if len(question.checked) > 1 and not question.test:
        message += f" That shows in {question.outputs[evidence.answer.wrong_outputs[0]].name}."
    return Explanation(None, message, mistake.hint, mistake=mistake.id)


def stopped(evidence: Evidence) -> Explanation | None:
    match evidence.outcome:
        case Stopped("time"):
            seconds = evidence.session.worker.limits.seconds * evidence.question.part.time
            message = f"It did not finish within {seconds:g} s."
            return Explanation("too-slow", message)
        case Stopped("disk"):
            return Explanation("disk", "It wrote too much to files.", "Return the result instead.")
        case Stopped():
            message = "It ended or crashed the program instead of returning."
            calls_exit = re.search(r"\b(_?exit|quit)\b", evidence.found.code)
            return Explanation(
                "exits", message, f"Remove the call to `{calls_exit[0]}`." if calls_exit else ""
            )
    return None


def plainly_wrong(evidence: Evidence) -> Explanation:
    names = [evidence.question.outputs[index].name for index in evidence.answer.wrong_outputs]
    hint = "It is right on the public example. Try other sizes and values of its arguments."
    if evidence.is_public:
        hint = "Work the example out by hand, and compare each step with your code's."
    return Explanation(None, f"{' or '.join(names)} is wrong.", hint)


# Where one of these holds, no line of the function's body is at fault.
OF_THE_WHOLE: list[Check] = [
    signature.not_a_function,
    signature.argument_count,
    signature.argument_order,
    inheritance.failing_callee,
]
# These need not say which case fails.
OF_ALL_CASES: list[Check] = [known_mistake, stopped]
OF_ONE_CASE: list[Check] = [
    errors.no_error_raised,
    errors.known_error,
    inheritance.callees_edge_case,
    patterns.one_size_only,
    errors.any_error,
    structure.output_order,
    structure.not_returned,
    structure.differing_place,
    errors.global_read,
    patterns.wrong_shape,
    patterns.not_finite,
    patterns.always_zero,
    patterns.scaled,
    patterns.shifted,
    patterns.wrong_block,
    patterns.one_place,
    patterns.own_slope,
    plainly_wrong,
]
