"""Keep a confined Octave warm through oct2py, and fork it for each submission."""

import os
import re
import shutil
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

lazy import psutil

from grader.errors import GraderError
from grader.languages.octave.session import OPTIONS, start_session
from grader.languages.octave.stand_ins import stand_ins
from grader.sandbox.engine import Policy, Setup

_DRIVER = Path(__file__).with_name("driver")
_PATIENCE = 60  # seconds for an Octave that has started to obey an order
# Octave spends a fifth of its time getting and freeing small blocks, so more are kept at hand.
_QUICK_MALLOC = "glibc.malloc.tcache_count=1000:glibc.malloc.mxfast=0"


class Engine:
    """Fits `grader.sandbox.engine.Engine`."""

    def __init__(self, setup: Setup) -> None:
        self.setup, self.folder = setup, Path.cwd()
        self.library = self.folder / "library"
        self.policy: Policy | None = None
        self.child: int | None = None
        self.forked = 0
        self._write_library()
        # Options in capitals are the variables that a wrapper script would have set.
        os.environ |= {name: value for name, value in setup.options.items() if name.isupper()}
        self.executable = Path(setup.options["executable"]).resolve()
        command = self._command()
        with self._starting():
            session = start_session(command, self.folder)
            if session is None:
                raise GraderError(f"{self.executable} did not start: {_complaint(command)}")
            self.session = session
            self._prepare()

    def _write_library(self) -> None:
        shutil.copytree(_DRIVER, self.library)
        for name, text in stand_ins().items():
            (self.library / name).write_text(text, encoding="utf-8")
        for path in (self.library, *self.library.iterdir()):
            path.chmod(0o755)

    def _command(self) -> list[str]:
        prefix = self.executable.parents[1]
        if (prefix / "conda-meta").is_dir():
            os.environ.setdefault("OCTAVE_HOME", str(prefix))
        if not self.setup.forks:
            # By its bare name: on Windows, oct2py cannot quote a path that has spaces.
            os.environ["PATH"] = f"{self.executable.parent}{os.pathsep}{os.environ['PATH']}"
            return [self.executable.name]
        os.environ["GLIBC_TUNABLES"] = _QUICK_MALLOC
        homes = {prefix, Path(os.environ.get("OCTAVE_HOME", prefix))}
        runtime = [self.executable, *self.executable.parent.glob("octave*")]
        for home in homes:
            runtime += [home / name for name in ("lib", "lib64", "libexec", "share/octave")]
        self.policy = self.setup.policy(list(map(str, runtime)), [str(self.library)], forking=True)
        return self.policy.wrap([str(self.executable)])

    @contextmanager
    def _starting(self) -> Iterator[None]:
        """Limit the wait for Octave's start, and leave no Octave behind if it fails."""
        seconds = float(self.setup.options["start_seconds"])
        is_late = threading.Event()
        is_over = threading.Event()

        def watch() -> None:
            is_over.wait(seconds)
            while not is_over.is_set():
                is_late.set()
                _kill_descendants()
                is_over.wait(0.1)

        threading.Thread(target=watch, daemon=True).start()
        try:
            yield
        except Exception as error:
            _kill_descendants()
            if is_late.is_set():
                raise GraderError(
                    f"Octave ({self.executable}) did not start within {seconds:g} seconds. The "
                    "fault is in this machine's Octave, not in the work"
                ) from error
            raise
        finally:
            is_over.set()

    def _prepare(self) -> None:
        self.session._engine.repl.child.delayafterread = None
        # Octave would split a path at a colon. This one holds here and in the scratch folder.
        is_splittable = os.pathsep in str(self.library)
        library = '"../library"' if is_splittable else _quoted(self.library)
        settle = f'warning ("off", "all"); cd ({_quoted(self.library)}); addpath ({library});'
        # Outside the sandbox, the process that was started may be a launcher, so Octave is asked.
        serve = "grade_serve ();" if self.setup.forks else ""
        pid, version = self._ask(f"{settle} grade_prepare (); {serve}").split()
        self.pid, self.runtime = int(pid), f"GNU Octave {version}"

    def _eval(self, code: str, timeout: float | None = _PATIENCE) -> str:
        return self.session._engine.eval(code, timeout=timeout, silent=True)

    def _ask(self, code: str) -> str:
        printed = self._eval(code)
        if not (answer := re.search(r"<(\d[^>]*)>", printed)):
            raise OSError(f"Octave said: {printed.strip()}")
        return answer[1]

    def start(self, preload: list[str]) -> int:
        """The id of a process that awaits orders: a fork, or else a fresh session."""
        folder = _quoted(self.folder)
        if self.setup.forks:
            self.forked += 1
            warm = "grade_warm ();" if self.forked == 2 else ""  # it is wasted on one submission
            self.child = int(self._ask(f"{warm} grade_fork ({folder});"))
            return self.child
        if self.child:
            with self._starting():
                self.session.restart()
                self._prepare()
        self.child = self.pid

        def drive() -> None:
            with suppress(Exception):  # it ends by being killed
                self._eval(f"grade_driver ({folder}); exit (0);", timeout=None)

        self.driver = threading.Thread(target=drive, daemon=True)
        self.driver.start()
        return self.child

    def stop(self) -> None:
        """End that process."""
        assert self.child
        _kill(self.child)
        if self.setup.forks:
            self._eval(f"waitpid ({self.child});")
            self.child = None
        else:
            self.driver.join()

    def close(self) -> None:
        """End it, and the session."""
        with suppress(Exception):
            if self.child:
                self.stop()
        if self.setup.forks or not self.child:
            _kill(self.pid)
            with suppress(OSError):
                os.waitpid(self.pid, 0)


def _complaint(command: list[str]) -> str:
    """What an Octave that gave no prompt has to say."""
    again = [*command, *OPTIONS, "--no-init-file", "--eval", "1;"]
    done = subprocess.run(
        again, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace"
    )
    return done.stderr.strip()[-300:] or f"it ended with status {done.returncode}"


def _kill(pid: int) -> None:
    with suppress(OSError):
        os.kill(pid, signal.SIGTERM if sys.platform == "win32" else signal.SIGKILL)


def _kill_descendants() -> None:
    for process in psutil.Process().children(recursive=True):
        _kill(process.pid)


def _quoted(path: Path) -> str:
    """An Octave expression for a path, whatever characters it has."""
    return f"char ({list(os.fsencode(path.as_posix()))})"
