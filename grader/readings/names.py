"""What a student's name for a function or a value most likely means."""

import re
from collections.abc import Iterable, Sequence
lazy from difflib import SequenceMatcher

from grader.declaration import Function
from grader.languages.program import Definition, blind

ALIKE = 0.45  # a likeness from which a name is worth mentioning
_MAX_NAME = 60
_SHOWS = re.compile(r"plot|draw|display|show|print|visual|submit", re.IGNORECASE)


def meant(spelling: str, declared: Sequence[str]) -> int | None:
    """Which of the declared names this is. `my_theta` and `initial_theta` are theta."""
    if spelling in declared:
        return declared.index(spelling)
    spelling, names = spelling[-_MAX_NAME:], list(map(blind, declared))
    for start in re.finditer(r"^|_|(?<=[a-z])[A-Z]|(?<=^my)", spelling):  # `X_poly` is not `y`
        if (ending := blind(spelling[start.start() :])) in names:
            return names.index(ending)
    return None


def likeness(function: Function, found: Definition) -> float:
    """How much an ungraded function looks like this one under another name."""
    name = found.name[:_MAX_NAME]
    spelling = SequenceMatcher(None, blind(function.name), blind(name)).ratio()
    shared = 0.3 * len(_stems(function.name) & _stems(name))
    return spelling + (shared or -0.25) if found.fits(function) else spelling + shared - 0.4


def most_alike(function: Function, others: Iterable[Definition]) -> list[Definition]:
    """Those that may compute something, the most alike first."""
    computing = [found for found in others if not _SHOWS.match(found.name)]
    return sorted(computing, key=lambda found: -likeness(function, found))


def _stems(name: str) -> set[str]:
    words = re.findall(r"[A-Z]?[a-z]{3,}", name)
    return {word.lower()[:4] for word in words} - {"comp", "func", "data"}
