"""Grade numerical programming exercises, and declare new ones.

The imports are lazy because a sandbox's host imports this package, and must load none of them.
"""

lazy from grader.api import grade
lazy from grader.classroom.course import grade_class
lazy from grader.declaration import Block, Edge, Exercise, Function, Mistake, Part, Value
lazy from grader.errors import GradeError
lazy from grader.grading import Grader
lazy from grader.prompts.notebook import check
lazy from grader.result import PartResult, Result, Status, StudentResult
lazy from grader.settings import Limits, Settings, read_settings
lazy from grader.values.model import Handle

__all__ = [
    "Block", "Edge", "Exercise", "Function", "GradeError", "Grader", "Handle",
    "Limits", "Mistake", "Part",
    "PartResult", "Result", "Settings", "Status", "StudentResult", "Value", "check", "grade",
    "grade_class", "read_settings",
]  # fmt: skip
