"""Time whole processes."""

import os
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import psutil

GRADE = Path(sys.executable).with_name("grade")

# Every contender gets cached bytecode and one BLAS thread, and pytest none of our plugins.
ENVIRONMENT = os.environ | {"OPENBLAS_NUM_THREADS": "1", "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
ENVIRONMENT.pop("PYTHONDONTWRITEBYTECODE", None)


def once(command, cwd=None, status=(0,)):
    began = time.perf_counter()
    done = subprocess.run(command, cwd=cwd, env=ENVIRONMENT, capture_output=True)
    if done.returncode not in status:
        raise SystemExit(f"{command} exited with {done.returncode}:\n{done.stdout + done.stderr}")
    return time.perf_counter() - began


def side_by_side(contenders, runs):
    """The median seconds of each, taking turns so that a slow moment hits them all."""
    rounds = [[once(*contender) for contender in contenders] for _ in range(runs + 1)]
    return [statistics.median(times) for times in zip(*rounds[1:], strict=True)]


def rate(command, students):
    """Students a second, with a process for each, on all cores."""
    began = time.perf_counter()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(lambda student: once(command, student, (0, 1)), students))
    return len(students) / (time.perf_counter() - began)


def class_rate(exercise, source):
    """Students a second for `grade class`, from its start to its last file."""
    with tempfile.TemporaryDirectory() as out:
        seconds = once([GRADE, "class", exercise, source, "--out", f"{out}/out"], status=(0, 1))
    return len(os.listdir(source)) / seconds


def with_peak_memory(command, interval):
    """Seconds, and the largest peak of resident memory among the processes seen, in MB."""
    began, peak = time.perf_counter(), 0
    with psutil.Popen(command, env=ENVIRONMENT, stdout=subprocess.DEVNULL) as process:
        while True:
            with suppress(psutil.Error, OSError, IndexError):
                for member in (process, *process.children(recursive=True)):
                    status = Path(f"/proc/{member.pid}/status").read_text()
                    peak = max(peak, int(status.split("VmHWM:")[1].split()[0]))
            with suppress(psutil.TimeoutExpired):
                if process.wait(interval):
                    raise SystemExit(f"{command} failed")
                return time.perf_counter() - began, peak / 1024


def save_to_result(command, file, saves):
    """The median seconds from writing `file` to the end of the next report."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    times = []
    with subprocess.Popen(command, env=ENVIRONMENT, text=True, **pipes) as process:
        for number in range(saves + 1):
            began = time.perf_counter()
            if number:
                file.write_text(f"{file.read_text()}\n# {number}")
            next(line for line in process.stdout if line.startswith("Score"))
            times.append(time.perf_counter() - began)
            time.sleep(0.2)
        process.send_signal(signal.SIGINT)
    return statistics.median(times[1:])
