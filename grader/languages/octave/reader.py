"""Find the functions and scripts in a submission's Octave files."""

import re
from collections.abc import Collection, Iterable, Mapping
from itertools import takewhile
from pathlib import PurePosixPath
from textwrap import dedent
from typing import NamedTuple

from grader.declaration import Exercise, Function
from grader.errors import InputError, LimitError
from grader.languages.octave import saved
from grader.languages.octave.outline import Outline, Routine
from grader.languages.octave.scope import Scope
from grader.languages.octave.staging import Stage, driver_calls
from grader.languages.octave.tokens import Kind, Token
from grader.languages.program import WORD, CodeFile, Definition, Program, Reader, Source

_MAX_FUNCTIONS = 200  # in one file
_MAX_LIVE_SCRIPTS_BYTES = 8 * saved.MAX_LIVE_SCRIPT_BYTES  # in one submission
_MAX_BRACKETS = 100  # inside one another
_UP_TO_PARAMETERS = re.compile(r"function\b((?:(?!\bfunction\b)[^(]){0,600})")
_SUBMIT_HELP = b"% SUBMIT  Grade the work in this folder, and print the report."
_COUNTS_ARGUMENTS = ("nargin", "exist", "isargin")
_COMMENT_MARKS = re.compile(r"^[ \t]*[%#](?:[{}][ \t]*$\n?|[%#]*)", re.MULTILINE)


class Description(NamedTuple):
    """What a file says of itself. A script has no name, inputs or outputs."""

    name: str | None
    inputs: tuple[str, ...]
    outputs: tuple[str, ...]
    help: str


def describe(text: str) -> Description:
    """The header and the help text of a function file, or the help text of a script."""
    outline = Outline(text.replace("\r\n", "\n"))
    main, help_text = outline.main, _help_text(outline.tokens)
    if not main.is_function:
        return Description(None, (), (), help_text)
    # MATLAB's help stands under the header, and Octave's above it.
    after = outline.tokens_between(main.statements[0].end, len(outline.text))
    below = [token for token in after if token.kind is not Kind.END]
    return Description(main.name, main.inputs, main.outputs, _help_text(below) or help_text)


def _help_text(tokens: list[Token]) -> str:
    """The first run of comment lines that is not a copyright notice."""
    runs: list[str] = []
    next_line = 0
    for comment in takewhile(lambda token: token.kind is Kind.COMMENT, tokens):
        if comment.line != next_line:
            runs.append("")
        runs[-1] += _COMMENT_MARKS.sub("", comment.text) + "\n"
        next_line = comment.line + comment.text.count("\n") + 1
    texts = [dedent(run).strip() for run in runs]
    return next((text for text in texts if not text.startswith(("Copyright", "!"))), "")


