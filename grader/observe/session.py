"""Run one submission's calls on a worker, watch its limits, and go on after a hang or a crash."""

import re
import time
from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from typing import Self

from grader.errors import GraderError
from grader.languages import LANGUAGES
from grader.languages.program import Program
from grader.observe.errors import place_of
from grader.sandbox.child import TICK, Child
from grader.sandbox.worker import Worker
from grader.values.calls import Batch, Outcome, Raised, Stopped
from grader.values.decode import GarbledError, take_frame

type Observations = Mapping[Batch, tuple[Outcome, ...]]

SHORT_SHARE = 1 / 3  # of the time limit, for calls that earn no points
_BACKSTOP = 10  # times the limit, on the wall clock
_ROLL_CALL = Batch("none", (), account="start", time=20)  # it calls nothing, so a failure is ours


class Session:
    """Calls share one process, and so what it remembers, until `restart` or another program."""

    def __init__(self, worker: Worker, program: Program, *, trusted: bool = False) -> None:
        """Only `trusted` code, which is the instructor's, may return function handles."""
        self.worker, self.program, self.trusted = worker, program, trusted
        self.language = LANGUAGES[program.language]
        self.hanging: set[str] = set()  # the entries that have run out of time
        self._spent: defaultdict[Hashable, float] = defaultdict(float)
        self._stopped: dict[Hashable, Stopped] = {}
        self._child: Child | None = None
        self._serial = 0

    def __enter__(self) -> Self:
        self._start()  # while the cases are drawn
        return self

    def __exit__(self, *error: object) -> None:
        self.restart()

    def restart(self) -> None:
        """End the process, so that later calls know nothing of earlier ones."""
        child, self._child = self._child, None
        if child:
            child.end()

    def run(self, batches: Sequence[Batch], program: Program | None = None) -> Observations:
        """Each batch's outcomes. An account that was once stopped runs nothing more."""
        if batches and program is not None and program is not self.program:
            self.restart()
            self.program = program
        outcomes: dict[Batch, tuple[Outcome, ...]] = {}
        while pending := [
            batch
            for batch in batches
            if batch not in outcomes and batch.account not in self._stopped
        ]:
            outcomes |= self._run_until_stopped(pending)
        for batch in batches:
            if batch not in outcomes:
                outcomes[batch] = (self._stopped[batch.account],) * batch.size
        return frozendict(outcomes)

    def spent(self, account: Hashable) -> float:
        """The seconds that have been charged to an account."""
        return self._spent[account]

    def _run_until_stopped(self, batches: list[Batch]) -> dict[Batch, tuple[Outcome, ...]]:
        outcomes = {}
        child = self._order(batches)
        for batch in batches:
            reply = self._await(child, batch)
            if isinstance(reply, Stopped):
                self._stopped[batch.account] = reply
                if reply.reason == "time" and not (batch.aside or batch.versions):
                    self.hanging.add(batch.entry)
            elif batch.versions:  # most edits raise an error, and nobody asks why
                outcomes[batch] = tuple(reply)
            else:
                outcomes[batch] = tuple(map(self._understood, reply))
                if not batch.aside:
                    self.hanging.discard(batch.entry)  # it hung under a reading that is not its own
            if isinstance(reply, Stopped) or any(map(self._ran_out_of_memory, reply)):
                self.restart()
                break
        return outcomes

    def _understood(self, outcome: Outcome) -> Outcome:
        """An error, with what the language can tell of it."""
        if not isinstance(outcome, Raised):
            return outcome
        place = place_of(outcome, self.program)
        return outcome._replace(
            deliberate=place is not None and self.language.is_deliberate(outcome, place.line),
            lacks=self.language.unavailable(outcome, self.program) or "",
        )

    def _ran_out_of_memory(self, outcome: Outcome) -> bool:
        if not isinstance(outcome, Raised):
            return False
        return bool(re.search(self.language.ERRORS.out_of_memory, outcome.text))

    def _start(self) -> Child:
        if self._child is None:
            self._child = Child(self.worker, self.program.files, self.program.preload)
            self._serial = 0
        return self._child

    def _order(self, batches: list[Batch]) -> Child:
        child = self._start()
        if child.orders:
            child.order(self.language.encode_order(tuple(batches)))
            return child
        order = self.language.encode_order((_ROLL_CALL, *batches))  # while the host still starts
        child.connect()
        child.order(order)
        if isinstance(self._await(child, _ROLL_CALL), Stopped):
            raise GraderError(
                "The sandbox stopped before it ran any submitted code. Check the limits that are "
                "set, and run `grade doctor`."
            )
        return child

    def _await(self, child: Child, batch: Batch) -> list[Outcome] | Stopped:
        limits = self.worker.limits
        allowed = limits.seconds * batch.time
        if batch.entry in self.hanging:  # it will most likely hang for its other parts too
            allowed *= SHORT_SHARE
        began = checked = time.monotonic()
        child.used = None
        while True:
            try:
                if (reply := self._reply(child, batch)) is not None:
                    return reply
            except GarbledError:
                return Stopped("exit")
            now = time.monotonic()
            if now - checked < TICK:
                continue
            charge, checked = child.charge(now - checked), now
            if charge is None and not child.receive(0):
                return Stopped("exit")
            self._spent[batch.account] += charge or 0
            if self._spent[batch.account] > allowed or now - began > allowed * _BACKSTOP:
                return Stopped("time")
            if child.fills_disk(limits.disk_mb * 2**20):
                return Stopped("disk")

    def _reply(self, child: Child, batch: Batch) -> list[Outcome] | None:
        def frame() -> list[Outcome] | None:
            return take_frame(child.buffer, self._serial, batch.size, handles=self.trusted)

        outcomes = frame()
        if outcomes is None and child.receive(TICK):
            outcomes = frame()
        if outcomes is not None:
            self._serial += 1
        return outcomes
