"""One process that runs student code, seen from outside."""

import os
import select
import time
from collections.abc import Iterable, Mapping
from contextlib import ExitStack, suppress

from grader.sandbox import layout
from grader.sandbox.worker import Worker
from grader.values.wire import Outcome, take_frame

TICK = 0.02  # seconds between looks at a process that has not answered
_MAX_FILES = 1000


class Child:
    def __init__(self, worker: Worker, files: Mapping[str, bytes], preload: Iterable[str]) -> None:
        self.worker = worker
        self.orders = self.serial = 0
        self.buffer = bytearray()
        self.used: float | None = None
        worker.start(files, preload)
        self.channels = ExitStack()

    def connect(self) -> None:
        self.pid = self.worker.pid
        # Held open for both reading and writing, a pipe neither blocks on opening nor ever ends.
        flags = os.O_RDWR | (os.O_NONBLOCK if self.worker.forks else os.O_TRUNC)
        flags |= getattr(os, "O_BINARY", 0)
        self.bell = os.open(self.worker.folder / layout.BELL, flags)
        self.channels.callback(os.close, self.bell)
        self.replies = os.open(self.worker.folder / layout.REPLIES, flags)
        self.channels.callback(os.close, self.replies)

    def order(self, content: bytes) -> None:
        folder = self.worker.folder / layout.ORDERS
        self.worker.write(f"{layout.ORDERS}/next", content)
        os.rename(f"{folder}/next", f"{folder}/{self.orders}")
        self.orders += 1
        if self.worker.forks:
            os.write(self.bell, b"!")

    def reply(self, calls: int) -> list[Outcome] | None:
        outcomes = take_frame(self.buffer, self.serial, calls)
        if outcomes is None and self.receive(TICK):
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
        return max(computing, min(elapsed, 2 * TICK)) if idle else computing

    def fills_disk(self, most: float) -> bool:
        total = count = 0
        for folder, _, names in os.walk(self.worker.folder / layout.SCRATCH):
            count += len(names)
            for name in names[:_MAX_FILES]:
                with suppress(OSError):
                    total += os.lstat(f"{folder}/{name}").st_size
        return total > most or count > _MAX_FILES

    def end(self) -> None:
        self.worker.stop()
        self.channels.close()  # once the process has gone too, the pipes hold nothing of it
