"""Inside the sandbox: make the calls that are ordered, and report what came of them.

Nothing here is trusted. Names are bound on import only so that a function which patches NumPy
or `os` spoils no other function's answer.
"""

import marshal
import os
import sys
import warnings
from array import array
from itertools import count
from os import open as open_file
from os import read, stat, write
from pickle import loads
from time import sleep
from typing import Any

from numpy import asarray

from grader.languages.python.loader import Program
from grader.sandbox import layout

_BINARY = getattr(os, "O_BINARY", 0)
_MAX_FRAMES = 20
_MAX_MESSAGE = 1000


def main() -> None:
    folder = os.getcwd()
    os.chdir(layout.SCRATCH)
    warnings.simplefilter("ignore")
    sys.stdout.reconfigure(encoding="utf-8", errors="replace")  # type: ignore[union-attr]
    bell = open_file(f"{folder}/{layout.BELL}", os.O_RDONLY)
    replies = open_file(f"{folder}/{layout.REPLIES}", os.O_WRONLY | os.O_APPEND | _BINARY)
    with open(layout.PROGRAM, "rb") as file:
        program = Program(*marshal.loads(file.read()))
    serial = count()
    for number in count():
        for name, _, calls in _await_order(f"{folder}/{layout.ORDERS}/{number}", bell):
            frame = array("d", (0, next(serial)))
            for arguments in calls:
                frame += _outcome(program, name, arguments)
            frame[0] = len(frame) - 1
            unsent = memoryview(frame).cast("B")
            while unsent:
                unsent = unsent[write(replies, unsent) :]


def _await_order(path: str, bell: int) -> Any:
    while True:
        try:
            size = stat(path).st_size
        except FileNotFoundError:
            if not read(bell, 64):  # where the bell is a plain file, reading does not wait
                sleep(0.002)
        else:
            with open(path, "rb") as order:
                return loads(order.read(size))


def _outcome(program: Program, name: str, arguments: bytes) -> array[float]:
    try:
        returned = program.function(name)(*loads(arguments))
        if not isinstance(returned, tuple | list):
            return array("d", (layout.RETURNED, 1)) + _value(returned)
        whole = _value(returned)
        if whole[0] == layout.NUMBERS:
            return array("d", (layout.SEQUENCE, 1)) + whole
        items = returned[: layout.MAX_OUTPUTS]
        return sum(map(_value, items), array("d", (layout.RETURNED, len(items))))
    except BaseException as error:
        text = _describe(error, program).encode(errors="replace")
        return array("d", (layout.RAISED, len(text), *text))


def _value(value: Any) -> array[float]:
    if value is None:
        return array("d", (layout.NOTHING, 0))
    try:
        numbers = asarray(value)
        if numbers.dtype.kind == "O" and all(
            hasattr(n, "denominator") or isinstance(n, float) for n in numbers.flat
        ):
            numbers = numbers.astype(float)
    except ValueError, TypeError, OverflowError:
        return array("d", (layout.OTHER, 0))
    if numbers.size > layout.MAX_ENTRIES:
        return array("d", (layout.TOO_LARGE, 0))
    if numbers.dtype.kind == "c" and not numbers.imag.any():
        numbers = numbers.real
    if numbers.dtype.kind not in "biuf":
        kinds = {"c": layout.COMPLEX, "U": layout.TEXT, "S": layout.TEXT}
        return array("d", (kinds.get(numbers.dtype.kind, layout.OTHER), 0))
    head = array("d", (layout.NUMBERS, numbers.ndim, *numbers.shape))
    return head + array("d", numbers.astype(float).tobytes("F"))


def _describe(error: BaseException, program: Program) -> str:
    frames = []
    trace = error.__traceback__
    while trace:
        frames.append((trace.tb_frame.f_code.co_filename, trace.tb_lineno))
        trace = trace.tb_next
    message = str(error)
    if isinstance(error, SyntaxError):
        frames.append((str(error.filename), error.lineno or 1))
        message = str(error.msg)
    kind = "MemoryError" if isinstance(error, MemoryError) else type(error).__name__
    own = [frame for frame in reversed(frames) if frame[0] in program.labels][:_MAX_FRAMES]
    fields = [kind[:80], message[:_MAX_MESSAGE], *(str(field) for frame in own for field in frame)]
    return layout.SEPARATOR.join(field.replace(layout.SEPARATOR, " ") for field in fields)
