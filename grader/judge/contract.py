"""Diagnose a function whose name or arguments are not the exercise's."""

import re
from collections.abc import Iterable

from grader.declaration import Function
from grader.judge.errors import Error
from grader.judge.finding import Finding
from grader.languages import LANGUAGES
from grader.languages.program import Definition, blind

_ALIKE = 0.45
_MAX_NAME = 60
_SHOWS = re.compile(r"plot|draw|display|show|print|visual", re.IGNORECASE)


def wrong_signature(
    function: Function, found: Definition, language: str, error: Error | None
) -> Finding | None:
    hint = f"It is called as `{LANGUAGES[language].signature(function)}`."
    if language == "octave" and found.parameters is None and not found.body:
        return Finding("script", "The file has no `function` line.", hint)
    if found.parameters is None or (error and error.is_syntax):
        return None
    if not found.fits(function):
        count = "1 argument" if len(found.parameters) == 1 else f"{len(found.parameters)} arguments"
        message = f"It takes {count}, but is given {len(function.takes)}."
        return Finding("argument-count", message, hint)
    names = [blind(value.name) for value in function.takes]
    # `my_theta` and `initial_theta` are theta.
    meant = [
        next((ending for ending in _endings(given[-_MAX_NAME:]) if ending in names), None)
        for given in found.parameters
    ]
    moved = [given for given, name in zip(meant, names, strict=False) if given not in (None, name)]
    if len(set(moved)) > 1 or (error and set(moved) & set(map(blind, found.parameters))):
        message = f"Its arguments are in another order: ({', '.join(found.parameters)})."
        return Finding("swapped-arguments", message, hint)
    return None


def _endings(name: str) -> list[str]:
    """The name from each of its words on: `X_poly` does not end in `y`."""
    return [blind(name[start.start() :]) for start in re.finditer(r"^|_|(?<=[a-z])[A-Z]", name)]


def near_miss(function: Function, others: Iterable[Definition]) -> Definition | None:
    """The ungraded function that is most likely this one under another name."""
    from difflib import SequenceMatcher

    def likeness(found: Definition) -> float:
        spelling = SequenceMatcher(
            None, blind(function.name), blind(found.name)[:_MAX_NAME]
        ).ratio()
        shared = len(_stems(function.name) & _stems(found.name[:_MAX_NAME]))
        if found.fits(function):
            return spelling + (0.3 * shared or -0.25)
        return spelling + 0.3 * shared - 0.4

    others = [found for found in others if not _SHOWS.match(found.name)]
    best = max(others, key=likeness, default=None)
    return best if best and likeness(best) > _ALIKE else None


def _stems(name: str) -> set[str]:
    words = re.findall(r"[A-Z]?[a-z]{3,}", name)
    return {word.lower()[:4] for word in words} - {"comp", "func", "data"}
