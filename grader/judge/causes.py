"""Errors that students often meet, by what the error says and what the line holds."""

from typing import NamedTuple

PARSE_ERROR = r"SyntaxError|parse error|syntax error"


class Rule(NamedTuple):
    """`{}` in the message stands for the first group that matched."""

    cause: str
    error: str  # searched in "Type: message"
    message: str
    hint: str
    line: str = ""  # searched in the student's line
    quote: bool = False  # the error's own words add something


ELEMENTWISE = Rule(
    "elementwise-for-matrix", r"could not be broadcast",
    "On NumPy arrays, `*` multiplies entry by entry.",
    "The matrix product is `@`. The arguments are plain arrays, not np.matrix.",
    line=r"[\w)\]]\s*\*\s*[\w(]", quote=True,
)  # fmt: skip

_EITHER = [
    Rule("memory", r"^MemoryError|out of memory", "It ran out of memory.",
         "Look for an array that grows in a loop, or for one with a wrong size."),
    Rule("endless-recursion", r"^RecursionError|max_recursion_depth",
         "It calls itself without end.", "Check which function this line calls."),
    Rule("waits-for-keyboard", r"waits for the keyboard|^BdbQuit",
         "It waits for the keyboard, and nobody is there.", "Remove the prompt or the pause."),
    Rule("not-allowed", r"^PermissionError|not permitted|Permission denied|new thread",
         "It tried something that graded code may not do.",
         "Work from the arguments alone: no outside files, network or other programs.", quote=True),
]  # fmt: skip

_PYTHON = [
    Rule("python-2", r"name '(xrange|raw_input|unicode|long|reduce)' is not",
         "`{}` is Python 2.", "Use its Python 3 form: `range` for `xrange`, say."),
    Rule("python-2", r"no attribute 'iter(items|keys|values)'|from 'string'|not \"range\"",
         "This line is Python 2.",
         "In Python 3, write `d.items()`, `text.lower()` and `list(range(n))`.", quote=True),
    Rule("python-2", r"Missing parentheses in call|exception types must be|use of tabs",
         "This line is Python 2.",
         "In Python 3, `print(x)` is a function, and tabs and spaces do not mix."),
    Rule("python-2", r"^SyntaxError", "This line is Python 2.",
         "In Python 3, write `print(x)` and `!=`.", line=r"\bprint\s+[^(=\s]|<>"),
    Rule("syntax", r"^SyntaxError", "Python cannot parse this line.",
         "Look at it and the line above for a missing bracket, colon or indent.", quote=True),
    Rule("removed-from-numpy",
         r"'numpy' has no attribute '(float|int|object|str|complex|math|asscalar|product|alen"
         r"|row_stack|in1d|trapz)'|`np\.(\w+)` was removed|import name '(mat|asfarray)'",
         "The installed NumPy has removed `np.{}`.",
         "Use `float` or `int` for those aliases, `np.asmatrix` for `np.mat`, `np.inf` for "
         "`np.Inf`, and `.item()` for `np.asscalar`."),
    Rule("missing-package", r"No module named '(sklearn|pandas|nltk|stemming|sympy|numba)\b",
         "It needs `{}`, which is not installed beside the grader.",
         "Use NumPy and SciPy. On your own machine you can install it, but ask whether it is "
         "there where you will be graded."),
    Rule("reads-data", r"^FileNotFoundError", "It reads a file that graded code does not have.",
         "Work from the arguments, and the helpers that come with the starter.", quote=True),
    Rule("missing-package", r"No module named '\.*(\w+)",
         "It needs `{}`, which is neither one of your files nor a package that it may import.",
         "Hand that file in too, or use NumPy and SciPy."),
    Rule("scalar-only", r"can be converted to Python scalars|must be real number",
         "This `{}` takes one number, and was given an array.",
         "NumPy's functions work on every entry of an array; those of `math` do not.",
         line=r"(?<!np\.)(?<!numpy\.)\b(exp|log|pow|sqrt)\b"),
    Rule("scalar-only", r"truth value of an array",
         "This condition takes one number, and was given an array.",
         "Compare whole arrays, as in `a >= b` or `np.where`, or loop over the entries."),
    Rule("array-as-number", r"converted to Python scalars|array element with a sequence",
         "An array stands where one number is needed.",
         "NumPy no longer takes a one-entry array for a number: add `.item()`."),
    Rule("start-not-flat", r"'x0' must only have one dimension",
         "The optimiser's starting point is a column, which the installed SciPy refuses.",
         "Start from a 1-D array, such as `np.zeros(n)`."),
    Rule("not-an-array",
         r"'numpy.ndarray' object has no attribute "
         r"'(i?loc|values|columns|as_matrix|to_numpy|A1?|I|getA1?)'",
         "`.{}` belongs to a DataFrame or an np.matrix, but the arguments are plain arrays.",
         "Use NumPy's array operations, with `@` for the matrix product."),
    ELEMENTWISE,
    Rule("shape-mismatch",
         r"could not (be )?broadcast|not aligned|mismatch in its core|cannot reshape"
         r"|number of dimensions|must match exactly|non-broadcastable",
         "The shapes do not fit.", "Print the `.shape` of each array on this line.", quote=True),
    Rule("bad-index", r"^IndexError", "An index does not fit its array.",
         "Take sizes from the arguments, and remember that Python counts from 0.", quote=True),
    Rule("exits", r"^SystemExit", "It ends the program instead of returning.", "Use `return`."),
]  # fmt: skip

