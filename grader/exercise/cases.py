"""Turn an exercise and a seed into cases with their expected values."""

import zlib
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from grader.declaration import (
    Arguments,
    Block,
    Exercise,
    Function,
    Mistake,
    Part,
    Solution,
    Value,
)
from grader.exercise.load import authors_fault
from grader.sandbox.layout import MAX_ENTRIES

Array = NDArray[Any]
Outputs = tuple[Array, ...]


class Case(NamedTuple):
    arguments: Arguments
    answers: tuple[Outputs, ...]  # the reference's, then each other right one's
    blocks: dict[str, list[Block]]  # by the name of each unrolled value


class Task:
    """One part with its cases. A part's cases depend on its id and the seed, and nothing else."""

    def __init__(self, exercise: Exercise, function: Function, part: Part, seed: int) -> None:
        self.exercise, self.function, self.part, self.seed = exercise, function, part, seed
        self.id = function.part_id(part)
        self.checked = self._checked_by(part)
        scored = {index for sibling in function.parts for index in self._checked_by(sibling)}
        self.ungraded = [index for index in range(len(function.gives)) if index not in scored]
        with self.blame():
            rng = np.random.default_rng([seed, zlib.crc32(self.id.encode())])
            draw = part.cases
            self.hidden = [self._case(draw(rng, i)) for i in range(part.draws)] if draw else []
            self.example = self._case(part.example)
            self.edges = [self._case(edge.arguments) for edge in part.edges]
        self.scored = [self.example, *self.hidden]
        self._mistaken: dict[int, list[Outputs]] = {}

    def mistaken(self, mistake: Mistake) -> Iterator[Outputs]:
        """What it returns on each scored case, computed only as far as it is read."""
        results = self._mistaken.setdefault(id(mistake), [])
        for number, case in enumerate(self.scored):
            if number == len(results):
                with self.blame():
                    results.append(self.solve(mistake.variant, case.arguments))
            yield results[number]

    def solve(self, solution: Solution, arguments: Arguments) -> Outputs:
        fresh = [value.copy() if isinstance(value, np.ndarray) else value for value in arguments]
        with np.errstate(all="ignore"):
            returned = solution(*fresh)
        outputs = returned if isinstance(returned, tuple) else (returned,)
        if len(outputs) != len(self.function.gives):
            raise ValueError(f"{len(outputs)} outputs, but {len(self.function.gives)} declared")
        return tuple(np.asarray(output, dtype=float) for output in outputs)

    def blame(self) -> Any:
        return authors_fault(self.exercise.source, f" in {self.id}")

    def _case(self, raw: Arguments) -> Case:
        takes = self.function.takes
        if not isinstance(raw, tuple) or len(raw) != len(takes):
            raise ValueError(f"a case must be a tuple of {len(takes)} arguments")
        arguments = tuple(map(_plain_argument, takes, raw))
        solutions = (self.function.reference, *self.function.also_right)
        answers = tuple(self.solve(solution, arguments) for solution in solutions)
        if not all(0 < one.size <= MAX_ENTRIES and np.isfinite(one).all() for one in answers[0]):
            raise ValueError(f"the reference must return 1 to {MAX_ENTRIES:,} finite numbers")
        blocks = {}
        for value, array in zip(
            (*takes, *self.function.gives), arguments + answers[0], strict=True
        ):
            if value.blocks:
                blocks[value.name] = list(value.blocks(*arguments))
                sizes = [max(block.rows, 0) * block.columns for block in blocks[value.name]]
                if min(sizes) < 1 or np.shape(array) != (sum(sizes),):
                    raise ValueError(f"the blocks of {value.name} do not add up to it")
        return Case(arguments, answers, blocks)

    def _checked_by(self, part: Part) -> list[int]:
        names = [value.name for value in self.function.gives]
        return sorted(names.index(name) for name in part.checks or names)


def _plain_argument(value: Value, raw: Any) -> Any:
    if isinstance(raw, str):
        return raw
    if isinstance(raw, int | np.integer):
        return int(raw)
    array = np.asarray(raw)
    if array.dtype != bool:
        array = array.astype(int if value.labels else float, order="C")
    return array if array.ndim else array[()]  # a NumPy scalar is a float that has a shape
