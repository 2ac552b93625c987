"""Write values and calls as code in the student's language."""

import textwrap
from typing import Any

import numpy as np

from grader.declaration import Function, Value
from grader.exercise.cases import Case
from grader.judge.compare import Output
from grader.judge.conventions import Convention, arguments_for, express
from grader.languages import LANGUAGES

_CALL_WIDTH, _VALUE_WIDTH, _SHOWN = 68, 56, 40


def call(
    function: Function, case: Case, convention: Convention, language: str, name: str, outputs: int
) -> str:
    """Lines to paste that make the same call as we did."""
    names = [LANGUAGES[language].parameter_name(value.name) for value in function.takes]
    arguments = arguments_for(function, case, convention)
    end = ";" if language == "octave" else ""
    lines = [f"{n} = {_literal(a, language)}{end}" for n, a in zip(names, arguments, strict=True)]
    lines.append(f"{name}({', '.join(names)})")
    if language == "octave" and outputs > 1:
        lines[-1] = f"[{', '.join(value.name for value in function.gives[:outputs])}] = {lines[-1]}"
    joint = " ...\n    " if language == "octave" else "\n    "
    return "\n".join(
        line
        if '"' in line
        else joint.join(textwrap.wrap(line, _CALL_WIDTH - 6, break_on_hyphens=False))
        for line in lines
    )


def output(value: Value, got: Output, case: Case, convention: Convention) -> str:
    """An output, given in the reference's conventions, as the student would see it."""
    if isinstance(got, str):
        return got
    if not value.blocks or got.shape == (sum(b.rows * b.columns for b in case.blocks[value.name]),):
        got = express(value, got, case, convention.choice)
    formatter: Any = {"all": lambda number: f"{number + 0:.5g}"}
    return np.array2string(
        got, _VALUE_WIDTH, separator=", ", formatter=formatter, threshold=_SHOWN, edgeitems=3
    )


def size(value: Any) -> str:
    shape = np.shape(value)
    if isinstance(value, str):
        return "text"
    if len(shape) > 1:
        return "x".join(map(str, shape))
    return f"length {shape[0]}" if shape else "a scalar"


def sizes(function: Function, case: Case) -> str:
    """All that may be said of a hidden case."""
    pairs = zip(function.takes, case.arguments, strict=True)
    arrays = [f"{value.name} {size(argument)}" for value, argument in pairs if np.ndim(argument)]
    return f" ({', '.join(arrays)})" if arrays else ""


def _literal(value: Any, language: str) -> str:
    if isinstance(value, str):
        escaped = value.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n")
        return f'"{escaped}"'
    array = np.asarray(value)
    if language == "python":
        return f"np.array({array.tolist()})" if array.ndim else str(array.tolist())
    rows = np.atleast_2d(array).astype(float).tolist()
    text = "; ".join(", ".join(str(n).removesuffix(".0") for n in row) for row in rows)
    text = f"[{text}]" if array.ndim else text
    return f"logical({text})" if array.dtype == bool else text
