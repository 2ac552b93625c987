"""Read Octave files, and lay out a folder with one file for each function that is needed."""

import re
from collections.abc import Collection, Iterable, Mapping
from functools import cache
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from grader.declaration import Exercise
from grader.errors import InputError, LimitError
from grader.languages.octave.syntax import NOT_CODE, forgive_showing, uncommented
from grader.languages.program import (
    WORD,
    CodeFile,
    Definition,
    Program,
    Reader,
    Source,
    blank_out,
    data_files,
)

_HEADER = re.compile(
    r"^[ \t]*function\b\s*+(?:(?:\[[^\]=]{0,500}\]|\w++)\s*+=\s*+)?"
    r"(\w+)(?:\s{0,80}\(([^()]{0,500})\))?",
    re.MULTILINE,
)
_BLOCK_WORD = re.compile(
    r"(?<![.\w])(?:(function|if|for|parfor|while|switch|do|try|unwind_protect)"
    r"|(until|end(?:function|if|for|parfor|while|switch|_try_catch|_unwind_protect)?))\b"
    r"|([(\[{])|[)\]}]"
)
_MAX_FUNCTIONS = 200  # in one file
_MAX_NAME_BYTES = 200  # each function becomes a file
_DRIVER = Path(__file__).with_name("driver") / "grade_driver.m"


class _Unit(NamedTuple):
    """What goes into one staged file. Its lines keep the numbers that they have in `source`."""

    source: Source
    text: str
    definition: Definition


class OctaveReader(Reader):
    language = "octave"

    def __init__(self, exercise: Exercise, files: Iterable[CodeFile]) -> None:
        super().__init__(exercise, files)
        self._graded = {function.name for function in exercise.functions}
        self._units: dict[PurePosixPath, dict[str, _Unit]] = {}

    def graded_name(self, spelling: str) -> str | None:
        return spelling if spelling in self._graded else None

    def definitions(self, path: PurePosixPath, wanted: Collection[str] = ()) -> list[Definition]:
        if path.suffix.lower() == ".mlx":
            raise InputError(f"{path} is a MATLAB live script. Save the function as {path.stem}.m.")
        if wanted and path.stem not in wanted:
            text = self.text(path)
            if not any(match[1] in wanted for match in _HEADER.finditer(text)):
                return []
        return [unit.definition for unit in self._split(path).values()]

    def program(self, chosen: Mapping[str, Definition]) -> Program:
        helpers = self.exercise.helper_texts()
        runnable = {name: found for name, found in chosen.items() if not found.problem}
        homes = [PurePosixPath(found.location.file) for found in runnable.values()]
        own = self._helper_files({home.parent for home in homes})
        units = {
            name: unit
            for home in homes
            for name, unit in self._split(home).items()
            if unit.text != unit.source.text and name not in own
        }
        units |= {name: self._split(home)[name] for name, home in zip(runnable, homes, strict=True)}

        files: dict[str, str] = {}
        sources: dict[str, Source] = {}
        uses: dict[str, set[str]] = {}
        pending = list(runnable)
        while pending:
            name = pending.pop()
            if name in uses or name in _driver_calls() or len(name.encode()) > _MAX_NAME_BYTES:
                continue
            file = f"{name}.m"
            unit = units.get(name) or (self._helper(own[name]) if name in own else None)
            if unit and name not in self.exercise.enforced:
                files[file], sources[file] = forgive_showing(unit.text), unit.source
            elif file in helpers:
                files[file] = helpers[file]
            else:
                continue
            # Strings are kept, since `feval` and `fminunc` take a function's name.
            uses[name] = set(WORD.findall(uncommented(files[file])))
            pending += uses[name]
        staged = data_files(helpers) | {name: text.encode() for name, text in files.items()}
        return Program(self.language, chosen, staged, [], sources, uses, ())

    def _helper_files(self, folders: set[PurePosixPath]) -> dict[str, PurePosixPath]:
        """The student's functions by name: those in `folders` first, then those below."""
        near = [
            path
            for path in self.files
            if path.suffix.lower() == ".m" and any(map(path.is_relative_to, folders))
        ]
        return {path.stem: path for path in sorted(near, key=lambda path: -len(path.parts))}

    def _helper(self, path: PurePosixPath) -> _Unit | None:
        try:
            source = Source(str(path), self.text(path))
            self.count_code(path, len(source.text))
        except LimitError:
            raise
        except InputError:
            return None
        return _Unit(source, source.text, Definition(path.stem, source.locate(1)))

    def _split(self, path: PurePosixPath) -> dict[str, _Unit]:
        if path not in self._units:
            source = Source(str(path), self.text(path))
            self.count_code(path, len(source.text))
            self._units[path] = self._find_units(source, path.stem)
        return self._units[path]

    def _find_units(self, source: Source, stem: str) -> dict[str, _Unit]:
        code = NOT_CODE.sub(blank_out, source.text)
        lines = source.text.split("\n")
        headers = list(_HEADER.finditer(code))
        units: dict[str, _Unit] = {}
        first = position = 0
        for header, following in zip(headers, [*headers[1:], None], strict=False):
            first, position = first + code.count("\n", position, header.start()), header.start()
            end = following.start() if following else len(code)
            end = (
                _end_of_function(code, position, end)
                if len(headers) > 1 or code[:position].strip()
                else end
            )
            last = first + code.count("\n", position, end) + 1
            below = first + code.count("\n", position, header.end())
            parameters = tuple(
                part.strip() for part in (header[2] or "").split(",") if part.strip()
            )
            definition = Definition(
                header[1],
                source.locate(first + 1),
                None if "varargin" in parameters else parameters,
                optional=len(parameters)
                if "nargin" in code[position:end] or "exist" in code[position:end]
                else 0,
                body="\n".join(lines[below:last]),
                code=code[header.end() : end],
                last_line=last,
            )
            units[header[1]] = _Unit(
                source, "\n" * first + "\n".join(lines[first:last]), definition
            )
            if len(units) > _MAX_FUNCTIONS:
                raise InputError(f"{source.file} defines over {_MAX_FUNCTIONS} functions.")
        if stem in self._graded:
            # Octave calls the first function of a file by the file's name, and keeps the others
            # private to it. So such a file runs whole, unless a later function has that name.
            leading = headers[0][1] if headers else None
            is_function_file = bool(headers) and not code[: headers[0].start()].strip()
            if stem not in units or (leading == stem and is_function_file):
                main = (
                    units.pop(leading).definition if leading else Definition(stem, source.locate(1))
                )
                units[stem] = _Unit(
                    source, source.text, main._replace(name=stem, last_line=len(lines))
                )
        return units


def _end_of_function(code: str, start: int, limit: int) -> int:
    """Where the function at `start` closes; `limit` if it has no `end`."""
    blocks = brackets = 0
    for word in _BLOCK_WORD.finditer(code, start, limit):
        opens, closes, bracket = word.groups()
        if not opens and not closes:
            brackets += 1 if bracket else -1
        elif not brackets:
            blocks += 1 if opens else -1
            if not blocks:
                return word.end()
    return limit if limit == len(code) else limit - 1


@cache
def _driver_calls() -> frozenset[str]:
    """A student's file by one of these names would take over a step of the driver."""
    code = NOT_CODE.sub("", _DRIVER.read_text())
    return frozenset(re.findall(r"(\w+) ?\(", code)) - set(re.findall(r"(\w+) = ", code))
