"""Write values and calls as Octave. The driver is given the same text that students are shown."""

import math
import re
import textwrap
from collections.abc import Sequence

import numpy as np

from grader.languages.octave import NAME
from grader.languages.octave.forms import in_form
from grader.values.compare import Step
from grader.values.model import Array, Grid, Handle, Holds, Unusable

_WIDTH = 62
_CLASSES = {"float32": "single", "complex64": "single", "bool": "logical"}
_ESCAPES = {"\n": r"\n", "\t": r"\t", '"': r"\"", "\\": "\\\\"}


def literal(value: object, digits: int | None = None) -> str:
    match value:
        case np.ndarray() if value.ndim > 1:
            return _array(value, digits)
        case str():
            return _text(value)
        case dict():
            return _mapping(value, digits)
        case Grid():
            return _grid(value, digits)
        case Handle():
            return _handle(value)
        case Unusable():
            return value.description
    return literal(in_form(value, "column"), digits)  # type: ignore[arg-type]


def _array(array: Array, digits: int | None) -> str:
    name = _CLASSES.get(array.dtype.name, array.dtype.name)
    if array.size == 1 and array.dtype == bool:
        return "true" if array.item() else "false"
    if array.dtype.kind == "c":
        text = f"complex({_array(array.real, digits)}, {_array(array.imag, digits)})"
        return text if array.size > 1 or not digits else _complex(array.item(), digits)
    if not array.size:
        text = "[]" if array.shape == (0, 0) else f"zeros({_sizes(array.shape)})"
    else:
        entries = [_number(number, name, digits) for number in array.ravel("F").tolist()]
        text = entries[0] if array.size == 1 else _arranged(entries, array.shape, "[]")
    return text if name == "float64" else f"{name}({text})"


def _number(number: float, class_name: str, digits: int | None) -> str:
    if isinstance(number, int):
        if abs(number) < 2**53:
            return f"{number:d}"
        high, low = divmod(number, 2**32)  # a literal is read as a double, which would round it
        return f"({class_name}({high}) * {2**32} + {low})"
    if not math.isfinite(number):
        return repr(number).replace("inf", "Inf").replace("nan", "NaN")
    if digits and not (number.is_integer() and abs(number) < 1e15):
        return f"{number:.{digits}g}"
    return repr(number).removesuffix(".0")


def _complex(number: complex, digits: int) -> str:
    sign = "-" if number.imag < 0 else "+"
    return f"{number.real:.{digits}g} {sign} {abs(number.imag):.{digits}g}i"


def _arranged(items: list[str], shape: tuple[int, ...], brackets: str) -> str:
    """Items, given by column, in the shape of a matrix or a cell array."""
    if len(shape) > 2:
        return f"reshape({_arranged(items, (1, len(items)), brackets)}, {_sizes(shape)})"
    rows = (", ".join(items[row :: shape[0]]) for row in range(shape[0]))
    return brackets[0] + "; ".join(rows) + brackets[1]


def _sizes(shape: tuple[int, ...]) -> str:
    return ", ".join(map(str, shape))


def _text(text: str) -> str:
    if text.isprintable():
        return "'" + text.replace("'", "''") + "'"
    pieces = []
    for character in text:
        if character in _ESCAPES or character.isprintable():
            pieces.append(_ESCAPES.get(character, character))
        else:
            pieces += (f"\\{byte:03o}" for byte in character.encode(errors="surrogateescape"))
    return '"' + "".join(pieces) + '"'


def _mapping(mapping: dict[object, object], digits: int | None) -> str:
    if not all(isinstance(key, str) for key in mapping):
        keys, values = (_cells(list(items), digits) for items in (mapping, mapping.values()))
        return f"containers.Map({keys}, {values}, 'UniformValues', false)"
    fields = []
    for key, item in mapping.items():
        text = literal(item, digits)
        is_cell = text.startswith(("{", "cell(", "reshape({"))  # it would make a struct array
        fields.append(f"{literal(key)}, {'{' + text + '}' if is_cell else text}")
    return f"struct({', '.join(fields)})"


def _cells(items: list[object], digits: int | None) -> str:
    return "{" + ", ".join(literal(item, digits) for item in items) + "}"


def _grid(grid: Grid, digits: int | None) -> str:
    items = [literal(item, digits) for item in grid.items]
    if grid.holds is not Holds.CELLS:
        return _arranged(items, grid.shape, "[]") if items else "struct([])"
    if not items:
        return "{}" if grid.shape == (0, 0) else f"cell({_sizes(grid.shape)})"
    # Within braces, Octave drops a bare {} and reads a space in a handle as a comma.
    items = [f"({item})" if item.startswith("@(") else item for item in items]
    items = ["cell(0, 0)" if item == "{}" else item for item in items]
    return _arranged(items, grid.shape, "{}")


def _handle(handle: Handle) -> str:
    code = handle.code[NAME]
    if not handle.captured:
        return code
    values = ", ".join(map(literal, handle.captured.values()))
    return f"feval(@({', '.join(handle.captured)}) {code}, {values})"


def place(name: str, path: Sequence[Step]) -> str:
    for into, at in path:
        if into == "key":
            is_field = isinstance(at, str) and re.fullmatch(r"[A-Za-z]\w*", at)
            name += f".{at}" if is_field else f"({literal(at)})"
        else:
            assert isinstance(at, tuple)
            indices = ", ".join(str(index + 1) for index in at if isinstance(index, int))
            name += f"{{{indices}}}" if into == "cell" else f"({indices})"
    return name


def assignment(name: str, value: object) -> str:
    if isinstance(value, Handle):
        lines = [assignment(*variable) for variable in value.captured.items()]
        return "\n".join([*lines, f"{name} = {value.code[NAME]};"])
    line = f"{name} = {literal(value)};"
    if "'" in line or '"' in line:  # a break could fall inside a string
        return line
    lines = textwrap.wrap(line, _WIDTH, break_on_hyphens=False, break_long_words=False)
    return " ...\n    ".join(lines)


def call(name: str, arguments: Sequence[str], outputs: Sequence[str]) -> str:
    line = f"{name}({', '.join(arguments)})"
    return f"[{', '.join(outputs)}] = {line}" if len(outputs) > 1 else line


def run(script: str) -> str:
    return script