class OctaveReader(Reader):
    language = "octave"

    def __init__(self, exercise: Exercise, files: Iterable[CodeFile]) -> None:
        super().__init__(exercise, files)
        self.files = {
            path: saved.AsText(file, self._count_xml)
            for path, file in self.files.items()
            if not _is_our_submit(file)
        }
        self._graded = {function.name: function for function in exercise.functions}
        self._outlines: dict[PurePosixPath, Outline] = {}
        self._xml_bytes = 0

    def graded_name(self, spelling: str) -> str | None:
        return spelling if spelling in self._graded else None

    def definitions(self, path: PurePosixPath, wanted: Collection[str] = ()) -> list[Definition]:
        if path not in self.files:
            return []
        if wanted and path.stem not in wanted and not _may_define(self.text(path), wanted):
            return []
        outline = self.outline(path)
        source = Source(str(path), outline.text)
        graded = self._graded.get(path.stem)
        if graded and graded.script:
            return [_script(source, outline, graded)]
        found = {name: _function(source, outline, each) for name, each in outline.by_name.items()}
        if graded and path.stem not in found:
            # Octave calls a file by its own name, whatever is in it.
            main = Definition(path.stem, source.locate(1), last_line=_last_line(outline))
            if outline.functions:
                main = found.pop(outline.functions[0].name)
            found[path.stem] = main._replace(name=path.stem)
        return [each for name, each in found.items() if self._is_callable(name)]

    def program(self, chosen: Mapping[str, Definition]) -> Program:
        stage = Stage(self.exercise, Scope(chosen.values(), self.files, self._readable))
        return Program(
            language=self.language,
            definitions=chosen,
            files=stage.files(),
            preload=[],
            sources=stage.sources,
            uses=stage.uses,
            variables=(),
            notices=tuple(stage.notices),
        )

    def outline(self, path: PurePosixPath) -> Outline:
        """The file's tokens, statements and functions."""
        if path not in self._outlines:
            text = self.text(path)
            self.count_code(path, len(text))
            outline = Outline(text)
            if len(outline.functions) > _MAX_FUNCTIONS:
                raise InputError(f"{path} defines over {_MAX_FUNCTIONS} functions.")
            if any(token.depth > _MAX_BRACKETS for token in outline.tokens):
                raise InputError(f"{path} has over {_MAX_BRACKETS} brackets open at once.")
            self._outlines[path] = outline
        return self._outlines[path]

    def _readable(self, path: PurePosixPath) -> Outline | None:
        try:
            return self.outline(path)
        except LimitError:
            raise
        except InputError:
            return None

    def _count_xml(self, size: int) -> None:
        self._xml_bytes += size
        if self._xml_bytes > _MAX_LIVE_SCRIPTS_BYTES:
            raise LimitError(
                f"The submission's live scripts hold over {_MAX_LIVE_SCRIPTS_BYTES >> 20} MB of "
                "text. Name the exercise's own folder."
            )

    def _is_callable(self, name: str) -> bool:
        """Whether the driver can call a function of this name, and still do its own work."""
        if name in self._graded:
            return not self._graded[name].script
        return bool(name) and name not in driver_calls()


def _is_our_submit(file: CodeFile) -> bool:
    """A starter's `submit.m` starts the grader, and is no part of the work."""
    try:
        return file.path.name == "submit.m" and _SUBMIT_HELP in file.read()
    except InputError:
        return False


def _may_define(text: str, wanted: Collection[str]) -> bool:
    """A quick look, which spares cutting most of a folder into tokens."""
    for header in _UP_TO_PARAMETERS.finditer(text):
        before = text[max(header.start() - 80, 0) : header.start()].rstrip(" \t")
        starts_statement = before[-1:] in ("", "\n", ";", ",")
        if starts_statement and any(word in wanted for word in WORD.findall(header[1])):
            return True
    return False


def _function(source: Source, outline: Outline, function: Routine) -> Definition:
    header, end = function.statements[0], _end_of(outline, function)
    counts = not function.mentions.isdisjoint(_COUNTS_ARGUMENTS)
    is_flexible = counts or function.has_argument_block
    return Definition(
        function.name,
        source.locate(header.line),
        parameters=None if "varargin" in function.inputs else function.inputs,
        optional=len(function.inputs) if is_flexible else 0,
        body=outline.text[header.end : end],
        code=outline.bare_code(header.end, end),
        last_line=header.line + outline.text.count("\n", header.offset, end),
    )


def _end_of(outline: Outline, function: Routine) -> int:
    """The offset where a function stops. One that has no `end` keeps its last comments."""
    if function is outline.main and any(f.name == function.name for f in outline.functions[1:]):
        return len(outline.text)  # Octave refuses the file, and the work may be in either copy
    if function.is_closed:
        return function.statements[-1].end
    following = outline.functions[outline.functions.index(function) + 1 :]
    return following[0].statements[0].offset - 1 if following else len(outline.text)


def _script(source: Source, outline: Outline, graded: Function) -> Definition:
    return Definition(
        graded.name,
        source.locate(1),
        parameters=tuple(value.name for value in graded.takes),
        body=outline.text,
        code=outline.bare_code(0, len(outline.text)),
        last_line=_last_line(outline),
        script=True,
    )


def _last_line(outline: Outline) -> int:
    return outline.text.count("\n") + 1
