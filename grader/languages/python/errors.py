"""Python's errors: where they are, and what the common ones mean."""

import re

from grader.languages.wording import ErrorWording, Rule, common_rules
from grader.values.calls import Raised

_MEMORY = r"^MemoryError"
_RULES = [
    *common_rules(memory=_MEMORY, recursion=r"^RecursionError",
                  keyboard=r"waits for the keyboard|^BdbQuit",
                  forbidden=r"^PermissionError|not permitted|Permission denied|new thread"),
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
    Rule("elementwise-for-matrix", r"could not be broadcast",
         "On NumPy arrays, `*` multiplies entry by entry.",
         "The matrix product is `@`. The arguments are plain arrays, not np.matrix.",
         line=r"[\w)\]]\s*\*\s*[\w(]", quote=True),
    Rule("shape-mismatch",
         r"could not (be )?broadcast|not aligned|mismatch in its core|cannot reshape"
         r"|number of dimensions|must match exactly|non-broadcastable",
         "The shapes do not fit.", "Print the `.shape` of each array on this line.", quote=True),
    Rule("bad-index", r"^IndexError", "An index does not fit its array.",
         "Take sizes from the arguments, and remember that Python counts from 0.", quote=True),
    Rule("exits", r"^SystemExit", "It ends the program instead of returning.", "Use `return`."),
]  # fmt: skip


def _quote(raised: Raised) -> str:
    first = raised.message.strip().partition("\n")[0]
    return f"{raised.kind}: {first}".rstrip(": ")


ERRORS = ErrorWording(
    frames=lambda raised: list(raised.frames),
    quote=_quote,
    syntax=r"^SyntaxError",
    undefined=r"name '(\w+)' is not defined|local variable '(\w+)'",
    out_of_memory=_MEMORY,
    rules=_RULES,
)


def is_deliberate(raised: Raised, line: str) -> bool:
    """The line must raise that very error: its condition or its message may have crashed."""
    if raised.kind == "AssertionError":
        return bool(re.search(r"\b(assert|AssertionError)\b", line))
    raises = rf"\braise(\s+[\w.]*{re.escape(raised.kind)}\b|(\s+[a-z_]\w*)?\s*(#|$))"
    return raised.kind != "NotImplementedError" and bool(re.search(raises, line))
