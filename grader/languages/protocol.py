"""All that the rest of the grader may ask of a language."""

from collections.abc import Iterable
from typing import Protocol

from grader.declaration import Exercise, Function
from grader.languages.program import CodeFile, Program, Reader
from grader.sandbox.engine import Runtime
from grader.values.wire import Raised


class Language(Protocol):
    """A language's package fits this as a module, and imports each member on first use."""

    NAME: str
    TITLE: str
    SUFFIXES: tuple[str, ...]

    def Reader(self, exercise: Exercise, files: Iterable[CodeFile]) -> Reader:
        """A reader for one submission's files."""

    def runtime(self) -> Runtime:
        """What the sandbox starts. Raises GraderError if the language is not installed."""

    def unavailable(self, raised: Raised, program: Program) -> str | None:
        """If the error is for want of a package or a feature, what is lacking and how to get it."""

    def signature(self, function: Function) -> str:
        """The first line of the function's definition."""

    def parameter_name(self, name: str) -> str:
        """A declared name, changed if the language reserves it."""

    def starter_files(self, exercise: Exercise) -> dict[str, str]:
        """The files that a student starts from, by name, with the supplied helpers."""
