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

    task = " ".join(function.task.split())
    if function.parts and not any(part.required for part in function.parts):
        task += " (Optional.)"
    sections = [textwrap.fill(task, _WIDTH)]
    for heading, values in (("Takes", function.takes), ("Returns", function.gives)):
        if values:
            sections.append("\n".join([heading, *map(entry, values)]))
    return "\n\n".join(sections)
