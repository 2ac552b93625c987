"""Write a value in its wire form.

This also runs in the sandbox. Names are bound on import, so that a function which patches NumPy
spoils no other function's answer.
"""

from array import array
from collections.abc import Callable, Collection, MappingView
from numbers import Number

from numpy import asarray, generic, ndarray

from grader.values.model import MAX_DEPTH, MAX_DIMENSIONS, MAX_ENTRIES, Array, Grid, Handle
from grader.values.wire import NUMBER_CLASSES, Tag

type Doubles = array[float]
type Describe = Callable[[object], Handle | None]

_CLASS_CODES = {name: code for code, name in enumerate(NUMBER_CLASSES)}
_WIDEST = {"f": "float64", "c": "complex128"}


class _TooLargeError(Exception):
    pass


def encode(value: object, describe: Describe = lambda _: None) -> Doubles:
    """`describe` turns a function into a Handle, where functions may be sent."""
    writer = _Writer(describe)
    try:
        writer.write(value, depth=0)
    except _TooLargeError:
        return array("d", [Tag.TOO_LARGE])
    except ValueError, TypeError, OverflowError:
        return array("d", [Tag.OTHER])
    return writer.doubles


def encode_text(text: str) -> Doubles:
    try:
        content = text.encode(errors="surrogateescape")  # Octave's characters are bytes
    except UnicodeEncodeError:
        content = text.encode(errors="replace")
    return array("d", (len(content), *content))


class _Writer:
    def __init__(self, describe: Describe) -> None:
        self.describe = describe
        self.doubles = array("d")
        self.room = MAX_ENTRIES

    def write(self, value: object, depth: int) -> None:
        if depth > MAX_DEPTH:
            raise _TooLargeError
        match value:
            case float():
                self.doubles.extend((Tag.FLOAT, value))
            case ndarray():
                self._array(asarray(value), depth)
            case bool():
                self.doubles.extend((Tag.BOOL, value))
            case int():
                self._text(Tag.INTEGER, f"{value:x}")
            case str():
                self._text(Tag.TEXT, value)
            case None:
                self.doubles.append(Tag.NOTHING)
            case generic() | complex():
                self._array(asarray(value), depth, Tag.SCALAR)
            case Number():  # a Fraction or a Decimal
                self.write(float(value), depth)  # type: ignore[arg-type]
            case _:
                self._container(value, depth)

    def _container(self, value: object, depth: int) -> None:
        match value:
            case tuple():
                self._items((Tag.TUPLE, len(value)), value, depth)
            case set() | frozenset():
                self._items((Tag.SET, len(value)), value, depth)
            case list() | range() | MappingView():
                self._items((Tag.LIST, len(value)), value, depth)  # type: ignore[arg-type]
            case dict() | frozendict():
                self._spend(len(value))
                self.doubles.extend((Tag.MAPPING, len(value)))
                for key, item in value.items():
                    self.write(key, depth + 1)
                    self.write(item, depth + 1)
            case Grid():
                head = Tag[value.holds.name], len(value.shape), *value.shape
                self._items(head, value.items, depth)
            case Handle():
                self._items((Tag.HANDLE,), (value.code, value.captured), depth)
            case _ if handle := self.describe(value):
                self.write(handle, depth)
            case _ if hasattr(value, "toarray"):  # a sparse matrix
                self._array(value.toarray(), depth)
            case _ if hasattr(value, "__array__"):  # a DataFrame, say
                self._array(asarray(value), depth)
            case _:
                self.doubles.append(Tag.OTHER)

    def _items(self, head: tuple[int, ...], items: Collection[object], depth: int) -> None:
        self._spend(len(items))
        self.doubles.extend(head)
        for item in items:
            self.write(item, depth + 1)

    def _array(self, numbers: Array, depth: int, tag: Tag = Tag.ARRAY) -> None:
        if numbers.size > self.room or numbers.ndim > MAX_DIMENSIONS:
            raise _TooLargeError
        kind = numbers.dtype.kind
        if kind not in "biufc":
            self.write(numbers.tolist(), depth + 1)
            return
        self._spend(numbers.size)
        name = "float64" if numbers.dtype == float else numbers.dtype.name
        if name not in _CLASS_CODES:
            name = _WIDEST[kind]
        self.doubles.extend((tag, _CLASS_CODES[name], numbers.ndim, *numbers.shape))
        entries = numbers.ravel("F")
        if kind == "c":
            entries = entries.astype(complex).view(float)
        elif name.endswith("int64"):
            entries = entries.astype(f"<{kind}8").view("<u4")
        self.doubles.frombytes(entries.astype(float).tobytes())

    def _text(self, tag: Tag, text: str) -> None:
        self._spend(len(text))
        self.doubles.append(tag)
        self.doubles += encode_text(text)

    def _spend(self, entries: int) -> None:
        self.room -= entries
        if self.room < 0:
            raise _TooLargeError
