"""Write the calls that the Octave driver is to make, as a MAT file."""

from collections.abc import Sequence
from functools import lru_cache
from io import BytesIO

import numpy as np
lazy from scipy.io import savemat

from grader.values.calls import Batch
from grader.values.model import Array
lazy from grader.languages.octave.literals import literal


@lru_cache(maxsize=128)  # most of a class gets the same few orders
def encode_order(batches: tuple[Batch, ...]) -> bytes:
    order = BytesIO()
    savemat(order, {"batches": _cell(list(map(_batch, batches)))})
    return order.getvalue()


def _batch(batch: Batch) -> Array:
    variables = False if batch.variables is None else _cell(batch.variables)
    calls = _cell(list(map(_call, batch.calls)))
    return _cell([batch.entry, float(batch.outputs), calls, variables, batch.listen])


def _call(arguments: tuple[object, ...]) -> Array:
    """Matrices load quickly. Any other call goes as the bytes of the code that makes it."""
    if all(isinstance(one, np.ndarray) and one.dtype in (float, bool) for one in arguments):
        return _cell(arguments)
    code = f"feval(@(varargin) varargin, {', '.join(map(literal, arguments))})"
    return np.frombuffer(code.encode(), np.uint8)


def _cell(items: Sequence[object]) -> Array:
    cell = np.empty((1, len(items)), dtype=object)
    for index, item in enumerate(items):
        cell[0, index] = item
    return cell
