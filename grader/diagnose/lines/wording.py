"""What is said of a faulty line: the kind of fault, and never its correction."""

from collections.abc import Sequence
from itertools import takewhile

from grader.diagnose.lines.edits import Edit
from grader.languages.editing import Fault
from grader.languages.program import Source
from grader.result import Finding

FIRST_WRONG = "a value first appears that the solution does not have"
UNFINISHED = "{} stops at a value that is right only so far: a step or a term is missing"
WHOLE_CONDITION = "one condition tests a whole array at once, not each entry"
LOST_WORK = "something is worked out that never reaches {}"
NOT_WORKED_OUT = "{} is set, with nothing worked out for it"
NO_RETURN = "the function ends without returning anything"
UNFINISHED_LINE = "the statement ends in an operator, with nothing after it"
ODD_SIZE = "an array gets a size that is written into the code, and that does not fit the arguments"
BAD_CALL = "a function that passes its own cases is given arguments that it cannot use"

_AROUND, _MAX_LINE = 2, 200  # lines of source shown on each side, and characters of each
_MAX_PIECE = 40
_OF_STATEMENTS = (Fault.STRAY, Fault.INTO_LOOP, Fault.OUT_OF_LOOP)
_FAULTS = {
    Fault.OPERATOR: "the operator {} is not the one that is needed",
    Fault.ELEMENTWISE: "{} mixes up a matrix operation with one that works entry by entry",
    Fault.COMPARISON: "the comparison {} lets the wrong cases through",
    Fault.BRACKETS: "brackets are missing, so the operations are done in the wrong order",
    Fault.TRANSPOSE: "{} is the wrong way round: rows stand where columns should",
    Fault.SIGN: "a sign is wrong",
    Fault.CONSTANT: "the constant in {} is wrong",
    Fault.FIXED_SIZE: "{} is hard-coded, but it depends on the arguments",
    Fault.FACTOR: "the value is off by a factor",
    Fault.INDEX: "the index or range {} takes the wrong entries",
    Fault.FIRST_ENTRY: "all of {} is used, where its first (bias) entries should be left out",
    Fault.VARIABLE: "{} is not the variable that is needed",
    Fault.OUTSIDE_VARIABLE: "{} is a global variable, which does not fit the arguments",
    Fault.TARGET: "the result is assigned to {}, where it is lost",
    Fault.FUNCTION: "{} is not the function that is needed",
    Fault.SUM: "a sum is missing: several values stand where they should be added up",
    Fault.AXIS: "{} works along the wrong dimension",
    Fault.SQUARE: "a square is missing, or is in the wrong place",
    Fault.ACTIVATION: "a value goes on without its activation",
    Fault.STEP: "a function is missing, which a value should go through",
    Fault.SURPLUS: "{} does something that the task does not ask for",
    Fault.POSITION: "a value and its position are mixed up",
    Fault.SEVERAL: "{} gives several results, and all are kept where one is needed",
    Fault.WHOLE_NUMBERS: "the array holds integers, so whatever is stored in it is truncated",
    Fault.SHARED: "two names share one array, so a change to one changes both",
    Fault.ACCUMULATION: "adding to a value and replacing it are mixed up",
    Fault.RETURN: "the result is at hand, but it is not returned",
    Fault.STRAY: "{} should not be there: without it, every case passes",
    Fault.INTO_LOOP: "{} runs only once, so the loop below carries a value from step to step",
    Fault.OUT_OF_LOOP: "{} is inside a loop, where it does not belong",
}


def finding(source: Source, line: int, cause: str, text: str) -> Finding:
    """A finding, with the lines around it."""
    lines = source.text.split("\n")
    below = takewhile(str.strip, lines[line : line + _AROUND])  # a gap may end the function
    first = max(line - _AROUND, 1)
    shown = tuple(each.rstrip()[:_MAX_LINE] for each in (*lines[first - 1 : line], *below))
    message = f"On line {line}, {text}." if text else ""
    return Finding(source.locate(line), str(cause), message, first, shown)


def of_edits(edits: Sequence[Edit], source: Source) -> tuple[Finding, ...]:
    """A finding for each edit of a repair, from the top down."""
    lines, found = source.text.split("\n"), []
    for edit in sorted(edits, key=lambda edit: edit.line):
        line = "".join(lines[edit.line - 1 : edit.line])
        text = _describe(edit, line, alone=len(edits) == 1)
        found.append(finding(source, edit.line, edit.fault, text))
    return tuple(dict.fromkeys(found))


def _describe(edit: Edit, source_line: str, *, alone: bool) -> str:
    """What is wrong where an edit helps. Only text that stands in the student's line is quoted."""
    wording, piece = _FAULTS[edit.fault], edit.piece.strip()
    if edit.fault is Fault.STRAY:
        piece = piece if piece in source_line else source_line.strip()
        wording = wording if alone else wording.partition(":")[0]
    if edit.fault is Fault.CONSTANT and not piece[:1].isalpha():
        wording = wording.replace(" in ", " ")
    if piece in source_line and len(piece) <= _MAX_PIECE:
        return wording.format(f"`{piece}`")
    if wording.startswith("the "):
        return wording.replace(" in {}", "").replace(" {}", "").replace("to, ", "to a name ")
    return wording.format("the statement" if edit.fault in _OF_STATEMENTS else "an expression")
