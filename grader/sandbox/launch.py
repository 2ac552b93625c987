"""Start a host: a new interpreter with an empty environment, so no fork inherits an answer.

This module imports little, so that a host can load NumPy while the grader itself still starts.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import suppress

from grader.sandbox import layout, python_command

_PASSED_ON = ("SYSTEMROOT", "LD_LIBRARY_PATH", "OCTAVE_HOME", "OPENBLAS_CORETYPE")
_ONE_THREAD = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")


class Host:
    """A process and its folder, not yet told which language it is for."""

    def __init__(self) -> None:
        self.packages = package_folders()
        self.folder = os.path.realpath(tempfile.mkdtemp(prefix="grade-"))
        environment = {name: os.environ[name] for name in _PASSED_ON if name in os.environ}
        environment |= dict.fromkeys(_ONE_THREAD, "1") | {"PATH": os.defpath, "LANG": "C.UTF-8"}
        environment |= dict.fromkeys(("HOME", "TMPDIR"), os.path.join(self.folder, layout.SCRATCH))
        try:
            self.process = subprocess.Popen(
                python_command("grader.sandbox.host", self.packages),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                cwd=self.folder,
                env=environment,
                start_new_session=True,  # Ctrl-C is for the grader, which then tidies up
            )
        except BaseException:
            shutil.rmtree(self.folder, ignore_errors=True)
            raise

    def close(self) -> None:
        """It ends its processes and removes its folder when its input closes.

        That also happens when the grader is killed.
        """
        if self.process.returncode is None:
            with suppress(OSError):
                self.process.communicate()
        shutil.rmtree(self.folder, ignore_errors=True)


def package_folders() -> list[str]:
    """The current folder and a checkout are on the path too, and are no business of students."""
    return [
        entry
        for entry in filter(os.path.isdir, sys.path)
        if os.path.basename(entry) in ("site-packages", "dist-packages")
        or any(os.path.isfile(f"{entry}/{package}/version.py") for package in ("numpy", "scipy"))
    ]
