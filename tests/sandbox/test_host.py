"""A host that stalls or dies is given up on, and what is staged for a child reaches it."""

import os
import signal
import stat
import subprocess
import time
from contextlib import closing

import psutil
import pytest

from grader import GradeError, Grader
from tests.support import GRADE, ROOT, environment, processes_in, wait_until, write

RIGHT = ROOT / "examples" / "python" / "right.py"


def test_a_stalled_host_is_given_up_on_and_replaced(monkeypatch):
    with Grader("ex1") as grader:
        worker = grader.worker("python")
        assert worker.about["isolated"]
        worker._host.process.send_signal(signal.SIGSTOP)
        with monkeypatch.context() as patch:
            patch.setattr("grader.sandbox.launch.PATIENCE", 0.5)
            with pytest.raises(
                GradeError, match=r"Python worker failed: it gave no answer in 0\.5"
            ):
                grader.grade(RIGHT)
        assert not worker.folder.exists()
        assert not processes_in(worker.folder)
        assert grader.grade(RIGHT).passed


def test_a_killed_host_is_named_as_the_cause():
    with Grader("ex1") as grader:
        worker = grader.worker("python")
        worker._host.process.kill()
        with pytest.raises(GradeError, match="ended by signal 9"):
            _ = worker.about


@pytest.mark.parametrize("language", ["python", "octave"])
def test_sigterm_ends_everything_promptly_though_the_host_is_stalled(
    language, tmp_path, open_folder
):
    sleepers = {
        "python": {
            "ex1.py": "import time\ndef warmUpExercise():\n open('on', 'w')\n time.sleep(60)"
        },
        "octave": {
            "warmUpExercise.m": "function A = warmUpExercise()\nfopen('on', 'w');\npause(60);\nend"
        },
    }
    command = [*GRADE, "ex1", write(tmp_path, sleepers[language]), "--timeout=60"]
    with subprocess.Popen(command, env=environment(TMPDIR=open_folder)) as grade:
        wait_until(lambda: list(open_folder.glob("*/scratch/on")))
        for host in psutil.Process(grade.pid).children():
            host.suspend()
        began = time.monotonic()
        grade.terminate()
    assert time.monotonic() - began < 10
    assert grade.returncode == 130
    assert not list(open_folder.iterdir())
    wait_until(lambda: not processes_in(open_folder), 5)


def test_staged_files_may_nest_whatever_the_umask():
    with closing(Grader("ex1")) as grader:
        worker = grader.worker("python")
        scratch = worker.folder / "scratch"
        mask = os.umask(0o077)
        try:
            worker.start({"+a/+b/private/f.m": b"1", "+a/李.m": b"2"}, [])
        finally:
            os.umask(mask)
        modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in scratch.rglob("*")}
        assert modes == {"+a": 0o755, "+b": 0o755, "private": 0o755, "f.m": 0o644, "李.m": 0o644}
        worker.stop()
        worker.catch_up()
        assert not list(scratch.iterdir())
