"""What can be known about a submission by reading it."""

import re
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping
from pathlib import PurePosixPath
from typing import NamedTuple, Protocol

from grader.declaration import Exercise, Function
from grader.errors import InputError, LimitError
from grader.result import Location

MAX_CODE_CHARACTERS = 500_000  # in one file
MAX_CODE_BYTES = 256 * 2**20  # in one submission
MAX_CHARACTERS_PARSED = 4_000_000
WORD = re.compile(r"[^\W\d]\w*")

_OPENS_BLANK = re.compile(r"^\s*[%#].*(your|start) code here", re.IGNORECASE)
_CLOSES_BLANK = re.compile(r"^\s*[%#](\s*={10,}\s*$|.*end code here)", re.IGNORECASE)
_PLACEHOLDER_LINE = re.compile(r".*(=|\bin) *None\b.*|\s*for .* in range\(\w+\) *: *")
_PASS = re.compile(r"^(?: {1,4}|\t)pass *$", re.MULTILINE)
_OPERATOR = re.compile(r"[-+*/\\^@<>']|[=!~]=|\b(?:for|while|if|lambda)\b")
_CALL = re.compile(r"\b(\w+)\s*\(")
_SCAFFOLDING = {"zeros", "zeros_like", "size", "length", "len", "shape", "array", "copy", "return"}


class CodeFile(Protocol):
    """A file of a submission or of a solution."""

    @property
    def path(self) -> PurePosixPath: ...
    @property
    def language(self) -> str | None: ...
    def read(self) -> bytes: ...


def require_little_code(size: int, label: str = "The submission") -> None:
    if size > MAX_CODE_BYTES:
        raise LimitError(f"{label} holds more than {MAX_CODE_BYTES >> 20} MB of code.")


class Source(NamedTuple):
    """A file or a notebook cell."""

    file: str
    text: str
    cell: int | None = None

    def locate(self, line: int) -> Location:
        return Location(self.file, line, self.cell)


class Definition(NamedTuple):
    name: str
    location: Location
    parameters: tuple[str, ...] | None = None  # None when it is imported, or takes any number
    optional: int = 0  # how many of those have defaults
    body: str = ""
    code: str = ""  # the body with its comments and strings blanked
    last_line: int = 0
    imported: bool = False
    script: bool = False  # a whole file, which is run and not called

    def fits(self, function: Function) -> bool:
        """Whether it can be called with that function's arguments."""
        count = len(function.takes)
        return self.parameters is None or 0 <= len(self.parameters) - count <= self.optional

    def holds(self, place: Location | None) -> bool:
        file, first, cell = self.location
        return (
            place is not None
            and (place.file, place.cell) == (file, cell)
            and first <= place.line <= self.last_line
        )

    def gaps(self) -> dict[int, str]:
        """The code on each line of the places that a starter marks, by the line's number."""
        lines = self.body.split("\n")
        code = self.code.split("\n") if self.code else [line.partition("#")[0] for line in lines]
        gaps, inside = {}, False
        first = self.last_line - len(lines) + 1
        for number, (line, bare) in enumerate(zip(lines, code, strict=False), first):
            inside = bool(_OPENS_BLANK.match(line)) or (inside and not _CLOSES_BLANK.match(line))
            if inside:
                gaps[number] = bare
        return gaps

    def has_placeholder(self) -> bool:
        return bool(_PASS.search(self.code))

    def is_empty(self) -> bool:
        """Whether it does no more than set its outputs up."""
        return self.parameters is not None and not _does_work(self.code)

    def is_untouched(self) -> bool:
        """Whether it is empty, or the places that a starter marks for the student are."""
        gaps = self.gaps().values()
        written = [line for line in gaps if not _PLACEHOLDER_LINE.fullmatch(line)]
        return self.is_empty() or (bool(gaps) and not _does_work("\n".join(written)))


def _does_work(code: str) -> bool:
    calls = set(_CALL.findall(code)) - _SCAFFOLDING - {"NotImplementedError"}
    return bool(calls or _OPERATOR.search(code))


class Program(NamedTuple):
    language: str
    definitions: Mapping[str, Definition]  # by the exercise's name for each
    files: Mapping[str, bytes]  # for the scratch folder
    preload: list[str]
    sources: Mapping[str, Source]  # by the name that error messages give them
    uses: Mapping[str, Collection[str]]  # the names that each name's definition mentions
    variables: Collection[str]  # set outside any function
    notices: tuple[str, ...] = ()  # what the report must say of how the work was run
    habits: frozenset[str] = frozenset()  # the language's own words for how the work is written

    def code(self) -> dict[str, str]:
        """The text of each file that it runs, a notebook's being its code cells."""
        pieces: dict[str, dict[int | None, str]] = {}
        for source in self.sources.values():
            pieces.setdefault(source.file, {})[source.cell] = source.text
        return {file: "\n\n".join(cells.values()) for file, cells in pieces.items()}


class Use(NamedTuple):
    """A function that code calls, or "for", "while" or "recursion"."""

    name: str
    location: Location


def reachable(uses: Mapping[str, Collection[str]], names: Iterable[str]) -> set[str]:
    found = set(names)
    pending = list(found)
    while pending:
        new = set(uses.get(pending.pop(), ())) - found
        found |= new
        pending += new
    return found


def data_files(helpers: Mapping[str, str]) -> dict[str, bytes]:
    """Those of an exercise's helpers that are not code."""
    return {n: text.encode() for n, text in helpers.items() if not n.endswith((".py", ".m"))}


def blind(name: str) -> str:
    return name.replace("_", "").casefold()


def blank_out(match: re.Match[str]) -> str:
    return "\n" * match[0].count("\n")


class Reader(ABC):
    """Reads one submission's files of one language, each at most once."""

    language: str
    has_modules = False  # whether two files may each define a function of one name

    def __init__(self, exercise: Exercise, files: Iterable[CodeFile]) -> None:
        self.exercise = exercise
        self.files = {file.path: file for file in files if file.language == self.language}
        self._texts: dict[PurePosixPath, str] = {}
        self._bytes = self._characters = 0

    def text(self, path: PurePosixPath) -> str:
        if path not in self._texts:
            data = self.files[path].read()
            self._bytes += len(data)
            require_little_code(self._bytes)
            if b"\0" in data:
                raise InputError(f"{path} is binary or UTF-16, not code. Save it as UTF-8 text.")
            text = data.decode("utf-8-sig", errors="replace")
            if not text.strip():
                raise InputError(f"{path} is empty.")
            self._texts[path] = text.replace("\r\n", "\n").replace("\r", "\n")
        return self._texts[path]

    def count_code(self, path: PurePosixPath, characters: int) -> None:
        if characters > MAX_CODE_CHARACTERS:
            raise InputError(f"{path} has over {MAX_CODE_CHARACTERS:,} characters of code.")
        self._characters += characters
        if self._characters > MAX_CHARACTERS_PARSED:
            raise LimitError(
                f"The submission has over {MAX_CHARACTERS_PARSED:,} characters of code to "
                "search. Name the exercise's own folder."
            )

    @abstractmethod
    def definitions(self, path: PurePosixPath, wanted: Collection[str] = ()) -> list[Definition]:
        """The functions in a file. A file that mentions none of `wanted` may be passed over."""

    @abstractmethod
    def graded_name(self, spelling: str) -> str | None:
        """The graded function that a function of this name is, if any."""

    @abstractmethod
    def program(self, chosen: Mapping[str, Definition]) -> Program:
        """Gather these definitions, what they use and the exercise's helpers."""
