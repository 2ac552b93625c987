"""Notice ways of writing that call for another kind of input."""

import re
from collections.abc import Iterable

from grader.languages.program import Definition
from grader.languages.python.files import Parsed

_MAKES_MATRIX = {"matrix", "mat", "asmatrix", "bmat", "matlib"}
_FRAME_ATTRIBUTE = re.compile(
    r"(?<![\w.])(\w++)\s*+\.\s*+"
    r"(?:i?loc|ix|i?at\[|values\b(?!\s*\()|columns|as_matrix|to_numpy|iterrows|assign|drop|apply)"
)


def habits_of(files: Iterable[Parsed]) -> frozenset[str]:
    """ "matrices" if the work makes an np.matrix; "frames" if it takes arguments for DataFrames."""
    habits = set()
    for file in files:
        if _makes_matrices(file):
            habits.add("matrices")
        if any(map(_expects_frame, file.definitions)):
            habits.add("frames")
    return frozenset(habits)


def _makes_matrices(file: Parsed) -> bool:
    steps = [step for statement in file.module.statements for step in statement.steps]
    own = {definition.name for definition in file.definitions if not definition.imported}
    for step in steps:
        for effects in (step.effects, *(code.effects for code in step.effects.functions)):
            for call in effects.calls:
                named = _MAKES_MATRIX.intersection(call.callee[-1:] + call.callee[-2:-1]) - own
                if call.callee[-1] in named or ("matlib" in named and "repmat" not in call.callee):
                    return True
    return False


def _expects_frame(definition: Definition) -> bool:
    parameters = set(definition.parameters or ())
    return not parameters.isdisjoint(_FRAME_ATTRIBUTE.findall(definition.code))
