"""How a language lays a function out for small edits, and which edits are worth a try."""

from collections.abc import Callable, Sequence
from enum import Enum, Flag, StrEnum, auto
from typing import NamedTuple

from grader.languages.program import Definition, Program
from grader.values.calls import Editable

type Span = tuple[int, int]  # offsets in an editable's text


class Fault(StrEnum):
    """What kind of thing an edit changes."""

    OPERATOR = "operator"
    ELEMENTWISE = "elementwise"
    COMPARISON = "comparison"
    BRACKETS = "brackets"
    TRANSPOSE = "transpose"
    SIGN = "sign"
    CONSTANT = "constant"
    FIXED_SIZE = "fixed-size"
    FACTOR = "factor"
    INDEX = "index"
    FIRST_ENTRY = "first-entry"
    VARIABLE = "variable"
    OUTSIDE_VARIABLE = "outside-variable"
    TARGET = "target"
    FUNCTION = "function"
    SUM = "sum"
    AXIS = "axis"
    SQUARE = "square"
    ACTIVATION = "activation"
    STEP = "step"
    SURPLUS = "surplus"
    POSITION = "position"
    SEVERAL = "several"
    WHOLE_NUMBERS = "whole-numbers"
    SHARED = "shared"
    ACCUMULATION = "accumulation"
    RETURN = "return"
    STRAY = "stray"
    INTO_LOOP = "into-loop"
    OUT_OF_LOOP = "out-of-loop"


class Role(Flag):
    """What a piece of a statement is. One piece may be several things."""

    VALUE = auto()  # any expression that is not a number or an index
    RESULT = auto()  # all that is assigned or returned
    TERM = auto()  # what is added or subtracted
    VARIABLE = auto()
    INDEXED = auto()  # a variable that has subscripts
    TARGET = auto()  # a variable that is set
    NUMBER = auto()
    OPERATOR = auto()
    CALL = auto()
    CALLEE = auto()
    INDEX = auto()  # one subscript, or one end of a range
    CONDITION = auto()
    STATEMENT = auto()


class Piece(NamedTuple):
    role: Role
    span: Span


class Does(Enum):
    """What a step does."""

    ASSIGN = auto()
    RETURN = auto()
    LOOP = auto()
    BRANCH = auto()
    OTHER = auto()  # it may end a loop, raise an error, or anything else


class Step(NamedTuple):
    """A simple statement, the first line of a block, or one value that is returned."""

    does: Does
    line: int
    span: Span
    sets: tuple[str, ...]
    reads: frozenset[str]  # with what it sets only in part
    pieces: tuple[Piece, ...]
    blocks: tuple[int, ...]  # the steps that open the blocks around it, outermost first
    value: Span | None = None  # what it returns or tests
    block_end: int = 0  # where a loop stops


class Sketch(NamedTuple):
    """A function or a script as its steps."""

    steps: tuple[Step, ...]
    parameters: tuple[str, ...]
    outputs: tuple[str, ...]  # what the steps call each


class Rewrite(NamedTuple):
    """Where `pattern` is found in a piece of that role, each template may take its place.

    A template is as for `re.sub`. It may also hold `<rows>`, a number of examples; `<size>`, any
    size of an argument; `<argument>`, one that is a number; or `<helper>`, a function that the
    task builds on.
    """

    fault: Fault
    role: Role
    pattern: str
    templates: Sequence[str]
    rank: int  # 1 is a common slip that is seldom right by chance, and 4 a long shot


class Editing(NamedTuple):
    """All that the search for a faulty line asks of a language."""

    editables: Callable[[Program, Definition], list[Editable]]
    """The function, then those of the student's that it may call. Empty if it does not parse."""
    sketch: Callable[[Editable], Sketch | None]
    rewrites: Sequence[Rewrite]
    rows: str  # how many rows the variable `{}` has
    columns: str
    nothing: str  # a statement that does nothing
    put_before: Callable[[str, int, str], str]
    """Given a text and an offset in it, what to insert there so that a statement runs first."""
    put_after: Callable[[str, Step, str], str]
    """Likewise at a loop's `block_end`, so that a statement runs after the loop."""
    note: str  # the driver's function that keeps a value under a number, and returns it
