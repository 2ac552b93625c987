import os
import signal
import time
from contextlib import closing, contextmanager, nullcontext, suppress
from functools import partial

import pytest

from grader.classroom.lanes import in_parallel
from grader.errors import GraderError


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
def test_an_interrupted_lane_ends_even_if_its_signal_is_lost(lane):
    began = time.monotonic()
    with closing(in_parallel(lane, [-1, -2, -3], 1)) as outcomes:
        assert next(outcomes) == 1
    assert time.monotonic() - began < 20


def test_each_job_is_answered_whatever_its_size():
    jobs = [bytes(size) for size in (0, 10, 300_000, 5, 1_000_000)]
    assert sorted(in_parallel(partial(nullcontext, bytes), jobs, 2)) == sorted(jobs)


def test_a_lane_that_dies_is_reported():
    with pytest.raises(GraderError, match="killed"):
        list(in_parallel(partial(nullcontext, os._exit), [1], 1))
