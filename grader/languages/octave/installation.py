"""Find Octave, for the sandbox to start."""

import os
import re
import shutil
import sys
from importlib.util import find_spec
from pathlib import Path

from grader.errors import GraderError
from grader.sandbox.engine import Runtime
lazy from grader.languages.octave.wrapper import unwrap

START_SECONDS = 25.0  # for Octave to give its first prompt
INSTALL_OCTAVE = (
    "Install it with `sudo apt-get install octave` (Debian, Ubuntu), `brew install octave` "
    "(macOS), or from octave.org (Windows). If it is not on PATH, set OCTAVE_EXECUTABLE."
)
_INSTALL_OCT2PY = 'In the grader\'s folder, run `pip install ".[octave]"`.'

# Installers leave PATH alone, and a program started from the desktop may lack Homebrew's.
_ON_WINDOWS = (
    "GNU Octave/Octave-*/mingw*/bin/octave-cli.exe",
    "Octave/Octave-*/mingw*/bin/octave-cli.exe",
)
_WINDOWS_ROOTS = {
    "LOCALAPPDATA": "Programs",
    "PROGRAMFILES": "",
    "PROGRAMFILES(X86)": "",
    "SYSTEMDRIVE": "",
}
_ON_MACOS = (
    "opt/homebrew/bin/octave-cli",
    "usr/local/bin/octave-cli",
    "opt/local/bin/octave-cli",
    "Applications/Octave*.app/Contents/Resources/usr/bin/octave-cli",
    "Applications/Octave*.app/Contents/Resources/usr/Cellar/octave*/*/bin/octave-cli",
)


def find_octave() -> str | None:
    """The one that OCTAVE_EXECUTABLE names, or the one on PATH, or the newest that is installed."""
    if chosen := os.environ.get("OCTAVE_EXECUTABLE"):
        found = shutil.which(chosen)
    else:
        found = shutil.which("octave-cli") or shutil.which("octave") or installed(sys.platform)
    return found and os.path.abspath(found)


def installed(platform: str, root: Path = Path("/")) -> str | None:
    """The newest Octave in the places where that system's installers put it."""
    found: list[Path] = []
    if platform == "win32":
        for variable, below in _WINDOWS_ROOTS.items():
            if folder := os.environ.get(variable):
                places = Path(f"{folder}/{below}")
                found += [path for pattern in _ON_WINDOWS for path in places.glob(pattern)]
    elif platform == "darwin":
        for folder_path in (root, Path.home()):
            found += [path for pattern in _ON_MACOS for path in folder_path.glob(pattern)]
    return str(max(found, key=_version)) if found else None


def _version(executable: Path) -> list[int]:
    versions = re.findall(r"\d+(?:\.\d+)+", str(executable.resolve()))
    return [int(number) for number in versions[-1].split(".")] if versions else []


def runtime() -> Runtime:
    """What the sandbox starts for Octave work."""
    if not (executable := find_octave()):
        if chosen := os.environ.get("OCTAVE_EXECUTABLE"):
            raise GraderError(
                f"Grading Octave code needs GNU Octave, and OCTAVE_EXECUTABLE names {chosen}, "
                f"which is not a program. {INSTALL_OCTAVE}"
            )
        raise GraderError(f"Grading Octave code needs GNU Octave. {INSTALL_OCTAVE}")
    if not find_spec("oct2py"):
        raise GraderError(f"Grading Octave code needs oct2py. {_INSTALL_OCT2PY}")
    options = {"executable": executable, "start_seconds": str(START_SECONDS)}
    if sys.platform == "linux" and not _is_octave_itself(executable):
        options |= unwrap(executable, START_SECONDS)
    return Runtime("Octave", engine="grader.languages.octave.engine", options=options)


def _is_octave_itself(executable: str) -> bool:
    path = Path(executable).resolve()
    if not (path.name.startswith("octave") and os.access(path, os.R_OK)):
        return False
    with path.open("rb") as file:
        return file.read(4) == b"\x7fELF"
