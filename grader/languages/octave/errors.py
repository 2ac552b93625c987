"""Octave's errors: where they are, and what the common ones mean."""

import re

from grader.languages.wording import ErrorWording, Rule, common_rules
from grader.sandbox import layout
from grader.values.calls import Raised

_SYNTAX = r"parse error|syntax error"
_MEMORY = r"^Octave:(bad-alloc|out-of-memory)|out of memory"
_PARSE_PLACE = r"near line (\d{1,7})(?:, column \d+)? (?:of|in) file '?(.+?\.m)\b"
_RAISES = r"\b(error|assert|throw\w*|rethrow)\b"
_CHECKS_ARGUMENTS = r"\b(print_usage|narginchk|validate\w+|mustBe\w+|parse)\b"
_CRASH = r"Octave:(undefined|index|bad-|nonconformant|syntax|recursion|out-of)"
_RULES = [
    *common_rules(memory=_MEMORY, recursion=r"max_recursion_depth",
                  keyboard=r"waits for the keyboard", forbidden=r"not permitted|Permission denied"),
    Rule("pasted-character", _SYNTAX,
         "This line has a character that only looks like a space, a quote, a minus or a bracket.",
         "Type the line again, rather than pasting it from a page or a PDF.",
         line=r"^[^%#]*[\xa0\u2010-\u201d\u2212\u2217\u3000\uff01-\uff5e]"),
    Rule("syntax", r"used as both variable and function|invalid use of symbol",
         "Octave reads this line as a command, not as an assignment.",
         "Put a space on both sides of the operator.", line=r"\w \S?=\S"),
    Rule("syntax", r"(invalid use of operator \S+ in anonymous function)",
         "Octave cannot parse this line: {}.", "Assign the value on a line of its own first."),
    Rule("syntax", r"Invalid call to (or|and)\b", "`{}` is not an operator in Octave.",
         "Write `||` for or, and `&&` for and."),
    Rule("syntax", _SYNTAX, "Octave cannot parse this line.",
         "Look at it and the line above for a missing bracket, operator or `end`."),
    Rule("script", r"invalid call to script", "The file is a script, not a function.",
         "Only comments may stand above the `function` line."),
    Rule("matrix-for-elementwise", r"operator (/): nonconformant|for [xA](\^)[yb]",
         "`{}` is a matrix operation, and these shapes do not fit it.",
         "Print the `size` of each side.", quote=True),
    Rule("matrix-for-elementwise",
         r"operator \*: nonconformant arguments \(op1 is (\S+), op2 is \1\)",
         "`*` is the matrix product, and these shapes do not fit it.",
         "Print the `size` of each side.", quote=True),
    Rule("shape-mismatch", r"nonconformant|dimensions? mismatch|reshape: can",
         "The shapes do not fit.", "Print the `size` of each value on this line.", quote=True),
    Rule("bad-index", r"out of bound|index \(|subscripts must be",
         "An index does not fit its array.",
         "Print the index, and the size of what it indexes.", quote=True),
    Rule("nothing-returned", r"undefined in return list|called with too many outputs",
         "It does not return every output.",
         "List each output on the `function` line, and assign to it."),
]  # fmt: skip


def _frames(raised: Raised) -> list[tuple[str, int]]:
    frames = list(raised.frames)
    if place := re.search(_PARSE_PLACE, raised.message):
        frames.insert(0, (place[2], int(place[1])))
    scratch = f"/{layout.SCRATCH}/"
    return [(file.replace("\\", "/").rpartition(scratch)[2], line) for file, line in frames]


def _quote(raised: Raised) -> str:
    first = raised.message.strip().partition("\n")[0]
    return re.sub(r" near line \d+, column \d+|  Correct usage is:", "", first)


ERRORS = ErrorWording(
    frames=_frames,
    quote=_quote,
    syntax=_SYNTAX,
    undefined=r"'(\w+)' undefined",
    out_of_memory=_MEMORY,
    rules=_RULES,
    unfinished=r"^[^%#]*([=:*/^]|[^-+][-+])\s*([%#].*)?$",
)


def is_deliberate(raised: Raised, line: str) -> bool:
    """Octave's own errors have identifiers, so a crash on a line that also raises shows."""
    if raised.kind.startswith(("MATLAB:valid", "Octave:expected-")):
        return True  # from an `arguments` block, or from validateattributes
    if re.match(_CRASH, raised.kind) or re.search(_SYNTAX, raised.message):
        return False
    if re.search(_CHECKS_ARGUMENTS, line):
        return True
    is_bad_call = "called with too many" in raised.message or "Invalid call to" in raised.message
    return not is_bad_call and bool(re.search(_RAISES, line))
