"""Keep NumPy warm, and fork a confined child for each Python submission."""

import gc
import os
import signal
import sys
from contextlib import suppress
from importlib import import_module
from typing import NoReturn
lazy import subprocess

import numpy as np

from grader.languages.python import driver
from grader.sandbox import python_command
from grader.sandbox.engine import Policy, Setup


class Engine:
    """Python's side of a host, as `grader.sandbox.engine` asks for it."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.runtime = f"Python {sys.version.split()[0]}, NumPy {np.__version__}"
        self.policy: Policy | None = None
        self.pid: int | None = None
        self.process: subprocess.Popen[bytes] | None = None
        sys.path.pop()  # the grader's own folder
        if setup.forks:
            libraries = [f"{sys.base_prefix}/lib", *sys.path]
            self.policy = setup.policy(libraries, [], forking=False)
            np.linalg.pinv(np.eye(2) @ np.eye(2))  # BLAS takes its buffers once, not in each fork
            gc.freeze()  # or each fork's first collection would copy every page

    def start(self, preload: list[str]) -> int:
        if self.policy is None:
            command = [*python_command(__name__, self.setup.packages), *preload]
            nowhere = subprocess.DEVNULL
            self.process = subprocess.Popen(command, stdin=nowhere, stdout=nowhere, stderr=nowhere)
            return self.process.pid
        _preload(preload)
        failures, report = os.pipe()
        self.pid = os.fork()
        if not self.pid:
            self._become_student(self.policy, report)
        os.close(report)
        with open(failures, "rb") as pipe:
            if failure := pipe.read():
                raise OSError(f"the sandbox could not be entered: {failure.decode()}")
        return self.pid

    def _become_student(self, policy: Policy, report: int) -> NoReturn:
        try:
            try:
                os.dup2(os.open(os.devnull, os.O_RDWR), 0)
                policy.enter()
            except BaseException as error:
                os.write(report, f"{type(error).__name__}: {error}".encode())
                raise
            os.closerange(3, 1024)
            gc.enable()
            driver.main()
        finally:
            os._exit(0)

    def stop(self) -> None:
        if self.pid:
            os.kill(self.pid, signal.SIGKILL)
            os.waitpid(self.pid, 0)
        elif self.process:
            self.process.kill()
            self.process.wait()
        self.pid = self.process = None

    close = stop


def main() -> None:
    """Where nothing forks, this is the student's process."""
    _preload(sys.argv[1:])
    del sys.argv[1:]
    driver.main()


def _preload(names: list[str]) -> None:
    """Import what the work will, before its clock starts."""
    for name in names:
        if name not in sys.modules:
            with suppress(Exception):  # the work's own import will say what is wrong
                import_module(name)
            gc.freeze()
