"""Python starter files."""

import keyword
import textwrap

from grader.declaration import Exercise, Function, Value
from grader.languages.starter import BLANK_CLOSES, BLANK_OPENS, documentation


def parameter_name(name: str) -> str:
    return f"{name}_" if keyword.iskeyword(name) else name


def signature(function: Function) -> str:
    return f"def {function.name}({', '.join(map(_parameter, function.takes))})"


def _parameter(value: Value) -> str:
    if value.name == "varargin":
        return "*args"
    return parameter_name(value.name) + ("=None" if value.optional else "")


def starter_files(exercise: Exercise) -> dict[str, str]:
    helpers = exercise.helper_texts(".py")
    head = f'"""{_escaped(exercise.title)}."""\n\nimport numpy as np\n'
    for name in helpers:
        if name.endswith(".py") and "/" not in name:
            head += f"import {name.removesuffix('.py')}\n"
    files = {f"{each.name}.py": _script(each) for each in exercise.functions if each.script}
    if functions := [_function(each) for each in exercise.functions if not each.script]:
        files["submission.py"] = "\n\n".join([head, *functions])
    return files | helpers


def _script(function: Function) -> str:
    text = documentation(function, spell=parameter_name, first_label=0, unrolled_by="row")
    return (
        f'"""{_escaped(text)}\n"""\n\nimport numpy as np\n\n# {BLANK_OPENS}\n\n# {BLANK_CLOSES}\n'
    )


def _function(function: Function) -> str:
    inputs = {parameter_name(value.name) for value in function.takes}
    outputs = [parameter_name(value.name) for value in function.gives]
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
