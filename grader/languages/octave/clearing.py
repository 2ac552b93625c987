"""Keep `clear` from wiping what the grader sets before a script, and reads after it."""

from collections.abc import Iterator

from grader.declaration import Function
from grader.languages.octave.edits import Edit, replace
from grader.languages.octave.outline import Routine
from grader.languages.octave.statements import Statement
from grader.languages.octave.tokens import Kind, string_value, words

_CLEARING = ("clear", "clearvars")
_EVERYTHING = words("all -all -a variables -variables -v classes -classes -c *")
_ALL_BUT = ("-x", "-exclusive", "-except")
_DRIVERS_OWN = "grade_*"


def tame_clearing(routine: Routine, graded_script: Function | None) -> Iterator[Edit]:
    """`clear all` would also make Octave forget, and parse again, every function that it knows."""
    if routine.mentions.isdisjoint(_CLEARING):
        return
    takes = [value.name for value in graded_script.takes] if graded_script else []
    gives = [value.name for value in graded_script.gives] if graded_script else []
    last_set = {name.text: name.offset for each in routine.statements for name in each.targets()}
    at_top = graded_script is not None
    for statement in routine.statements:
        at_top = at_top and not statement.targets()
        cleared = _cleared(statement)
        if cleared is None:
            continue
        if at_top:
            yield replace(statement, "1;")
        elif not cleared or cleared[0] in _EVERYTHING or cleared[0] in _ALL_BUT:
            spared = cleared[1:] if cleared and cleared[0] in _ALL_BUT else []
            finished = [name for name in gives if last_set.get(name, 0) < statement.offset]
            kept = [_DRIVERS_OWN, *takes, *finished, *spared]
            yield replace(statement, " ".join(["clear -x", *kept]))


def _cleared(statement: Statement) -> list[str] | None:
    """The words given to `clear`; None for any other statement."""
    first, *rest = statement.tokens
    if first.text not in _CLEARING:
        return None
    cleared = []
    for token in rest:
        if token.kind is Kind.WORDS:
            cleared += [word.strip("'\"") for word in token.text.split()]
        elif token.kind is Kind.STRING:
            cleared.append(string_value(token))
        elif token.text not in ("(", ",", ")"):
            return None
    return cleared
