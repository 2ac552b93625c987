"""The output formats. Each is a pure function of the result record."""

from importlib import import_module

from grader.render import escape
from grader.result import Result

FORMATS = ("text", "json", "junit", "markdown", "html", "gradescope")


def render(result: Result, format: str = "text", *, color: bool = False) -> str:
    """The result in one of FORMATS, ending in a newline. `color` keeps the text's ANSI styles."""
    if format not in FORMATS:
        raise ValueError(f"Unknown format {format!r}: choose from {', '.join(FORMATS)}.")
    if format == "json":
        return escape.json_document(result.to_dict())
    # Importing jinja2 alone would add a quarter to a grading run, so load only what is asked for.
    module = import_module(f"{__name__}.{format}")
    output: str = module.render(result)
    return escape.unstyled(output) if format == "text" and not color else output
