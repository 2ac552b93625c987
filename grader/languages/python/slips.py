"""The small edits that are tried on Python."""

from grader.languages.editing import Editing, Fault, Rewrite, Role, Step
from grader.languages.python.sketching import editables, sketch

_ALL = r"^.+$"
_IT = r"(\g<0>)"
_NP = "__import__('numpy')"  # whatever the student calls it, if anything
_LIBRARY = r"^(?:\w+\.)?"
_REDUCTION = r"(?:sum|mean|std|var|max|min|argmax|argmin|norm)"

REWRITES = [
    Rewrite(Fault.OPERATOR, Role.OPERATOR, r"^\+(=?)$", [r"-\1", r"*\1"], 1),
    Rewrite(Fault.OPERATOR, Role.OPERATOR, r"^-(=?)$", [r"+\1"], 1),
    Rewrite(Fault.OPERATOR, Role.OPERATOR, r"^\*(=?)$", [r"/\1", r"**\1", r"+\1"], 1),
    Rewrite(Fault.OPERATOR, Role.OPERATOR, r"^/(=?)$", [r"*\1", r"//\1"], 1),
    Rewrite(Fault.OPERATOR, Role.OPERATOR, r"^(//|%)$", ["/", "%", "//"], 1),
    Rewrite(Fault.OPERATOR, Role.OPERATOR, r"^(\^|\*\*)$", ["**", "*"], 1),
    Rewrite(Fault.OPERATOR, Role.OPERATOR, r"^(and|or)$", ["and", "or"], 1),
    Rewrite(Fault.OPERATOR, Role.OPERATOR, r"^[&|]$", ["&", "|"], 1),
    Rewrite(Fault.ELEMENTWISE, Role.OPERATOR, r"^[*@]$", ["@", "*"], 1),
    Rewrite(Fault.ELEMENTWISE, Role.CALLEE, r"^(dot|matmul|multiply)$", ["dot", "multiply"], 1),
    Rewrite(Fault.ELEMENTWISE, Role.VALUE, r"^([\w.]+) *\* *([\w.]+)$",
            [rf"{_NP}.multiply(\1, \2)"], 1),
    Rewrite(Fault.ELEMENTWISE, Role.CALL, rf"{_LIBRARY}(?:matrix|asmatrix|mat)\(",
            [f"{_NP}.array("], 2),
    Rewrite(Fault.COMPARISON, Role.OPERATOR, r"^([<>]=?|[=!]=|is)$",
            ["<=", ">=", "<", ">", "==", "!="], 1),
    Rewrite(Fault.COMPARISON, Role.OPERATOR, r"^(in|not in)$", ["in", "not in"], 1),
    Rewrite(Fault.COMPARISON, Role.CONDITION, _ALL, [f"not {_IT}"], 2),
    Rewrite(Fault.BRACKETS, Role.STATEMENT, r"/ *([\w.]+ *\* *[\w.]+(?:\(\w+\)|\[\w+\])?)",
            [r"/ (\1)"], 1),
    Rewrite(Fault.BRACKETS, Role.RESULT, r"^([^/]+/)(.+[-+].+)$", [r"\1(\2)"], 2),
    Rewrite(Fault.BRACKETS, Role.RESULT, r"^(.+[-+].+)(/[^/]+)$", [r"(\1)\2"], 2),
    Rewrite(Fault.SQUARE, Role.VALUE, r"^(.*\bsum\()(.+)\) *\*\* *2$", [r"\1(\2) ** 2)"], 1),
    Rewrite(Fault.SQUARE, Role.VALUE, r"^(.+)\*\* *2$", [r"\1"], 2),
    Rewrite(Fault.SQUARE, Role.VALUE, _ALL, [f"({_IT} ** 2)"], 2),
    Rewrite(Fault.TRANSPOSE, Role.VALUE, r"\.T$|\.transpose\(\)$", [""], 1),
    Rewrite(Fault.TRANSPOSE, Role.VARIABLE, _ALL, [r"\g<0>.T"], 2),
    Rewrite(Fault.TRANSPOSE, Role.VALUE, r"^([\w.]+) *@ *([\w.]+)$", [r"\2 @ \1"], 2),
    Rewrite(Fault.TRANSPOSE, Role.CALL, r"dot\(([\w.]+), *([\w.]+)\)$", [r"dot(\2, \1)"], 2),
    Rewrite(Fault.TRANSPOSE, Role.VALUE, _ALL, [f"{_IT}.ravel()"], 4),
    Rewrite(Fault.SIGN, Role.VALUE, r"^-", [""], 1),
    Rewrite(Fault.SIGN, Role.RESULT | Role.TERM, _ALL, [f"(-{_IT})"], 2),
    Rewrite(Fault.SIGN, Role.VARIABLE, _ALL, [r"(-\g<0>)"], 3),
    Rewrite(Fault.CONSTANT, Role.NUMBER, r"^\d+\.?0?$", [r"(\g<0> + 1)", r"(\g<0> - 1)"], 1),
    Rewrite(Fault.CONSTANT, Role.NUMBER, r"^(True|False)$", ["True", "False"], 1),
    Rewrite(Fault.CONSTANT, Role.NUMBER, r"^[\d.][\w.-]*$", ["0", "0.5", "1", "2"], 3),
    Rewrite(Fault.FIXED_SIZE, Role.NUMBER, r"^([2-9]|\d\d+)$", ["<size>"], 2),
    Rewrite(Fault.FIXED_SIZE, Role.NUMBER, r"^[\d.].*", ["<argument>"], 2),
    Rewrite(Fault.FACTOR, Role.RESULT | Role.TERM, _ALL,
            [f"({_IT} / 2)", f"({_IT} * 2)", f"({_IT} / <rows>)", f"({_IT} * <rows>)",
             f"({_IT} / 2 / <rows>)"], 3),
    Rewrite(Fault.INDEX, Role.INDEX, r"^[^:]*[^:\d][^:]*$", [r"\g<0> + 1", r"\g<0> - 1"], 2),
    Rewrite(Fault.INDEX, Role.INDEX, r"^[^:]+$", [":", r":\g<0>", r"\g<0>:"], 2),
    Rewrite(Fault.INDEX, Role.INDEX, r"^.*:.*$", [":", "1:"], 2),
    Rewrite(Fault.INDEX, Role.INDEX, r"^\w+$", [r"\g<0>, 1", r"\g<0>, 0", r":, \g<0>"], 3),
    Rewrite(Fault.INDEX, Role.VALUE, r"\[([^][,]+),([^][,]+)\]$", [r"[\2,\1]"], 2),
    Rewrite(Fault.INDEX, Role.CALL, r"^range\((?:\w+,)?", ["range(1, ", "range("], 2),
    Rewrite(Fault.FIRST_ENTRY, Role.VARIABLE, _ALL, [r"\g<0>[1:]"], 2),
    Rewrite(Fault.FIRST_ENTRY, Role.VARIABLE, _ALL,
            [r"\g<0>[:, 1:]", rf"{_NP}.concatenate([0 * \g<0>[:1], \g<0>[1:]])"], 3),
    Rewrite(Fault.FUNCTION, Role.CALLEE, r"^(sum|mean|median)$", ["sum", "mean"], 1),
    Rewrite(Fault.FUNCTION, Role.CALLEE, r"^(std|var)$", ["std", "var"], 1),
    Rewrite(Fault.FUNCTION, Role.CALLEE, r"^(arg)?(min|max)$", [r"\1min", r"\1max"], 1),
    Rewrite(Fault.FUNCTION, Role.CALLEE, r"^(zeros|ones|empty)(_like)?$",
            [r"zeros\2", r"ones\2"], 1),
    Rewrite(Fault.FUNCTION, Role.CALLEE, r"^(log2|log10|sqrt|abs)$", ["log", "square"], 1),
    Rewrite(Fault.FUNCTION, Role.CALLEE, r"^(append|extend)$", ["append", "extend"], 2),
    Rewrite(Fault.FUNCTION, Role.CALLEE, r"^inv$", ["pinv"], 1),
    Rewrite(Fault.POSITION, Role.CALL, rf"{_LIBRARY}a?(min|max)\(", [rf"{_NP}.arg\1("], 1),
    Rewrite(Fault.POSITION, Role.CALL, rf"{_LIBRARY}a?(min|max)(\(.*)",
            [rf"({_NP}.arg\1\2 + 1)"], 1),
    Rewrite(Fault.POSITION, Role.CALLEE, r"^(min|max)$", [r"arg\1"], 1),
    Rewrite(Fault.AXIS, Role.CALL, rf"(\b{_REDUCTION}\(.*[^(])\)$",
            [r"\1, axis=0)", r"\1, axis=1)"], 2),
    Rewrite(Fault.AXIS, Role.CALL, rf"(\.{_REDUCTION}\()\)$", [r"\1axis=0)", r"\1axis=1)"], 2),
    Rewrite(Fault.AXIS, Role.CALL, r",? *axis *= *\d\)$", [")"], 2),
    Rewrite(Fault.SUM, Role.RESULT, _ALL, [rf"{_NP}.sum(\g<0>)"], 2),
    Rewrite(Fault.SUM, Role.VALUE, _ALL, [rf"{_NP}.sum(\g<0>)"], 3),
    Rewrite(Fault.SUM, Role.RESULT, _ALL,
            [rf"{_NP}.mean(\g<0>)", rf"{_NP}.sum(\g<0>, 0)", rf"{_NP}.sum(\g<0>, 1)"], 3),
    Rewrite(Fault.ACTIVATION, Role.VALUE, r"^.*(@|dot).*$", [f"(1 / (1 + {_NP}.exp(-{_IT})))"], 3),
    Rewrite(Fault.STEP, Role.VALUE, _ALL, [r"<helper>(\g<0>)"], 4),
    Rewrite(Fault.STEP, Role.RESULT, _ALL,
            [rf"{_NP}.sqrt(\g<0>)", rf"{_NP}.log(\g<0>)", r"abs(\g<0>)"], 4),
    Rewrite(Fault.SURPLUS, Role.CALL, r"^[\w.]+(\([^,]+\))$", [r"\1"], 3),
    Rewrite(Fault.SURPLUS, Role.TERM, _ALL, ["0"], 3),
    Rewrite(Fault.SEVERAL, Role.CALL, r"^\w+\(.*,.*$", [r"\g<0>[0]"], 2),
    Rewrite(Fault.WHOLE_NUMBERS, Role.RESULT, r"^(np|numpy)\..*|.*\.copy\(\)$",
            [f"({_IT} * 1.0)"], 2),
    Rewrite(Fault.SHARED, Role.STATEMENT, r"^\w+ *= *\w+$", [r"\g<0>.copy()"], 1),
    Rewrite(Fault.ACCUMULATION, Role.STATEMENT, r"^([^=]+?)[-+]=", [r"\1="], 2),
    Rewrite(Fault.ACCUMULATION, Role.STATEMENT, r"^([^=]*[\w\] ])=", [r"\1+="], 3),
    Rewrite(Fault.RETURN, Role.STATEMENT, r"^print\b", ["return "], 2),
    Rewrite(Fault.RETURN, Role.STATEMENT, r"^(\w+) *=.*", [r"\g<0>; return \1"], 4),
]  # fmt: skip


def _indent(text: str, offset: int) -> str:
    line = text[text.rfind("\n", 0, offset) + 1 : offset]
    return line[: len(line) - len(line.lstrip())]


def _put_before(text: str, offset: int, statement: str) -> str:
    return f"{statement}\n{_indent(text, offset)}"


def _put_after(text: str, loop: Step, statement: str) -> str:
    return f"\n{_indent(text, loop.span[0])}{statement}"


EDITING = Editing(
    editables=editables,
    sketch=sketch,
    rewrites=REWRITES,
    rows="len({})",
    columns="{}.shape[1]",
    nothing="pass",
    put_before=_put_before,
    put_after=_put_after,
    note="__note__",
)
