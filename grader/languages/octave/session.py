"""Start oct2py's session in a host, without the parts of it that serve Jupyter and MAT files.

Those take longer to import than Octave takes to start. A host runs nothing else in Python, so
what is done here to its imports harms no one.
"""

import shlex
import sys
import types
from importlib import import_module
from pathlib import Path
from typing import Protocol, Self, cast

OPTIONS = ["--no-history", "--no-window-system", "--no-site-file"]
_UNUSED = (
    "IPython.display",
    "metakernel._metakernel",
    "metakernel.magic",
    "metakernel.parser",
    "metakernel.process_metakernel",
    "numpy",
    "pandas",
    "scipy.io",
    "scipy.io.matlab",
    "scipy.sparse",
)


class _Process(Protocol):
    pid: int
    delayafterread: float | None


class _Terminal(Protocol):
    child: _Process


class _Engine(Protocol):
    repl: _Terminal

    def eval(self, code: str, timeout: float | None, silent: bool) -> str: ...


class Session(Protocol):
    """What is used of `oct2py.Oct2Py`.

    Its own `eval` answers through files, which the session's children could then write too. Its
    engine uses the terminal alone, and they cannot reach that.
    """

    _engine: _Engine

    def restart(self) -> None: ...


class _Blank:
    """In place of whatever is imported from an unused module. Lazy imports cannot spare those,
    as the engine's own module derives a Jupyter kernel from them.
    """

    help_links = ()


class _Settings:
    """In place of oct2py's own settings, which need pydantic."""

    model_fields = ()
    extra_cli_options = " ".join(OPTIONS)
    load_octaverc = auto_show = False
    backend = "disable"

    def model_copy(self, update: object) -> Self:
        return self


def start_session(command: list[str], folder: Path) -> Session | None:
    """Run `command` as oct2py's Octave. None if it ends before its first prompt."""
    for module in _UNUSED:
        _stand_in(module, _Blank)
    settings = {"executable": shlex.join(command), "temp_dir": str(folder)}
    _stand_in("oct2py.settings", type("Settings", (_Settings,), settings))
    engine = import_module("octave_kernel.kernel").OctaveEngine
    engine._validate_executable = lambda *_: ""  # it would start a second Octave
    engine._startup = lambda _: None  # it sets up plots, and puts the folder's name in code
    engine._get_temp_dir = lambda _: str(folder)
    oct2py = import_module("oct2py")  # which starts the session
    return cast("Session | None", getattr(oct2py, "octave", None))


def _stand_in(name: str, member: type) -> None:
    """Make every public name in that module `member`."""

    def look_up(attribute: str) -> type:
        if attribute.startswith("__"):
            raise AttributeError(attribute)
        return member

    sys.modules[name] = types.ModuleType(name)
    vars(sys.modules[name])["__getattr__"] = look_up
