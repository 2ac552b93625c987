"""The forms in which Octave work takes its arguments and gives its outputs."""

import re
from collections.abc import Sequence

import numpy as np

from grader.languages.forms import Conventions, Forms, Given
from grader.languages.octave import NAME
from grader.languages.program import WORD, Definition, Program
from grader.values.model import NUMBER_TYPES, Data, Grid, Holds, as_array

FOREIGN_FORM = "row"
CONVENTIONS = Conventions(first_labels=(1,), unrollings=("column",))


def argument_forms(given: Given, habits: frozenset[str]) -> list[Forms]:
    """The course's vectors are columns, but a Python solution's could be either."""
    forms = ["row", "column"] if given.native else ["column"]
    if given.native == NAME:
        forms = ["as is"]
    return [(form,) * len(given.arguments) for form in forms]


def in_form(value: Data, form: str) -> Data:
    """Counts become doubles, lists of numbers become matrices, and other lists cell arrays."""
    if form == "as is":
        return value
    if isinstance(value, set):
        value = sorted(value, key=lambda item: (str(type(item)), item))
    if value is None:
        return np.zeros((0, 0))
    if isinstance(value, dict):
        return {key: in_form(item, form) for key, item in value.items()}
    if (array := as_array(value)) is not None:
        if array.dtype == int:
            array = array.astype(float)
        if array.ndim < 2:
            array = array.reshape((1, -1) if form == "row" else (-1, 1))
        return array
    if isinstance(value, list | tuple):
        return Grid(Holds.CELLS, (1, len(value)), tuple(in_form(item, form) for item in value))
    assert not isinstance(value, NUMBER_TYPES)
    return value


def unpack(returned: tuple[Data, ...], first: Data, several: bool) -> Sequence[Data]:
    return returned


def returned_names(definition: Definition, program: Program) -> list[str]:
    for source in program.sources.values():
        if source.file == definition.location.file:
            header = source.text.split("\n")[definition.location.line - 1]
            outputs = re.match(r"\s*function\b([^=(]*)=", header)
            return WORD.findall(outputs[1]) if outputs else []
    return []
