"""Every change that is made to a student's code before it runs."""

from collections.abc import Collection
from functools import partial

from grader.declaration import Function
from grader.languages.octave.clearing import tame_clearing
from grader.languages.octave.dialects import other_calls, removed_syntax, run_scripts
from grader.languages.octave.edits import Edit, apply_edits
from grader.languages.octave.outline import Outline, Routine
from grader.languages.octave.quotes import string_literals
from grader.languages.octave.showing import forgive_showing
from grader.languages.octave.tokens import Token
lazy from grader.languages.octave.arguments import argument_blocks


def rewrite(
    outline: Outline, routine: Routine, own: Collection[str], graded_script: Function | None
) -> list[Edit]:
    """The edits to one routine, in which the names in `own` mean the student's functions."""
    edits = [
        *forgive_showing(routine, own),
        *tame_clearing(routine, graded_script),
        *removed_syntax(outline, routine),
        *other_calls(routine, own),
    ]
    if "run" not in own and "source" not in own:
        edits += run_scripts(routine)
    if "string" not in own and "string" not in routine.variables:
        edits += string_literals(outline, routine)
    if routine.has_argument_block:
        edits += list(argument_blocks(routine, partial(_spell, outline.text, edits)))
    return edits


def _spell(text: str, edits: list[Edit], first: Token, last: Token) -> str:
    """The code from one token through another, with the edits that fall inside it."""
    start = first.offset
    inside = [edit for edit in edits if start <= edit.start and edit.end <= last.end]
    moved = [Edit(edit.start - start, edit.end - start, edit.text) for edit in inside]
    return apply_edits(text[start : last.end], moved)
