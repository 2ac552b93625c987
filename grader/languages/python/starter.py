"""Python starter files."""

import keyword
import textwrap

from grader.declaration import Exercise, Function, Value
from grader.languages.starter import BLANK_CLOSES, BLANK_OPENS, documentation


def parameter_name(name: str) -> str:
    """A declared name, changed if the language reserves it."""
    return f"{name}_" if keyword.iskeyword(name) else name


def signature(function: Function) -> str:
    """The first line of the function's definition."""
    return f"def {function.name}({', '.join(map(_parameter, function.takes))})"


def _parameter(value: Value) -> str:
    if value.name == "varargin":
        return "*args"
    return parameter_name(value.name) + ("=None" if value.optional else "")


def starter_files(exercise: Exercise) -> dict[str, str]:
    """One file of functions, a file for each script, and the helpers."""
    head = f'"""{_escaped(exercise.title)}."""\n\n{imports(exercise)}'
    files = {f"{each.name}.py": _script(each) for each in exercise.functions if each.script}
    if functions := [stub(each) for each in exercise.functions if not each.script]:
        files["submission.py"] = "\n\n".join([head, *functions])
    return files | exercise.helper_texts(".py")


def imports(exercise: Exercise) -> str:
    """The lines that import NumPy and the supplied helpers."""
    lines = "import numpy as np\n"
    for name in exercise.helpers:
        if name.endswith(".py") and "/" not in name:
            lines += f"import {name.removesuffix('.py')}\n"
    return lines


def _script(function: Function) -> str:
    text = documentation(function, spell=parameter_name, first_label=0, unrolled_by="row")
    return (
        f'"""{_escaped(text)}\n"""\n\nimport numpy as np\n\n# {BLANK_OPENS}\n\n# {BLANK_CLOSES}\n'
    )


def stub(function: Function) -> str:
    """The function with its documentation, and a blank for its body."""
    inputs = {parameter_name(value.name) for value in function.takes}
    outputs = [parameter_name(value.name) for value in function.returns]
    text = documentation(function, spell=parameter_name, first_label=0, unrolled_by="row")
    body = [
        f'"""{_escaped(text)}\n"""',
        *(f"{name} = None" for name in outputs if name not in inputs),
        f"# {BLANK_OPENS}\n\n# {BLANK_CLOSES}",
    ]
    if outputs:
        body.append(f"return {', '.join(outputs)}")
    return f"{signature(function)}:\n" + textwrap.indent("\n".join(body), "    ") + "\n"


def _escaped(text: str) -> str:
    return text.replace("\\", "\\\\").replace('"""', "'''")
