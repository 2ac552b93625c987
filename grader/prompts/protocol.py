"""What a prompt and its grading process say to each other. `submit.m` speaks this too.

The process says READY. Each request is then a line of JSON. Its reply is the lines of a text,
each after TEXT, then DONE or the name of an error's class. Empty lines are only signs of life.
Students keep their `submit.m` across upgrades, so none of this may change its meaning.
"""

from typing import NamedTuple

COMMAND = "prompt"
READY, TEXT, DONE = "ready", "|", "done"
NOTEBOOK = "cells_run_so_far.ipynb"


class Request(NamedTuple):
    """Grade the work in a folder or, with the folder's files as helpers, a notebook's cells."""

    exercise: str
    folder: str
    parts: list[str]
    language: str | None = None
    format: str = "text"
    cells: list[tuple[int, str]] | None = None  # each one's number, and its code
    seed: int | None = None
    strict: bool = False
    timeout: float | None = None
