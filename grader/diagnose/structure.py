"""Checks for an output that is absent, in another place, or wrong in one element or field."""

from collections.abc import Sequence

import numpy as np

from grader.diagnose import notation
from grader.diagnose.evidence import Evidence, Explanation
from grader.exercise.question import PRINTED
from grader.values.calls import Returned
from grader.values.compare import Difference, Step
from grader.values.model import NUMBER_TYPES, Data, Grid, Holds, Unusable, as_array

_MAX_QUOTED = 60
_KINDS: dict[object, str] = {
    str: "text", list: "a list", tuple: "a tuple", set: "a set", dict: "a struct or a dict",
    Holds.CELLS: "a cell array", Holds.STRUCTS: "a struct array", Holds.TEXT_ROWS: "rows of text",
    type(None): "nothing",
}  # fmt: skip


def output_order(evidence: Evidence) -> Explanation | None:
    question, answer = evidence.question, evidence.answer
    index = answer.wrong_outputs[0]
    if (
        question.has_variables
        or not evidence.is_public
        or not isinstance(evidence.outcome, Returned)
    ):
        return None
    values: Sequence[Data] = evidence.language.unpack(evidence.outcome.values, None, True)
    if len(values) > max(2, len(question.function.gives)):
        return None
    for position, value in enumerate(values):
        is_right = any(
            not question.difference(index, value, a[index]) for a in evidence.case.answers
        )
        if is_right and position != index:
            message = f"{question.outputs[index].name} is output {position + 1}, not {index + 1}."
            return Explanation("output-order", message, _what_to_return(evidence))
    return None


def not_returned(evidence: Evidence) -> Explanation | None:
    index = evidence.answer.wrong_outputs[0]
    if evidence.got is None or evidence.case.answers[0][index] is None:
        return None
    name, got = evidence.question.outputs[index].name, evidence.got[index]
    if got is None and evidence.function.script:
        return Explanation("nothing-returned", f"It does not set {name}.")
    if got is None:
        return Explanation(
            "nothing-returned", f"It does not return {name}.", _what_to_return(evidence)
        )
    main, output = evidence.inquiry.main, evidence.inquiry.output
    if main and output and not (main.flow.setters(output) or output in main.shapes):
        # In Octave, an output such as J or e is then taken for the built-in of that name.
        message = f"`{output}` is never assigned."
        return Explanation("nothing-returned", message, "Store the result in it.")
    expected = evidence.case.answers[0][index]
    if isinstance(expected, np.ndarray):
        array = as_array(got)
        if array is None or (array.imag.any() and not np.iscomplexobj(expected)):
            kind = _kind(got) if array is None else "complex numbers"
            return Explanation(
                "not-numbers", f"For {name} it returns {kind}.", _what_to_return(evidence)
            )
    return None


def differing_place(evidence: Evidence) -> Explanation | None:
    """For text, containers and classes. Plain numbers are left to the checks for patterns."""
    question, index = evidence.question, evidence.answer.wrong_outputs[0]
    if evidence.got is None or question.test:
        return None
    expected = evidence.case.answers[0][index]
    found = question.difference(index, evidence.got[index], expected)
    if found is None or (
        isinstance(expected, (np.ndarray, *NUMBER_TYPES)) and found.what in ("value", "shape")
    ):
        return None
    if question.outputs[index] is PRINTED:
        return _printed(evidence, str(found.got), str(found.expected))
    path = found.path
    if not evidence.is_public:
        path = _fixed_steps(evidence, found)
    place = evidence.language.place(question.outputs[index].name, path)
    message = _described(evidence, found, place) if path == found.path else f"{place} is wrong."
    return Explanation(f"wrong-{found.what}", message, "Compare that part with the task's wording.")


def _fixed_steps(evidence: Evidence, found: Difference) -> tuple[Step, ...]:
    """A key may come from a hidden case. Those that the example has too are safe to name."""
    public = repr(evidence.question.example.answers[0])
    for depth, (into, at) in enumerate(found.path):
        if into == "key" and f"{at!r}:" not in public:
            return found.path[:depth]
    return found.path


def _described(evidence: Evidence, found: Difference, place: str) -> str:
    match found.what:
        case "missing":
            return f"{place} is missing."
        case "extra":
            return f"{place} should not be there."
        case "kind" | "class":
            return f"{place} should be {_kind(found.expected)}, not {_kind(found.got)}."
        case "shape" if evidence.is_public:
            right, own = notation.size(found.expected), notation.size(found.got)
            return f"{place} should be {right}, but is {own}."
        case "shape":
            return f"{place} has the wrong size."
    if not evidence.is_public:
        return f"{place} is wrong."
    match found.got, found.expected:
        case str(own), str(right) if max(len(own), len(right)) > _MAX_QUOTED:
            return f"{place} differs from character {_first_change(own, right)} on."
    expected, got = (
        notation.literal(evidence.answer.plan, v)[:_MAX_QUOTED] for v in (found.expected, found.got)
    )
    return f"{place} should be {expected}, not {got}."


def _printed(evidence: Evidence, got: str, expected: str) -> Explanation:
    hint = "Spaces, capitals and the number of decimals all count."
    if not got:
        return Explanation("wrong-print", "It prints nothing.", "The task is to print the result.")
    line = _first_change(got.split("\n"), expected.split("\n"))
    return Explanation("wrong-print", f"What it prints differs from line {line} on.", hint)


def _first_change(got: Sequence[str], expected: Sequence[str]) -> int:
    for number, (one, other) in enumerate(zip(got, expected, strict=False), 1):
        if one != other:
            return number
    return min(len(got), len(expected)) + 1


def _kind(value: Data) -> str:
    if isinstance(value, Unusable):
        return value.description
    if isinstance(value, (np.ndarray, *NUMBER_TYPES)):
        dtype = np.asarray(value).dtype
        if dtype.kind == "b":
            return "logical"
        return "numbers" if dtype in (int, float, complex, object) else f"of class {dtype}"
    return _KINDS[value.holds if isinstance(value, Grid) else type(value)]


def _what_to_return(evidence: Evidence) -> str:
    names = [value.name for value in evidence.function.gives]
    return f"Return {', '.join(names)}{', in that order' if names[1:] else ' alone'}."
