"""Refuse a declaration that cannot be graded."""

from pathlib import PurePosixPath

from grader.declaration import Exercise, Function
from grader.languages import LANGUAGES
from grader.values.calls import MAX_OUTPUTS


def validate(exercise: Exercise) -> None:
    """Raise ValueError for a declaration that cannot be graded."""
    ids = [f.part_id(part) for f in exercise.functions for part in f.parts]
    _require(ids, "it has no parts")
    _require(len(set(ids)) == len(ids), "two parts have the same id; give each a suffix")
    names = [function.name for function in exercise.functions]
    _require(len(set(names)) == len(names), "two functions have the same name")
    for function in exercise.functions:
        # A pack keeps the starter of a function that it cannot check.
        _require(function.parts or exercise.practice, f"{function.name} needs a part")
        _validate_function(function, names)
    for name in exercise.helpers:
        path = PurePosixPath(name)
        inside = path.parts and all(_is_name(p, extra="-.") and p[0] != "." for p in path.parts)
        _require(inside, f"the helper '{name}' needs a plain relative name")
        _require(path.stem not in names, f"the helper '{name}' would answer a graded function")
    _require(set(exercise.languages) <= LANGUAGES.keys(), "it names an unknown language")
    exercise.helper_texts()


def _validate_function(function: Function, names: list[str]) -> None:
    name, outputs = function.name, [value.name for value in function.gives]
    inputs = [value.name for value in function.takes]
    for word in (name, *inputs, *outputs):
        _require(_is_name(word) and word[0].isalpha(), f"'{word}' is not a name in both languages")
    _require(len(outputs) <= MAX_OUTPUTS, f"{name} has over {MAX_OUTPUTS} outputs")
    if isinstance(placeholder := function.placeholder, str):
        known = [mistake.id for mistake in function.mistakes]
        _require(placeholder in known, f"{name} has no mistake '{placeholder}'")
    elif placeholder:
        _require(len(placeholder) == len(outputs), f"{name} needs a placeholder for each output")
    _require(set(function.builds_on) <= set(names), f"{name} builds on an unknown function")
    for value in function.gives:
        cost, argument = value.gradient_of or (outputs[0], None)
        _require(cost in outputs and argument in (*inputs, None), f"{name}: unknown gradient_of")
    for mistake in function.mistakes:
        _require(0 <= (mistake.tolerance or 0) < 1, f"'{mistake.id}' has an absurd tolerance")
    for part in function.parts:
        _require(set(part.checks) <= set(outputs), f"{name} checks an output that it does not give")
        _require(0 <= part.points < 1e9, f"{name} needs points from 0 up")
        _require(
            0 <= part.tolerance < 1 and 0 <= (part.floor or 0) < 1e9,
            f"{name} has an absurd tolerance",
        )
        _require(0 < part.time <= 100, f"{name} needs a time above 0, up to 100")
        _require(outputs or part.prints or part.raises, f"{name} needs an output to check")
        if not isinstance(function.reference, str):
            has_cases = part.cases or part.chosen or part.raises
            _require(has_cases or not inputs, f"{name} takes arguments, so it needs cases")


def _is_name(word: str, extra: str = "") -> bool:
    return bool(word) and word.isascii() and all(c.isalnum() or c in "_" + extra for c in word)


def _require(condition: object, complaint: str) -> None:
    if not condition:
        raise ValueError(complaint)