_OCTAVE = [
    Rule("removed-operator", PARSE_ERROR, "The installed Octave has removed the operator `{}`.",
         "Write `+` for `.+`, `-` for `.-`, `^` for `**`, and `...` to continue a line.",
         line=r"^[^%#]*?(?:(?:[A-Za-z_]\w*|(?<!\d))(\.\+|\.-)|(\.?\*\*)|(\\)\s*$)"),
    Rule("pasted-character", PARSE_ERROR,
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
    Rule("syntax", PARSE_ERROR, "Octave cannot parse this line.",
         "Look at it and the line above for a missing bracket, operator or `end`."),
    Rule("script", r"invalid call to script", "The file is a script, not a function.",
         "Only comments may stand above the `function` line."),
    Rule("matlab-only", r"(?i)dim|sum:|mean:|argument|invalid",
         "`{}(..., 'all')` works in MATLAB but not in the installed Octave.",
         "`A(:)` lists every entry of A in both.",
         line=r"""\b(sum|mean|min|max|any|all|prod)\s*\(.*['"]all['"]"""),
    Rule("matlab-only", r"(\w+)['}]\s+function\s+(?:is\s+not\s+yet\s+implemented|belongs)",
         "`{}` is part of MATLAB or of a package, not of plain Octave.",
         "Write this step with Octave's own functions."),
    Rule("size-as-count",
         r"dimensions must be (?:a )?scalar|must be scalar integers|conversion from real matrix to",
         "`{}` is given a whole size where it needs one number, which this Octave has removed.",
         "`size(A, 1)` is the number of rows.", line=r"\b(zeros|ones)\s*\("),
    Rule("matrix-for-elementwise", r"operator (/): nonconformant|for [xA](\^)[yb]",
         "`{}` is a matrix operation, and these shapes do not fit it.",
         "To work entry by entry, put a dot before the operator.", quote=True),
    Rule("matrix-for-elementwise",
         r"operator \*: nonconformant arguments \(op1 is (\S+), op2 is \1\)",
         "`*` is the matrix product, and these shapes do not fit it.",
         "To multiply entry by entry use `.*`; for a sum of products, transpose one side.",
         quote=True),
    Rule("shape-mismatch", r"nonconformant|dimensions? mismatch|reshape: can",
         "The shapes do not fit.", "Print the `size` of each value on this line.", quote=True),
    Rule("bad-index", r"out of bound|index \(|subscripts must be",
         "An index does not fit its array.",
         "Take sizes from the arguments, and remember that Octave counts from 1.", quote=True),
    Rule("nothing-returned", r"undefined in return list|called with too many outputs",
         "It does not return every output.",
         "List each output on the `function` line, and assign to it."),
]  # fmt: skip

RULES = {"python": _EITHER + _PYTHON, "octave": _EITHER + _OCTAVE}
