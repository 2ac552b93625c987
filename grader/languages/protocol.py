"""All that the rest of the grader may ask of a language."""

from collections.abc import Iterable, Sequence
from typing import Protocol

from grader.declaration import Exercise, Function
from grader.languages.authoring import Authoring
from grader.languages.editing import Editing
from grader.languages.forms import Conventions, Forms, Given
from grader.languages.program import CodeFile, Definition, Program, Reader, Use
from grader.languages.wording import ErrorWording
from grader.sandbox.engine import Runtime
from grader.values.calls import Batch, Raised
from grader.values.compare import Step
from grader.values.model import Data


class Language(Protocol):
    """A language's package fits this as a module, and imports each member on first use."""

    NAME: str
    TITLE: str
    SUFFIXES: tuple[str, ...]

    # Reading

    def Reader(self, exercise: Exercise, files: Iterable[CodeFile]) -> Reader:
        """A reader for one submission's files."""

    def returned_names(self, definition: Definition, program: Program) -> list[str]:
        """What a function calls its outputs; "" for one that has no name."""

    def find_uses(self, program: Program, name: str) -> list[Use]:
        """The functions, loops and recursion that a graded function uses, however indirectly."""

    # Calling

    @property
    def CONVENTIONS(self) -> Conventions:
        """The ways in which right work may count and unroll."""

    @property
    def FOREIGN_FORM(self) -> str:
        """The form in which another language's value is shown."""

    def runtime(self) -> Runtime:
        """What the sandbox starts. Raises GraderError if the language is not installed."""

    def argument_forms(self, given: Given, habits: frozenset[str]) -> list[Forms]:
        """The ways to pass a function's arguments, the most common first."""

    def in_form(self, value: Data, form: str) -> object:
        """An argument in the language's own types."""

    def encode_order(self, batches: tuple[Batch, ...]) -> bytes:
        """The calls, as the language's driver reads them."""

    def unpack(self, returned: tuple[Data, ...], first: Data, several: bool) -> Sequence[Data]:
        """The outputs in what a call returned, of which the first should be like `first`."""

    # Errors

    @property
    def ERRORS(self) -> ErrorWording:
        """How to place an error, and what the common ones mean."""

    def is_deliberate(self, raised: Raised, line: str) -> bool:
        """Whether that line of the student's raised the error on purpose."""

    def unavailable(self, raised: Raised, program: Program) -> str | None:
        """If the error is for want of a package or a feature, what is lacking and how to get it."""

    @property
    def EDITING(self) -> Editing:
        """How to make the small edits that find a faulty line."""

    @property
    def AUTHORING(self) -> Authoring:
        """How to read and run an instructor's solution."""

    # Writing

    def literal(self, value: object, digits: int | None = None) -> str:
        """A value as it would be typed: exactly, or rounded to so many digits."""

    def place(self, name: str, path: Sequence[Step]) -> str:
        """An element or a field of a variable, as it would be typed."""

    def assignment(self, name: str, value: object) -> str:
        """Lines to paste that set a variable."""

    def call(self, name: str, arguments: Sequence[str], outputs: Sequence[str]) -> str:
        """A line to paste that calls a function and shows those outputs."""

    def run(self, script: str) -> str:
        """A line to paste that runs a script on the variables that are set."""

    def signature(self, function: Function) -> str:
        """The first line of the function's definition."""

    def parameter_name(self, name: str) -> str:
        """A declared name, changed if the language reserves it."""

    def starter_files(self, exercise: Exercise) -> dict[str, str]:
        """The files that a student starts from, by name, with the supplied helpers."""
