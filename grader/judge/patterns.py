"""Diagnose wrong numbers by how they relate to the right ones, whatever the exercise."""

from collections.abc import Callable, Iterator

import numpy as np

from grader.exercise.cases import Array, Case
from grader.judge import notation
from grader.judge.attempt import PROBE_STEP, Attempt
from grader.judge.compare import agreement, is_close
from grader.judge.conventions import block_positions
from grader.judge.finding import Finding
from grader.run.wire import NOTHING

_EDGES: dict[str, Callable[[Array], Array]] = {
    "first": lambda array: array[0],
    "last": lambda array: array[-1],
}


def by_size(attempt: Attempt) -> Finding | None:
    """Right for one size of an argument, and for no other."""
    task, verdicts = attempt.task, attempt.verdicts
    for position, value in enumerate(task.function.takes if any(verdicts) else ()):
        arguments = [case.arguments[position] for case in task.scored]
        if verdicts == [np.size(argument) == 1 for argument in arguments]:
            hint = "Use operations that work on every entry of an array."
            return Finding(
                "scalar-only", f"It is right only when {value.name} is one number.", hint
            )
        for wording, sizes in _sizes(arguments):
            passing = {size for size, right in zip(sizes, verdicts, strict=True) if right}
            if len(passing) == 1 and verdicts == [size in passing for size in sizes]:
                if sum(verdicts) > 1 or wording != "has {} rows":
                    message = f"It is right only when {value.name} {wording.format(*passing)}."
                    return Finding("one-size", message, "Take every size from the arguments.")
    return None


def _sizes(arguments: list[object]) -> Iterator[tuple[str, list[int]]]:
    shapes = [np.shape(argument) for argument in arguments]  # type: ignore[arg-type]
    if all(isinstance(argument, int) for argument in arguments):
        yield "is {}", arguments  # type: ignore[misc]
    if all(len(shape) == 2 for shape in shapes):
        yield "has {} columns", [shape[1] for shape in shapes]
    if all(shapes):
        yield "has {} rows", [shape[0] for shape in shapes]


