"""Processes, limits and confinement. It knows nothing of what it runs.

The grader holds a `Worker`, which talks to a host process, which starts a `Child` for each
submission. What differs between operating systems is behind `System`.
"""

import os
import sys

lazy from grader.sandbox.linux import Linux
lazy from grader.sandbox.system import System
lazy from grader.sandbox.windows import Windows


def this_system() -> System:
    """The operating system that the grader runs on."""
    if sys.platform == "win32":
        return Windows()
    if sys.platform == "linux" and hasattr(os, "fork"):
        return Linux()
    return System()


def python_command(module: str, packages: list[str]) -> list[str]:
    """Run `module.main()` in an interpreter that sees `packages`, and nothing of the user's."""
    above_grader = os.path.dirname(os.path.dirname(os.path.dirname(__file__)))
    folders = [as_utf8(folder) for folder in (*packages, above_grader)]
    code = f"import sys; sys.path += {folders!a}; from {module} import main; main()"
    return [this_system().interpreter(), "-I", "-S", "-X", "utf8", "-c", code]


def as_utf8(path: str | os.PathLike[str]) -> str:
    """A path as those interpreters spell it. They use UTF-8, whatever the grader's locale."""
    return os.fsencode(path).decode(errors=sys.getfilesystemencodeerrors())
