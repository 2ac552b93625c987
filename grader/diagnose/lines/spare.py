"""Cases that are neither public nor hidden: drawn like the hidden ones, but never scored or shown.

The public example has round numbers, which wrong work often meets by chance. These have not.
"""

from weakref import WeakKeyDictionary

from grader.exercise.oracle import Case, Oracle
from grader.exercise.question import Question
from grader.values.model import numbers_in

_SEED = 2**64  # beyond any that grading draws
_KEPT = 4
_MAX_NUMBERS = 400
_DRAWN: WeakKeyDictionary[Question, list[Case]] = WeakKeyDictionary()  # once for a whole class


def spare_cases(question: Question, oracle: Oracle) -> list[Case]:
    """The smallest few. A folder's example is drawn at random already, and a pack cannot draw."""
    if isinstance(question.function.reference, str):
        return []
    if question not in _DRAWN:
        _DRAWN[question] = _draw(question, oracle)
    return _DRAWN[question]


def _draw(question: Question, oracle: Oracle) -> list[Case]:
    part = question.part._replace(chosen=(), edges=())
    function = question.function._replace(parts=[part])
    drawn = oracle.cases(question.exercise._replace(functions=[function]), _SEED)[question.id]
    sized = [(numbers_in(list(case.arguments)).size, case) for case in drawn.hidden]
    sized.sort(key=lambda pair: pair[0])
    small = [case for size, case in sized if size <= _MAX_NUMBERS]
    # The very smallest may have one row or one column, and so hide a fault.
    return small[1 : 1 + _KEPT] or small
