"""How near an edited function comes on the public example, so that a second edit may follow."""

import numpy as np

from grader.score.answer import Answer
from grader.values.calls import Raised
from grader.values.compare import agreement
from grader.values.model import Array, as_array, shape_of

# A closeness is one of these, and a fraction that tells its members apart.
# KNOWN is for a result that one of the exercise's known mistakes gives.
RAISES, MISSHAPEN, OFF, PARTLY_RIGHT, KNOWN, SCALED = range(6)


def closeness(answer: Answer) -> float:
    """Higher is nearer. It is the least of the scored outputs', with a little for each of them."""
    question, (case, outcome, got) = answer.question, answer.responses[0]
    if got is None:
        lines = [line for _, line in outcome.frames[:1]] if isinstance(outcome, Raised) else []
        return RAISES + (1 - 1 / lines[0] if lines and lines[0] > 0 else 0)
    rows = {shape[0] for shape in map(shape_of, case.arguments) if shape and shape[0]}
    levels = []
    for index in question.checked:
        own, right = as_array(got[index]), as_array(case.answers[0][index])
        if own is None or right is None or own.size != right.size or not own.size:
            levels.append(float(MISSHAPEN))
            continue
        own, right = own.reshape(right.shape) * 1.0, right * 1.0
        agreeing = agreement(own, right, question.matches[index])[right != 0]
        if _is_scaled(own.ravel(), right.ravel(), rows):
            levels.append(SCALED + 0.5 * bool(agreeing.all()))
        elif agreeing.any():
            levels.append(PARTLY_RIGHT + float(agreeing.mean()) * 0.9)
        else:
            gap = np.nan_to_num(abs(own - right).sum() / (abs(own) + abs(right)).sum(), nan=1)
            levels.append(OFF + 0.9 * (1 - float(gap)))
    return sum(levels) / len(levels) if levels else MISSHAPEN


def _is_scaled(own: Array, right: Array, rows: set[int]) -> bool:
    """Off by a sign, a two or a number of rows, and by nothing else."""
    at = int(abs(right).argmax())
    ratio = own[at] / right[at]
    if not abs(own - ratio * right).max() < 1e-9 * abs(own[at]):
        return False
    usual = [
        half * size**power for half in (0.5, 1, 2) for size in rows | {1} for power in (-1, 1, 2)
    ]
    return any(abs(abs(ratio) - each) < 1e-9 * each for each in usual)
