"""Checks on how wrong numbers relate to the right ones, whatever the exercise."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import wraps

import numpy as np

from grader.diagnose import notation
from grader.diagnose.evidence import Check, Evidence, Explanation
from grader.exercise.oracle import Case
from grader.readings.conventions import block_positions
from grader.values.compare import Match, agreement
from grader.values.model import NUMBER_TYPES, Array, Data, as_array, leaves, shape_of, squeezed

_EVERY_ENTRY = "Use operations that work on every entry of an array, whatever its shape."
_NUDGE = 1e-5


class Numbers:
    """The wrong output on every case that returned, beside the nearest right answer."""

    def __init__(self, evidence: Evidence, cases: list[Case], got: list[Array]) -> None:
        self.evidence, self.question, self.cases = evidence, evidence.question, cases
        self.index = evidence.answer.wrong_outputs[0]
        self.value = self.question.outputs[self.index]
        self.name = self.value.name
        # By the sizes of the entries alone, which a sign, a transpose or an order leaves be.
        totals = [abs(np.asarray(answer[self.index])).sum() for answer in cases[0].answers]
        nearest = int(np.argmin(abs(np.array(totals, float) - abs(got[0]).sum())))
        self.expected = [np.asarray(case.answers[nearest][self.index]) * 1.0 for case in cases]
        self.got = [
            own.reshape(right.shape) if squeezed(own.shape) == squeezed(right.shape) else own
            for own, right in zip(got, self.expected, strict=True)
        ]
        # A number that is quoted must come from the example, which ran before any hidden case.
        self.has_example = cases[0] is self.question.example

    def would_pass(self, changed: Iterable[Array]) -> bool:
        pairs = zip(changed, self.expected, strict=True)
        return not any(self.question.difference(self.index, *pair) for pair in pairs)

    def wrong_entries(self) -> list[Array]:
        match = self.question.matches[self.index]
        return [~agreement(*pair, match) for pair in zip(self.got, self.expected, strict=True)]

    @property
    def is_comparable(self) -> bool:
        """Where a test decides, the solution's numbers are only one right answer of many."""
        same_shapes = all(g.shape == e.shape for g, e in zip(self.got, self.expected, strict=True))
        return same_shapes and not self.question.test


def on_numbers(check: Callable[[Numbers], Explanation | None]) -> Check:
    """Make a check that applies only where the wrong output is always an array of numbers."""

    @wraps(check)
    def applied(evidence: Evidence) -> Explanation | None:
        if evidence.got is None or not evidence.answer.wrong_outputs:
            return None
        index, cases, arrays = evidence.answer.wrong_outputs[0], [], []
        for case, _, got in evidence.answer.responses:
            if got is not None:
                array, right = as_array(got[index]), case.answers[0][index]
                if array is None or not isinstance(right, (np.ndarray, *NUMBER_TYPES)):
                    return None
                if np.asarray(right).dtype == object:
                    return None
                cases.append(case)
                arrays.append(array * 1.0)
        return check(Numbers(evidence, cases, arrays))

    return applied


def one_size_only(evidence: Evidence) -> Explanation | None:
    """Right for one size or shape of an argument, and for no other."""
    answer = evidence.answer
    verdicts = answer.verdicts
    if not any(verdicts) or (evidence.error and evidence.is_public) or len(verdicts) < 5:
        return None
    # Which cases pass may follow a size by chance, or because a fault vanishes at that size.
    if evidence.inquiry.repair:
        return None
    columns = zip(*(response.case.arguments for response in answer.responses), strict=False)
    given = list(zip(evidence.function.takes, columns, strict=False))
    for value, arguments in sorted(given, key=lambda pair: -len(shape_of(pair[1][0]))):
        are_numbers = all(as_array(argument) is not None for argument in arguments)
        if are_numbers and len({len(shape_of(argument)) for argument in arguments}) > 1:
            forms = list(map(_form, arguments))
            wrong = [form for form, right in zip(forms, verdicts, strict=True) if not right]
            if verdicts == [form == "one number" for form in forms]:
                message = f"It is right only when {value.name} is one number."
                return Explanation("scalar-only", message, _EVERY_ENTRY)
            if verdicts == [form not in wrong for form in forms]:
                message = f"It is wrong when {value.name} is {' or '.join(dict.fromkeys(wrong))}."
                return Explanation("one-size", message, _EVERY_ENTRY)
        for wording, sizes in _sizes(arguments, may_quote=verdicts[0]):
            size = sizes[verdicts.index(True)]
            if verdicts == [other == size for other in sizes] and (
                evidence.error or sum(verdicts) > 2
            ):
                message = f"It is right only when {value.name} {wording.format(size)}."
                hint = "Take every size from the arguments." if evidence.error else ""
                return Explanation("one-size", message, hint)
    return None


