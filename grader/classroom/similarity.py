"""Lay students' code out for a similarity tool, and notice hand-ins that are simply the same."""

import hashlib
import re
from collections.abc import Mapping
from pathlib import PurePosixPath

from grader.classroom.handins import unused_key
from grader.declaration import Exercise
from grader.languages import LANGUAGES, language_of
from grader.result import Result, Status

_COMMENT = re.compile(r"^[ \t]*[%#].*", re.MULTILINE)
_QUOTES = '"""'
_DOCSTRING = re.compile(f"{_QUOTES}.*?{_QUOTES}", re.DOTALL)
_NOT_FOR_A_FILE_NAME = re.compile(r"[^\w-]+")
_MAX_STEM = 48


def likeness(result: Result, code: Mapping[str, str]) -> str:
    """The same for the same code, whatever its names and spacing. Empty if nothing was tried."""
    untried = (Status.MISSING, Status.NOT_ATTEMPTED, Status.BLANK)
    if not code or all(part.status in untried for part in result.parts):
        return ""
    texts = sorted(map(_without_spacing, code.values()))
    return hashlib.sha256("\0".join(texts).encode(errors="replace")).hexdigest()[:32]


class Starter:
    """The text that every student was given in one language, which shows no copying."""

    def __init__(self, exercise: Exercise, language: str) -> None:
        self.files = LANGUAGES[language].starter_files(exercise)
        self._whole = set(map(_without_spacing, self.files.values()))
        self._prose: set[str] = set()
        for text in self.files.values():
            for passage in (*_COMMENT.findall(text), *_DOCSTRING.findall(text)):
                self._prose.update(line.strip() for line in passage.splitlines())
        self._prose -= {"", _QUOTES}

    def own_code(self, result: Result, code: Mapping[str, str]) -> dict[str, str]:
        """A hand-in's files under plain names, without untouched files and our prose."""
        # The course's own starters differ from ours, but a function's file bears its name.
        untouched = {part.function for part in result.parts}
        untouched -= {p.function for p in result.parts if p.status is not Status.NOT_ATTEMPTED}
        own: dict[str, str] = {}
        stems: set[str] = set()
        for name, text in code.items():
            path = PurePosixPath(name)
            language = language_of(path)
            if (
                language
                and path.stem not in untouched
                and _without_spacing(text) not in self._whole
            ):
                stem = _NOT_FOR_A_FILE_NAME.sub("-", path.stem)[:_MAX_STEM]
                number = unused_key(stem.casefold(), stems).removeprefix(stem.casefold())
                stems.add(stem.casefold() + number)
                lines = map(self._without_prose, text.splitlines())
                own[stem + number + language.SUFFIXES[0]] = "\n".join(lines) + "\n"
        return own

    def _without_prose(self, line: str) -> str:
        """The line stays, even if empty, so that the numbers do and the file still parses."""
        if line.strip() not in self._prose:
            return line
        indent = line[: len(line) - len(line.lstrip())]
        return (indent + _QUOTES * line.count(_QUOTES)).rstrip()


def _without_spacing(text: str) -> str:
    return "".join(text.split())
