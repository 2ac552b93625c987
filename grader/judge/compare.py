"""Whether a returned value is the expected one. Only a positive match passes."""

import numpy as np

from grader.declaration import Value
from grader.exercise.cases import Array, Case, Outputs, Task
from grader.judge.conventions import Choice, interpret
from grader.values.wire import NOTHING, Returned

Output = Array | str  # a str says what came instead of numbers


def read_outputs(task: Task, case: Case, returned: Returned, choice: Choice) -> list[Output]:
    """One entry for each declared output, in the reference's conventions."""
    gives, values = task.function.gives, list(returned.values)
    if returned.sequence and values and not isinstance(whole := values[0], str) and whole.ndim:
        first = case.answers[0][0]
        # A list of numbers is one vector, unless its first item has the size of the first output.
        if (
            whole.size > first.size
            and whole[0].size == first.size
            and (len(gives) > 1 or whole.ndim > 1 or len(whole) == 2)
        ):
            values = [np.asarray(item) for item in whole[: len(gives)]]
    values += [NOTHING] * len(gives)
    return [
        raw
        if isinstance(raw, str)
        else interpret(value, _shaped(value, raw, expected), case, choice)
        for value, raw, expected in zip(gives, values, case.answers[0], strict=False)
    ]


def _shaped(value: Value, got: Array, expected: Array) -> Array:
    """Rows pass for columns and a 1x1 array for a number; a transposed matrix does not."""
    if got.shape == expected.shape:
        return got
    if got.squeeze().shape == expected.squeeze().shape:
        return got.reshape(expected.shape)
    if value.diagonal and got.squeeze().shape == expected.shape[:1]:
        return np.diag(got.ravel())
    return got


def agreement(got: Array, expected: Array, tolerance: float, floor: float) -> Array:
    """Which entries agree. NaN agrees with nothing."""
    agrees: Array = abs(got - expected) <= tolerance * abs(expected) + floor
    return agrees


def is_close(
    task: Task,
    index: int,
    got: Output,
    expected: Array,
    tolerance: float | None = None,
    slack: float = 1,
) -> bool:
    """Compare output number `index`, with `slack` times the part's tolerance or the one given."""
    if isinstance(got, str) or not got.size or got.squeeze().shape != expected.squeeze().shape:
        return False
    value, part = task.function.gives[index], task.part
    got = got.reshape(expected.shape)
    if value.labels:
        return bool((got == expected).all())
    if value.up_to_sign:
        got = got * np.where((got * expected).sum(axis=0) < 0, -1, 1)
    floor = part.floor if tolerance is None else tolerance
    relative = part.tolerance if tolerance is None else tolerance
    return bool(agreement(got, expected, relative * slack, floor * slack).all())


def is_right(task: Task, case: Case, got: list[Output], answer: Outputs, slack: float = 1) -> bool:
    """Whether the outputs that the part scores are right."""
    if task.part.accept is None:
        return all(is_close(task, i, got[i], answer[i], slack=slack) for i in task.checked)
    scored = tuple(got[i] for i in task.checked)
    expected = tuple(answer[i] for i in task.checked)
    if not all(
        not isinstance(one, str) and one.shape == other.shape and np.isfinite(one).all()
        for one, other in zip(scored, expected, strict=True)
    ):
        return False
    with task.blame():
        return bool(task.part.accept(case.arguments, scored, expected))
