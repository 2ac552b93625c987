"""How a language says in which forms right work may take the same values."""

from typing import Literal, NamedTuple

from grader.values.model import Data

type Forms = tuple[str, ...]  # for each argument, one of the language's own words
type Unrolling = Literal["column", "row"]


class Conventions(NamedTuple):
    """What work in a language may choose, the most common first."""

    first_labels: tuple[int, ...]
    unrollings: tuple[Unrolling, ...]


class Given(NamedTuple):
    """What one function is given over all of its cases."""

    arguments: list[list[Data]]  # for each position, its value in each case that has it
    native: str  # the language whose own types they have, if any
