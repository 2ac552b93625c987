"""Read what comes back from the sandbox. All of it is untrusted, and none of it is evaluated."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from grader.sandbox import layout

MAX_FRAME_BYTES = 16 * 2**20
_MAX_DIMENSIONS = 8
_MAX_ERROR_BYTES = 20_000
_KINDS = {
    layout.NOTHING: "nothing",
    layout.TEXT: "text",
    layout.COMPLEX: "complex numbers",
    layout.TOO_LARGE: f"more than {layout.MAX_ENTRIES:,} numbers",
    layout.OTHER: "something that is not a number or an array of numbers",
}
NOTHING = _KINDS[layout.NOTHING]


class Returned(NamedTuple):
    values: tuple[NDArray[Any] | str, ...]  # a str says, in our words, what came instead of numbers
    sequence: bool = False  # the one value was a list or a tuple, so its rows may be the outputs


class Raised(NamedTuple):
    kind: str
    message: str
    frames: tuple[tuple[str, int], ...]  # file and line, innermost first


class Stopped(NamedTuple):
    reason: str  # "time", "disk" or "exit"


Outcome = Returned | Raised | Stopped


class GarbledError(Exception):
    """Student code wrote to the channel."""


def take_frame(buffer: bytearray, serial: int, calls: int) -> list[Outcome] | None:
    """Remove one frame from the front of `buffer`, or return None if it has not all arrived."""
    if len(buffer) < 8:
        return None
    size = 8 + 8 * _whole(np.frombuffer(buffer[:8])[0], MAX_FRAME_BYTES // 8)
    if len(buffer) < size:
        return None
    frame = _Frame(np.frombuffer(bytes(buffer[8:size])))
    del buffer[:size]
    if frame.whole(serial) != serial:
        raise GarbledError
    outcomes = [frame.outcome() for _ in range(calls)]
    if frame.position != len(frame.numbers):
        raise GarbledError
    return outcomes


def _whole(number: float, most: int) -> int:
    if not 0 <= number <= most or number != int(number):
        raise GarbledError
    return int(number)


class _Frame:
    def __init__(self, numbers: NDArray[np.float64]) -> None:
        self.numbers, self.position = numbers, 0

    def take(self, count: int) -> NDArray[np.float64]:
        self.position += count
        if self.position > len(self.numbers):
            raise GarbledError
        return self.numbers[self.position - count : self.position]

    def whole(self, most: int) -> int:
        return _whole(self.take(1).item(), most)

    def outcome(self) -> Outcome:
        status = self.whole(layout.RAISED)
        if status == layout.RAISED:
            return self.error()
        values = tuple(self.value() for _ in range(self.whole(layout.MAX_OUTPUTS)))
        return Returned(values, status == layout.SEQUENCE)

    def value(self) -> NDArray[Any] | str:
        kind = self.whole(layout.OTHER)
        shape = [self.whole(layout.MAX_ENTRIES) for _ in range(self.whole(_MAX_DIMENSIONS))]
        if kind != layout.NUMBERS:
            return _KINDS[kind]
        if 0 in shape:
            return np.empty(0)
        return self.take(math.prod(shape)).reshape(shape, order="F")

    def error(self) -> Raised:
        codes = self.take(self.whole(_MAX_ERROR_BYTES))
        if not ((codes >= 0) & (codes < 256)).all():
            raise GarbledError
        text = codes.astype(np.uint8).tobytes().decode(errors="replace")
        kind, message, *places = (text + layout.SEPARATOR).split(layout.SEPARATOR)
        frames = zip(places[::2], places[1::2], strict=False)
        lines = [(file, int(line)) for file, line in frames if line.isdecimal() and len(line) < 8]
        return Raised(kind, message, tuple(lines))
