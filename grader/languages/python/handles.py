"""Inside the sandbox: turn a function into code that can travel, and back."""

import sys
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from grader.languages.python import NAME
from grader.values.model import Handle

SOURCE = "grade_source"  # the attribute in which a set-up's own functions carry their code


def make(code: str, captured: dict[str, object]) -> object:
    """The function that a handle stands for."""
    namespace = {"np": np, **captured}
    preparation, _, function = code.rpartition("\n")
    exec(preparation, namespace)
    return eval(function, namespace)


def describe(value: object) -> Handle | None:
    """The handle of a library's function, or of one that an exercise's set-up defines."""
    if isinstance(value, FunctionType) and hasattr(value, SOURCE):
        return _written_out(value)
    value = getattr(value, "__wrapped__", value)  # what stands in for an older library's
    name = getattr(value, "__name__", "")
    module = "numpy" if isinstance(value, np.ufunc) else getattr(value, "__module__", None)
    if callable(value) and module and getattr(sys.modules.get(module), name, None) is value:
        return Handle(None, {}, **{NAME: f"import {module}\n{module}.{name}"})
    return None


def _written_out(function: FunctionType) -> Handle:
    code = function.__code__
    cells = zip(code.co_freevars, function.__closure__ or (), strict=True)
    reads = {name: cell.cell_contents for name, cell in cells}
    for name in _names(code) & function.__globals__.keys():
        reads.setdefault(name, function.__globals__[name])
    lines = []
    captured: dict[str, Any] = {}
    for name, value in sorted(reads.items()):
        if isinstance(value, ModuleType):
            lines.append(f"import {value.__name__} as {name}")
        elif value is not function:
            captured[name] = value
    return Handle(None, captured, **{NAME: "\n".join([*lines, getattr(function, SOURCE)])})


def _names(code: CodeType) -> set[str]:
    names = set(code.co_names)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            names |= _names(constant)
    return names