def _form(argument: Data) -> str:
    match shape_of(argument):
        case ():
            return "one number"
        case (_,):
            return "a vector"
        case (1, _):
            return "a row"
        case (rows, columns, *_) if rows != columns:
            return "a tall matrix" if rows > columns else "a wide matrix"
    return "a square matrix"


def _sizes(arguments: Sequence[Data], *, may_quote: bool) -> Iterator[tuple[str, Sequence[Data]]]:
    """Shapes may always be told, but an argument's value only if it is the example's."""
    shapes = list(map(shape_of, arguments))
    if may_quote and all(isinstance(argument, int) for argument in arguments):
        yield "is {}", arguments
    if all(len(shape) == 2 for shape in shapes):
        yield "has {} columns", [shape[1] for shape in shapes]
    if all(len(shape) == 1 for shape in shapes) and len(set(shapes)) < len(shapes) - 1:
        yield "has {} entries", [shape[0] for shape in shapes]


@on_numbers
def wrong_shape(numbers: Numbers) -> Explanation | None:
    question = numbers.question
    for case, own, right in zip(numbers.cases, numbers.got, numbers.expected, strict=True):
        if own.shape == right.shape:
            continue
        is_flipped = question.test and own.T.shape == right.shape
        if is_flipped or numbers.would_pass(got.T for got in numbers.got):
            return Explanation("transposed", f"{numbers.name} is transposed.")
        message = f"{numbers.name} has the wrong size."
        if case is question.example:
            message = (
                f"{numbers.name} should be {notation.size(right)}, but is {notation.size(own)}."
            )
        hint = "Print the shape after each step."
        return Explanation("wrong-shape", message, hint)
    if question.part.check_shape and numbers.would_pass(numbers.got):
        message = f"{numbers.name} is a row where it should be a column, or the reverse."
        return Explanation("transposed", message, "This task says which it must be.")
    return None


@on_numbers
def not_finite(numbers: Numbers) -> Explanation | None:
    pairs = zip(numbers.got, numbers.expected, strict=True)
    if not any(np.isfinite(right).all() and not np.isfinite(own).all() for own, right in pairs):
        return None
    for _, _, got in numbers.evidence.answer.responses:
        integers = [leaf for leaf in leaves(got[numbers.index]) if type(leaf) is int] if got else []
        if any(abs(each) > sys.float_info.max for each in integers):
            return None  # it is finite, and only too large for our arithmetic
    hint = "Print the value after each step, to see where that begins."
    return Explanation("not-finite", f"{numbers.name} holds NaN or infinity.", hint)


@on_numbers
def always_zero(numbers: Numbers) -> Explanation | None:
    if any(got.any() for got in numbers.got):
        return None
    hint = f"No line works {numbers.name} out yet." if numbers.evidence.inquiry.is_unwritten else ""
    return Explanation("never-assigned", f"{numbers.name} is always zero.", hint)


@on_numbers
def scaled(numbers: Numbers) -> Explanation | None:
    name, got, expected = numbers.name, numbers.got, numbers.expected
    if not numbers.is_comparable or len(got) < 2:
        return None
    if numbers.would_pass(-each for each in got):
        return Explanation("wrong-sign", f"{name} has the wrong sign.")
    if not numbers.has_example or numbers.value.labels:
        return None
    ratio = (got[0] * expected[0]).sum() / (expected[0] ** 2).sum()
    if abs(ratio - 1) > numbers.question.part.tolerance and numbers.would_pass(
        g / ratio for g in got
    ):
        message = f"{name} is always {ratio:.4g} times the right value."
        return Explanation("constant-factor", message)
    columns = zip(*(case.arguments for case in numbers.cases), strict=False)
    for value, arguments in zip(numbers.question.function.takes, columns, strict=False):
        rows = np.array([(*shape_of(argument), 1)[0] for argument in arguments], float)
        for power, verb in ((1, "grows"), (-1, "shrinks")):
            factors = ratio * (rows / rows[0]) ** power
            if np.ptp(rows) and numbers.would_pass(map(np.divide, got, factors, strict=True)):
                message = f"{name} is off by a factor that {verb} with {value.name}'s rows."
                return Explanation("size-factor", message)
    return None


