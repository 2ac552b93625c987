"""Make documented starter files from an exercise's declaration."""

import keyword
import textwrap

from grader.exercise.declare import Exercise, Function, Value

_BLANK = "====================== YOUR CODE HERE ======================"


def parameter_name(name: str, language: str) -> str:
    return f"{name}_" if language == "python" and keyword.iskeyword(name) else name


def signature(function: Function, language: str) -> str:
    inputs = ", ".join(parameter_name(value.name, language) for value in function.takes)
    if language == "python":
        return f"def {function.name}({inputs})"
    outputs = ", ".join(value.name for value in function.gives)
    outputs = f"[{outputs}]" if len(function.gives) > 1 else outputs
    return f"function {outputs} = {function.name}({inputs})"


def starter_files(exercise: Exercise, language: str) -> dict[str, str]:
    """The files by name, with the helpers that the functions may call."""
    foreign = ".m" if language == "python" else ".py"
    files = {n: text for n, text in exercise.helper_texts().items() if not n.endswith(foreign)}
    if language == "octave":
        return {f"{f.name}.m": _octave(f) for f in exercise.functions} | files
    imports = [
        f"import {name[:-3]}\n" for name in files if name.endswith(".py") and "/" not in name
    ]
    head = f'"""{_escaped(exercise.title)}."""\n\nimport numpy as np\n{"".join(imports)}'
    return {"submission.py": "\n\n".join([head, *map(_python, exercise.functions)])} | files


def _python(function: Function) -> str:
    outputs = [parameter_name(value.name, "python") for value in function.gives]
    body = [
        '"""' + _escaped(_documentation(function, "python")) + '\n"""',
        *(f"{name} = None" for name in outputs),
        f"# {_BLANK}\n\n# {'=' * len(_BLANK)}",
        f"return {', '.join(outputs)}",
    ]
    return f"{signature(function, 'python')}:\n" + textwrap.indent("\n".join(body), "    ") + "\n"


def _octave(function: Function) -> str:
    inputs = {value.name for value in function.takes}
    body = [
        *(f"% {line}".rstrip() for line in _documentation(function, "octave").splitlines()),
        "",
        *(f"{value.name} = [];" for value in function.gives if value.name not in inputs),
        f"% {_BLANK}\n\n% {'=' * len(_BLANK)}",
    ]
    return f"{signature(function, 'octave')}\n" + textwrap.indent("\n".join(body), "  ") + "\nend\n"


def _documentation(function: Function, language: str) -> str:
    def entry(value: Value) -> str:
        notes = [value.doc]
        if value.labels:
            notes.append("counted from 1" if language == "octave" else "counted from 0")
        if value.blocks:
            notes.append("unrolled by column" if language == "octave" else "unrolled by row")
        text = f"{parameter_name(value.name, language)}: {', '.join(filter(None, notes))}"
        return textwrap.fill(text.rstrip(": "), 72, initial_indent="  ", subsequent_indent="    ")

    optional = " (Optional.)" * ({part.required for part in function.parts} == {False})
    sections = [textwrap.fill(" ".join(function.task.split()) + optional, 72)]
    for heading, values in (("Takes", function.takes), ("Returns", function.gives)):
        if values:
            sections.append("\n".join([heading, *map(entry, values)]))
    return "\n\n".join(sections)


def _escaped(text: str) -> str:
    return text.replace("\\", "\\\\").replace('"""', "'''")
