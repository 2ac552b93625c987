"""Name the cause of an error from its message and the line that raised it."""

import re
from typing import NamedTuple

from grader.intake.program import WORD, Program, blind
from grader.judge.finding import Finding
from grader.result import Location
from grader.run.wire import Raised

_PARSE_ERROR = r"SyntaxError|parse error|syntax error"
_PARSE_PLACE = re.compile(r"near line (\d{1,7})(?:, column \d+)? (?:of|in) file '?(.+?\.m)")
_UNDEFINED = r"(?:name '(\w+)' is not defined|'(\w+)' undefined|local variable '(\w+)')"
_MAX_QUOTE = 200


class _Rule(NamedTuple):
    """`{}` in the texts stands for the first group that matched."""

    cause: str
    error: str  # searched in "Type: message"
    line: str  # searched in the student's line
    message: str
    hint: str


_EITHER = [
    _Rule("memory", r"^MemoryError|out of memory", "", "It ran out of memory.",
          "Look for an array that grows in a loop, or for one with a wrong size."),
    _Rule("endless-recursion", r"^RecursionError|max_recursion_depth", "",
          "It calls itself without end.", "Check which function this line calls."),
    _Rule("waits-for-keyboard", r"waits for the keyboard|^BdbQuit", "",
          "It waits for the keyboard, and nobody is there.", "Remove the prompt or the pause."),
    _Rule("not-allowed", r"^PermissionError|not permitted|Permission denied|new thread", "",
          "It tried something that graded code may not do.",
          "Work from the arguments alone: no outside files, network or other programs."),
]  # fmt: skip
_RULES = {
    "python": [
        _Rule("python-2", r"name '(xrange|raw_input|unicode|long|reduce)' is not", "",
              "`{}` is Python 2.", "Use its Python 3 form: `range` for `xrange`, say."),
        _Rule("python-2", r"Missing parentheses in call|exception types must be|use of tabs", "",
              "This line is Python 2.",
              "In Python 3, `print(x)` is a function, and tabs and spaces do not mix."),
        _Rule("python-2", r"^SyntaxError", r"\bprint\s+[^(=\s]|<>", "This line is Python 2.",
              "In Python 3, write `print(x)` and `!=`."),
        _Rule("syntax", r"^SyntaxError", "", "Python cannot parse this line.",
              "Look at this line and the one above it for a missing bracket, colon or indent."),
        _Rule("removed-from-numpy", r"module 'numpy' has no attribute '(float|int|object|str|complex|math|asscalar|product|alen|row_stack|asfarray)'|`np\.(\w+)` was removed", "",
              "The installed NumPy has removed `np.{}`.",
              "Use `float` or `int` for the aliases, `np.asmatrix` for `np.mat`, `.item()` for `np.asscalar`."),
        _Rule("missing-package", r"No module named '\.*(\w+)", "",
              "It needs `{}`, which is neither one of your files nor a package that graded code can import.",
              "Hand that file in too, or use NumPy and SciPy."),
        _Rule("scalar-only", r"can be converted to Python scalars|must be real number", r"\b(exp|log|pow|sqrt)\b",
              "This `{}` takes one number, and was given an array.",
              "NumPy's functions work on every entry of an array; those of `math` do not."),
        _Rule("scalar-only", r"truth value of an array", "",
              "This condition takes one number, and was given an array.",
              "Compare whole arrays, as in `a >= b` or `np.where`, or loop over the entries."),
        _Rule("array-as-number", r"converted to Python scalars|array element with a sequence", "",
              "An array stands where one number is needed.",
              "NumPy no longer takes a one-entry array for a number: add `.item()`."),
        _Rule("not-an-array", r"'numpy.ndarray' object has no attribute '(iloc|loc|values|columns|as_matrix|to_numpy|A1?|I|getA1?)'", "",
              "`.{}` belongs to a DataFrame or an np.matrix, but the arguments are plain arrays.",
              "Use NumPy's array operations, with `@` for the matrix product."),
        _Rule("elementwise-for-matrix", r"could not be broadcast", r"[\w)\]]\s*\*\s*[\w(]",
              "The shapes do not fit an entry-by-entry operation.",
              "On arrays, `*` multiplies entry by entry and `@` is the matrix product. The arguments are arrays, not np.matrix."),
        _Rule("shape-mismatch", r"could not (be )?broadcast|not aligned|mismatch in its core|cannot reshape|number of dimensions|must match exactly", "",
              "The shapes do not fit.", "Print the `.shape` of each array on this line."),
        _Rule("bad-index", r"^IndexError", "", "An index does not fit its array.",
              "Take sizes from the arguments, and remember that Python counts from 0."),
        _Rule("exits", r"^SystemExit", "", "It ends the program instead of returning.",
              "Use `return`."),
    ],
    "octave": [
        _Rule("removed-operator", _PARSE_ERROR, r"(?<!\d)(\.\+|\.-|\.?\*\*)|(\\)\s*$",
              "The installed Octave has removed the operator `{}`.",
              "Write `+` for `.+`, `-` for `.-`, `^` for `**`, and `...` to continue a line."),
        _Rule("syntax", r"used as both variable and function|invalid use of symbol", r"\w \S?=\S",
              "Octave reads this line as a command, not as an assignment.",
              "Put a space on both sides of the operator."),
        _Rule("syntax", _PARSE_ERROR, "", "Octave cannot parse this line.",
              "Look at this line and the one above it for a missing bracket, operator or `end`."),
        _Rule("script", r"invalid call to script", "", "The file is a script, not a function.",
              "Only comments may stand above the `function` line."),
        _Rule("matlab-only", "", r"""\b(sum|mean|min|max|any|all|prod)\s*\(.*['"]all['"]""",
              "`{}(..., 'all')` works in MATLAB but not in the installed Octave.",
              "`A(:)` lists every entry of A in both."),
        _Rule("matlab-only", r"'(\w+)' function\s+is not\s+yet\s+implemented|'(\w+)' function\s+belongs", "",
              "`{}` is part of MATLAB or of a package, not of plain Octave.",
              "Write this step with Octave's own functions."),
        _Rule("size-as-count", r"dimensions must be a scalar|must be scalar integers|conversion from real matrix to", r"\b(zeros|ones)\s*\(.*\bsize\s*\(",
              "`{}` is given a whole size where it needs one number, which the installed Octave no longer allows.",
              "`size(A, 1)` is the number of rows."),
        _Rule("matrix-for-elementwise", r"operator (/): nonconformant|for x(\^)y|for A(\^)b", "",
              "`{}` is a matrix operation, and these shapes do not fit it.",
              "To work entry by entry, put a dot before the operator."),
        _Rule("matrix-for-elementwise", r"operator (\*): nonconformant arguments \(op1 is (\S+), op2 is \2\)", "",
              "`*` is the matrix product, and these shapes do not fit it.",
              "To multiply entry by entry use `.*`; for a sum of products, transpose one side."),
        _Rule("shape-mismatch", r"nonconformant|dimensions mismatch|reshape: can|dimension mismatch", "",
              "The shapes do not fit.", "Print the `size` of each value on this line."),
        _Rule("bad-index", r"out of bound|index \(|subscripts must be", "",
              "An index does not fit its array.",
              "Take sizes from the arguments, and remember that Octave counts from 1."),
        _Rule("nothing-returned", r"undefined in return list|called with too many outputs", "",
              "It does not return every output.",
              "List each output on the `function` line, and assign to it."),
    ],
}  # fmt: skip


