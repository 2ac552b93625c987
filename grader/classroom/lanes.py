"""Spread submissions over processes, each with warm workers of its own."""

import multiprocessing
import signal
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, suppress
from multiprocessing.connection import wait
from typing import Any, TypeVar

from grader.errors import GraderError

_START = "fork" if sys.platform == "linux" else "spawn"
_REMINDER = 0.1  # seconds
Job = TypeVar("Job")
Done = TypeVar("Done")
Lane = Callable[[], AbstractContextManager[Callable[[Job], Done]]]


def in_parallel(lane: Lane[Job, Done], jobs: Iterable[Job], count: int) -> Iterator[Done]:
    """Yield each job's outcome as it comes. Jobs are drawn only a little ahead of the work.

    The standard pools cannot close what a process holds open when they are interrupted, and
    their processes outlive a parent that is killed.
    """
    context: Any = multiprocessing.get_context(_START)
    processes: dict[Any, Any] = {}  # by our end of each one's pipe
    busy: list[Any] = []

    def next_done() -> tuple[Any, Done]:
        connection: Any = wait(busy)[0]
        busy.remove(connection)
        try:
            done = connection.recv()
        except EOFError, ConnectionError:
            raise GraderError("A grading process was killed. Run this again to go on.") from None
        if isinstance(done, Exception):
            raise done
        busy.append(connection)
        return connection, done

    try:
        for job in jobs:
            if len(processes) < count:
                ours, theirs = context.Pipe()
                process = context.Process(target=_serve, args=(lane, theirs))
                process.start()
                processes[ours] = process
                theirs.close()
                ours.send(job)
                busy.append(ours)
            else:
                connection, done = next_done()
                connection.send(job)
                yield done
        while busy:
            connection, done = next_done()
            busy.remove(connection)
            yield done
    finally:
        for process in processes.values():
            process.terminate()
        for connection, process in processes.items():
            # A signal that lands just before a wait begins is not acted on until the next one.
            while not wait([process.sentinel], _REMINDER):
                process.terminate()
            process.join()
            connection.close()


def _serve(lane: Lane[Any, Any], connection: Any) -> None:
    def leave(*_: object) -> None:
        signal.signal(signal.SIGTERM, signal.SIG_IGN)  # tidying up is not interrupted twice
        sys.exit()

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent gets Ctrl-C too, and then tells us
    signal.signal(signal.SIGTERM, leave)
    parent: Any = multiprocessing.parent_process()
    with suppress(EOFError, ConnectionError), lane() as work:
        while parent.sentinel not in wait([connection, parent.sentinel]):
            job = connection.recv()
            try:
                done = work(job)
            except Exception as error:
                done = error
            connection.send(done)
            if signal.getsignal(signal.SIGTERM) is signal.SIG_IGN:
                return  # told to leave inside a finalizer, which discards exceptions
