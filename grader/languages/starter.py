"""The words of a starter, which are the same in every language."""

import textwrap
from collections.abc import Callable

from grader.declaration import Function, Value

BLANK_OPENS = "====================== YOUR CODE HERE ======================"
BLANK_CLOSES = "=" * len(BLANK_OPENS)
_WIDTH = 72


def documentation(
    function: Function, *, spell: Callable[[str], str], first_label: int, unrolled_by: str
) -> str:
    """The task, then a line on each argument and output."""

    def entry(value: Value) -> str:
        notes = [value.doc] if value.doc else []
        if value.labels:
            notes.append(f"counted from {first_label}")
        if value.blocks:
            notes.append(f"unrolled by {unrolled_by}")
        text = f"{spell(value.name)}: {', '.join(notes)}".rstrip(": ")
        return textwrap.fill(text, _WIDTH, initial_indent="  ", subsequent_indent="    ")

    # A solution's help text keeps its own lines.
    is_help_text = isinstance(function.reference, str) and "\n" in function.task
    task = function.task if is_help_text else " ".join(function.task.split())
    if function.parts and not any(part.required for part in function.parts):
        task += " (Optional.)"
    sections = [task if is_help_text else textwrap.fill(task, _WIDTH)]
    headings = ("Given", "Sets") if function.script else ("Takes", "Returns")
    for heading, values in zip(headings, (function.takes, function.returns), strict=True):
        if values and (function.script or any(value.doc for value in values) or not is_help_text):
            sections.append("\n".join([heading, *map(entry, values)]))
    return "\n\n".join(sections)
