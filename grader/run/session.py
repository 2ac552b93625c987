"""Run one submission's calls on a worker, watch its limits, and go on after a hang or a crash."""

import os
import pickle
import select
import time
from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from io import BytesIO
from typing import Any, Self

import numpy as np

from grader.run import layout
from grader.run.wire import GarbledError, Outcome, Raised, Stopped, take_frame
from grader.run.worker import Worker

_TICK = 0.02
_BACKSTOP = 10  # times the limit, on the wall clock
SHORT_SHARE = 1 / 3
_MAX_FILES = 1000
_OUT_OF_MEMORY = ("MemoryError", "Octave:bad-alloc", "Octave:out-of-memory")


class Batch:
    """Calls to one function. Their time is charged to `account`, which has `share` of the limit."""

    def __init__(
        self,
        function: str,
        outputs: int,
        calls: list[tuple[Any, ...]],
        account: Hashable,
        share: float,
    ) -> None:
        self.function, self.outputs, self.calls = function, outputs, calls
        self.account, self.share = account, share

    @cached_property
    def for_python(self) -> tuple[str, int, list[bytes]]:
        # Pickled call by call, so that each gets arguments of its own to change.
        return self.function, self.outputs, [pickle.dumps(call, protocol=4) for call in self.calls]

    @cached_property
    def for_octave(self) -> Any:
        calls = [[float(v) if isinstance(v, int) else v for v in call] for call in self.calls]
        return _cell([self.function, float(self.outputs), _cell([_cell(call) for call in calls])])


def _cell(items: Sequence[Any]) -> Any:
    cell = np.empty((1, len(items)), dtype=object)
    for index, item in enumerate(items):
        is_integers = isinstance(item, np.ndarray) and item.dtype.kind == "i"
        cell[0, index] = item.astype(float) if is_integers else item
    return cell


@lru_cache(maxsize=128)  # most of a class gets the same few orders
def _encode(language: str, batches: tuple[Batch, ...]) -> bytes:
    if language == "python":
        return pickle.dumps([batch.for_python for batch in batches])
    from scipy.io import savemat

    order = BytesIO()
    savemat(order, {"batches": _cell([batch.for_octave for batch in batches])})
    return order.getvalue()


class Session:
    def __init__(self, worker: Worker, files: Mapping[str, bytes], preload: Iterable[str]) -> None:
        self.worker, self.files, self.preload = worker, files, preload
        self.spent: defaultdict[Hashable, float] = defaultdict(float)
        self.stopped: dict[Hashable, Stopped] = {}
        self.hanging: set[str] = set()
        self.child: _Child | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._end_child()

    def run(self, batches: Sequence[Batch]) -> dict[Batch, list[Outcome]]:
        """Return each batch's outcomes. An account that was once stopped runs nothing more."""
        outcomes: dict[Batch, list[Outcome]] = {}
        while pending := [
            b for b in batches if b not in outcomes and b.account not in self.stopped
        ]:
            self.child = self.child or _Child(self.worker, self.files, self.preload)
            self.child.order(_encode(self.worker.language, tuple(pending)))
            for batch in pending:
                reply = self._await(self.child, batch)
                if isinstance(reply, Stopped):
                    self.stopped[batch.account] = reply
                    if reply.reason == "time":
                        self.hanging.add(batch.function)
                else:
                    outcomes[batch] = reply
                    if not any(isinstance(o, Raised) and o.kind in _OUT_OF_MEMORY for o in reply):
                        continue
                self._end_child()
                break
        return {b: outcomes.get(b) or [self.stopped[b.account]] * len(b.calls) for b in batches}

    def _await(self, child: "_Child", batch: Batch) -> list[Outcome] | Stopped:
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
            if now - checked < _TICK:
                continue
            charge, checked = child.charge(now - checked), now
            if charge is None and not child.receive(0):
                return Stopped("exit")
            self.spent[batch.account] += charge or 0
            if self.spent[batch.account] > allowed or now - began > allowed * _BACKSTOP:
                return Stopped("time")
            if child.fills_disk(limits.disk_mb * 2**20):
                return Stopped("disk")

    def _end_child(self) -> None:
        child, self.child = self.child, None
        if child:
            child.end()


class _Child:
    """One process that runs student code, and our ends of its channels."""

    def __init__(self, worker: Worker, files: Mapping[str, bytes], preload: Iterable[str]) -> None:
        self.worker = worker
        self.orders = self.serial = 0
        self.buffer = bytearray()
        self.used: float | None = None
        # Held open for both reading and writing, a pipe neither blocks on opening nor ever ends.
        flags = os.O_RDWR | (os.O_NONBLOCK if worker.forks else getattr(os, "O_BINARY", os.O_RDWR))
        flags |= 0 if worker.forks else os.O_TRUNC
        self.bell = os.open(worker.folder / layout.BELL, flags)
        self.replies = os.open(worker.folder / layout.REPLIES, flags)
        try:
            self.pid = worker.start(files, preload)
        except BaseException:
            self._close_channels()
            raise

    def order(self, content: bytes) -> None:
        folder = self.worker.folder / layout.ORDERS
        self.worker.write(f"{layout.ORDERS}/next", content)
        os.rename(f"{folder}/next", f"{folder}/{self.orders}")
        self.orders += 1
        if self.worker.forks:
            os.write(self.bell, b"!")

    def reply(self, calls: int) -> list[Outcome] | None:
        outcomes = take_frame(self.buffer, self.serial, calls)
        if outcomes is None and self.receive(_TICK):
            outcomes = take_frame(self.buffer, self.serial, calls)
        self.serial += outcomes is not None
        return outcomes

    def receive(self, patience: float) -> bool:
        if not self.worker.forks:
            time.sleep(patience / 10)
        elif not select.select([self.replies], [], [], patience)[0]:
            return False
        received = os.read(self.replies, 2**16)
        self.buffer += received
        return bool(received)

    def charge(self, elapsed: float) -> float | None:
        """Seconds spent computing or sleeping since the last look; None if it has ended.

        Time spent waiting for a processor is left out, so a busy machine changes no grade.
        """
        import psutil

        try:
            process = psutil.Process(self.pid)
            status, used = process.status(), sum(process.cpu_times()[:2])
        except psutil.NoSuchProcess:
            return None
        if status == psutil.STATUS_ZOMBIE:
            return None
        before, self.used = self.used, used
        idle = status in (psutil.STATUS_SLEEPING, psutil.STATUS_STOPPED)
        computing = 0 if before is None else used - before
        return max(computing, min(elapsed, 2 * _TICK)) if idle else computing

    def fills_disk(self, most: float) -> bool:
        total = count = 0
        for folder, _, names in os.walk(self.worker.folder / layout.SCRATCH):
            count += len(names)
            for name in names[:_MAX_FILES]:
                with suppress(OSError):
                    total += os.lstat(f"{folder}/{name}").st_size
        return total > most or count > _MAX_FILES

    def end(self) -> None:
        try:
            self.worker.stop()
        finally:
            self._close_channels()  # which also discards whatever the pipes still hold

    def _close_channels(self) -> None:
        os.close(self.bell)
        os.close(self.replies)
