"""Spread jobs over processes, each with warm workers of its own.

The standard pools do not fit. They cannot close what a process holds open when they are
interrupted, their processes outlive a parent that is killed, and where they do not fork they run
the caller's script again.
"""

import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Generator, Iterable
from contextlib import AbstractContextManager, suppress
from itertools import chain, islice
from typing import IO, NoReturn

from grader.errors import GraderError

type Opener[Job, Done] = Callable[[], AbstractContextManager[Callable[[Job], Done]]]

_SECONDS_BETWEEN_REMINDERS = 0.05
_JOBS_AHEAD = 2  # for each lane


def in_parallel[Job, Done](
    opener: Opener[Job, Done], jobs: Iterable[Job], count: int
) -> Generator[Done]:
    """Yield each job's outcome as it comes. Jobs are drawn only a little ahead of the work."""
    jobs = iter(jobs)
    first = list(islice(jobs, count))
    lanes: list[_Lane] = []
    threads: list[threading.Thread] = []
    to_do: queue.Queue[Job] = queue.Queue()
    done: queue.Queue[Done | Exception] = queue.Queue()
    try:
        for _ in first:  # all of them before the first thread, which would rule out a fork
            lanes.append(_fork(opener, lanes) if _can_fork() else _spawn(opener))
        for lane in lanes:
            threads.append(threading.Thread(target=lane.attend, args=(to_do, done), daemon=True))
            threads[-1].start()
        unanswered = 0
        for job in chain(first, jobs):
            to_do.put(job)
            unanswered += 1
            if unanswered >= _JOBS_AHEAD * count:
                unanswered -= 1
                yield _unless_error(done.get())
        for _ in range(unanswered):
            yield _unless_error(done.get())
    except BaseException:
        to_do.shutdown(immediate=True)
        _interrupt(lanes)
        raise
    finally:
        to_do.shutdown()
        for thread in threads:
            thread.join()
        for lane in lanes:
            lane.close()
        for lane in lanes:
            lane.process.wait()


class _Fork:
    """A forked process, with as much of Popen as a lane needs."""

    def __init__(self, pid: int) -> None:
        self._pid = pid
        self._status: int | None = None

    def poll(self) -> int | None:
        return self._reap(os.WNOHANG)

    def wait(self) -> int | None:
        return self._reap(0)

    def terminate(self) -> None:
        if self.poll() is None:
            os.kill(self._pid, signal.SIGTERM)

    def _reap(self, options: int) -> int | None:
        if self._status is None:
            pid, status = os.waitpid(self._pid, options)
            self._status = status if pid else None
        return self._status


class _Lane:
    """Our end of a process that answers each job that it is sent, until its input closes."""

    def __init__(
        self,
        process: _Fork | subprocess.Popen[bytes],
        requests: IO[bytes],
        replies: IO[bytes],
        *,
        greeting: bytes = b"",
    ) -> None:
        self.process, self._requests, self._replies = process, requests, replies
        self._greeting = greeting

    def attend[Job, Done](
        self, to_do: queue.Queue[Job], done: queue.Queue[Done | Exception]
    ) -> None:
        try:
            self._requests.write(self._greeting)
            while True:
                _send(to_do.get(), self._requests)
                done.put(pickle.load(self._replies))
        except queue.ShutDown:
            pass
        except EOFError, OSError, pickle.UnpicklingError:
            done.put(GraderError("A grading process was killed. Run this again to go on."))
        except Exception as error:
            done.put(error)

    def close(self) -> None:
        for pipe in (self._requests, self._replies):
            with suppress(OSError):
                pipe.close()


def _unless_error[Done](outcome: Done | Exception) -> Done:
    if isinstance(outcome, Exception):
        raise outcome
    return outcome


def _interrupt(lanes: list[_Lane]) -> None:
    # A signal that lands just before a wait begins is not acted on until the next one.
    while running := [lane.process for lane in lanes if lane.process.poll() is None]:
        for process in running:
            process.terminate()
        time.sleep(_SECONDS_BETWEEN_REMINDERS)


def _can_fork() -> bool:
    """A fork starts at once, but may deadlock if any other thread, even a library's, is running."""
    try:
        return hasattr(os, "fork") and len(os.listdir("/proc/self/task")) == 1
    except OSError:
        return False


def _fork[Job, Done](opener: Opener[Job, Done], others: list[_Lane]) -> _Lane:
    their_requests, our_requests = os.pipe()
    our_replies, their_replies = os.pipe()
    if pid := os.fork():
        os.close(their_requests)
        os.close(their_replies)
        return _Lane(_Fork(pid), os.fdopen(our_requests, "wb"), os.fdopen(our_replies, "rb"))
    try:
        os.close(our_requests)
        os.close(our_replies)
        for other in others:
            other.close()
        _serve(opener, os.fdopen(their_requests, "rb"), os.fdopen(their_replies, "wb"))
    finally:
        os._exit(0)  # never back into the caller's code


def _spawn[Job, Done](opener: Opener[Job, Done]) -> _Lane:
    greeting = pickle.dumps(opener)
    code = f"import sys; sys.path[:] = {list(map(str, sys.path))!a}; import {__name__} as lanes"
    process = subprocess.Popen(
        [sys.executable, "-c", f"{code}; lanes.main()"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env={"OPENBLAS_NUM_THREADS": "1", **os.environ},
        process_group=0,  # Ctrl-C is for the caller, which then tells us
    )
    assert process.stdin and process.stdout
    return _Lane(process, process.stdin, process.stdout, greeting=greeting)


def main() -> None:
    """Be a lane, in an interpreter of its own."""
    replies = os.fdopen(os.dup(1), "wb")
    quiet = os.open(os.devnull, os.O_WRONLY)
    os.dup2(quiet, 1)  # an exercise that prints as it loads has done so once already
    with suppress(EOFError):
        _serve(pickle.load(sys.stdin.buffer), sys.stdin.buffer, replies)
    os._exit(0)  # all is closed, and unloading NumPy is slow


def _serve[Job, Done](opener: Opener[Job, Done], requests: IO[bytes], replies: IO[bytes]) -> None:
    def leave(*_: object) -> NoReturn:
        signal.signal(signal.SIGTERM, signal.SIG_IGN)  # tidying up is not interrupted twice
        sys.exit()

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent gets Ctrl-C too, and then tells us
    signal.signal(signal.SIGTERM, leave)
    with suppress(EOFError, ConnectionError, pickle.UnpicklingError), replies, opener() as work:
        # Told to leave inside a finalizer, which discards exceptions, it would otherwise go on.
        while signal.getsignal(signal.SIGTERM) is not signal.SIG_IGN:
            job = pickle.load(requests)
            try:
                outcome: Done | Exception = work(job)
            except Exception as error:
                outcome = error
            _send(outcome, replies)


def _send(message: object, pipe: IO[bytes]) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()
