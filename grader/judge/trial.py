"""Run a submission under as few conventions as it takes to find the one that it follows."""

from collections.abc import Iterable, Mapping

from grader.judge.attempt import Attempt
from grader.judge.conventions import OCTAVE_CHOICE, PYTHON_CHOICES, Choice
from grader.judge.plan import Plan
from grader.observe.orders import Batch
from grader.observe.session import Session
from grader.values.wire import Outcome

Reading = list[Attempt]  # all of one function's parts under one convention


class Trial:
    def __init__(self, session: Session, plans: Mapping[str, list[list[Plan]]]) -> None:
        self.session = session
        self.replies: dict[Batch, list[Outcome]] = {}
        self.readings = {
            name: [[Attempt(plan, self.replies) for plan in parts] for parts in options]
            for name, options in plans.items()
        }

    def run(self) -> tuple[dict[str, Attempt], set[str]]:
        """Return each part's attempt, and the parts that disagree with the rest on a convention."""
        # Whatever feedback quotes is gathered here, before any hidden input enters the sandbox.
        everything = self.readings.values()
        self._examples(
            r for options in everything for r in options if _layout(r) == _layout(options[0])
        )
        unsettled = [o for o in everything if not any(map(self._examples_passed, o))]
        self._examples(reading for options in unsettled for reading in options)

        finalists = {name: self._finalists(options) for name, options in self.readings.items()}
        self._hidden(reading for readings in finalists.values() for reading in readings)
        self._second_chance(finalists)
        return _agree(finalists, self.session.worker.runtime.title.lower())

    def _finalists(self, options: list[Reading]) -> list[Reading]:
        """For each choice that passes an example its best layout; else the one best reading."""
        tried = [reading for reading in options if reading[0].plan.example in self.replies]
        by_choice: dict[Choice, list[Reading]] = {}
        for reading in tried:
            if any(attempt.example_passed for attempt in reading):
                by_choice.setdefault(_choice(reading), []).append(reading)
        groups = by_choice.values() or [tried]
        # Ranking looks for known mistakes, which right work should not wait for.
        return [max(group, key=_promise) if group[1:] else group[0] for group in groups]

    def _second_chance(self, finalists: dict[str, list[Reading]]) -> None:
        """The example may pass by luck in a layout that is not the student's."""
        retries = {
            name: [reading for reading in self.readings[name] if reading not in readings]
            for name, readings in finalists.items()
            if any(map(self._examples_passed, readings)) and not any(map(_passed, readings))
        }
        self._examples(reading for readings in retries.values() for reading in readings)
        hopeful = {name: list(filter(self._examples_passed, rs)) for name, rs in retries.items()}
        self._hidden(reading for readings in hopeful.values() for reading in readings)
        for name, readings in hopeful.items():
            finalists[name] += filter(_passed, readings)
            for reading in readings:  # these ran after hidden inputs, so must not be shown
                self.replies.pop(reading[0].plan.extras, None)

    def _examples_passed(self, reading: Reading) -> bool:
        return all(a.plan.example in self.replies and a.example_passed for a in reading)

    def _examples(self, readings: Iterable[Reading]) -> None:
        plans = [attempt.plan for reading in readings for attempt in reading]
        plans = [plan for plan in plans if plan.task.function.name not in self.session.hanging]
        self._run([plan.example for plan in plans] + [plan.extras for plan in plans])

    def _hidden(self, readings: Iterable[Reading]) -> None:
        attempts = [attempt for reading in readings for attempt in reading]
        asides = [a.plan.edges if a.example_passed else a.plan.probes for a in attempts]
        self._run([attempt.plan.hidden for attempt in attempts] + asides)

    def _run(self, batches: list[Batch]) -> None:
        self.replies |= self.session.run([b for b in batches if b.calls and b not in self.replies])


def _agree(
    finalists: dict[str, list[Reading]], language: str
) -> tuple[dict[str, Attempt], set[str]]:
    """Hold every function to the label base and unrolling that earn the most."""

    def best_under(choice: Choice, readings: list[Reading]) -> Reading | None:
        return max((r for r in readings if _choice(r).allows(choice)), key=_earned, default=None)

    def total(choice: Choice) -> tuple[float, ...]:
        earned = [_earned(best_under(choice, readings) or []) for readings in finalists.values()]
        return tuple(map(sum, zip(*earned, strict=True)))

    choice = max(PYTHON_CHOICES, key=total) if language == "python" else OCTAVE_CHOICE
    attempts: dict[str, Attempt] = {}
    dissenting: set[str] = set()
    for readings in finalists.values():
        reading = best_under(choice, readings)
        for attempt in reading or max(readings, key=_earned):
            attempts[attempt.task.id] = attempt
            if not reading and attempt.passed:
                dissenting.add(attempt.task.id)
    return attempts, dissenting


def _layout(reading: Reading) -> frozenset[str]:
    return reading[0].plan.convention.columns


def _choice(reading: Reading) -> Choice:
    return reading[0].plan.convention.choice


def _passed(reading: Reading) -> bool:
    return all(attempt.passed for attempt in reading)


def _earned(reading: Reading) -> tuple[float, int]:
    passed = [attempt.task.part.points for attempt in reading if attempt.passed]
    return sum(passed), len(passed)


def _promise(reading: Reading) -> list[tuple[int, int]]:
    return sorted((attempt.promise() for attempt in reading), reverse=True)
