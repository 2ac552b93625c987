"""What commands print and write."""

import os
import sys
from collections.abc import Mapping
from pathlib import Path
lazy import textwrap
lazy import traceback

import click

from grader.errors import GradeError, InputError
from grader.render import escape


def wants_color() -> bool:
    """Whether a person is reading, and has not declined colour."""
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR")


def show(document: str) -> None:
    """Print a renderer's output. Piped, it is UTF-8 whatever the locale."""
    click.echo(document if sys.stdout.isatty() else document.encode(), nl=False)


def say(text: str, *, err: bool = False) -> None:
    """Print a message, wrapped, that may quote a student's file name."""
    for paragraph in map(escape.printable, text.split("\n")):
        indent = " " * (len(paragraph) - len(paragraph.lstrip()))
        lines = textwrap.wrap(
            paragraph, 80, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False
        )
        click.echo("\n".join(map(escape.for_log, lines)), err=err)


def complain(error: Exception) -> None:
    """Print why a command could not go on."""
    if isinstance(error, GradeError):
        text = str(error)
    elif isinstance(error, OSError):
        text = str(error.strerror or error)
        if error.filename:
            text += f": {error.filename}"
    else:
        trace = "".join(traceback.format_exception(error))
        text = f"This is a fault of the grader, not of the submission. Please report it.\n{trace}"
    say(f"Error: {text}", err=True)


def create(files: Mapping[Path, bytes]) -> None:
    """Write new files. If one of them exists, write none."""
    if existing := [str(path) for path in files if os.path.lexists(path)]:
        raise InputError(f"Nothing was written, so as not to overwrite {', '.join(existing)}.")
    for path, content in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("xb") as file:
            file.write(content)
