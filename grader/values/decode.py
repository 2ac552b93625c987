"""Read what comes back from the sandbox. All of it is untrusted, and none of it is evaluated."""

import math

import numpy as np

from grader.values import wire
from grader.values.calls import MAX_OUTPUTS, Outcome, Raised, Returned
from grader.values.model import (
    MAX_DEPTH,
    MAX_DIMENSIONS,
    MAX_ENTRIES,
    Array,
    Data,
    Grid,
    Handle,
    Holds,
    Unusable,
)
from grader.values.wire import Tag

TOO_LARGE = Unusable(f"more than {MAX_ENTRIES:,} entries, or containers over {MAX_DEPTH} deep")
NOT_DATA = Unusable("something that is not plain data")
FUNCTION = Unusable("a function")

_MAX_TEXT_BYTES = 4 * MAX_ENTRIES
_MAX_ITEMS = 3 * MAX_ENTRIES  # in one outcome; each is an object here, whatever it cost to send
_MAX_KEYS_OF_ONE_HASH = 16
_LONG_LIST = 8


class GarbledError(Exception):
    """Student code wrote to the channel."""


def take_frame(
    buffer: bytearray, serial: int, calls: int, *, handles: bool = False
) -> list[Outcome] | None:
    """Remove one frame from the front of `buffer`, or return None if it has not all arrived.

    Only an instructor's code may send `handles`, since their code is later run.
    """
    if len(buffer) < 8:
        return None
    size = 8 + 8 * _Reader(bytes(buffer[:8])).whole(wire.MAX_FRAME_BYTES // 8)
    if len(buffer) < size:
        return None
    reader = _Reader(bytes(buffer[8:size]), handles=handles)
    del buffer[:size]
    if reader.whole(serial) != serial:
        raise GarbledError
    outcomes = [reader.outcome() for _ in range(calls)]
    reader.finish()
    return outcomes


def decode(content: bytes) -> Data:
    """One stored value, which may hold handles."""
    if len(content) % 8:
        raise GarbledError
    reader = _Reader(content, handles=True)
    value = reader.value()
    reader.finish()
    return value


class _Reader:
    def __init__(self, content: bytes, *, handles: bool = False) -> None:
        self.numbers = np.frombuffer(content)
        self.singles = memoryview(content).cast("d")  # quicker than NumPy, one at a time
        self.position = 0
        self.handles = handles
        self.room = _MAX_ITEMS

    def finish(self) -> None:
        if self.position != len(self.numbers):
            raise GarbledError

    def number(self) -> float:
        self.position += 1
        try:
            return self.singles[self.position - 1]
        except IndexError:
            raise GarbledError from None

    def whole(self, most: int) -> int:
        number = self.number()
        if not 0 <= number <= most or number != int(number):
            raise GarbledError
        return int(number)

    def take(self, count: int) -> Array:
        self.position += count
        if self.position > len(self.numbers):
            raise GarbledError
        return self.numbers[self.position - count : self.position]

    def text(self) -> str:
        if not (length := self.whole(_MAX_TEXT_BYTES)):
            return ""
        codes = self.take(length)
        if not ((codes >= 0) & (codes < 256)).all():
            raise GarbledError
        return codes.astype(np.uint8).tobytes().decode(errors="surrogateescape")

    def shape(self) -> tuple[int, ...]:
        shape = tuple(self.whole(MAX_ENTRIES) for _ in range(self.whole(MAX_DIMENSIONS)))
        if math.prod(filter(None, shape)) > MAX_ENTRIES:
            raise GarbledError
        return shape

    def outcome(self) -> Outcome:
        self.room = _MAX_ITEMS
        if self.whole(wire.RAISED) == wire.RAISED:
            return _raised(self.text(), printed=self.text())
        values = tuple(self.value() for _ in range(self.whole(MAX_OUTPUTS)))
        printed = self.text()
        changed = tuple(self.whole(MAX_ENTRIES) for _ in range(self.whole(MAX_ENTRIES)))
        return Returned(values, printed, changed)

    def value(self, depth: int = 0) -> Data:
        if depth > MAX_DEPTH + 1:
            raise GarbledError
        match tag := self.whole(len(Tag) - 1):
            case Tag.ARRAY:
                return self.array()
            case Tag.FLOAT:
                return self.number()
            case Tag.BOOL:
                return bool(self.whole(1))
            case Tag.SCALAR:
                scalar: Data = self.array()[()]
                return scalar
            case Tag.INTEGER:
                return _integer(self.text())
            case Tag.TEXT:
                return self.text()
            case Tag.NOTHING:
                return None
            case Tag.TOO_LARGE:
                return TOO_LARGE
            case Tag.OTHER:
                return NOT_DATA
        return self.container(Tag(tag), depth + 1)

    def container(self, tag: Tag, depth: int) -> Data:
        match tag:
            case Tag.LIST:
                return self.items(self.whole(MAX_ENTRIES), depth)
            case Tag.TUPLE:
                return tuple(self.items(self.whole(MAX_ENTRIES), depth))
            case Tag.SET:
                members = self.items(self.whole(MAX_ENTRIES), depth)
                return set(members) if _can_be_keys(members) else NOT_DATA
            case Tag.MAPPING:
                pairs = self.items(2 * self.whole(MAX_ENTRIES), depth)
                keys, values = pairs[::2], pairs[1::2]
                return dict(zip(keys, values, strict=True)) if _can_be_keys(keys) else NOT_DATA
            case Tag.HANDLE:
                code, captured = self.items(2, depth)
                return _handle(code, captured) if self.handles else FUNCTION
        shape = self.shape()
        return Grid(Holds[tag.name], shape, tuple(self.items(math.prod(shape), depth)))

    def items(self, count: int, depth: int) -> list[Data]:
        self.room -= count
        if self.room < 0:
            raise GarbledError
        if count >= _LONG_LIST and (floats := self.floats(count)):
            return floats
        return [self.value(depth) for _ in range(count)]

    def floats(self, count: int) -> list[Data]:
        """The next values at one go if all are floats, as in a history of costs; else nothing."""
        tags = self.numbers[self.position : self.position + 2 * count : 2]
        if not (tags == Tag.FLOAT).all():
            return []
        floats: list[Data] = self.take(2 * count)[1::2].tolist()
        return floats

    def array(self) -> Array:
        name = wire.NUMBER_CLASSES[self.whole(len(wire.NUMBER_CLASSES) - 1)]
        shape = self.shape()
        count = math.prod(shape)
        if name == "float64":
            return self.take(count).reshape(shape, order="F")
        with np.errstate(all="ignore"):
            if name.startswith("complex"):
                entries = self.take(2 * count).view(complex)
            elif name.endswith("int64"):
                entries = self.take(2 * count).astype("<u4").view("<u8")
            else:
                entries = self.take(count)
            return entries.astype(name).reshape(shape, order="F")


def _integer(digits: str) -> int:
    try:
        return int(digits, 16)
    except ValueError:
        raise GarbledError from None


def _can_be_keys(keys: list[Data]) -> bool:
    """Keys that were chosen to share a hash would take quadratic time to store."""
    counts: dict[int, int] = {}
    try:
        for code in map(hash, keys):
            counts[code] = counts.get(code, 0) + 1
    except TypeError:
        return False
    return max(counts.values(), default=0) <= _MAX_KEYS_OF_ONE_HASH


def _handle(code: Data, captured: Data) -> Handle:
    if not isinstance(code, dict) or not isinstance(captured, dict):
        raise GarbledError
    handle = Handle(captured={str(name): value for name, value in captured.items()})
    handle.code = {str(language): str(text) for language, text in code.items()}
    return handle


def _raised(text: str, printed: str) -> Raised:
    kind, message, *places = (text + wire.SEPARATOR).split(wire.SEPARATOR)
    frames = []
    for file, line in zip(places[::2], places[1::2], strict=False):
        if line.isdecimal() and len(line) < 8:
            frames.append((file, int(line)))
    return Raised(kind, message, tuple(frames), printed)
