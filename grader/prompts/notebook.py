"""`grader.check`, for a notebook or IPython.

The kernel runs the student's code, so it only sends that code off and shows the result. Cases and
answers stay in a process of their own, which ends with the kernel.
"""

import atexit
import json
import os
import re
import sys
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Protocol, Self

from grader.errors import InputError
from grader.exercise.shipped import built_in_names
from grader.prompts.client import Client
from grader.prompts.history import Shell, cells_as_run
from grader.prompts.protocol import NOTEBOOK, Request
from grader.render import render
from grader.result import Location, Result
lazy from grader.prompts.output_cell import as_html

_CLIENT = Client()
_ONE_AT_A_TIME = threading.Lock()
_ALL_CELLS = "the notebook"
atexit.register(_CLIENT.close)


class _Printer(Protocol):
    def text(self, text: str) -> None: ...


class CellLocation(Location):
    """A place in a cell, which goes by the number that the kernel gave its run."""

    __slots__ = ()

    def __str__(self) -> str:
        return f"In [{self.cell}], line {self.line}"


class ShownResult(Result):
    """A result that IPython shows as a report, but not twice below the cell that made it."""

    _is_on_show = False

    def show(self, shell: Shell) -> Self:
        """Show the report below the cell that is running."""

        def cell_ended(*_: object) -> None:
            self._is_on_show = False
            shell.events.unregister("post_run_cell", cell_ended)

        self._ipython_display_()
        self._is_on_show = True
        shell.events.register("post_run_cell", cell_ended)
        return self

    def _ipython_display_(self) -> None:
        if not self._is_on_show:
            forms = {"text/plain": render(self).rstrip(), "text/html": as_html(self)}
            sys.modules["IPython.display"].display(forms, raw=True)

    def _repr_pretty_(self, printer: _Printer, cycle: bool) -> None:
        """IPython in a terminal asks for this instead."""
        printer.text(f"<{self.exercise}: {self.earned:g}/{self.max_score:g}>")


def check(
    exercise: str | os.PathLike[str],
    *,
    parts: Sequence[str] = (),
    seed: int | None = None,
    strict: bool = False,
    timeout: float | None = None,
) -> Result:
    """Grade the definitions that this notebook or IPython session has made, and show the report."""
    shell = _running_shell()
    if timeout is not None and not 0 < timeout < 1e6:
        raise InputError("The timeout must be a number of seconds above 0.")
    if seed is not None and not (isinstance(seed, int) and seed >= 0):
        raise InputError("The seed must be a whole number from 0 up.")
    is_path = exercise not in built_in_names() and Path(exercise).exists()
    request = Request(
        exercise=os.path.abspath(exercise) if is_path else os.fspath(exercise),
        folder=os.getcwd(),
        parts=[parts] if isinstance(parts, str) else list(parts),
        format="json",
        cells=cells_as_run(shell),
        seed=seed,
        strict=strict,
        timeout=timeout,
    )
    with _ONE_AT_A_TIME:
        document = _CLIENT.ask(request)
    return ShownResult(*_in_the_kernels_terms(document)).show(shell)


def _running_shell() -> Shell:
    ipython = sys.modules.get("IPython")
    shell: Shell | None = ipython.get_ipython() if ipython else None
    if shell is None:
        raise InputError(
            "grader.check works in a notebook or IPython, where it grades the cells that were run. "
            'To grade a file, call grader.grade("ex1", "submission.py").'
        )
    return shell


def _in_the_kernels_terms(document: str) -> Result:
    """The cells were graded as a file, whose name would mean nothing to the student."""
    document = re.sub(rf"{re.escape(NOTEBOOK)}, cell (\d+)", r"In [\1]", document)
    result = Result.from_dict(json.loads(document.replace(NOTEBOOK, _ALL_CELLS)))
    parts = []
    for part in result.parts:
        findings = tuple(each._replace(location=_in_cell(each.location)) for each in part.findings)
        location = part.location and _in_cell(part.location)
        parts.append(part._replace(location=location, findings=findings))
    return result._replace(parts=tuple(parts))


def _in_cell(location: Location) -> Location:
    return CellLocation(*location) if location.file == _ALL_CELLS else location
