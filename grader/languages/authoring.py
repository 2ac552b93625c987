"""What a language makes of an instructor's solution and of the code in `exercise.toml`."""

from collections.abc import Callable, Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple

# The variables through which generated scripts talk to the oracle.
SEED, CASE_NUMBER = "grade_seed", "case_number"
ARGUMENTS, VARIABLES, VERDICT = "grade_arguments", "grade_kept", "grade_verdict"


class Sample(Enum):
    """A kind of argument. FUNCTION changes sign between LOW and HIGH, and may read `level`."""

    NUMBER, COUNT, SMALL, LOW, HIGH = auto(), auto(), auto(), auto(), auto()
    VECTOR, LIST, MATRIX, TEXT, FUNCTION = auto(), auto(), auto(), auto(), auto()


class Described(NamedTuple):
    """One function of a solution, or a script."""

    name: str | None  # None for a script
    inputs: Sequence[str]  # "varargin" takes any number
    outputs: Sequence[str]  # empty where the language does not name them
    help: str
    optional: int = 0  # how many of the inputs have defaults
    names_outputs: bool = False  # its first line lists them, and a call takes as many as it likes


class CallText(NamedTuple):
    """A call, taken apart."""

    outputs: Sequence[str]  # "" for one that is thrown away
    function: str
    arguments: str


class Authoring(NamedTuple):
    """One language's part in setting an exercise."""

    describe: Callable[[str], list[Described]]
    """The functions in a file's text, or the script that it is."""
    parse_call: Callable[[str], CallText]
    """Raises ValueError for anything but one call, with or without an assignment."""
    setup_script: Callable[[str, str, Sequence[str]], str]
    """From a set-up, a call's arguments and names to keep: a script that seeds the generators
    with SEED, runs the set-up, and sets ARGUMENTS and VARIABLES."""
    test_script: Callable[[str, Sequence[str]], str]
    """From a test and the solution's modules: a script that sets VERDICT."""
    first_comment: Callable[[str], str]
    samples: Mapping[Sample, str]
    """An expression for each kind of value, as a first guess at a set-up."""
    assignment: str
    """A statement that sets {name} to {value}."""
