"""Write values and calls as Python."""

import textwrap
from collections.abc import Sequence

import numpy as np

from grader.languages.python import NAME
from grader.languages.python.forms import FOREIGN_FORM, Frame, in_form
from grader.values.compare import Step
from grader.values.model import Array, Grid, Handle, Unusable

_WIDTH = 62


def literal(value: object, digits: int | None = None) -> str:
    def joined(items: Sequence[object]) -> str:
        return ", ".join(literal(item, digits) for item in items)

    match value:
        case Frame(array):
            return f"pd.{'Series' if array.ndim == 1 else 'DataFrame'}({_entries(array, digits)})"
        case np.ndarray() | np.generic():
            return _array(value, digits)
        case float():
            return _real(value, digits)
        case complex():
            return f"complex({joined([value.real, value.imag])})"
        case list():
            return f"[{joined(value)}]"
        case tuple():
            return f"({joined(value)}{',' if len(value) == 1 else ''})"
        case set() if value:
            return "{" + ", ".join(sorted(literal(item, digits) for item in value)) + "}"
        case dict():
            pairs = (f"{literal(key)}: {literal(item, digits)}" for key, item in value.items())
            return "{" + ", ".join(pairs) + "}"
        case Grid():
            return literal(in_form(value, FOREIGN_FORM), digits)
        case Handle():
            return value.code[NAME].rpartition("\n")[2]
        case Unusable():
            return value.description
        case int() if value.bit_length() > 4000:  # Python refuses to write it in decimal
            return hex(value)
    return repr(value)


def _array(array: Array | np.generic, digits: int | None) -> str:
    """To be read, it is only its entries. To be pasted, it is what makes that array."""
    entries = _entries(np.asarray(array), digits)
    is_usual = array.dtype in (float, int, bool, complex)
    if is_usual and (digits or not array.ndim):
        return entries
    if not array.ndim:
        return f"np.{array.dtype}({entries})"
    dtype = "" if is_usual else f", dtype=np.{array.dtype}"
    if not array.size:
        return f"np.zeros({array.shape}{dtype})"
    return f"np.{'matrix' if isinstance(array, np.matrix) else 'array'}({entries}{dtype})"


def _entries(array: Array, digits: int | None) -> str:
    return literal(array.tolist(), digits)


def _real(number: float, digits: int | None) -> str:
    if digits:
        is_count = number.is_integer() and abs(number) < 1e15
        return f"{number + 0:.{15 if is_count else digits}g}"
    return (
        repr(number)
        if np.isfinite(number)
        else repr(number).replace("inf", "np.inf").replace("nan", "np.nan")
    )


def place(name: str, path: Sequence[Step]) -> str:
    for into, at in path:
        name += f"[{literal(at)}]" if into == "key" else _indices(at, nested=into != "entry")
    return name


def _indices(at: object, *, nested: bool) -> str:
    assert isinstance(at, tuple)
    return "[" + ("][" if nested else ", ").join(map(str, at)) + "]"


def assignment(name: str, value: object) -> str:
    if isinstance(value, Handle):
        lines = [assignment(*variable) for variable in value.captured.items()]
        lines += value.code[NAME].split("\n")[:-1]
        return "\n".join([*lines, f"{name} = {literal(value)}"])
    line = f"{name} = {literal(value)}"
    if "'" in line or '"' in line:  # a break could fall inside a string
        return line
    return "\n    ".join(
        textwrap.wrap(line, _WIDTH, break_on_hyphens=False, break_long_words=False)
    )


def call(name: str, arguments: Sequence[str], outputs: Sequence[str]) -> str:
    return f"{name}({', '.join(arguments)})"


def run(script: str) -> str:
    return f'exec(open("{script}.py").read())'
