"""What many tests need: right solutions to spoil, and the command line."""

import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import psutil

ROOT = Path(__file__).parents[1]
SOLUTIONS = ROOT / "tests" / "solutions"
GRADE = [sys.executable, "-c", "from grader.cli import main; main()"]


def python_solution(exercise):
    return (SOLUTIONS / "python" / f"{exercise}.py").read_text()


def write(folder, files):
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def python_with(folder, exercise, code):
    """A right submission, in which `code` redefines some functions."""
    return write(folder, {"submission.py": f"{python_solution(exercise)}\n\n{code}\n"})


def octave_with(folder, exercise, **functions):
    shutil.copytree(SOLUTIONS / "octave" / exercise, folder, dirs_exist_ok=True)
    return write(folder, {f"{name}.m": code for name, code in functions.items()})


def parts(result):
    return {part.id: part for part in result.parts}


def failing(result):
    return {part.id: part.status for part in result.parts if not part.passed}


def environment(**extra):
    """Ours, but never that of a GitHub Actions job, whose summary the command would write to."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("GITHUB_")}
    return kept | {name: str(value) for name, value in extra.items()}


def run(*arguments, cwd=None, **variables):
    command = [*GRADE, *map(str, arguments)]
    return subprocess.run(
        command, cwd=cwd, env=environment(**variables), capture_output=True, text=True, timeout=240
    )


def run_json(*arguments, **options):
    return json.loads(run(*arguments, "--format", "json", **options).stdout)


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it did not happen in time"
        time.sleep(0.02)
    return value


def processes_in(folder):
    """Workers and students' code all run in folders below TMPDIR."""
    return [
        process
        for process in psutil.process_iter(["cwd", "status"])
        if (process.info["cwd"] or "").startswith(str(folder))
        and process.info["status"] != "zombie"
    ]


def snapshot(folder):
    return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in folder.rglob("*.*")}
