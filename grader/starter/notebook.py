"""The whole starter as one Jupyter notebook."""

import json
from collections.abc import Iterator, Mapping

from grader.declaration import Exercise
from grader.errors import InputError
from grader.languages import python
from grader.languages.python.starter import imports, stub
from grader.starter import kit, wording
from grader.starter.material import Block, Figure, Material, Prose, Step, Task
from grader.starter.page import image

type Cell = dict[str, object]

LANGUAGE = python.NAME
_TOOLS = "explore_tools.py"
_GUIDE = """\
Run the cells from the top. Where one says `YOUR CODE HERE`, write your code and run it; the check \
below it grades that function, as often as you like. The kernel needs the `grade-numerics` \
package, and Matplotlib for the plots. Labels and indices count from 0, and vectors are 1-D."""
_UNPACK = """\
for supplied_name, supplied_text in SUPPLIED.items():
    if not Path(supplied_name).exists():
        Path(supplied_name).parent.mkdir(parents=True, exist_ok=True)
        Path(supplied_name).write_text(supplied_text, encoding="utf-8")"""


def notebook(exercise: Exercise, material: Material, checked_as: str) -> str:
    """The notebook's JSON. `checked_as` is the exercise's name or path, from its folder."""
    if scripts := [function.name for function in exercise.functions if function.script]:
        raise InputError(
            f"A notebook cannot hold the script {scripts[0]}. Use --lang {LANGUAGE} instead."
        )
    cells = [_text(f"# {exercise.title}\n\n{wording.total(exercise)}. {_GUIDE}")]
    supplied = exercise.helper_texts(".py") | material.datasets
    setup = f"import grader\n{imports(exercise)}"
    if material.steps:
        supplied[_TOOLS] = kit.script_files(LANGUAGE, exercise, material)[_TOOLS]
        setup += "from explore_tools import descend, figure, load, need, plt, show"
    if supplied:
        cells.append(_unpacking(supplied))
    cells.append(_code(setup))
    for block in material.blocks:
        cells += _cells(block, checked_as)
    cells += [_text("## Your score"), _code(f"grader.check({_quoted(checked_as)})")]
    document = {
        "cells": [cell | {"id": f"cell-{number}"} for number, cell in enumerate(cells, 1)],
        "metadata": {
            "kernelspec": {"name": "python3", "display_name": "Python 3", "language": LANGUAGE},
            "language_info": {"name": LANGUAGE},
        },
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(document, indent=1, ensure_ascii=False) + "\n"


def _cells(block: Block, checked_as: str) -> Iterator[Cell]:
    match block:
        case Prose(text):
            yield _text(text)
        case Figure(caption):
            yield _text(f"{image(block)}\n\n{caption}")
        case Step(_, code, needs):
            yield _code(f"need({', '.join(map(_quoted, needs))})\n{code}" if needs else code)
        case Task(function):
            parts = [f"- {wording.summary(function, part)}" for part in function.parts]
            yield _text("\n".join([f"**Write `{function.name}`.**", "", *parts]))
            yield _code(stub(function))
            yield _code(f"grader.check({_quoted(checked_as)}, parts=[{_quoted(function.name)}])")


def _unpacking(supplied: Mapping[str, str]) -> Cell:
    """A folded cell that carries the other files, so that the notebook can travel alone."""
    lines = [
        "# Run this first: it puts the supplied files beside the notebook, unless they are there.",
        "from pathlib import Path",
        "",
        "SUPPLIED = {",
        *(f"    {name!r}: {text!r}," for name, text in supplied.items()),
        "}",
        _UNPACK,
    ]
    return _code("\n".join(lines)) | {"metadata": {"jupyter": {"source_hidden": True}}}


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _text(source: str) -> Cell:
    return {"cell_type": "markdown", "metadata": {}, "source": source.splitlines(keepends=True)}


def _code(source: str) -> Cell:
    return _text(source.rstrip()) | {"cell_type": "code", "execution_count": None, "outputs": []}
