"""The forms in which Python work may take its arguments and give its outputs."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from grader.languages.forms import Conventions, Forms, Given
from grader.languages.program import Definition, Program
from grader.languages.python import NAME
from grader.values.model import (
    NUMBER_TYPES,
    Array,
    Data,
    Grid,
    as_array,
    is_whole,
    shape_of,
    squeezed,
)

FOREIGN_FORM = "adopted"
CONVENTIONS = Conventions(first_labels=(0, 1), unrollings=("row", "column"))


class Frame(NamedTuple):
    """An array that the driver passes as a DataFrame or a Series."""

    array: Array


def argument_forms(given: Given, habits: frozenset[str]) -> list[Forms]:
    if given.native == NAME:
        return [("as is",) * len(given.arguments)]
    if given.native:
        return _for_another_languages_values(given.arguments)
    ranks = [set(map(_rank, values)) for values in given.arguments]
    vectors = [position for position, rank in enumerate(ranks) if 1 in rank]
    plain = ("as is",) * len(ranks)
    # SciPy's optimisers pass 1-D parameters, so some students mix them with a column y.
    options = [plain, _with(plain, vectors, "column")]
    options += [_with(plain, [position], "column") for position in vectors]
    if "matrices" in habits:
        matrices = ("matrix",) * len(ranks)
        options.append(matrices)
        options += [_with(matrices, [position], "as is") for position in vectors]
        # Only parameters: as a row, the examples' `len` would be 1, and could hide a wrong divisor.
        for position in _parameter_vectors(given.arguments, vectors):
            options += [_with(forms, [position], "matrix row") for forms in (matrices, plain)]
    if "frames" in habits:
        frames = ("frame",) * len(ranks)
        options += [frames, *(_with(frames, [position], "as is") for position in vectors)]
        options += [_with(plain, [position], "frame") for position in range(len(ranks))]
    return list(dict.fromkeys(options))


def _rank(value: Data) -> int:
    return value.ndim if isinstance(value, np.ndarray) else 0


def _parameter_vectors(arguments: list[list[Data]], vectors: list[int]) -> list[int]:
    """The vectors that have an entry for each column of a matrix."""
    shapes = [list(map(shape_of, values)) for values in arguments]
    columns = [[shape[1:] for shape in each] for each in shapes]
    return [position for position in vectors if shapes[position] in columns]


def _with(forms: Forms, positions: list[int], form: str) -> Forms:
    return tuple(form if position in positions else old for position, old in enumerate(forms))


def _for_another_languages_values(arguments: list[list[Data]]) -> list[Forms]:
    """Octave has no scalars, vectors or counts, so each argument's are told from all its cases."""
    usual = []
    for values in arguments:
        arrays = [value for value in values if isinstance(value, np.ndarray)]
        ranks = {len(squeezed(array.shape)) for array in arrays}
        is_array = arrays and len(arrays) == len(values)
        has_table = any(isinstance(v, Grid) and len(squeezed(v.shape)) > 1 for v in values)
        if has_table or (is_array and max(ranks) > 1):
            usual.append("adopted matrix")
        elif is_array and max(ranks) == 1:
            usual.append("adopted vector")
        else:
            usual.append("adopted whole" if arrays and all(map(is_whole, arrays)) else "adopted")
    options = [tuple(usual)]
    for form in ("whole", "lists"):
        options.append(tuple(f"{old} {form}" for old in usual))
        options.append((f"adopted {form}",) * len(usual))
    return options


def in_form(value: Data, form: str) -> object:
    if form.startswith("adopted"):
        return _adopted(value, form)
    if not isinstance(value, np.ndarray) or value.ndim not in (1, 2):
        return value
    match form:
        case "column":
            return value.reshape(-1, 1) if value.ndim == 1 else value
        case "matrix":
            return np.asmatrix(value.reshape(-1, 1) if value.ndim == 1 else value)
        case "matrix row":
            return np.asmatrix(value)
        case "frame":
            return Frame(value)
    return value


def _adopted(value: Data, form: str) -> object:
    """Another language's value in Python's types. The words of `form` add up."""
    match value:
        case np.ndarray():
            return _adopted_array(value, form)
        case dict():
            return {key: _adopted(item, form) for key, item in value.items()}
        case Grid(shape=shape, items=items):
            adopted = [_adopted(item, form.replace("matrix", "")) for item in items]
            if len(squeezed(shape)) <= 1 and "matrix" not in form:
                return adopted
            return [adopted[row :: shape[0]] for row in range(shape[0])]
    return value


def _adopted_array(array: Array, form: str) -> object:
    if array.dtype == float and form.endswith(("whole", "lists")) and is_whole(array):
        array = array.astype(int)
    if "matrix" not in form and len(squeezed(array.shape)) <= 1 + (not array.size):
        array = array.ravel()
        if array.size == 1 and "vector" not in form:
            return array.item() if array.dtype in (float, int, bool, complex) else array[0]
    return array.tolist() if form.endswith("lists") else array


def unpack(returned: tuple[Data, ...], first: Data, several: bool) -> Sequence[Data]:
    """A tuple or a list holds several outputs, unless it is itself the first."""
    if len(returned) != 1 or not isinstance(items := returned[0], tuple | list):
        return returned
    if not isinstance(first, (np.ndarray, *NUMBER_TYPES)):
        return items if several else returned
    if (whole := as_array(items)) is None:
        return items
    size = int(np.prod(shape_of(first)))
    starts_with_it = whole.size > size and whole[0].size == size
    return items if starts_with_it and (several or whole.ndim > 1 or len(items) == 2) else returned


def returned_names(definition: Definition, program: Program) -> list[str]:
    returns = re.findall(r"\breturn\b *(.*?) *$", definition.code, re.MULTILINE)
    if not returns:
        return []
    outermost, removed = returns[-1], 1
    if is_tuple := re.fullmatch(r"[(\[](.*,.*)[)\]]", outermost):
        outermost = is_tuple[1]
    while removed:
        outermost, removed = re.subn(r"\([^()]*\)|\[[^\[\]]*\]", "", outermost)
    if is_tuple and re.search(r"[)\]]", outermost):  # as in `(a + b) / f(c, d)`
        return [""]
    names = (re.fullmatch(r"\s*(\w+)(?:\.\w+)*\s*", item) for item in outermost.split(","))
    return [name[1] if name else "" for name in names]
