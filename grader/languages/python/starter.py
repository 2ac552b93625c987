"""Python starter files."""

import keyword
import textwrap

from grader.declaration import Exercise, Function
from grader.languages.starter import BLANK_CLOSES, BLANK_OPENS, documentation


def parameter_name(name: str) -> str:
    return f"{name}_" if keyword.iskeyword(name) else name


def signature(function: Function) -> str:
    inputs = ", ".join(parameter_name(value.name) for value in function.takes)
    return f"def {function.name}({inputs})"


def starter_files(exercise: Exercise) -> dict[str, str]:
    helpers = exercise.helper_texts(".py")
    head = f'"""{_escaped(exercise.title)}."""\n\nimport numpy as np\n'
    for name in helpers:
        if name.endswith(".py") and "/" not in name:
            head += f"import {name.removesuffix('.py')}\n"
    submission = "\n\n".join([head, *map(_function, exercise.functions)])
    return {"submission.py": submission} | helpers


def _function(function: Function) -> str:
    inputs = {parameter_name(value.name) for value in function.takes}
    outputs = [parameter_name(value.name) for value in function.gives]
    text = documentation(function, spell=parameter_name, first_label=0, unrolled_by="row")
    body = [
        f'"""{_escaped(text)}\n"""',
        *(f"{name} = None" for name in outputs if name not in inputs),
        f"# {BLANK_OPENS}\n\n# {BLANK_CLOSES}",
        f"return {', '.join(outputs)}",
    ]
    return f"{signature(function)}:\n" + textwrap.indent("\n".join(body), "    ") + "\n"


def _escaped(text: str) -> str:
    return text.replace("\\", "\\\\").replace('"""', "'''")
