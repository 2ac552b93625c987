"""Diagnose wrong numbers by how they relate to the right ones, whatever the exercise."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from grader.exercise.cases import Array
from grader.judge import notation
from grader.judge.attempt import Attempt
from grader.judge.compare import Output, agreement, is_close, is_right, read_outputs
from grader.judge.conventions import block_positions
from grader.judge.finding import Finding
from grader.judge.plan import PROBE_STEP
from grader.values.wire import NOTHING, Returned

_EVERY_ENTRY = "Use operations that work on every entry of an array, whatever its shape."


def by_size(attempt: Attempt) -> Finding | None:
    """Right for one size or shape of an argument, and for no other."""
    task, verdicts = attempt.task, attempt.verdicts
    if not any(verdicts):
        return None
    columns = zip(*(case.arguments for case in task.scored), strict=True)
    given = list(zip(task.function.takes, columns, strict=True))
    for value, arguments in sorted(given, key=lambda pair: -np.ndim(pair[1][0])):
        if len(set(map(np.ndim, arguments))) > 1:
            forms = list(map(_form, arguments))
            wrong = [form for form, right in zip(forms, verdicts, strict=True) if not right]
            if verdicts == [form == "one number" for form in forms]:
                message = f"It is right only when {value.name} is one number."
                return Finding("scalar-only", message, _EVERY_ENTRY)
            if verdicts == [form not in wrong for form in forms]:
                message = f"It is wrong when {value.name} is {' or '.join(dict.fromkeys(wrong))}."
                return Finding("one-size", message, _EVERY_ENTRY)
        for wording, sizes in _sizes(arguments):
            size = sizes[verdicts.index(True)]
            if verdicts == [other == size for other in sizes]:
                message = f"It is right only when {value.name} {wording.format(size)}."
                return Finding("one-size", message, "Take every size from the arguments.")
    return None


def _form(argument: Any) -> str:
    match np.shape(argument):
        case ():
            return "one number"
        case (_,):
            return "a vector"
        case (1, _):
            return "a row"
        case (rows, columns, *_) if rows != columns:
            return "a tall matrix" if rows > columns else "a wide matrix"
    return "a square matrix"


def _sizes(arguments: Sequence[Any]) -> Iterator[tuple[str, Sequence[int]]]:
    shapes = list(map(np.shape, arguments))
    if all(isinstance(argument, int) for argument in arguments):
        yield "is {}", arguments
    if all(len(shape) == 2 for shape in shapes):
        yield "has {} columns", [shape[1] for shape in shapes]
    if all(len(shape) == 1 for shape in shapes) and len(set(shapes)) < len(shapes) - 1:
        yield "has {} entries", [shape[0] for shape in shapes]


class Evidence:
    """One wrong output, on every scored case that returned, beside the nearest right answer."""

    def __init__(self, attempt: Attempt) -> None:
        self.attempt, self.task = attempt, attempt.task
        self.index = attempt.wrong_output()
        self.value = self.task.function.gives[self.index]
        self.name = self.value.name
        pairs = zip(self.task.scored, attempt.outputs, strict=True)
        self.cases = [case for case, got in pairs if got]
        self.outputs = [got for got in attempt.outputs if got]
        answer = self._nearest_answer()
        self.expected = [case.answers[answer][self.index] for case in self.cases]
        self.got = [one for got in self.outputs if not isinstance(one := got[self.index], str)]
        # A number that is quoted must come from the example, which ran before any hidden case.
        self.has_example = self.cases[0] is self.task.example

    def _nearest_answer(self) -> int:
        """By the sizes of the entries alone, which a sign, a transpose or an order leaves be."""
        returned = [one for one in self.outputs[0] if not isinstance(one, str)]

        def distance(answer: int) -> float:
            size = abs(self.cases[0].answers[answer][self.index]).sum()
            return min((float(abs(abs(one).sum() - size)) for one in returned), default=0)

        return min(range(len(self.cases[0].answers)), key=distance)

    def not_returned(self) -> Finding | None:
        names = [value.name for value in self.task.function.gives]
        hint = f"Return {', '.join(names)}{', in that order' if names[1:] else ' alone'}"
        if self._is_right_but_second():
            return Finding("output-order", f"{self.name} is output 2, not 1.", f"{hint}.")
        for other in range(len(names)):
            if other != self.index and self._all_close([got[other] for got in self.outputs]):
                message = f"{self.name} is output {other + 1}, not {self.index + 1}."
                return Finding("output-order", message, f"{hint}.")
        for got in self.outputs:
            if got[self.index] is NOTHING:
                return Finding("nothing-returned", f"It does not return {self.name}.", f"{hint}.")
            if isinstance(odd := got[self.index], str):
                return Finding("not-numbers", f"For {self.name} it returns {odd}.", f"{hint}.")
        return None

    def _is_right_but_second(self) -> bool:
        """For a function of one output, which returns something else before it."""
        task, outcome = self.task, self.attempt.outcomes[0]
        if not isinstance(outcome, Returned) or len(task.function.gives) > 1 or not outcome.values:
            return False
        values: Any = outcome.values[0] if outcome.sequence else outcome.values
        if getattr(values, "ndim", 1) == 0 or isinstance(values, str) or len(values) != 2:
            return False
        second = values[1] if isinstance(values[1], str) else np.asarray(values[1])
        rest = Returned((second,))
        got = read_outputs(task, task.example, rest, self.attempt.plan.convention.choice)
        return is_right(task, task.example, got, task.example.answers[0])

    def diagnose(self) -> Finding | None:
        """For an output that is always an array of numbers."""
        if self.task.part.accept:  # the reference's numbers are only one right answer of many
            return self._shape() or self._blank()
        checks = (self._shape, self._blank, self._scaled, self._shifted, self._blocks)
        findings = (check() for check in (*checks, self._one_place, self._own_cost))
        return next(filter(None, findings), None)

    def _all_close(self, changed: Sequence[Output]) -> bool:
        pairs = zip(changed, self.expected, strict=True)
        return all(is_close(self.task, self.index, got, expected) for got, expected in pairs)

    def _shape(self) -> Finding | None:
        for case, got, expected in zip(self.cases, self.got, self.expected, strict=True):
            if got.shape == expected.shape:
                continue
            flipped = [got.T for got in self.got]
            if self._all_close(flipped) or (
                self.task.part.accept and got.T.shape == expected.shape
            ):
                hint = "Check which side each factor is on."
                return Finding("transposed", f"{self.name} is transposed.", hint)
            actual = f"is {notation.size(got)}" if case is self.task.example else "is not"
            message = f"{self.name} should be {notation.size(expected)}, but {actual}."
            hint = "Check the shape after each step: a sum may be missing, or a row meet a column."
            return Finding("wrong-shape", message, hint)
        return None

    def _blank(self) -> Finding | None:
        if not all(np.isfinite(got).all() for got in self.got):
            hint = "Look for a division by zero, the log of zero or less, or steps that diverge."
            return Finding("not-finite", f"{self.name} holds NaN or infinity.", hint)
        if not any(got.any() for got in self.got):
            hint = f"Check that your result is stored in `{self.name}`, spelled just so."
            return Finding("never-assigned", f"{self.name} is always zero.", hint)
        return None

    def _scaled(self) -> Finding | None:
        if self._all_close([-got for got in self.got]):
            message = f"{self.name} has the wrong sign."
            return Finding("wrong-sign", message, "Check the order of each subtraction.")
        if not self.has_example or self.value.labels:
            return None
        ratio = (self.got[0] * self.expected[0]).sum() / (self.expected[0] ** 2).sum()
        if abs(ratio - 1) > self.task.part.tolerance and self._all_close(
            [g / ratio for g in self.got]
        ):
            message = f"{self.name} is always {ratio:.4g} times the right value."
            return Finding("constant-factor", message, "Check the constants in the formula.")
        for position, value in enumerate(self.task.function.takes):
            rows = np.array([len(np.atleast_1d(case.arguments[position])) for case in self.cases])
            for power, verb in ((1, "grows"), (-1, "shrinks")):
                factors = ratio * (rows / rows[0]) ** power
                if np.ptp(rows) and self._all_close(list(map(np.divide, self.got, factors))):
                    message = (
                        f"{self.name} is off by a factor that {verb} with {value.name}'s rows."
                    )
                    return Finding(
                        "size-factor", message, "Check how often you divide by their number."
                    )
        return None

    def _shifted(self) -> Finding | None:
        shift = (self.got[0] - self.expected[0]).mean()
        if not self.has_example or not shift or not self._all_close([g - shift for g in self.got]):
            return None
        hint = (
            "Check where your counting starts." if self.value.labels else "Look for a stray term."
        )
        return Finding("constant-offset", f"{self.name} is always off by {shift:+.4g}.", hint)

    def _wrong_entries(self) -> list[Array]:
        part = self.task.part
        tolerance = (0, 0) if self.value.labels else (part.tolerance, part.floor)
        return [~agreement(g, e, *tolerance) for g, e in zip(self.got, self.expected, strict=True)]

    def _one_place(self) -> Finding | None:
        wrong = [entries for entries in self._wrong_entries() if entries.size > 1]
        views = {"entry": [w.ravel() for w in wrong], "row": wrong, "column": [w.T for w in wrong]}
        for unit, view in views.items():
            for end, index in (("first", 0), ("last", -1)):
                if any(w.any() for w in view) and all(w.sum() == w[index].sum() for w in view):
                    message = f"Only the {end} {unit} of {self.name} is wrong."
                    hint = "Check where your loops and slices start and stop."
                    return Finding("one-element", message, hint)
        if wrong and all(w.sum() == 1 for w in wrong):
            hint = "Compare the two results entry by entry."
            return Finding("one-element", f"Only one entry of {self.name} is wrong.", hint)
        return None

    def _blocks(self) -> Finding | None:
        """Which matrices of an unrolled vector are off."""
        off: dict[str, bool] = {}
        for case, wrong in zip(self.cases, self._wrong_entries(), strict=True):
            blocks = case.blocks.get(self.name, [])
            for block, positions in zip(blocks, block_positions(blocks), strict=True):
                pieces = {block.name: positions}
                if block.bias and not (
                    wrong[positions[:, 0]].any() and wrong[positions[:, 1:]].any()
                ):
                    pieces = {
                        f"the bias column of {block.name}": positions[:, 0],
                        f"{block.name} without its bias column": positions[:, 1:],
                    }
                for name, piece in pieces.items():
                    off[name] = off.get(name, False) or bool(wrong[piece].any())
        if not any(off.values()) or all(off.values()):
            return None
        places = " and in ".join(name for name in off if off[name])
        message = f"{self.name} is off in {places}; the rest is right."
        return Finding("wrong-block", message, "Go over the steps that only that block depends on.")

    def _own_cost(self) -> Finding | None:
        probes, link = self.attempt.plan.probes, self.value.gradient_of
        results = self.attempt.read(probes, [self.task.example] * len(probes.calls))
        costs: list[Any] = [got[probes.outputs - 1] if got else NOTHING for got in results]
        if not link or not costs or any(isinstance(cost, str) or cost.ndim for cost in costs):
            return None
        slopes = -np.diff(np.reshape(costs, (-1, 2))).ravel() / (2 * PROBE_STEP)
        if not self.has_example or slopes.size != self.got[0].size:
            return None
        cost, varied = link
        if agreement(self.got[0].ravel(), slopes, 1e-3, 1e-4).all():
            message = f"{self.name} fits your own {cost}, so the mistake is in what they share."
            return Finding("follows-own-cost", message, f"Mend {cost} first.")
        where = " in every block" * bool(self.value.blocks)
        message = f"{self.name} is wrong{where}, and is not the slope of your own {cost}."
        hint = f"Nudge one entry of {varied}, and compare the change in {cost} with {self.name}."
        return Finding("gradient-mismatch", message, hint)
