"""Python, as `grader.languages.protocol` asks for it. No member may share a submodule's name."""

lazy from .authoring import AUTHORING
lazy from .errors import ERRORS, is_deliberate
lazy from .forms import CONVENTIONS, FOREIGN_FORM, argument_forms, in_form, returned_names, unpack
lazy from .installation import runtime
lazy from .literals import assignment, call, literal, place, run
lazy from .missing import unavailable
lazy from .orders import encode_order
lazy from .reader import PythonReader as Reader
lazy from .slips import EDITING
lazy from .starter import parameter_name, signature, starter_files
lazy from .usage import usage as find_uses

NAME = "python"
TITLE = "Python"
SUFFIXES: tuple[str, ...] = (".py", ".ipynb")

__all__ = [
    "AUTHORING",
    "CONVENTIONS", "EDITING", "ERRORS", "FOREIGN_FORM",
    "Reader", "argument_forms", "assignment", "call", "encode_order",
    "find_uses", "in_form", "is_deliberate", "literal", "parameter_name", "place",
    "returned_names", "run", "runtime", "signature", "starter_files", "unavailable", "unpack",
]  # fmt: skip
