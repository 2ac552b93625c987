"""What the sandbox starts for Python work."""

from grader.sandbox.engine import Runtime


def runtime() -> Runtime:
    return Runtime("Python", engine="grader.languages.python.engine", options={})
