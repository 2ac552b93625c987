"""The code that an IPython session has run: each run of each cell, as far as it came."""

import inspect
import re
from collections.abc import Callable
from importlib import import_module
from typing import Protocol

from grader.prompts.pruning import drop_what_nothing_needs
from grader.prompts.replay import Cell, drop_what_left_no_trace
from grader.render import escape

_INPUT = re.compile(r"_i(\d+)")


class _History(Protocol):
    input_hist_raw: list[str]
    session_number: int


class _Events(Protocol):
    def register(self, event: str, function: Callable[..., None]) -> None: ...
    def unregister(self, event: str, function: Callable[..., None]) -> None: ...


class Shell(Protocol):
    """What is used of IPython's `InteractiveShell`."""

    user_ns: dict[str, object]
    history_manager: _History
    events: _Events


def cells_as_run(shell: Shell) -> list[tuple[int, str]]:
    """Each run's number and code, without the statements that it did not come to."""
    cells = [Cell(number, text) for number, text in sorted(_inputs(shell).items())]
    for cell in cells:
        if line := _line_of_error(shell, cell.number):
            cell.stop_at(line)
    if cells and (line := _running_line(shell)):
        cells[-1].stop_at(line, failed=False)
    variables = dict(shell.user_ns)  # another thread may be setting some
    drop_what_left_no_trace(cells, variables)
    drop_what_nothing_needs(cells, variables)
    return [(cell.number, cell.code()) for cell in cells]


def _inputs(shell: Shell) -> dict[int, str]:
    """By the number in `In [n]`, which after `%reset` is no index into the list `In`."""
    inputs = {}
    for name, text in list(shell.user_ns.items()):
        if (match := _INPUT.fullmatch(name)) and isinstance(text, str):
            inputs[int(match[1])] = text
    history = shell.history_manager
    if not inputs.get(1):
        # `%reset` forgets even its own cell, which often goes on to import. The database has it.
        accessor = import_module("IPython.core.history").HistoryAccessor
        stored = accessor.get_range(history, history.session_number, raw=True)
        inputs = {number: text for _, number, text in stored} | inputs
    return inputs or dict(enumerate(history.input_hist_raw[1:], 1))


def _line_of_error(shell: Shell, number: int) -> int | None:
    """IPython keeps tracebacks from version 9.1 on, and only as text."""
    error = getattr(shell.history_manager, "exceptions", {}).get(number)
    if not error:
        return None
    traceback = escape.unstyled("\n".join(error["traceback"]))
    # The last of a chain of errors is the one that stopped the cell.
    last = re.split(r"Traceback \(most recent call last\)", traceback)[-1]
    place = re.search(r"^ *Cell In\[\d+\](?:, line |:)(\d+)", last, re.MULTILINE)
    return int(place[1]) if place else None


def _running_line(shell: Shell) -> int | None:
    """The line of the current cell from which we were called."""
    line, frame = None, inspect.currentframe()
    while frame:
        if frame.f_globals is shell.user_ns and frame.f_code.co_name == "<module>":
            line = frame.f_lineno
        frame = frame.f_back
    return line
