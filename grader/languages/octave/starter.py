"""Octave starter files."""

import textwrap

from grader.declaration import Exercise, Function
from grader.languages.starter import BLANK_CLOSES, BLANK_OPENS, documentation


def parameter_name(name: str) -> str:
    """A declared name, changed if the language reserves it."""
    return name


def signature(function: Function) -> str:
    """The first line of the function's definition."""
    inputs = ", ".join(value.name for value in function.takes)
    outputs = ", ".join(value.name for value in function.returns)
    if len(function.returns) > 1:
        outputs = f"[{outputs}]"
    return f"function {outputs + ' = ' if outputs else ''}{function.name}({inputs})"


def starter_files(exercise: Exercise) -> dict[str, str]:
    """A file for each function or script, and the helpers."""
    files = {f"{function.name}.m": _function(function) for function in exercise.functions}
    return files | exercise.helper_texts(".m")


def _function(function: Function) -> str:
    inputs = {value.name for value in function.takes}
    text = documentation(function, spell=parameter_name, first_label=1, unrolled_by="column")
    body = [
        *(f"% {line}".rstrip() for line in text.splitlines()),
        "",
    ]
    if not function.script:
        body += (f"{value.name} = [];" for value in function.returns if value.name not in inputs)
    body.append(f"% {BLANK_OPENS}\n\n% {BLANK_CLOSES}")
    if function.script:
        return "\n".join(body) + "\n"
    return f"{signature(function)}\n" + textwrap.indent("\n".join(body), "  ") + "\nend\n"
