"""Draft an exercise's folder around an instructor's own solution."""

import json
import re
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from grader.errors import ExerciseError, InputError
from grader.exercise import manifest
from grader.exercise.folder import SOLUTION, assigned_names, describe_files, solution_language
from grader.grading import Grader
from grader.languages.authoring import Described, Sample
from grader.languages.program import WORD
from grader.languages.protocol import Language

# What an argument's name suggests. Where it suggests nothing, each of _UNNAMED is tried.
_SUGGESTED = {
    Sample.FUNCTION: r"d?[fg]|.*(fun|func|function|fn|handle)",
    Sample.COUNT: r"[ijkmnN]|n_?(um|steps|iter)\w*|count|steps|shift|max_?it\w*|size|degree",
    Sample.SMALL: r"tol\w*|eps\w*|es",
    Sample.LOW: r"a|lo|low\w*|left|xl|t0",
    Sample.HIGH: r"b|hi|high|upper|right|xu|t1|tf",
    Sample.TEXT: r"s|str\w*|text|txt|word|name|sentence|message",
    Sample.LIST: r"lst|list|seq\w*|items",
    Sample.VECTOR: r"[uv]|vec\w*|values|data|[xy]s",
    Sample.MATRIX: r"[ABMXY]|mat\w*",
}
_UNNAMED = (Sample.VECTOR, Sample.NUMBER, Sample.COUNT)
_HEAD = """\
title = {title}
# forbid = ["for", "while"]    # loops or functions that students may not use

# `setup` runs afresh for each hidden case, and `call` is then made with its variables.
# Add a [[part]] for each thing that earns points. docs/authors.md lists every key.
"""


def draft_folder(name: str, paths: Sequence[Path]) -> tuple[dict[str, bytes], list[str]]:
    """The folder's files by name, and what its author must still fill in."""
    solution = {path.name: path.read_bytes() for path in paths}
    if len(solution) < len(paths):
        raise InputError("Two of the solution's files have the same name.")
    try:
        language = solution_language(solution, Path("--from"))
        tasks = _tasks(language, solution)
    except ExerciseError as error:
        raise InputError(str(error)) from None
    files = {f"{SOLUTION}/{file}": content for file, content in solution.items()}
    text = _HEAD.format(title=json.dumps(name))
    to_fill_in = []
    for key, described in tasks.items():
        guesses = list(_guesses(language, key, described, solution))
        troubles = []
        for part in guesses:
            troubles.append(_trouble(part, files))
            if not troubles[-1]:
                break
        else:
            part, line = guesses[0], text.count("\n") + 2
            wanted = (
                f"`setup` must give {', '.join(described.inputs) or 'it'} values that {key} accepts"
            )
            if described.name is None:
                wanted = f"`setup` must set what {key} reads, and `variables` name what it sets"
            to_fill_in.append(f"in the part on line {line}, {wanted}. As guessed, {troubles[0]}")
        text += f"\n{part}"
    return {manifest.NAME: text.encode(), **files}, to_fill_in


def _tasks(language: Language, solution: dict[str, bytes]) -> dict[str, Described]:
    """What students are to write: every public function, and each file that defines none."""
    tasks: dict[str, Described] = {}
    for file, content in solution.items():
        described = dict(describe_files(language, {file: content}, Path()))
        functions = {key: each for key, each in described.items() if each.name}
        public = {key: each for key, each in functions.items() if key[0] != "_" and key != "main"}
        tasks |= public if functions else described
    if not tasks:
        raise ExerciseError("The solution has no function or script to grade.")
    return tasks


def _guesses(
    language: Language, key: str, described: Described, solution: dict[str, bytes]
) -> Iterator[str]:
    """Parts to try, the most likely first."""
    if described.name is None:
        variables = assigned_names(solution[key].decode(errors="replace"))
        yield _part(script=key, variables=variables)
        return
    inputs = [name for name in described.inputs if name != "varargin"]
    suggested = [_suggested(name) for name in inputs]
    has_function = Sample.FUNCTION in suggested
    # `a` and `b` are bounds only beside a function. Elsewhere they say nothing.
    bounds = () if has_function else (Sample.LOW, Sample.HIGH)
    options = []
    for unnamed in _UNNAMED[has_function:]:
        options.append([unnamed if kind in (None, *bounds) else kind for kind in suggested])
    options += ([kind] * len(inputs) for kind in _UNNAMED)
    call = f"{key}({', '.join(inputs)})"
    if described.names_outputs and described.outputs:
        call = language.call(key, inputs, described.outputs)
    for kinds in dict.fromkeys(map(tuple, options)):
        setup = _setup(language, dict(zip(inputs, kinds, strict=True)))
        prints = described.names_outputs and not described.outputs
        yield _part(setup=setup, call=call, prints=prints)


def _suggested(name: str) -> Sample | None:
    return next((kind for kind, names in _SUGGESTED.items() if re.fullmatch(names, name)), None)


def _setup(language: Language, kinds: dict[str, Sample | None]) -> str:
    authoring = language.AUTHORING
    values = {name: authoring.samples[kind or Sample.NUMBER] for name, kind in kinds.items()}
    if any("level" in WORD.findall(value) for value in values.values()):
        values = {"level": authoring.samples[Sample.NUMBER]} | values
    return "\n".join(authoring.assignment.format(name=n, value=v) for n, v in values.items())


def _part(*, setup: str = "", **keys: object) -> str:
    lines = ["[[part]]"]
    if setup:
        lines.append(f"setup = '''\n{setup}\n'''")
    lines += (f"{key} = {json.dumps(value)}" for key, value in keys.items() if value)
    return "\n".join([*lines, "points = 10", ""])


def _trouble(part: str, files: dict[str, bytes]) -> str:
    """Why the solution cannot answer this part; nothing if it can."""
    with tempfile.TemporaryDirectory() as folder:
        for name, content in {manifest.NAME: part.encode(), **files}.items():
            Path(folder, name).parent.mkdir(exist_ok=True)
            Path(folder, name).write_bytes(content)
        try:
            with Grader(folder) as grader:
                (question,) = grader.book.questions.values()
        except ExerciseError as error:
            return re.sub(r"^.*?, line \d+: (`\w+`: )?", "", str(error)).replace(folder, "")
    answers = {repr(case.answers) for case in question.scored}
    if not question.hidden and "varargin" in [value.name for value in question.function.takes]:
        return "it is called with no arguments."
    return "every case has the same answer." if question.hidden and len(answers) == 1 else ""
