"""Python, as `grader.languages.protocol` asks for it."""

lazy from grader.languages.python.missing import unavailable
lazy from grader.languages.python.reader import PythonReader as Reader
lazy from grader.languages.python.runtime import runtime
lazy from grader.languages.python.starter import parameter_name, signature, starter_files

NAME = "python"
TITLE = "Python"
SUFFIXES: tuple[str, ...] = (".py", ".ipynb")

__all__ = ["Reader", "parameter_name", "runtime", "signature", "starter_files", "unavailable"]
