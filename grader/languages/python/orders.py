"""Write the calls that the Python driver is to make."""

import io
import pickle
from functools import lru_cache

from grader.languages.python import NAME
from grader.languages.python.forms import Frame
from grader.values.calls import Batch
from grader.values.model import Handle


def encode_order(batches: tuple[Batch, ...]) -> bytes:
    return pickle.dumps([(_encoded if b.versions else _remembered)(b) for b in batches])


def _encoded(batch: Batch) -> tuple[object, ...]:
    # Pickled call by call, so that each gets arguments of its own to change.
    calls = list(map(_pickled, batch.calls))
    options = batch.variables, batch.listen, batch.watch, batch.versions, batch.code
    return batch.entry, calls, *options


_remembered = lru_cache(maxsize=1024)(_encoded)  # most of a class gets the same batches


def _pickled(arguments: tuple[object, ...]) -> bytes:
    content = io.BytesIO()
    _Pickler(content, protocol=4).dump(arguments)
    return content.getvalue()


class _Pickler(pickle.Pickler):
    """Leaves it to the driver to make what only the sandbox may make."""

    def persistent_id(self, value: object) -> tuple[object, ...] | None:
        if isinstance(value, Handle):
            return "function", value.code[NAME], value.captured
        if isinstance(value, Frame):
            return "frame", value.array
        return None
