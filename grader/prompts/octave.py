"""The `submit.m` that goes into an Octave starter."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from grader.exercise.shipped import built_in_names
from grader.prompts.client import own_command

SUBMIT_FILE = "submit.m"


def submit_text(exercise: str | os.PathLike[str], folder: Path) -> str:
    """The text of a `submit.m` that lies in `folder`, for an exercise's name or path."""
    values = {"EXERCISE_PLACES": _places(exercise, folder), "INSTALLATION": own_command()}
    template = Path(__file__).with_name(SUBMIT_FILE).read_text("utf-8")
    return re.sub(r"@([A-Z_]+)@", lambda blank: _cell_array(values[blank[1]]), template)


def _places(exercise: str | os.PathLike[str], folder: Path) -> list[str]:
    """Where to look, in order. All but the last are relative to the folder."""
    if exercise in built_in_names():
        return [str(exercise)]
    path = Path(exercise).resolve()
    places = []
    with suppress(ValueError):  # on another drive
        places.append(Path(os.path.relpath(path, folder.resolve())).as_posix())
    if path.is_file():
        places += [path.name, f"../{path.name}"]
    return [*dict.fromkeys(places), str(path)]


def _cell_array(texts: Iterable[str]) -> str:
    return "{" + ", ".join(map(_string, texts)) + "}"


def _string(text: str) -> str:
    """In ASCII, so that the file means the same in whatever encoding an editor saves it."""
    escaped = re.sub(rb'[^ -~]|["\\]', lambda byte: b"\\%03o" % ord(byte[0]), os.fsencode(text))
    return f'"{escaped.decode()}"'
