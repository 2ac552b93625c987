"""One process that runs student code, seen from outside."""

import os
from collections.abc import Iterable, Mapping
from contextlib import ExitStack, suppress

lazy import psutil

from grader.sandbox import layout
from grader.sandbox.worker import Worker

TICK = 0.02  # seconds between looks at a process that has not answered
_MAX_FILES = 1000


class Child:
    """It starts when this is made. `connect` waits for that, and `end` must follow."""

    def __init__(self, worker: Worker, files: Mapping[str, bytes], preload: Iterable[str]) -> None:
        self.worker = worker
        self.orders = 0  # how many it has been given
        self.buffer = bytearray()  # what it has sent, for the caller to take from
        self.used: float | None = None  # its processor time at the last look
        self._system = worker.system
        self._channels = ExitStack()
        worker.start(files, preload)

    def connect(self) -> None:
        """Wait until it has started and is limited, and open the channels to it."""
        self.pid = self.worker.pid
        self._bell = self._open(layout.BELL)
        self._replies = self._open(layout.REPLIES)

    def order(self, content: bytes) -> None:
        """Give it its next order, which appears whole or not at all."""
        folder = self.worker.folder / layout.ORDERS
        self.worker.write(f"{layout.ORDERS}/next", content)
        os.rename(f"{folder}/next", f"{folder}/{self.orders}")
        self.orders += 1
        self._system.ring(self._bell)

    def receive(self, patience: float) -> bool:
        """Add what it sends within `patience` seconds to `buffer`, and say if there was any."""
        if not self._system.wait_to_read(self._replies, patience):
            return False
        try:
            received = os.read(self._replies, 2**16)
        except BlockingIOError:  # unconfined code can drain the pipe itself
            return False
        self.buffer += received
        return bool(received)

    def charge(self, elapsed: float) -> float | None:
        """Seconds spent computing or sleeping since the last look; None if it has ended.

        Time spent waiting for a processor is left out, so a busy machine changes no grade.
        """
        try:
            process = psutil.Process(self.pid)
            status, times = process.status(), process.cpu_times()
        except psutil.NoSuchProcess:
            return None
        if status == psutil.STATUS_ZOMBIE:
            return None
        before, self.used = self.used, times.user + times.system
        computed = 0 if before is None else self.used - before
        if self._system.is_idle(status, computed):
            return max(computed, min(elapsed, 2 * TICK))
        return computed

    def fills_disk(self, most: float) -> bool:
        """Whether its folder holds more than `most` bytes, or too many files."""
        total = count = 0
        for folder, _, names in os.walk(self.worker.folder / layout.SCRATCH):
            count += len(names)
            for name in names[:_MAX_FILES]:
                with suppress(OSError):
                    total += os.lstat(f"{folder}/{name}").st_size
        return total > most or count > _MAX_FILES

    def end(self) -> None:
        """Have it ended, without waiting for that."""
        self.worker.stop()
        self._channels.close()  # once the process has gone too, the pipes hold nothing of it

    def _open(self, name: str) -> int:
        channel = os.open(self.worker.folder / name, self._system.channel_flags)
        self._channels.callback(os.close, channel)
        return channel
