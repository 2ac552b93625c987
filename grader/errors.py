"""Errors that end a command with a message and exit status 2, and never with a zero."""


class GradeError(Exception):
    """Base of every error whose message is written for the user."""


class InputError(GradeError):
    """A path, an archive, an option or a settings file cannot be used as given."""


class LimitError(InputError):
    """A submission as a whole is too large, so no single file is to blame."""


class ExerciseError(GradeError):
    """An exercise's author made a mistake."""


class IsolationError(GradeError):
    """Other people's code would run with nothing to confine it."""


class GraderError(GradeError):
    """The grader or the machine that it runs on is at fault."""
