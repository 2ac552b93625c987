"""Write the calls that the Octave driver is to make, as a MAT file."""

import re
from collections.abc import Sequence
from functools import lru_cache
from io import BytesIO

import numpy as np
lazy from scipy.io import savemat

from grader.values.calls import Batch, Versions
from grader.values.model import Array
lazy from grader.languages.octave.literals import literal

# Put first in a condition, it counts the loop's rounds and changes nothing else.
_CONDITIONAL_LOOP = re.compile(r"(^|[;,])[ \t]*(while|until)\b", re.MULTILINE)


def encode_order(batches: tuple[Batch, ...]) -> bytes:
    is_personal = any(batch.versions for batch in batches)
    return _encoded(batches) if is_personal else _remembered(batches)


def _encoded(batches: tuple[Batch, ...]) -> bytes:
    order = BytesIO()
    savemat(order, {"batches": _cell(list(map(_batch, batches)))})
    return order.getvalue()


_remembered = lru_cache(maxsize=128)(_encoded)  # most of a class gets the same few orders


def _batch(batch: Batch) -> Array:
    variables = False if batch.variables is None else _cell(batch.variables)
    calls = _cell(list(map(_call, batch.calls)))
    versions = _versions(batch.versions) if batch.versions else False
    run = batch.code or batch.entry  # a script is run by evaluating its name
    return _cell([run, float(batch.outputs), calls, variables, batch.listen, versions])


def _versions(versions: Versions) -> Array:
    """Many texts load fastest as one, with their lengths."""
    code = versions.code
    texts = [text for _, text in code.beside]
    texts += ("\n" * (code.line - 1) + text for text in versions.texts)
    encoded = [_CONDITIONAL_LOOP.sub(r"\g<0> grade_tick () &&", text).encode() for text in texts]
    names = _cell([code.name, *(name for name, _ in code.beside)])
    lengths = np.array(list(map(len, encoded)), float)
    joined = np.frombuffer(b"".join(encoded), np.uint8)
    return _cell([names, joined, lengths, float(versions.rounds), versions.traced])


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
