"""Double quotes make a string in MATLAB, and characters in Octave.

They are taken for a string only where characters would make no sense, in a file that could be
MATLAB's.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from grader.languages.octave.edits import Edit, replace
from grader.languages.octave.outline import Outline, Routine
from grader.languages.octave.statements import Statement, closing, text_at
from grader.languages.octave.tokens import CLOSERS, Kind, Token, string_value, words

_OCTAVES_ALONE = (CLOSERS - {"end"}) | words("! != += -= *= /= ++ -- ** printf puts")
_MAKE_TEXT = words("int2str mat2str num2str sprintf string")
_PATTERN_ESCAPE = re.compile(r"(?<!\\)\\[^\\abfnrtvx0-7'\"\n]")  # which Octave would drop
_CONDITIONS = ("if", "elseif", "while")
_TAKE_LISTS = words("""ismember mustBeMember contains startsWith endsWith matches count replace
    erase split join strjoin strcmp strcmpi validatestring any numel length strlength""")
_TAKE_NO_LETTERS = ("join", "strjoin", "strlength")  # with these, `["a", "b"]` is a list too


def string_literals(outline: Outline, routine: Routine) -> Iterator[Edit]:
    """Make strings of the literals that can only be strings."""
    if '"' not in outline.text or _is_plainly_octave(routine):
        return
    lists, joined = _used_as_lists(routine), _joined_variables(routine)
    for statement in routine.statements:
        tokens = statement.tokens
        has_arithmetic = any(token.text in ("-", "*") for token in tokens)
        takes_list = tokens[0].text in lists or any(token.text in _TAKE_LISTS for token in tokens)
        for index, token in enumerate(tokens):
            if not _is_double_quoted(token):
                continue
            text = token.text
            if _PATTERN_ESCAPE.search(text) and any("regexp" in each.text for each in tokens):
                yield replace(token, text.replace("\\", "\\\\"))
            elif takes_list and text_at(tokens, index - 1) == "[" and _is_list(tokens, index - 1):
                yield replace(tokens[index - 1], "string({")
                yield replace(tokens[closing(tokens, index - 1)], "})")
            elif (
                _is_joined(tokens, index, has_arithmetic)
                or _is_compared(statement, index)
                or (_is_text_assignment(statement) and tokens[0].text in joined)
                or (text_at(tokens, index - 2) == "isstring" and text_at(tokens, index + 1) == ")")
            ):
                yield replace(token, f"string({text})")


def _is_plainly_octave(routine: Routine) -> bool:
    return any(token.text in _OCTAVES_ALONE for each in routine.statements for token in each.tokens)


def _is_double_quoted(token: Token) -> bool:
    return token.kind is Kind.STRING and token.text.startswith('"')


def _used_as_lists(routine: Routine) -> set[str]:
    """The names that are indexed, looped over, or given to a function that takes a list."""
    names: set[str] = set()
    for statement in routine.statements:
        tokens = statement.tokens
        if statement.keyword == "for" or any(token.text in _TAKE_LISTS for token in tokens):
            names.update(token.text for token in tokens)
        names.update(name.text for name, after in pairwise(tokens) if after.text in ("(", "{"))
    return names


def _is_text_assignment(statement: Statement) -> bool:
    tokens = statement.tokens
    return len(tokens) == 3 and tokens[1].text == "=" and _is_double_quoted(tokens[2])


def _joined_variables(routine: Routine) -> set[str]:
    """`a` and `b`, in `a = "x"; b = "y"; a + b`."""
    texts = {each.tokens[0].text for each in routine.statements if _is_text_assignment(each)}
    joined: set[str] = set()
    for statement in routine.statements:
        names = [token.text for token in statement.tokens]
        for left, sign, right in zip(names, names[1:], names[2:], strict=False):
            if sign == "+" and {left, right} <= texts and "-" not in names:
                joined |= {left, right}
    return joined


def _is_list(tokens: Sequence[Token], opening: int) -> bool:
    """`["Mon", "Tue"]`, but not letters, nor the pieces of a sentence."""
    inside = tokens[opening + 1 : closing(tokens, opening)]
    entries = [token for token in inside if token.text != ","]
    if len(entries) < 2 or not all(map(_is_double_quoted, entries)):
        return False
    texts = list(map(string_value, entries))
    has_words = any(len(text) > 1 for text in texts)
    is_list = has_words or any(token.text in _TAKE_NO_LETTERS for token in tokens)
    return is_list and all(text == text.strip() for text in texts)


def _is_joined(tokens: Sequence[Token], index: int, has_arithmetic: bool) -> bool:
    """`"total: " + x`, but not Octave's sums of codes, such as `"a" + k` and `"abc" + 1`."""
    text = string_value(tokens[index])
    sides = [index + 2 * step for step in (-1, 1) if text_at(tokens, index + step) == "+"]
    others = [tokens[side] for side in sides if 0 <= side < len(tokens)]
    if not others or "-" in (text_at(tokens, index - 1), text_at(tokens, index + 1)):
        return False
    is_shifted = any(other.kind is Kind.NUMBER for other in others)
    if len(text) == 1:
        is_text = len(others) == 2 or any(token.text in _MAKE_TEXT for token in tokens)
        return is_text and not (has_arithmetic or is_shifted)
    return not (is_shifted and (text.isalnum() or others[0].text == "0"))


def _is_compared(statement: Statement, index: int) -> bool:
    """`if method == "newton"`, which in Octave fails on any text of another length."""
    tokens = statement.tokens
    outermost = 1 if text_at(tokens, 1) == "(" else 0
    return (
        statement.keyword in _CONDITIONS
        and any(text_at(tokens, index + step) in ("==", "~=") for step in (-1, 1))
        and tokens[index].depth <= outermost
        and len(string_value(tokens[index])) != 1
    )
