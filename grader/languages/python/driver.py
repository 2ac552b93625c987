"""Inside the sandbox: make the calls that are ordered, and report what came of them.

Nothing here is trusted. Names are bound on import only so that a function which patches NumPy
or `os` spoils no other function's answer.
"""

import os
import sys
import warnings
from array import array
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, redirect_stdout
from functools import partial
from io import BytesIO, StringIO
from itertools import count
from os import open as open_file
from os import read, stat, write
from pickle import Unpickler, loads
from time import sleep
from typing import Any, NamedTuple

from grader.languages.python import handles
from grader.languages.python.loader import Program
from grader.languages.python.versions import Rebinder
from grader.sandbox import layout
from grader.values.calls import MAX_PRINTED, Versions
from grader.values.encode import Doubles, encode, encode_text
from grader.values.wire import RAISED, RETURNED, SEPARATOR

_BINARY = getattr(os, "O_BINARY", 0)
_MAX_FRAMES = 20
_MAX_MESSAGE = 1000

type _ScriptRunner = Callable[[Mapping[str, object]], dict[str, Any]]


class _Batch(NamedTuple):
    entry: str
    calls: list[bytes]
    variables: tuple[str, ...] | None
    listen: bool
    watch: bool
    versions: Versions | None
    code: str


class _Arguments(Unpickler):
    def persistent_load(self, recipe: Any) -> object:
        kind, *parts = recipe
        if kind == "function":
            return handles.make(*parts)
        pandas = __import__("pandas")
        return (pandas.Series if parts[0].ndim == 1 else pandas.DataFrame)(parts[0])


class _Printed(StringIO):
    """Keeps the start of what is printed."""

    def write(self, text: str) -> int:
        super().write(text[: max(MAX_PRINTED - self.tell(), 0)])
        return len(text)


def main() -> None:
    folder = os.getcwd()
    os.chdir(layout.SCRATCH)
    warnings.simplefilter("ignore")
    del sys.argv[1:]  # the work may parse its own
    sys.stdout.reconfigure(encoding="utf-8", errors="replace")  # type: ignore[union-attr]
    bell = open_file(f"{folder}/{layout.BELL}", os.O_RDONLY)
    replies = open_file(f"{folder}/{layout.REPLIES}", os.O_WRONLY | os.O_APPEND | _BINARY)
    with open(layout.PROGRAM, "rb") as file:
        program = Program(file.read())
    serial = count()
    for number in count():
        for batch in _await_order(f"{folder}/{layout.ORDERS}/{number}", bell):
            frame = array("d", (0, next(serial)))
            for outcome in _outcomes(program, batch):
                frame += outcome
            frame[0] = len(frame) - 1
            unsent = memoryview(frame).cast("B")
            while unsent:
                unsent = unsent[write(replies, unsent) :]


def _await_order(path: str, bell: int) -> list[_Batch]:
    while True:
        try:
            size = stat(path).st_size
        except FileNotFoundError:
            if not read(bell, 64):  # where the bell is a plain file, reading does not wait
                sleep(0.002)
        else:
            with open(path, "rb") as order:
                return [_Batch(*fields) for fields in loads(order.read(size))]


def _outcomes(program: Program, batch: _Batch) -> Iterator[Doubles]:
    if (versions := batch.versions) is None:
        for call in batch.calls:
            yield _outcome(program, batch, call, partial(program.run_script, batch.entry))
        return
    rebinder = Rebinder(program, batch.entry, versions.code, versions.rounds)
    for text in versions.texts:
        with ExitStack() as stack:
            try:
                if versions.code.name:
                    stack.enter_context(rebinder.bound(text))
            except Exception as error:
                yield from [_raised(error, program, "")] * len(batch.calls)
                continue
            for call in batch.calls:
                rebinder.meter.reset()
                outcome = _outcome(program, batch, call, partial(rebinder.run_script, text))
                if versions.traced:
                    notes = encode(rebinder.meter.written())
                    outcome = array("d", (RETURNED, 1)) + notes + array("d", (0, 0))
                yield outcome


def _run_code(program: Program, batch: _Batch, variables: dict[str, Any]) -> dict[str, Any]:
    namespace = {**variables, batch.entry: program.function(batch.entry)}
    exec(f"import math, numpy as np\n{batch.code}", namespace)
    return namespace


def _outcome(program: Program, batch: _Batch, call: bytes, run_script: _ScriptRunner) -> Doubles:
    printed = _Printed()
    try:
        arguments = _Arguments(BytesIO(call)).load()
        before = list(map(encode, arguments)) if batch.watch else []
        function = program.function(batch.entry) if batch.variables is None else None
        with redirect_stdout(printed if batch.listen else sys.stdout):
            if function:
                values = [function(*arguments)]
            else:
                run = partial(_run_code, program, batch) if batch.code else run_script
                found = run(*arguments)
                values = [found.get(name) for name in batch.variables or ()]
        outcome = array("d", (RETURNED, len(values)))
        for value in values:
            outcome += encode(value, handles.describe)
        changed = [
            at for at, old in enumerate(before) if _bits(encode(arguments[at])) != _bits(old)
        ]
        return outcome + encode_text(printed.getvalue()) + array("d", (len(changed), *changed))
    except BaseException as error:
        return _raised(error, program, printed.getvalue())


def _raised(error: BaseException, program: Program, printed: str) -> Doubles:
    return array("d", (RAISED,)) + encode_text(_describe(error, program)) + encode_text(printed)


def _bits(doubles: Doubles) -> bytes:
    return doubles.tobytes()  # so that NaN equals itself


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
    fields = [kind[:80], message[:_MAX_MESSAGE]]
    own = [frame for frame in reversed(frames) if frame[0] in program.labels]
    for label, line in own[:_MAX_FRAMES]:
        fields += [label, str(line)]
    return SEPARATOR.join(field.replace(SEPARATOR, " ") for field in fields)