@on_numbers
def shifted(numbers: Numbers) -> Explanation | None:
    if not (
        numbers.is_comparable and numbers.has_example and numbers.got[1:] and numbers.got[0].size
    ):
        return None
    shift = (numbers.got[0] - numbers.expected[0]).mean()
    if not shift or not numbers.would_pass(got - shift for got in numbers.got):
        return None
    hint = "Check where your counting starts." if numbers.value.labels else ""
    return Explanation("constant-offset", f"{numbers.name} is always off by {shift:+.4g}.", hint)


@on_numbers
def wrong_block(numbers: Numbers) -> Explanation | None:
    """Which matrices of an unrolled vector are off."""
    if not numbers.is_comparable:
        return None
    off: dict[str, bool] = {}
    for case, wrong in zip(numbers.cases, numbers.wrong_entries(), strict=True):
        blocks = case.blocks.get(numbers.name, [])
        for block, positions in zip(blocks, block_positions(blocks), strict=True):
            pieces = {block.name: positions}
            bias, rest = positions[:, 0], positions[:, 1:]
            if block.bias and not (wrong[bias].any() and wrong[rest].any()):
                pieces = {
                    f"the bias column of {block.name}": bias,
                    f"{block.name} without its bias column": rest,
                }
            for name, piece in pieces.items():
                off[name] = off.get(name, False) or bool(wrong[piece].any())
    if not any(off.values()) or all(off.values()):
        return None
    places = " and in ".join(name for name in off if off[name])
    message = f"{numbers.name} is off in {places}; the rest is right."
    return Explanation("wrong-block", message, "Go over the steps that only that block depends on.")


@on_numbers
def one_place(numbers: Numbers) -> Explanation | None:
    if not numbers.is_comparable:
        return None
    wrong = [entries for entries in numbers.wrong_entries() if entries.size > 1]
    views = {"entry": [each.ravel() for each in wrong]}
    if all(len(squeezed(each.shape)) > 1 for each in wrong):
        views |= {"row": wrong, "column": [each.T for each in wrong]}
    for unit, view in views.items():
        for end, index in (("first", 0), ("last", -1)):
            if any(w.any() for w in view) and all(w.sum() == w[index].sum() for w in view):
                message = f"Only the {end} {unit} of {numbers.name} is wrong."
                return Explanation("one-element", message)
    if wrong and all(each.sum() == 1 for each in wrong):
        hint = "Compare the two results entry by entry."
        return Explanation("one-element", f"Only one entry of {numbers.name} is wrong.", hint)
    return None


@on_numbers
def own_slope(numbers: Numbers) -> Explanation | None:
    """Differentiate the student's own cost, to see whether the gradient belongs to it."""
    link, evidence = numbers.value.gradient_of, numbers.evidence
    if not (link and numbers.is_comparable and evidence.is_public):
        return None
    (cost, varied), name = link, numbers.name
    slopes = _slopes(evidence, cost, varied)
    if slopes is None or slopes.size != numbers.got[0].size:
        return None
    if agreement(numbers.got[0].ravel(), slopes, Match(1e-3, 1e-4)).all():
        message = f"{name} fits your own {cost}, so the mistake is in what they share."
        return Explanation("follows-own-cost", message, f"Mend {cost} first.")
    where = " in every block" if numbers.value.blocks else ""
    message = f"{name} is wrong{where}, and is not the slope of your own {cost}."
    hint = f"Nudge one entry of {varied}, and compare the change in {cost} with {name}."
    return Explanation("gradient-mismatch", message, hint)


def _slopes(evidence: Evidence, cost: str, varied: str) -> Array | None:
    example, function = evidence.question.example, evidence.function
    position = [value.name for value in function.takes].index(varied)
    index = [value.name for value in function.gives].index(cost)
    start, cases = np.asarray(example.arguments[position], float), []
    for entry in range(start.size):
        for step in (_NUDGE, -_NUDGE):
            nudged = start.copy()
            nudged.flat[entry] += step
            arguments = (*example.arguments[:position], nudged, *example.arguments[position + 1 :])
            cases.append(example._replace(arguments=arguments))
    costs = []
    for response in evidence.observe(
        evidence.answer.plan.calls(cases, aside="slope", outputs=[index])
    ):
        array = as_array(response.outputs[index]) if response.outputs else None
        if array is None or array.size != 1:
            return None
        costs.append(array.item())
    return -np.diff(np.reshape(costs, (-1, 2))).ravel() / (2 * _NUDGE)
