"""One part with its cases: what is asked, and what counts as right."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from grader.declaration import Exercise, Function, Mistake, Part, Value
from grader.exercise.oracle import Case, Cases, Oracle, Outputs, stored
from grader.exercise.reference import authors_fault, solve
from grader.values.compare import Difference, Match, difference
from grader.values.model import Array, Data, as_array, is_whole, numbers_in, squeezed

PRINTED = Value("the printed text")
_FLOOR = 1e-10  # of the largest expected number, or of 1
_NOISE_BITS = 20


class Question:
    def __init__(
        self, exercise: Exercise, function: Function, part: Part, cases: Cases, oracle: Oracle
    ) -> None:
        self.exercise, self.function, self.part = exercise, function, part
        self.id = function.part_id(part)
        self.example, self.hidden, self.edges, self._known, self.chosen = cases
        self.scored = [self.example, *self.hidden]
        self.test = oracle.test(function, part)
        self.outputs = [*function.gives, PRINTED] if part.prints else list(function.gives)
        self.checked = function.scored_by(part)
        self.has_variables = function.variables_of(part) is not None  # in place of arguments
        self._solved: dict[int, list[Outputs | None]] = {}

    @cached_property
    def unscored(self) -> list[int]:
        """The outputs that no part scores, for the first part to give notes on."""
        function = self.function
        if self.exercise.native or self.part is not function.parts[0] or self.part.raises:
            return []
        scored = {index for part in function.parts for index in function.checked_by(part)}
        return [index for index in range(len(function.gives)) if index not in scored]

    @cached_property
    def matches(self) -> dict[int, Match]:
        """How near each output must come."""
        part, matches = self.part, {}
        for index in (*self.checked, *self.unscored):
            numbers = numbers_in([case.answers[0][index] for case in self.scored])
            floor = _suitable_floor(numbers) if part.floor is None else part.floor
            whole = self.outputs[index].labels or (bool(self.hidden) and is_whole(numbers))
            matches[index] = Match(part.tolerance, floor, whole, part.check_shape, part.check_class)
        return matches

    def difference(
        self, index: int, got: Data, expected: Data, match: Match | None = None
    ) -> Difference | None:
        """Compare output number `index`, by the part's own rule unless another is given."""
        value = self.outputs[index]
        if value.diagonal or value.up_to_sign:
            got = _aligned(value, got, expected)
        return difference(got, expected, match or self.matches[index])

    def is_right(self, case: Case, got: Outputs, answer: Outputs, slack: float = 1) -> bool:
        """Whether the scored outputs are right, within `slack` times the tolerance."""
        if self.test:
            scored = tuple(got[index] for index in self.checked)
            return self.test(case, scored, tuple(answer[index] for index in self.checked))
        for index in self.checked:
            match = self.matches[index]
            if slack != 1:
                match = match._replace(tolerance=match.tolerance * slack, floor=match.floor * slack)
            if self.difference(index, got[index], answer[index], match):
                return False
        return True

    def mistaken(self, mistake: Mistake) -> Iterator[Outputs | None]:
        """What it gives on each scored case, worked out only as far as it is read."""
        if mistake.variant is stored:
            position = [each is mistake for each in self.function.mistakes].index(True)
            yield from self._known[position]
            return
        results = self._solved.setdefault(id(mistake), [])
        for number, case in enumerate(self.scored):
            if number == len(results):
                with authors_fault(self.exercise.source, f" in {self.id}"):
                    results.append(solve(self.function, self.part, mistake.variant, case.arguments))
            yield results[number]


def make_questions(
    exercise: Exercise, cases: dict[str, Cases], oracle: Oracle
) -> dict[str, Question]:
    """Every part's question, by its id."""
    return {
        part_id: Question(exercise, function, part, cases[part_id], oracle)
        for part_id, (function, part) in exercise.parts().items()
    }


def _aligned(value: Value, got: Data, expected: Data) -> Data:
    """Undo the freedoms that the value is declared to have."""
    array = as_array(got)
    if array is None or not isinstance(expected, np.ndarray):
        return got
    if value.diagonal and squeezed(array.shape) == expected.shape[:1]:
        array = np.diag(array.ravel())
    if value.up_to_sign and squeezed(array.shape) == squeezed(expected.shape):
        array = array.reshape(expected.shape)
        array = array * np.where((array * expected).sum(axis=0).real < 0, -1, 1)
    return array


def _suitable_floor(numbers: Array) -> float:
    """Room for rounding around zero, which must not swallow a quantity that is truly tiny."""
    sizes = abs(numbers.astype(complex))
    sizes = sizes[np.isfinite(sizes)]
    # What is left when nearly equal numbers cancel has only a few significant bits.
    is_noise = np.frexp(sizes)[0] * 2**_NOISE_BITS % 1 == 0
    return _FLOOR if is_noise.all() else _FLOOR * min(1, float(sizes.max()))
