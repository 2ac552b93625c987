"""Tell what this machine lacks from what the student got wrong."""

import re
lazy from difflib import get_close_matches

from grader.languages.octave.outline import Outline, Routine
from grader.languages.octave.statements import arguments_of, text_at
from grader.languages.octave.tokens import Kind, words
from grader.languages.program import Program
from grader.values.calls import Raised

_UNDEFINED = re.compile(r"'(\w+)' undefined")
# Octave keeps lists of what MATLAB and the packages have, and adds one of these to its error.
_IN_PACKAGE = re.compile(r"function\s+belongs\s+to\s+the\s+([\w-]+)\s+package")
_IN_MATLAB = re.compile(r"not\s+(?:yet\s+)?implemented|is\s+not\s+provided")
# What is too new for the lists of some Octaves.
_NEWER_IN_MATLAB = words("""array2table cell2table struct2table combinations configureDictionary
    createArray crossentropy dlarray ind2vec isapprox mae meanabs mse onehotdecode onehotencode
    paddata sse trimdata vec2ind
    dictionary digitsPattern extract fillmissing groupcounts groupsummary isuniform lettersPattern
    mape pagemtimes pagetranspose readcell readlines readmatrix rmoutliers rmse writematrix""")
_ON_AN_OBJECT = re.compile(r"\b(?:class|object|string)s?\b|invalid type in for loop")
_WAY_OUT = "Write this step without it, or have it graded by hand."


def unavailable(raised: Raised, program: Program) -> str | None:
    """If the error is for want of a package or a feature, what is lacking and how to get it."""
    if raised.kind == "grade:unavailable":
        return f"It uses MATLAB's {raised.message[:60]}, which Octave lacks. {_WAY_OUT}"
    if raised.message.startswith("the import function is not yet implemented"):
        return f"It uses MATLAB's `import`, which Octave lacks. {_WAY_OUT}"
    if undefined := _UNDEFINED.match(raised.message):
        return _lacking_function(undefined[1], raised.message, program)
    if "@string/string.m" in program.files and _ON_AN_OBJECT.search(raised.message):
        return f"It uses MATLAB's string type in a way that Octave cannot follow. {_WAY_OUT}"
    return None


def _lacking_function(name: str, message: str, program: Program) -> str | None:
    package = _IN_PACKAGE.search(message)
    if not (package or _IN_MATLAB.search(message) or name in _NEWER_IN_MATLAB):
        return None
    if not _is_meant_as_function(name, program):
        return None
    if package:
        return (
            f"It uses `{name}`, from MATLAB or Octave's {package[1]} package. Install the package "
            f"for all users (`sudo apt-get install octave-{package[1]}`), and load it with "
            f"`pkg load {package[1]}`."
        )
    return f"It uses MATLAB's `{name}`, which Octave lacks. {_WAY_OUT}"


def _is_meant_as_function(name: str, program: Program) -> bool:
    """Many of MATLAB's functions are named like variables, so this may be a variable's slip."""
    for text in {source.text for source in program.sources.values() if name in source.text}:
        for routine in Outline(text).routines:
            if name in routine.mentions and _is_called(name, routine):
                return True
    return False


def _is_called(name: str, routine: Routine) -> bool:
    """`day(k)` beside a variable `days` is a typo; `month(datetime(y, m, d), "name")` is none."""
    variables = [variable.lower() for variable in routine.variables]
    is_like_variable = bool(get_close_matches(name.lower(), variables, n=1, cutoff=0.79))
    for statement in routine.statements:
        tokens, targets = statement.tokens, set(statement.targets())
        for index, token in enumerate(tokens):
            if token.text != name or token in targets:
                continue
            arguments = arguments_of(tokens, index)
            is_command = index == 0 and tokens[-1].kind is Kind.WORDS
            is_no_index = len(arguments) > 2 or any(a[0].kind is Kind.STRING for a in arguments)
            looks_called = text_at(tokens, index + 1) == "(" or text_at(tokens, index - 1) == "@"
            if is_command or is_no_index or (looks_called and not is_like_variable):
                return True
    return False
