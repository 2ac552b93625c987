"""Calls that go into the sandbox, and what can come of each."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from grader.values.model import Data

MAX_OUTPUTS = 32
MAX_PRINTED = 20_000  # characters kept of what one call prints
MAX_NOTES = 24  # values kept under one number: the first ones, and the last
MAX_NOTED = 200  # entries kept of each
OVERRUN = "too many rounds of a loop"


class Editable(NamedTuple):
    """A function or a script, as a driver can define it anew."""

    label: str  # of its source
    name: str  # empty for a script
    line: int
    text: str
    beside: tuple[tuple[str, str], ...] = ()  # the names and texts of what it must be defined with


class Versions(NamedTuple):
    """Texts to take one function's place in turn. Every call is made under each.

    With `traced`, a call returns only what its code noted, error or not, as one vector. A note is
    its number, its serial, how many dimensions and entries it has, those sizes, and those
    entries by column.
    """

    code: Editable
    texts: tuple[str, ...]
    rounds: int  # of loops, after which a call fails with OVERRUN
    traced: bool = False


@dataclass(frozen=True, eq=False)
class Batch:
    """Calls to one function, or runs of one script, whose one argument holds its variables."""

    entry: str
    calls: tuple[tuple[object, ...], ...]  # the arguments, in the language's own types
    account: Hashable  # what the time is charged to
    time: float = 1  # that account's share of the time limit
    outputs: int = 1
    variables: tuple[str, ...] | None = None  # what to read after a script
    listen: bool = False  # keep what is printed
    watch: bool = False  # report the arguments that a call changes
    aside: bool = False  # it earns no points, so a hang in it costs no other batch time
    versions: Versions | None = None
    code: str = ""  # lines that use the function, run like a script in place of a plain call

    @property
    def size(self) -> int:
        """How many outcomes it has."""
        return len(self.calls) * (len(self.versions.texts) if self.versions else 1)


class Returned(NamedTuple):
    values: tuple[Data, ...]
    printed: str = ""
    changed: tuple[int, ...] = ()  # the positions of arguments that it changed in place


class Raised(NamedTuple):
    kind: str
    message: str
    frames: tuple[tuple[str, int], ...]  # file and line, innermost first
    printed: str = ""
    deliberate: bool = False  # the code raised it on purpose
    lacks: str = ""  # why this machine cannot run the code, if that is the cause

    @property
    def text(self) -> str:
        return f"{self.kind}: {self.message}"


class Stopped(NamedTuple):
    reason: Literal["time", "disk", "exit"]


type Outcome = Returned | Raised | Stopped
