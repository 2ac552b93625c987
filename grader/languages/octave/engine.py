"""Keep a confined Octave warm through oct2py, and fork it for each submission."""

import os
import re
import shlex
import shutil
import signal
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

from grader.sandbox import python_command
from grader.sandbox.engine import Setup

_DRIVER = Path(__file__).with_name("driver")
_PATIENCE = 60
# Not `hist`, which also counts.
_DRAWING = """area axes axis bar barh box caxis cla clf close colorbar colormap contour contour3
    contourf drawnow errorbar figure fill fplot gca gcf get grid hold image imagesc imshow legend
    line loglog mesh meshc newplot patch pie plot plot3 print quiver rectangle refresh saveas
    scatter scatter3 semilogx semilogy set shading shg stairs stem subplot surf surface surfc text
    title view waitbar xlabel xlim xticks ylabel ylim yticks zlabel zlim"""
_NOTHING = "varargout = num2cell (zeros (1, nargout));"
_OR_UNSET = f"""if (nargout > nargin) error ("'{{0}}' undefined"); endif; {_NOTHING}"""
_REFUSAL = 'error ("grade:keyboard", "{0} waits for the keyboard");'
# What these do in a terminal would hang the session, flood it, or fail for want of a screen.
_STAND_INS = {
    **dict.fromkeys(_DRAWING.split(), _NOTHING),
    # These are also common names of variables, and one that was never set must stay an error.
    **dict.fromkeys(("area", "box", "fill", "grid", "image", "line", "text", "title"), _OR_UNSET),
    # Octave formats some error messages with another program, which a child cannot start.
    "__makeinfo__": "varargout = {{varargin{{1}}, 0}};",
    **dict.fromkeys(("input", "keyboard", "kbhit"), _REFUSAL),
    "pause": f'if (nargin == 0) {_REFUSAL} endif; builtin ("pause", varargin{{{{:}}}});',
}


class Engine:
    forks_itself = True

    def __init__(self, setup: Setup) -> None:
        self.setup, self.folder = setup, Path.cwd()
        self.policy: Any = None
        self.child: int | None = None
        library = self._write_library()
        executable = Path(setup.options["executable"]).resolve()
        prefix = executable.parents[1]
        if (prefix / "conda-meta").is_dir():
            os.environ.setdefault("OCTAVE_HOME", str(prefix))
        command = [executable.as_posix()]
        if setup.forks:
            runtime = [prefix / name for name in ("lib", "lib64", "libexec", "share/octave")]
            runtime += [executable, *executable.parent.glob("octave*")]
            self.policy = setup.policy(list(map(str, runtime)), [str(library)], forking=True)
            Path("policy").write_bytes(self.policy.dumps())
            command = [*python_command("grader.sandbox.jail", setup.packages), "policy", *command]
        os.environ |= {
            "OCTAVE_EXECUTABLE": shlex.join(command),
            "OCTAVE_CLI_OPTIONS": "--no-history --no-window-system --no-site-file",
            "OCT2PY_LOAD_OCTAVERC": "false",
            "OCT2PY_TEMP_DIR": str(self.folder),
            "OCT2PY_BACKEND": "disable",
        }
        import tempfile

        tempfile.tempdir = str(self.folder)
        import oct2py  # which starts the session

        if not hasattr(oct2py, "octave"):
            raise OSError(f"{executable} did not start")
        self.session = oct2py.octave
        self._prepare()

    def _write_library(self) -> Path:
        library = self.folder / "library"
        shutil.copytree(_DRIVER, library)
        for name, body in _STAND_INS.items():
            text = f"function varargout = {name} (varargin)\n  {body.format(name)}\nendfunction\n"
            (library / f"{name}.m").write_text(text)
        for path in (library, *library.iterdir()):
            path.chmod(0o755)
        return library

    def _prepare(self) -> None:
        self.session._engine.repl.child.delayafterread = None
        library = _quoted(self.folder / "library")
        version = self._ask(f'warning ("off", "all"); addpath ({library}); grade_prepare ();')
        self.runtime = f"GNU Octave {version}"

    def _eval(self, code: str, timeout: float | None = _PATIENCE) -> str:
        # `Oct2Py.eval` answers through files, which the session's children could then write too.
        # Its engine uses the terminal alone, and they cannot reach that.
        return str(self.session._engine.eval(code, timeout=timeout, silent=True))

    def _ask(self, code: str) -> str:
        printed = self._eval(code)
        if not (answer := re.search(r"<(\d[^>]*)>", printed)):
            raise OSError(f"Octave said: {printed.strip()}")
        return answer[1]

    @property
    def _pid(self) -> int:
        return int(self.session._engine.repl.child.pid)

    def start(self, preload: list[str]) -> int:
        folder = _quoted(self.folder)
        if self.setup.forks:
            self.child = int(self._ask(f"grade_fork ({folder});"))
            return self.child
        if self.child:
            self.session.restart()
            self._prepare()
        self.child = self._pid

        def drive() -> None:
            with suppress(Exception):  # it ends by being killed
                self._eval(f"grade_driver ({folder}); exit (0);", timeout=None)

        self.driver = threading.Thread(target=drive, daemon=True)
        self.driver.start()
        return self.child

    def stop(self) -> None:
        assert self.child
        _kill(self.child)
        if self.setup.forks:
            self._eval(f"waitpid ({self.child});")
            self.child = None
        else:
            self.driver.join()

    def close(self) -> None:
        with suppress(Exception):
            if self.child:
                self.stop()
        if self.setup.forks or not self.child:
            _kill(self._pid)
            with suppress(OSError):
                os.waitpid(self._pid, 0)


def _kill(pid: int) -> None:
    with suppress(OSError):
        os.kill(pid, signal.SIGTERM if sys.platform == "win32" else signal.SIGKILL)


def _quoted(path: Path) -> str:
    """An Octave expression for a path, whatever characters it has."""
    return f"char ({list(os.fsencode(path.as_posix()))})"
