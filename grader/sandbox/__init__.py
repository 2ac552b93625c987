"""Processes, limits and confinement. It knows nothing of what it runs."""

import os
import sys


def python_command(module: str, packages: list[str]) -> list[str]:
    """Run `module.main()` in an interpreter that sees `packages`, and nothing of the user's."""
    folders = [*packages, os.path.dirname(os.path.dirname(os.path.dirname(__file__)))]
    code = f"import sys; sys.path += {folders!a}; from {module} import main; main()"
    return [sys.executable, "-I", "-S", "-c", code]