def locate(error: Raised, program: Program) -> tuple[Location | None, str]:
    """The innermost of the student's lines, and its text."""
    frames = list(error.frames)
    if program.language == "octave":
        if place := _PARSE_PLACE.search(error.message):
            frames.insert(0, (place[2], int(place[1])))
        frames = [(file.replace("\\", "/").rpartition("/scratch/")[2], n) for file, n in frames]
    for label, number in frames:
        if source := program.sources.get(label):
            lines = source.text.split("\n")
            number = min(max(number, 1), len(lines))
            return source.locate(number), lines[number - 1]
    return None, ""


def explain(error: Raised, program: Program, outputs: list[str], *, public: bool) -> Finding:
    """On a hidden case the error's own words may hold its values, so only ours are used."""
    where, line = locate(error, program)
    finding = _recognise(error, program, where, line[: _MAX_QUOTE * 5], outputs)
    said = f"{_quote(error, program)}" if public else ""
    if finding is None:
        return Finding(
            None, said or "It raises an error.", "Run the function on such input to see it."
        )
    helps = finding.cause in (
        "shape-mismatch",
        "bad-index",
        "syntax",
        "not-allowed",
        "elementwise-for-matrix",
        "matrix-for-elementwise",
    )
    return finding._replace(message=f"{finding.message} {said}".strip()) if helps else finding


def _recognise(
    error: Raised, program: Program, where: Location | None, line: str, outputs: list[str]
) -> Finding | None:
    text = f"{error.kind}: {error.message}"
    whole = "\n".join(s.text for s in program.sources.values() if where and s.file == where.file)
    if re.search(_PARSE_ERROR, text) and re.search(r"^(<{7}|>{7}) ", whole, re.MULTILINE):
        hint = "Keep one version of the lines between <<<<<<< and >>>>>>>, and delete the markers."
        return Finding("merge-markers", "The file still holds Git's merge markers.", hint)
    for rule in _EITHER + _RULES[program.language]:
        if (said := re.search(rule.error, text)) and (seen := re.search(rule.line, line)):
            word = next(filter(None, said.groups() + seen.groups()), "")
            word = word if word in whole else "..."
            return Finding(rule.cause, rule.message.format(word), rule.hint)
    if (undefined := re.search(_UNDEFINED, text)) and (name := undefined[undefined.lastindex or 0]):
        words = set(WORD.findall(whole))
        if name in words:
            return _undefined(name, words, program, outputs, line)
    return None


def _undefined(
    name: str, words: set[str], program: Program, outputs: list[str], line: str
) -> Finding:
    if name in program.variables:
        return global_variable(name)
    if name in outputs and not re.search(rf"=.*\b{name}\b", line):
        return Finding(
            "nothing-returned", f"`{name}` is never assigned.", "Store the result in it."
        )
    message = f"`{name}` is not defined."
    if alike := sorted(word for word in words if word != name and blind(word) == blind(name)):
        message += f" Your code also has `{alike[0]}`, and case matters."
    hint = (
        "A function sees only its arguments and what it sets itself, not a script's variables. "
        "If it is a function, hand its file in too."
    )
    return Finding("undefined-name", message, hint)


def global_variable(name: str) -> Finding:
    return Finding(
        "global-variable",
        f"It reads `{name}`, a global variable that is set outside the function.",
        "The function is called on other data than your script's, so work this out from its "
        "arguments.",
    )


def _quote(error: Raised, program: Program) -> str:
    """The first line of the error, without the sandbox's paths."""
    first = error.message.strip().partition("\n")[0]
    if program.language == "octave":
        first = (
            "" if _PARSE_PLACE.search(first) else re.sub(r" near line \d+, column \d+", "", first)
        )
    else:
        first = f"{error.kind}: {first}".rstrip(": ")
    return re.sub(r"[^\s'\"]*[/\\]grade-\w+[/\\]\w+[/\\]", "", first)[:_MAX_QUOTE]
