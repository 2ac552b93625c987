"""Calls that go into the sandbox, and what can come of each."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from grader.values.model import Data

MAX_OUTPUTS = 32
MAX_PRINTED = 20_000  # characters kept of what one call prints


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
