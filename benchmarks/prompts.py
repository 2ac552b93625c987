"""Time `submit` at Octave's prompt, and `grader.check` in a kernel, as a student waits for them.

python benchmarks/prompts.py
"""

import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import workloads
from jupyter_client.manager import start_new_kernel
from measure import ENVIRONMENT, side_by_side

from grader.languages.octave.installation import find_octave
from grader.prompts.octave import SUBMIT_FILE, submit_text

PAUSE = 0.2  # seconds between two calls, which is less than any student takes


def submit_times(folder, runs):
    """Seconds for the first `submit` of ex1 in an Octave, and the median of the later ones."""
    work = workloads.right(folder / "submit", "ex1", "octave")
    (work / SUBMIT_FILE).write_text(submit_text("ex1", work))
    calls = f"for call = 0:{runs}, tic; submit; printf('took %f\\n', toc); pause({PAUSE}); end"
    octave = Path(find_octave()).resolve()
    # With no other `grade` on PATH, this installation's is the one that is timed.
    variables = ENVIRONMENT | {"PATH": "/usr/bin:/bin", "OCTAVE_HOME": str(octave.parents[1])}
    command = [octave, "--norc", "--quiet", "--eval", calls]
    done = subprocess.run(command, cwd=work, env=variables, capture_output=True, text=True)
    if done.stdout.count("Score: 100/100") != runs + 1:
        raise SystemExit(f"submit failed:\n{done.stdout}{done.stderr}")
    cold, *warm = map(float, re.findall(r"took (\S+)", done.stdout))
    return cold, statistics.median(warm)


def check_times(folder, runs):
    """Seconds for the cell with the first `check` of ex1, and the median of its later runs."""
    work = workloads.right(folder / "check", "ex1", "python")
    manager, client = start_new_kernel(cwd=str(work), env=ENVIRONMENT)

    def run(cell):
        time.sleep(PAUSE)
        began = time.perf_counter()
        reply = client.execute_interactive(cell, output_hook=lambda _: None, timeout=60)
        if reply["content"]["status"] != "ok":
            raise SystemExit(f"The cell failed: {reply['content']}")
        return time.perf_counter() - began

    try:
        for cell in re.split(r"\n(?=def )", next(work.glob("*.py")).read_text()):
            run(cell)
        cell = "import grader\nassert grader.check('ex1').score == 100"
        first, *repeats = (run(cell) for _ in range(runs + 1))
    finally:
        client.stop_channels()
        manager.shutdown_kernel()
    return first, statistics.median(repeats)


def main():
    with tempfile.TemporaryDirectory() as scratch:
        cold, warm = submit_times(Path(scratch), 15)
        (oct2py,) = side_by_side([([sys.executable, "-c", "import oct2py"], scratch)], 3)
        first, repeat = check_times(Path(scratch), 15)
    print(f"submit: cold {cold:.3f} s, warm {warm:.3f} s; import oct2py {oct2py:.3f} s")
    print(f"check: first {first:.3f} s, repeat {repeat:.3f} s")


if __name__ == "__main__":
    main()
