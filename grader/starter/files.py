"""Put a starter together."""

import os
import shlex
from pathlib import Path

from grader.errors import InputError
from grader.exercise.shipped import built_in_names
from grader.grading import Grader
from grader.languages import LANGUAGES
from grader.prompts import octave as octave_prompt
from grader.starter import kit, notebook, page
from grader.starter.material import read_material

NOTEBOOK = "notebook"
HANDOUT = "handout.html"
_PROMPTS = {"octave": octave_prompt}


def starter_in(folder: Path, name: str, form: str | None) -> dict[str, str]:
    """The files for that folder, by name. `form` is a language, "notebook" or the default."""
    with Grader(name) as grader:
        exercise, possible = grader.exercise, grader.languages
    if form is None:
        form = exercise.native if exercise.native in possible else possible[0]
    language = notebook.LANGUAGE if form == NOTEBOOK else form
    if language not in possible:
        raise InputError(
            f"{exercise.name} cannot be done in {LANGUAGES[language].TITLE}. "
            f"Use --lang {' or '.join(possible)}."
        )
    material = read_material(exercise, language)
    seen_as = _name_from(folder, name)
    if form == NOTEBOOK:
        return {f"{exercise.name}.ipynb": notebook.notebook(exercise, material, seen_as)}

    guide = kit.guide(language, exercise, material, command=shlex.join(["grade", seen_as]))
    extras = {HANDOUT: page.handout(exercise, material, LANGUAGES[language], guide)}
    extras |= kit.script_files(language, exercise, material) | material.datasets
    if prompt := _PROMPTS.get(language):
        extras[prompt.SUBMIT_FILE] = prompt.submit_text(name, folder)
    # The exercise's own files win, should one have the name of one of ours.
    return extras | LANGUAGES[language].starter_files(exercise)


def _name_from(folder: Path, name: str) -> str:
    """What the exercise is called by someone who works in that folder."""
    if name in built_in_names():
        return name
    path = Path(name).resolve()
    try:
        relative = Path(os.path.relpath(path, folder.resolve())).as_posix()
    except ValueError:  # it is on another drive
        return path.as_posix()
    return f"./{relative}" if relative in built_in_names() else relative
