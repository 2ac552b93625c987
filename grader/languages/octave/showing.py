"""Let the lines that only print or draw fail.

They may assume the course's data, as `X(1:20, :)` does, or a screen.
"""

from collections.abc import Collection, Iterator

from grader.languages.octave.edits import Edit, insert, replace
from grader.languages.octave.outline import Routine
from grader.languages.octave.stand_ins import DRAWING
from grader.languages.octave.statements import Statement, closing, text_at
from grader.languages.octave.tokens import Kind, Token, words

# A package that is absent matters only when one of its functions is called.
_FORGIVEN = words("disp display fprintf printf size hist format pkg")
_NEVER_FORGIVEN = words("error assert eval load input")


def forgive_showing(routine: Routine, own: Collection[str]) -> Iterator[Edit]:
    """`own` are the names that mean the student's functions here."""
    drawing = (routine.mentions & DRAWING).difference(own, routine.variables)
    showing = (_FORGIVEN.difference(own) | routine.variables | drawing) - _NEVER_FORGIVEN
    pictures: set[str] = set()  # variables that hold what a drawing function returned
    for statement in _unguarded(routine.statements):
        tokens = statement.tokens
        name = tokens[0].text
        if (sign := statement.assignment()) is not None:
            value = tokens[sign + 1 :]
            if text_at(value, 0) in drawing and (len(value) == 1 or _is_call(value)):
                pictures.add(name)
                forgiven = len(value) > 1  # alone, the name may be a variable that was never set
            else:
                forgiven = name in pictures and any(t.kind is Kind.FIELD for t in tokens[:sign])
        elif name == "pause" and "pause" not in own and drawing and _is_call(tokens):
            yield replace(statement, "pause ()")  # it gives someone time to look
            continue
        else:
            forgiven = name in drawing or (name in showing and _is_call(tokens))
        if forgiven:
            yield insert(statement.offset, "try, ")
            yield insert(statement.end, "; end" if statement.silent else ", end")


def _unguarded(statements: list[Statement]) -> Iterator[Statement]:
    """Inside the student's own `try` an error means something, and `arguments` are no code."""
    guard: Statement | None = None
    for statement in statements:
        if guard and statement.depth > guard.depth:
            continue
        guard = statement if statement.keyword in ("try", "arguments") else None
        if statement.tokens[0].kind is Kind.NAME:
            yield statement


def _is_call(tokens: list[Token]) -> bool:
    """Whether they are one call or index, and nothing more but a transpose."""
    if text_at(tokens, 1) != "(":
        return tokens[-1].kind is Kind.WORDS and tokens[0].text in _FORGIVEN
    last = closing(tokens, 1)
    return tokens[last].text == ")" and all(token.text == "'" for token in tokens[last + 1 :])
