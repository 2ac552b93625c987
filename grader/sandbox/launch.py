"""Start a host: a new interpreter with an empty environment, so no fork inherits an answer.

This module imports little, so that a host can load NumPy while the grader itself still starts.
"""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress

lazy import psutil

from grader.sandbox import folders, layout, python_command, this_system

PATIENCE = 120  # seconds for any answer. An engine's own limits are shorter, and say more.
_TIME_TO_LEAVE = 1  # seconds, after which a host is killed
_SLICE = 0.05  # a signal that lands just before a wait begins is acted on only after it


class HostError(Exception):
    """A host ended, or stalled, with an answer owing."""


class Host:
    """A process and its folder, not yet told which language it is for."""

    def __init__(self) -> None:
        self.system = this_system()
        self.packages = package_folders()
        self.folder = os.path.realpath(tempfile.mkdtemp(prefix="grade-"))
        self._received = b""
        try:
            self.process = subprocess.Popen(
                [*python_command("grader.sandbox.host", self.packages), self.folder],
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                cwd=os.path.dirname(self.folder),  # on Windows, its console would hold the folder
                env=self.system.environment(os.path.join(self.folder, layout.SCRATCH)),
                start_new_session=True,  # Ctrl-C is for the grader, which then tidies up
                creationflags=self.system.creation_flags,
            )
        except BaseException:
            folders.remove(self.folder)
            raise
        assert self.process.stdin and self.process.stdout
        self._input, self._output = self.process.stdin, self.process.stdout
        os.set_blocking(self._output.fileno(), False)

    def send(self, line: str) -> None:
        """Send a line that is short enough for the pipe to hold, so that this never waits."""
        with suppress(OSError):  # the next `receive` reports a dead host
            self._input.write(f"{line}\n".encode())

    def receive(self) -> bytes:
        """Wait for the host's next line."""
        deadline = time.monotonic() + PATIENCE
        while b"\n" not in self._received:
            overdue = time.monotonic() > deadline  # look once more: we may have been suspended
            if more := self._read():
                self._received += more
            elif overdue:
                raise HostError(f"it gave no answer in {PATIENCE} seconds")
        line, _, self._received = self._received.partition(b"\n")
        return line

    def close(self) -> None:
        """It ends its processes when its input closes. If it has stalled, they are all killed."""
        try:
            self._input.close()
            with suppress(subprocess.TimeoutExpired):
                self.process.wait(_TIME_TO_LEAVE)
        finally:
            if self.process.returncode is None:
                kill_with_children(self.process.pid)
                with suppress(subprocess.TimeoutExpired):
                    self.process.wait(_TIME_TO_LEAVE)
            self._output.close()
            folders.remove(self.folder)

    def _read(self) -> bytes:
        if not self.system.wait_to_read(self._output.fileno(), _SLICE):
            return b""
        try:
            received = os.read(self._output.fileno(), 2**16)
        except BlockingIOError:
            return b""
        if not received:
            raise HostError(self._how_it_ended())
        return received

    def _how_it_ended(self) -> str:
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(_TIME_TO_LEAVE)
        status = self.process.returncode
        if status and status < 0:
            return f"it was ended by signal {-status}, as can happen when memory runs out"
        return f"it ended without a word, with status {status}"


def kill_with_children(pid: int) -> None:
    """Kill a process, and all that it has started."""
    with suppress(psutil.Error):
        parent = psutil.Process(pid)
        for process in (parent, *parent.children(recursive=True)):
            with suppress(psutil.Error):
                process.kill()


def package_folders() -> list[str]:
    """The current folder and a checkout are on the path too, and are no business of students."""
    return [folder for folder in sys.path if os.path.isdir(folder) and _holds_packages(folder)]


def _holds_packages(folder: str) -> bool:
    if os.path.basename(folder) in ("site-packages", "dist-packages"):
        return True
    return any(os.path.isfile(f"{folder}/{package}/version.py") for package in ("numpy", "scipy"))