class Evidence:
    """One wrong output on every scored case that returned."""

    def __init__(self, attempt: Attempt) -> None:
        self.attempt, self.task = attempt, attempt.task
        self.index = attempt.wrong_output()
        self.value = self.task.function.gives[self.index]
        self.name = self.value.name
        returned = [
            (c, got) for c, got in zip(self.task.scored, attempt.outputs, strict=True) if got
        ]
        self.cases: list[Case] = [case for case, _ in returned]
        self.outputs = [got for _, got in returned]
        self.expected = [case.answers[0][self.index] for case in self.cases]
        self.got = [got[self.index] for got in self.outputs if not isinstance(got[self.index], str)]

    def diagnose(self) -> Finding | None:
        for check in (self._kind, self._shape):
            if finding := check():
                return finding
        checks = (self._blank, self._scaled, self._shifted, self._blocks, self._one_place)
        return next(filter(None, (check() for check in checks)), None) or self._own_cost()

    def _all_close(self, changed: list[Array]) -> bool:
        pairs = zip(changed, self.expected, strict=True)
        return all(is_close(self.task, self.index, got, expected) for got, expected in pairs)

    def _kind(self) -> Finding | None:
        gives = self.task.function.gives
        order = (
            f"Return {', '.join(value.name for value in gives)}"
            + ", in that order" * (len(gives) > 1)
            + "."
        )
        for other in range(len(gives)):
            if other != self.index and self._all_close([got[other] for got in self.outputs]):
                return Finding(
                    "output-order",
                    f"{self.name} is output {other + 1}, not {self.index + 1}.",
                    order,
                )
        odd = next(
            (got[self.index] for got in self.outputs if isinstance(got[self.index], str)), None
        )
        if odd == NOTHING:
            return Finding("nothing-returned", f"It does not return {self.name}.", order)
        return Finding("not-numbers", f"For {self.name} it returns {odd}.", order) if odd else None

    def _shape(self) -> Finding | None:
        for case, got, expected in zip(self.cases, self.got, self.expected, strict=True):
            if got.shape != expected.shape:
                if self._all_close([got.T for got in self.got]):
                    message = f"{self.name} is transposed."
                    return Finding("transposed", message, "Check which side each factor is on.")
                # The shape returned for a hidden case is the student's to choose, so could leak it.
                actual = (
                    f"is {notation.size(got)}" if case is self.task.example else "has another shape"
                )
                message = f"{self.name} should be {notation.size(expected)}, but {actual}."
                hint = "Check the shape after each step: a sum may be missing, or a row may meet a column."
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
        first, right = self.got[0], self.expected[0]
        if not right.any() or not (ratio := float((first * right).sum() / (right * right).sum())):
            return None
        if self._all_close([-got for got in self.got]):
            message = f"{self.name} has the wrong sign."
            return Finding("wrong-sign", message, "Check the order of each subtraction.")
        if self.cases[0] is not self.task.example or self.value.labels:
            return None
        if self._all_close([got / ratio for got in self.got]):
            message = f"{self.name} is always {ratio:.4g} times the right value."
            return Finding("constant-factor", message, "Check the constants in the formula.")
        for position, value in enumerate(self.task.function.takes):
            if not all(np.ndim(case.arguments[position]) for case in self.cases):
                continue
            rows = [
                len(case.arguments[position]) / len(self.cases[0].arguments[position])
                for case in self.cases
            ]
            for power, verb in ((1, "grows"), (-1, "shrinks")):
                if self._all_close(
                    [g / (ratio * n**power) for g, n in zip(self.got, rows, strict=True)]
                ):
                    message = (
                        f"{self.name} is off by a factor that {verb} with the rows of {value.name}."
                    )
                    return Finding(
                        "size-factor", message, "Check how often you divide by their number."
                    )
        return None

    def _shifted(self) -> Finding | None:
        shift = float((self.got[0] - self.expected[0]).mean())
        if self.cases[0] is self.task.example and self._all_close(
            [got - shift for got in self.got]
        ):
            hint = (
                "Check where your counting starts."
                if self.value.labels
                else "Look for a stray term."
            )
            return Finding("constant-offset", f"{self.name} is always off by {shift:+.4g}.", hint)
        return None

    def _wrong_entries(self) -> list[Array]:
        tolerance = (
            (0, 0) if self.value.labels else (self.task.part.tolerance, self.task.part.floor)
        )
        return [~agreement(g, e, *tolerance) for g, e in zip(self.got, self.expected, strict=True)]

    def _one_place(self) -> Finding | None:
        wrong = [entries for entries in self._wrong_entries() if entries.size > 1]
        views = {"entry": [w.ravel() for w in wrong], "row": wrong, "column": [w.T for w in wrong]}
        for unit, view in views.items():
            for end, pick in _EDGES.items():
                if any(w.any() for w in view) and all(w.sum() == pick(w).sum() for w in view):
                    message = f"Only the {end} {unit} of {self.name} is wrong."
                    return Finding(
                        "one-element", message, "Check where your loops and slices start and stop."
                    )
        return None

    def _blocks(self) -> Finding | None:
        """Which matrices of an unrolled vector are off."""
        off: dict[str, bool] = {}
        for case, wrong in zip(self.cases, self._wrong_entries(), strict=True):
            blocks = case.blocks.get(self.name, [])
            for block, positions in zip(blocks, block_positions(blocks), strict=True):
                pieces = {block.name: positions}
                if block.bias:
                    pieces = {
                        f"the bias column of {block.name}": positions[:, 0],
                        f"the weights of {block.name}": positions[:, 1:],
                    }
                for name, piece in pieces.items():
                    off[name] = off.get(name, False) or bool(wrong[piece].any())
        if not any(off.values()) or all(off.values()):
            return None
        message = f"{self.name} is off in {' and '.join(name for name in off if off[name])}; the rest is right."
        return Finding("wrong-block", message, "Go over the steps that only that block depends on.")

    def _own_cost(self) -> Finding | None:
        attempt, link = self.attempt, self.value.gradient_of
        probes = attempt.plan.probes
        results = attempt.read(probes, [self.task.example] * len(probes.calls))
        if not link or not results or self.cases[0] is not self.task.example:
            return None
        costs = [got[probes.outputs - 1] if got else NOTHING for got in results]
        if any(np.shape(cost) or isinstance(cost, str) for cost in costs):
            return None
        slopes = -np.diff(np.reshape(costs, (-1, 2))).ravel() / (2 * PROBE_STEP)
        if agreement(self.got[0].ravel(), slopes, 1e-3, 1e-4).all():
            message = f"{self.name} fits your own {link[0]}, so the mistake is in what they share."
            return Finding("follows-own-cost", message, f"Mend {link[0]} first.")
        blocks = " in every block" if self.value.blocks else ""
        message = f"{self.name} is wrong{blocks}, and is not the slope of your own {link[0]}."
        hint = f"Nudge one entry of {link[1]}, and compare the change in {link[0]} with that entry of {self.name}."
        return Finding("gradient-mismatch", message, hint)
