"""Find Octave, for the sandbox to start."""

import os
import shutil

from grader.errors import GraderError
from grader.sandbox.engine import Runtime

INSTALL_OCTAVE = (
    "Install it with `sudo apt-get install octave` (Debian, Ubuntu), `brew install octave` "
    "(macOS), or from octave.org (Windows). If it is not on PATH, set OCTAVE_EXECUTABLE."
)


def find_octave() -> str | None:
    chosen = os.environ.get("OCTAVE_EXECUTABLE")
    found = shutil.which(chosen) if chosen else shutil.which("octave-cli") or shutil.which("octave")
    return found and os.path.abspath(found)


def runtime() -> Runtime:
    if not (executable := find_octave()):
        raise GraderError(f"Grading Octave code needs GNU Octave. {INSTALL_OCTAVE}")
    options = {"executable": executable}
    return Runtime("Octave", engine="grader.languages.octave.engine", options=options)
