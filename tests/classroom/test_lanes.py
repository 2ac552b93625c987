import os
import signal
import time
from contextlib import contextmanager, suppress

import pytest

from grader.classroom.lanes import in_parallel


@contextmanager
def missing_one_signal():
    """As when the signal lands just before a wait begins."""
    leave = signal.signal(signal.SIGTERM, lambda *_: signal.signal(signal.SIGTERM, leave))
    signal.signal(signal.SIGALRM, signal.SIG_DFL)
    signal.alarm(30)  # so that a failure ends
    yield abs


@contextmanager
def swallowing_the_exit():
    """As when the signal lands in a finalizer, whose exceptions Python discards."""

    def work(job):
        with suppress(SystemExit):
            os.kill(os.getpid(), signal.SIGTERM)
            time.sleep(1)
        return abs(job)

    signal.signal(signal.SIGALRM, signal.SIG_DFL)
    signal.alarm(30)
    yield work


@pytest.mark.parametrize("lane", [missing_one_signal, swallowing_the_exit])
def test_a_lane_ends_even_if_its_signal_is_lost(lane):
    began = time.monotonic()
    assert list(in_parallel(lane, [-1], 1)) == [1]
    assert time.monotonic() - began < 20
