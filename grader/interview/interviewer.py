"""Put questions under given readings, and remember what was observed."""

from collections.abc import Iterable
from functools import cached_property

from grader.declaration import Function
from grader.languages.program import Program
from grader.observe.session import Session
from grader.readings.book import Book
from grader.readings.plan import Calls, Plan
from grader.readings.reading import Reading
from grader.score.answer import Answer
from grader.values.calls import Batch, Outcome, Raised
from grader.values.model import as_array, shape_of, squeezed

_FAILS, _RETURNS, _KNOWN_MISTAKE, _PASSES = range(4)


class Attempt:
    """All of one function's parts under one reading. It fills in as they are put."""

    def __init__(self, function: Function, reading: Reading, plans: tuple[Plan, ...]) -> None:
        self.function, self.reading, self.plans = function, reading, plans
        self.examples: list[Answer] = []  # with the public example alone
        self.answers: list[Answer] = []  # with the hidden cases too

    @property
    def examples_passed(self) -> bool:
        return bool(self.examples) and all(answer.passed for answer in self.examples)

    @property
    def passed(self) -> bool:
        return bool(self.answers) and all(answer.passed for answer in self.answers)

    @property
    def earned(self) -> tuple[float, int, int]:
        """Points first; then parts, as some are worth none; then cases."""
        passed = [answer.question.part.points for answer in self.answers if answer.passed]
        return sum(passed), len(passed), sum(sum(answer.verdicts) for answer in self.answers)

    @cached_property
    def promise(self) -> list[tuple[int, int]]:
        """How near the examples came to passing: the nearest reading is the one to explain."""
        return sorted(map(promise, self.examples), reverse=True)


def promise(answer: Answer) -> tuple[int, int]:
    """How near one example came to passing."""
    case, outcome, got = answer.responses[0]
    if answer.passed:
        return _PASSES, 0
    if got is None:
        if not isinstance(outcome, Raised) or not outcome.frames:
            return _FAILS, 0
        # The later line, or on the same one, the error that is not about the form itself.
        return _FAILS, 2 * outcome.frames[-1][1] + ("too many indices" not in outcome.message)
    if answer.mistake:
        return _KNOWN_MISTAKE, 0
    index = answer.wrong_outputs[0] if answer.wrong_outputs else 0
    array = as_array(got[index]) if got else None
    fits = array is not None and squeezed(array.shape) == squeezed(shape_of(case.answers[0][index]))
    return _RETURNS, 2 * index + fits  # the outputs before `index` are right


class Interviewer:
    def __init__(self, session: Session, book: Book) -> None:
        self.session, self.book = session, book
        self.program = session.program
        self.widened: Program = session.program  # with functions that may be graded ones renamed
        self._observed: dict[Batch, tuple[Outcome, ...]] = {}

    def attempt(self, function: Function, reading: Reading) -> Attempt:
        plans = self.book.plans(function.name, reading, self.program.language)
        return Attempt(function, reading, plans)

    def put_examples(self, attempts: Iterable[Attempt], *, quotable: bool = True) -> None:
        """Once a hidden input has entered the sandbox, no answer is `quotable` any more."""
        hanging = self.session.hanging
        attempts = [a for a in attempts if not a.examples and not a.reading.entries & hanging]
        plans = [plan for attempt in attempts for plan in attempt.plans]
        self._run([plan.example for plan in plans] + [plan.extras for plan in plans if quotable])
        for attempt in attempts:
            for plan in attempt.plans:
                example = plan.responses(plan.example, self._observed)
                extras = plan.responses(plan.extras, self._observed) if quotable else ()
                attempt.examples.append(Answer(plan, example, extras=extras[0] if extras else None))

    def put_hidden(self, attempts: Iterable[Attempt]) -> None:
        """Edge cases go with them, for the parts whose example passed."""
        attempts = list(attempts)
        examples = [answer for attempt in attempts for answer in attempt.examples]
        edges = [answer.plan.edges for answer in examples if answer.passed]
        self._run([answer.plan.hidden for answer in examples] + edges)
        for attempt in attempts:
            attempt.answers = list(map(self._completed, attempt.examples))

    def _completed(self, example: Answer) -> Answer:
        plan = example.plan
        responses = example.responses + plan.responses(plan.hidden, self._observed)
        edges = plan.responses(plan.edges, self._observed) if example.passed else ()
        return Answer(plan, responses, edges, example.extras)

    def _run(self, calls: list[Calls]) -> None:
        graded: list[Batch] = []
        others: list[Batch] = []
        for batch in (batch for each in calls for batch in each.batches.values()):
            if batch not in self._observed:
                (graded if batch.entry in self.program.definitions else others).append(batch)
        # Apart, so that loading other functions cannot change what the graded ones do.
        self._observed |= self.session.run(graded, self.program)
        self._observed |= self.session.run(others, self.widened)
