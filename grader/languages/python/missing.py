"""Tell what this machine lacks from what the student got wrong."""

from grader.languages.program import Program
from grader.values.wire import Raised


def unavailable(raised: Raised, program: Program) -> str | None:
    """If the error is for want of a package or a feature, what is lacking and how to get it."""
    return None
