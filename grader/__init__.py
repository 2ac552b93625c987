"""Grade the programming exercises of a machine learning course, and declare new ones.

Names are imported on first use: a sandbox's host imports this package and must load none of them.
"""

from importlib import import_module

TYPE_CHECKING = False
if TYPE_CHECKING:
    from grader.api import Grader, grade
    from grader.classroom.course import grade_class
    from grader.errors import GradeError
    from grader.exercise.declare import Block, Edge, Exercise, Function, Mistake, Part, Value
    from grader.result import PartResult, Result, Status, StudentResult
    from grader.settings import Limits, Settings, read_settings

_HOMES = {
    "api": "Grader grade",
    "classroom.course": "grade_class",
    "errors": "GradeError",
    "exercise.declare": "Block Edge Exercise Function Mistake Part Value",
    "result": "PartResult Result Status StudentResult",
    "settings": "Limits Settings read_settings",
}
__all__ = [
    "Block", "Edge", "Exercise", "Function", "GradeError", "Grader", "Limits", "Mistake", "Part",
    "PartResult", "Result", "Settings", "Status", "StudentResult", "Value", "grade", "grade_class",
    "read_settings",
]  # fmt: skip


def __getattr__(name: str) -> object:
    for module, names in _HOMES.items():
        if name in names.split():
            return getattr(import_module(f"grader.{module}"), name)
    raise AttributeError(f"module 'grader' has no attribute '{name}'")
