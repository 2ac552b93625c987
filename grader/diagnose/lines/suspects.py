"""From a trace: the steps where right values first give a wrong one."""

import math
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
        self.last_work = flow.last_work(output)
        self.ends = flow.behind(flow.setters(output), stop_at=flow.works)  # and what passes it on
        self.right_ends = [index for name in right_outputs for index in flow.setters(name)]
        self.last = {note.step: note.entries for note in notes}
        # In a loop a wrong result comes round and spoils every step, so the rest is left out.
        spoilt = (n.serial for n in notes if self._comes_round(n) and not self._is_known(n.entries))
        end = next(spoilt, math.inf)
        self.values: dict[int, list[Array]] = {}
        for note in notes:
            if note.serial <= end:
                self.values.setdefault(note.step, []).append(note.entries)

    @cached_property
    def right(self) -> set[int]:
        """The steps whose values the solution has too. Of a running total, one is enough."""
        right = set()
        for index, values in self.values.items() if self.solution else ():
            found = [self._is_known(entries) for entries in values if self._is_telling(entries)]
            if any(found) and (all(found) or self._accumulates(index)):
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
    def first_wrong(self) -> list[int]:
        """The steps that give values which the solution lacks, and that no such step feeds."""
        doubted = set()
        for index in self.feeding - self.cleared:
            if self.flow.works(index) and not all(map(self._is_known, self.values.get(index, ()))):
                doubted.add(index)
        return sorted(at for at in doubted if self.flow.behind([at]) & doubted == {at})

    @property
    def stops_short(self) -> bool:
        """Whether a last step gives measurements that the solution has too."""
        return any(at in self.right and not is_whole(self.last[at]) for at in self.last_work)

    def unfinished(self, expected: Numbers) -> list[int]:
        """The last steps, if they give what the solution has on its way but not at its end."""
        ends = [index for index in self.last_work if index in self.last]
        short = [index for index in ends if not expected.hold(self.last[index])] or ends
        are_counts = all(is_whole(self.last[index]) for index in short)  # any of which may be right
        return short if self.right.issuperset(short) and not are_counts else []

    def _accumulates(self, index: int) -> bool:
        step = self.flow.steps[index]
        return not step.reads.isdisjoint(step.sets)

    def _comes_round(self, note: Note) -> bool:
        """Whether it is a result that a step above it reads in the next round of their loop."""
        step = self.flow.steps[note.step]
        above = self.flow.steps[step.blocks[0] : note.step] if step.blocks else ()
        is_end = note.name == self.output or note.step in self.ends
        return is_end and any(note.name in each.reads - set(each.sets) for each in above)

    def _is_known(self, entries: Array) -> bool:
        return (self.solution or self.given).hold(entries) or self.given.hold(entries)

    def _is_telling(self, entries: Array) -> bool:
        if self.given.hold(entries):
            return False
        is_small = is_whole(entries) and abs(entries).max() <= _SMALL
        return not (is_small and len(np.unique(entries)) < 4)
