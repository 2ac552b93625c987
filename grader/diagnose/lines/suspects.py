"""From a trace: the steps where right values first give a wrong one."""

from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from grader.diagnose.lines.flow import Flow
from grader.diagnose.lines.solution_values import Numbers
from grader.diagnose.lines.trace import Note
from grader.values.model import Array, is_whole

_SMALL = 20  # a whole number up to this is in the solution by chance as often as not


class Suspects:
    """Sorts the steps behind one wrong output."""

    def __init__(
        self,
        flow: Flow,
        output: str,
        right_outputs: Iterable[str],
        notes: Sequence[Note],
        given: Numbers,
        solution: Numbers | None,
    ) -> None:
        """`given` holds the numbers in the arguments, which say nothing of a step."""
        self.flow, self.output, self.given, self.solution = flow, output, given, solution
        self.values: dict[int, list[Array]] = {}
        for note in notes:
            self.values.setdefault(note.step, []).append(note.entries)
        self.right_ends = [index for name in right_outputs for index in flow.setters(name)]

    @cached_property
    def right(self) -> set[int]:
        """The steps that gave a value which the solution has too."""
        right = set()
        for index, values in self.values.items():
            telling = [entries for entries in values if self._is_telling(entries)]
            if self.solution and any(map(self.solution.hold, telling)):
                right.add(index)
        return right

    @cached_property
    def cleared(self) -> set[int]:
        """Those, and all that feeds them or an output that is right."""
        return self.flow.behind([*self.right, *self.right_ends])

    @cached_property
    def feeding(self) -> set[int]:
        """The steps that the wrong output comes from."""
        return self.flow.behind(self.flow.setters(self.output))

    @cached_property
    def doubted(self) -> list[int]:
        """The steps that feed the output with values that the solution does not have."""
        doubted = []
        for index in sorted(self.feeding - self.cleared):
            if self.flow.works(index) and not all(map(self._is_known, self.values.get(index, ()))):
                doubted.append(index)
        return doubted

    def first_wrong(self) -> list[int]:
        """The doubted steps that no other doubted step feeds."""
        doubted = set(self.doubted)
        return [at for at in self.doubted if not doubted & self.flow.behind([at]) - {at}]

    def unfinished(self, expected: Numbers) -> list[int]:
        """Where nothing is doubted: the last steps that ran, but for those that give the answer."""
        ends = [index for index in self.flow.last_work(self.output) if index in self.values]
        short = [index for index in ends if not expected.hold(self.values[index][-1])]
        return short or ends

    def _is_known(self, entries: Array) -> bool:
        return (self.solution or self.given).hold(entries) or self.given.hold(entries)

    def _is_telling(self, entries: Array) -> bool:
        if self.given.hold(entries) or not np.isfinite(entries).all():
            return False
        return not (is_whole(entries) and abs(entries).max() <= _SMALL and len(set(entries)) < 4)
