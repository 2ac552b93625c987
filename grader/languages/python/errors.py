"""Python's errors: where they are, and what the common ones mean."""

import re

from grader.languages.wording import ErrorWording, Rule, common_rules
from grader.values.calls import Raised

_MEMORY = r"^MemoryError"
_RULES = [
    *common_rules(memory=_MEMORY, recursion=r"^RecursionError",
                  keyboard=r"waits for the keyboard|^BdbQuit",
                  forbidden=r"^PermissionError|not permitted|Permission denied|new thread"),
    Rule("pasted-character", r"^SyntaxError: it has a no-break space",
         "This line has a no-break space, which only looks like a space.",
         "Type the line again, rather than pasting it from a page or a PDF."),
    Rule("hidden-library", r"^ImportError: your own file .* in place of the library (\w+)",
         "Your own file `{0}.py` is imported in place of the library `{0}`.",
         "Give your file another name."),
    Rule("syntax", r"^SyntaxError", "Python cannot parse this line.",
         "Look at it and the line above for a missing bracket, colon or indent.", quote=True),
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
         "Several values stand where one number is needed.", "", quote=True),
    Rule("not-an-array",
         r"'numpy.ndarray' object has no attribute "
         r"'(i?loc|values|columns|as_matrix|to_numpy|A1?|I|getA1?)'",
         "`.{}` belongs to a DataFrame or an np.matrix, but the arguments are plain arrays.",
         "Use NumPy's array operations, with `@` for the matrix product."),
    Rule("shape-mismatch",
         r"could not (be )?broadcast|not aligned|mismatch in its core|cannot reshape"
         r"|number of dimensions|must match exactly|non-broadcastable",
         "The shapes do not fit.", "Print the `.shape` of each array on this line.", quote=True),
    Rule("bad-index", r"^IndexError", "An index does not fit its array.",
         "Print the index, and the size of what it indexes.", quote=True),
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
