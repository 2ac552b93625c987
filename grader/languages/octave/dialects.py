"""Rewrite what only MATLAB or an older Octave accepts, so that every Octave runs it alike.

Nothing changes in code that shows no sign of these. The functions that the edits call are in
`matlab/calls.m`.
"""

import re
from collections.abc import Collection, Iterator, Sequence

from grader.languages.octave.edits import Edit, insert, replace
from grader.languages.octave.outline import Outline, Routine
from grader.languages.octave.statements import arguments_of, closing, text_at
from grader.languages.octave.tokens import Kind, Token, string_value, words

# With spaces, since `[a .+b]` is one entry and `[a +b]` two.
_REMOVED_OPERATORS = {
    ".+": " + ",
    ".-": " - ",
    "**": "^",
    ".**": ".^",
    ".+=": "+=",
    ".-=": "-=",
    "**=": "^=",
    ".**=": ".^=",
}
# The place of the dimension among each one's arguments.
_REDUCING = dict.fromkeys(words("sum prod mean median mode any all sumsq range bounds"), 1)
_REDUCING |= dict.fromkeys(words("min max std var"), 2)
_OPTIONS = words("all omitnan includenan omitmissing includemissing linear reverse forward")
_RUNS = re.compile(r"""(?:run|source)[ ('"]++(?:[\w. -]*+[/\\])*+(\w++)(?:\.m)?(?:['"] \)|['"]|)""")
_FILLING = words("zeros ones true false NaN nan Inf inf NA")
_REWRITTEN = frozenset(
    [*_REDUCING, *_FILLING, *words("round sortrows unique cumsum cumprod cummax cummin")]
)


def removed_syntax(outline: Outline, routine: Routine) -> Iterator[Edit]:
    """The operators and continuations that Octave has dropped since version 7."""
    for statement in routine.statements:
        for token in outline.tokens_between(statement.offset, statement.end):
            if token.text in _REMOVED_OPERATORS and token.kind is Kind.OPERATOR:
                yield replace(token, _REMOVED_OPERATORS[token.text])
            elif token.kind is Kind.CONTINUATION and token.text.startswith("\\"):
                yield replace(token, " ...\n")
            elif token.kind is Kind.STRING and "...\n" in token.text:
                yield replace(token, token.text.replace("...\n", "\\\n"))


def run_scripts(routine: Routine) -> Iterator[Edit]:
    """`run("lib/setup.m")` becomes `setup`, since the files do not lie where they did."""
    for statement in routine.statements if routine.calls("run") or routine.calls("source") else ():
        if script := _RUNS.fullmatch(" ".join(token.text for token in statement.tokens)):
            yield Edit(statement.offset, statement.tokens[-1].end, script[1])


def other_calls(routine: Routine, own: Collection[str]) -> Iterator[Edit]:
    """Calls in a form that some Octave lacks. `own` names the student's functions."""
    names = (routine.mentions & _REWRITTEN).difference(own, routine.variables)
    vectors: set[str] = set()  # the variables that may hold a size, or several dimensions
    for statement in routine.statements if names else ():
        tokens = statement.tokens
        for index, token in enumerate(tokens):
            if token.text in names and token.kind is Kind.NAME:
                arguments = arguments_of(tokens, index)
                if go_between := _go_between(token.text, arguments, vectors):
                    yield replace(token, go_between)
                    yield insert(tokens[index + 1].end, f'"{token.text}", ')
        if text_at(tokens, 1) == "=" and _may_be_vector(tokens[2:], vectors):
            vectors.add(tokens[0].text)


def _go_between(name: str, arguments: list[list[Token]], vectors: set[str]) -> str | None:
    """The function to make that call through, if it needs one."""
    if len(arguments) < 2:
        return None
    if name == "round":
        return "grade_round"
    if name in _FILLING:
        return "grade_fill" if any(_may_be_vector(each, vectors) for each in arguments) else None
    texts = [string_value(first) for first, *_ in arguments[1:] if first.kind is Kind.STRING]
    if name == "sortrows":
        return "grade_sortrows" if texts else None
    if name == "unique":
        return "grade_unique" if "stable" in texts else None
    has_option = any(text.lower() in _OPTIONS for text in texts)
    if name not in _REDUCING:
        return "grade_cumulate" if has_option else None
    dimension = arguments[_REDUCING[name] :][:1]
    if has_option or (dimension and _may_be_vector(dimension[0], vectors)):
        return "grade_reduce"
    return None


def _may_be_vector(tokens: Sequence[Token], vectors: set[str]) -> bool:
    """Whether it has a list, a range, a whole `size` or such a variable, outside other calls."""
    index = 0
    while index < len(tokens):
        token = tokens[index]
        if token.kind is Kind.NAME and text_at(tokens, index + 1) == "(":
            last = closing(tokens, index + 1)
            is_whole_size = token.text == "size" and len(arguments_of(tokens, index)) == 1
            is_slice = token.text in vectors and any(t.text == ":" for t in tokens[index:last])
            if is_slice or (is_whole_size and text_at(tokens, last + 1) != "("):
                return True
            index = last
        elif token.text in ("[", ":") or (token.kind is Kind.NAME and token.text in vectors):
            return True
        index += 1
    return False
