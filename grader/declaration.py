"""The vocabulary in which an exercise is declared, once for both languages."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

# An author's own code makes and takes these, in whatever types it likes.
type Arguments = tuple[Any, ...]
type Solution = Callable[..., Any]
type Region = tuple[Arguments, Arguments]


class Block(NamedTuple):
    """One matrix inside an unrolled vector."""

    name: str
    rows: int
    columns: int
    bias: bool = False  # its first column holds bias weights


class Value(NamedTuple):
    """An argument or an output. Its shape comes from the cases: 1-D is a vector, int a count."""

    name: str
    doc: str = ""
    labels: bool = False
    """Whole numbers counted from 1. Python submissions may count them from 0."""
    blocks: Callable[..., Sequence[Block]] | None = None
    """For a vector unrolled by column: its matrices, given the function's arguments."""
    up_to_sign: bool = False
    """Each column may have either sign."""
    diagonal: bool = False
    """A diagonal matrix, which may be returned as its diagonal."""
    gradient_of: tuple[str, str] | None = None
    """The output that this one differentiates, and the argument that it varies."""
    independent_of: Sequence[str] = ()
    """Those of the function's `builds_on` that this output does not need."""
    curve: bool = False
    """One value per iteration, which the HTML page plots."""
    as_is: bool = False
    """Keep its type. Otherwise lists and NumPy's default integers become arrays of floats."""
    optional: bool = False
    """An argument that some cases leave out."""
    digits: bool = False
    """Labels that stand for digits, so that Python work may write the label 0 as 10."""
    of_code: bool = False
    """A variable that a part's `code` sets, and no output of the function itself."""


class Edge(NamedTuple):
    """A public case that costs no points unless grading is strict."""

    arguments: Arguments
    note: str


class Part(NamedTuple):
    """Points that are won or lost together."""

    points: float
    example: Arguments = ()
    """A tiny public case, shown when it fails. It is scored like the hidden ones."""
    cases: Callable[[Any, int], Arguments] | None = None
    """Draws hidden case number i from a NumPy Generator. None if the function takes nothing."""
    title: str = ""
    suffix: str = ""
    """Tells the parts of one function apart: "grad" gives the id `costFunction.grad`."""
    checks: Sequence[str] = ()
    """The outputs that are scored; all of them by default. Those of no part give notes."""
    edges: Sequence[Edge] = ()
    required: bool = True
    draws: int = 8
    """How many hidden cases there are."""
    tolerance: float = 1e-3
    floor: float | None = 1e-5
    """A number passes within `tolerance * abs(expected) + floor`. None suits it to the values."""
    accept: Callable[[Arguments, Arguments, Arguments], bool] | None = None
    """Replaces that rule. Gets the arguments, then the scored outputs as returned and as
    expected: finite arrays of the expected shapes, in the reference's conventions."""
    time: float = 1
    """Multiplies the time limit."""
    fixed: Sequence[str] = ()
    """Arguments whose size or value the task itself fixes, so that `verify` need not warn."""
    chosen: Sequence[Arguments] = ()
    """Hidden cases that are the same for every seed, beside the drawn ones."""
    regions: Callable[[Arguments, Arguments], Sequence[Region]] | None = None
    """What `accept` allows, as data for a pack: given the arguments and the expected outputs,
    pairs of least and greatest outputs. An answer within any pair passes."""
    raises: bool = False
    """Each case must end in an error that is raised on purpose."""
    prints: bool = False
    """What is printed is scored too."""
    share: bool = False
    """Each case earns its share of the points."""
    forbid: Sequence[str] = ()
    require: Sequence[str] = ()
    """Functions, "for", "while", "loops" or "recursion", which the work must avoid or use."""
    check_shape: bool = False
    """A row does not pass for a column."""
    check_class: bool | None = False
    """A double does not pass for a logical, nor a list for a tuple. None: integer classes only."""
    code: str = ""
    """In a folder: lines that use the function. A case is then one dict of variables."""


class Mistake(NamedTuple):
    """A small wrong variant of the reference, recognised by its output in either language."""

    id: str
    variant: Solution
    message: str
    hint: str
    tolerance: float | None = None
    """For recognising it, where the part's own tolerance is too tight."""


class Function(NamedTuple):
    """One function that students write, with the parts that it earns."""

    reference: Solution | str
    """The right answer, whose name students use. A folder or a pack has the name alone."""
    task: str
    takes: Sequence[Value]
    gives: Sequence[Value]
    parts: Sequence[Part]
    mistakes: Sequence[Mistake] = ()
    also_right: Sequence[Solution] = ()
    """Other right answers. One of them must fit every case."""
    builds_on: Sequence[str] = ()
    """Graded functions whose wrong values would make this one wrong, if it calls them."""
    placeholder: Arguments | str | None = None
    """What a starter in circulation returns, if not zeros, nothing or an argument: those
    outputs, or the id of the known mistake that gives the same."""
    script: bool = False
    """It is a file that runs whole: a case is one dict of variables, and `gives` are read after."""

    @property
    def name(self) -> str:
        return self.reference if isinstance(self.reference, str) else self.reference.__name__

    @property
    def returns(self) -> list[Value]:
        """The outputs of the function itself."""
        return [value for value in self.gives if not value.of_code]

    def variables_of(self, part: Part) -> tuple[str, ...] | None:
        """What to read after a script or a part's code; None for a plain call."""
        return tuple(value.name for value in self.gives) if self.script or part.code else None

    def part_id(self, part: Part) -> str:
        return f"{self.name}.{part.suffix}" if part.suffix else self.name

    def scored_by(self, part: Part) -> list[int]:
        """The positions of the checked outputs, and then the printed text's if that is scored."""
        return [*self.checked_by(part), len(self.gives)] if part.prints else self.checked_by(part)

    def checked_by(self, part: Part) -> list[int]:
        """The positions of the outputs that a part scores."""
        if part.raises or (part.prints and not part.checks):
            return []
        names = [value.name for value in self.gives]
        return sorted(names.index(name) for name in part.checks or names)


class Exercise(NamedTuple):
    """One assignment."""

    title: str
    functions: Sequence[Function]
    helpers: Mapping[str, Path | str] = frozendict()
    """Files that every submission can use, by name: `.m`, `.py` or data; a path or the text."""
    enforced: Sequence[str] = ()
    """Helper functions that replace the student's own, which would be slow or random."""
    languages: Sequence[str] = ()
    """The languages that it can be done in; all of them by default."""
    name: str = ""
    """Set on loading, like the next four."""
    source: Path | None = None
    practice: bool = False
    notices: Sequence[str] = ()
    native: str = ""
    """The language whose own types the values have, if a solution in it made them."""
    handout: Path | str = ""
    """The author's folder with `handout.md` and its data, relative to the exercise's module."""

    def parts(self) -> dict[str, tuple[Function, Part]]:
        """Every part by its id, with its function."""
        return {f.part_id(part): (f, part) for f in self.functions for part in f.parts}

    def helper_texts(self, suffix: str | None = None) -> dict[str, str]:
        """Every helper's text by name or, given a suffix, the data files and code of that kind."""
        texts = {}
        for name, helper in self.helpers.items():
            if suffix is None or name.endswith(suffix) or not name.endswith((".py", ".m")):
                texts[name] = helper.read_text("utf-8") if isinstance(helper, Path) else helper
        return texts
