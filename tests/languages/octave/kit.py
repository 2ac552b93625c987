"""Stage Octave files as the grader does, and run them in a plain Octave."""

import os
import subprocess
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from grader import Exercise, Function, Value
from grader.languages import octave
from grader.languages.octave import runtime
from grader.languages.octave.staging import DRIVER
from grader.languages.octave.stand_ins import stand_ins
from tests.support import parts, write

COST = "function J = computeCost(X, y, theta)\n{}\nend\n"
RIGHT = "J = sum((X * theta - y) .^ 2) / (2 * numel(y));"


class File(NamedTuple):
    path: PurePosixPath
    content: str | bytes
    language: str = "octave"

    def read(self):
        return self.content.encode() if isinstance(self.content, str) else self.content


def declare(name, takes="", gives="", *, script=False):
    def reference(): ...

    reference.__name__ = name
    values = [[Value(each) for each in names.split()] for names in (takes, gives)]
    return Function(reference, "", *values, parts=[], script=script)


def reader_of(files, *functions, **declared):
    exercise = Exercise("Test", functions or [declare("f")], **declared)
    return octave.Reader(exercise, [File(PurePosixPath(n), text) for n, text in files.items()])


def program_of(files, *functions, **declared):
    reader = reader_of(files, *functions, **declared)
    found = [each for path in reader.files for each in reader.definitions(path)]
    return reader.program({each.name: each for each in found if reader.graded_name(each.name)})


def run_staged(folder, program, code):
    """What `code` prints beside the program's files."""
    write(folder / "scratch", program.files)
    write(folder / "library", stand_ins() | {path.name: path.read_bytes() for path in DRIVER.iterdir()})  # fmt: skip
    executable = Path(runtime().options["executable"]).resolve()
    setup = "warning off; addpath(canonicalize_file_name('../library'));"
    done = subprocess.run(
        [executable, "--norc", "--quiet", "--no-history", "--eval", f"{setup} {code}"],
        cwd=folder / "scratch",
        env={"OCTAVE_HOME": str(executable.parents[1]), **os.environ},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def cost_part(graders, folder, files):
    return parts(graders("ex1").grade(write(folder, files)))["computeCost"]
