"""Run one submission's calls on a worker, watch its limits, and go on after a hang or a crash."""

import time
from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Self

from grader.errors import GraderError
from grader.observe.orders import Batch, encode
from grader.sandbox.child import TICK, Child
from grader.sandbox.worker import Worker
from grader.values.wire import GarbledError, Outcome, Raised, Stopped

SHORT_SHARE = 1 / 3
_BACKSTOP = 10  # times the limit, on the wall clock
_ROLL_CALL = Batch("none", 1, [], "start", 20)  # it calls nothing, so a failure there is ours
_OUT_OF_MEMORY = ("MemoryError", "Octave:bad-alloc", "Octave:out-of-memory")


class Session:
    def __init__(self, worker: Worker, files: Mapping[str, bytes], preload: Iterable[str]) -> None:
        self.worker, self.files, self.preload = worker, files, preload
        self.spent: defaultdict[Hashable, float] = defaultdict(float)
        self.stopped: dict[Hashable, Stopped] = {}
        self.hanging: set[str] = set()
        self.child: Child | None = None

    def __enter__(self) -> Self:
        self.child = Child(self.worker, self.files, self.preload)  # it starts while cases are drawn
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def run(self, batches: Sequence[Batch]) -> dict[Batch, list[Outcome]]:
        """Return each batch's outcomes. An account that was once stopped runs nothing more."""
        outcomes: dict[Batch, list[Outcome]] = {}
        while pending := [
            b for b in batches if b not in outcomes and b.account not in self.stopped
        ]:
            child = self._order(pending)
            for batch in pending:
                reply = self._await(child, batch)
                if isinstance(reply, Stopped):
                    self.stopped[batch.account] = reply
                    if reply.reason == "time":
                        self.hanging.add(batch.function)
                else:
                    outcomes[batch] = reply
                    if not any(isinstance(o, Raised) and o.kind in _OUT_OF_MEMORY for o in reply):
                        continue
                self.close()
                break
        return {b: outcomes.get(b) or [self.stopped[b.account]] * len(b.calls) for b in batches}

    def _order(self, batches: list[Batch]) -> Child:
        if self.child and self.child.orders:
            self.child.order(encode(self.worker.runtime.title.lower(), tuple(batches)))
            return self.child
        order = encode(
            self.worker.runtime.title.lower(), (_ROLL_CALL, *batches)
        )  # while the host still starts
        self.child = self.child or Child(self.worker, self.files, self.preload)
        self.child.connect()
        self.child.order(order)
        if isinstance(self._await(self.child, _ROLL_CALL), Stopped):
            raise GraderError(
                "The sandbox stopped before it ran any submitted code. Check the limits that are "
                "set, and run `grade doctor`."
            )
        return self.child

    def _await(self, child: Child, batch: Batch) -> list[Outcome] | Stopped:
        limits = self.worker.limits
        # A function that hung once will most likely hang for its other parts too.
        allowed = (
            limits.seconds * batch.share * (SHORT_SHARE if batch.function in self.hanging else 1)
        )
        began = checked = time.monotonic()
        child.used = None
        while True:
            try:
                if (reply := child.reply(len(batch.calls))) is not None:
                    return reply
            except GarbledError:
                return Stopped("exit")
            now = time.monotonic()
            if now - checked < TICK:
                continue
            charge, checked = child.charge(now - checked), now
            if charge is None and not child.receive(0):
                return Stopped("exit")
            self.spent[batch.account] += charge or 0
            if self.spent[batch.account] > allowed or now - began > allowed * _BACKSTOP:
                return Stopped("time")
            if child.fills_disk(limits.disk_mb * 2**20):
                return Stopped("disk")

    def close(self) -> None:
        child, self.child = self.child, None
        if child:
            child.end()
