"""What one submission made of one plan's calls."""

from collections.abc import Iterable
from functools import cached_property

from grader.declaration import Edge, Mistake
from grader.exercise.cases import Case, Outputs
from grader.judge.compare import Output, is_close, is_right, read_outputs
from grader.judge.plan import Plan
from grader.observe.orders import Batch
from grader.values.wire import Outcome, Raised, Returned

_DIVERGED = 1e12


class Attempt:
    def __init__(self, plan: Plan, replies: dict[Batch, list[Outcome]]) -> None:
        self.plan, self.task, self.replies = plan, plan.task, replies
        self._read: dict[Batch, list[list[Output] | None]] = {}

    @property
    def outcomes(self) -> list[Outcome]:
        """For the example, then for the hidden cases if they were run."""
        return self.replies[self.plan.example] + self.replies.get(self.plan.hidden, [])

    @property
    def outputs(self) -> list[list[Output] | None]:
        """Likewise, with None where the call did not return."""
        plan, task = self.plan, self.task
        return self.read(plan.example, [task.example]) + self.read(plan.hidden, task.hidden)

    def read(self, batch: Batch, cases: list[Case]) -> list[list[Output] | None]:
        if batch in self.replies and batch not in self._read:
            self._read[batch] = [
                read_outputs(self.task, case, outcome, self.plan.convention.choice)
                if isinstance(outcome, Returned)
                else None
                for case, outcome in zip(cases, self.replies[batch], strict=True)
            ]
        return self._read.get(batch, [])

    @cached_property
    def example_passed(self) -> bool:
        task, got = self.task, self.outputs[0]
        return got is not None and any(
            is_right(task, task.example, got, a) for a in task.example.answers
        )

    @cached_property
    def verdicts(self) -> list[bool]:
        """For each scored case, against the one right answer that fits best."""
        best: list[bool] = []
        for answer in range(len(self.task.example.answers)):
            verdicts = [
                got is not None and is_right(self.task, case, got, case.answers[answer])
                for case, got in zip(self.task.scored, self.outputs, strict=True)
            ]
            if all(verdicts):
                return verdicts
            best = max(best, verdicts, key=lambda each: (len(each), sum(each)))
        return best

    @property
    def passed(self) -> bool:
        return self.example_passed and all(self.verdicts)

    def wrong_output(self) -> int:
        """The first scored output that is off, in the first case where one is."""
        task = self.task
        for got, case in zip(self.outputs, task.scored, strict=False):
            for index in task.checked:
                if got and not is_close(task, index, got[index], case.answers[0][index]):
                    return index
        return task.checked[0]

    def wrong_outputs(self) -> list[int]:
        """That one, or all that are scored where they are judged together."""
        return self.task.checked if self.task.part.accept else [self.wrong_output()]

    def mistake(self) -> Mistake | None:
        """The known mistake that returns what the student's code did on the cases run so far."""
        task, outputs = self.task, self.outputs
        if not all(outputs):
            return None
        indices = self.wrong_outputs()
        for mistake in task.function.mistakes:
            # Where a mistake diverges, rounding decides what comes out, so that case says nothing.
            matches = (
                is_close(task, index, got[index], result[index], mistake.tolerance)
                for got, result in zip(outputs, task.mistaken(mistake), strict=False)
                for index in indices
                if got and (abs(result[index]) < _DIVERGED).all()
            )
            if next(matches, False) and all(matches) and self._is_wrong(task.mistaken(mistake)):
                return mistake
        return None

    def _is_wrong(self, results: Iterable[Outputs]) -> bool:
        """A mistake in another part's output says nothing about this part."""
        task = self.task
        pairs = zip(task.scored, results, strict=True)
        return not all(is_right(task, case, list(got), case.answers[0]) for case, got in pairs)

    def promise(self) -> tuple[int, int]:
        """How near the example came to passing: the nearest convention is the one to explain."""
        outcome, got = self.outcomes[0], self.outputs[0]
        if self.example_passed:
            return 4, 0
        if got is None:
            if not isinstance(outcome, Raised) or not outcome.frames:
                return 0, 0
            # The later line, or on the same one, the error that is not about the layout itself.
            return 0, 2 * outcome.frames[-1][1] + ("too many indices" not in outcome.message)
        if self.mistake():
            return 3, 0
        index = self.wrong_output()
        fits = getattr(got[index], "shape", None) == self.task.example.answers[0][index].shape
        return 1, 2 * index + fits  # the outputs before `index` are right

    def failed_edges(self) -> list[Edge]:
        task = self.task
        return [
            edge
            for edge, case, got in zip(
                task.part.edges, task.edges, self.read(self.plan.edges, task.edges), strict=False
            )
            if got is None or not any(is_right(task, case, got, answer) for answer in case.answers)
        ]
