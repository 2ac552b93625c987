"""Read what an author has written for an exercise: `handout.md`, and the files that go with it.

The handout is Markdown with `$formulas$`, and four more kinds of block:

    @task NAME                  the place of a function's task, or of its cell in a notebook
    ![caption](FILE)            a figure, on a line of its own
    ```only LANGUAGE            text for that language alone
    ```explore LANGUAGE         a step of the script that tries the student's functions
"""

import re
import runpy
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from grader.declaration import Exercise, Function
from grader.errors import ExerciseError
from grader.exercise.reference import authors_fault
from grader.languages import LANGUAGES
from grader.languages.program import WORD

TEXT, GENERATOR, DATASETS = "handout.md", "generate.py", "datasets"
_BLOCK = re.compile(
    r"""^```(?P<kind>only|explore)[ ]+(?P<language>\w+)[ ]*\n(?P<body>(?s:.*?))^```[ ]*$
      | ^@task[ ]+(?P<task>\S+)[ ]*$
      | ^!\[(?P<caption>.*)\]\((?P<figure>[^():]+)\)[ ]*$""",
    re.MULTILINE | re.VERBOSE,
)
_HEADING = re.compile(r"^## +(.+)", re.MULTILINE)


class Prose(NamedTuple):
    """Markdown."""

    text: str


class Task(NamedTuple):
    """Where a function is to be written."""

    function: Function


class Figure(NamedTuple):
    """A picture, with the name of its file."""

    caption: str
    name: str
    content: bytes


class Step(NamedTuple):
    """Code that tries the student's functions, under the heading that it follows."""

    title: str
    code: str
    needs: list[str]


type Block = Prose | Task | Figure | Step


class Material(NamedTuple):
    """An exercise's handout in one language, and the data that its steps load."""

    blocks: list[Block]
    datasets: dict[str, str]

    @property
    def steps(self) -> list[Step]:
        """The script, in order."""
        return [block for block in self.blocks if isinstance(block, Step)]


def read_material(exercise: Exercise, language: str) -> Material:
    """The author's blocks, if any, then the task of each function that they leave out."""
    blocks: list[Block] = []
    files: dict[str, str] = {}
    if path := _text_path(exercise):
        if exercise.handout:
            files = _files_in(path.parent)
        blocks += _blocks(path, files, exercise, language)
    placed = {block.function.name for block in blocks if isinstance(block, Task)}
    blocks += (Task(function) for function in exercise.functions if function.name not in placed)
    datasets = {name: text for name, text in files.items() if name.startswith(f"{DATASETS}/")}
    return Material(blocks, datasets)


def _text_path(exercise: Exercise) -> Path | None:
    if exercise.source is None:
        return None
    if exercise.handout:
        return exercise.source.parent / exercise.handout / TEXT
    in_folder = exercise.source / TEXT
    return in_folder if in_folder.is_file() else None


def _files_in(folder: Path) -> dict[str, str]:
    """The data that lies there, and the data and figures that the generator's `files()` gives."""
    files = {}
    for path in sorted((folder / DATASETS).glob("[!.]*.*")):
        files[f"{DATASETS}/{path.name}"] = _read(path)
    if (generator := folder / GENERATOR).is_file():
        with authors_fault(generator):
            files |= runpy.run_path(str(generator))["files"]()
    return files


def _read(path: Path) -> str:
    try:
        return path.read_text("utf-8-sig")
    except UnicodeDecodeError:
        raise ExerciseError(f"{path} must be text, saved as UTF-8.") from None


def _blocks(
    path: Path, generated: Mapping[str, str], exercise: Exercise, language: str
) -> Iterator[Block]:
    text = _read(path)
    functions = {function.name: function for function in exercise.functions}
    position, title = 0, exercise.title
    for match in _BLOCK.finditer(text):
        if prose := text[position : match.start()].strip("\n"):
            title = [title, *_HEADING.findall(prose)][-1]
            yield Prose(prose)
        position = match.end()
        if name := match["task"]:
            if name not in functions:
                raise ExerciseError(f"{path}: @task {name} is none of {', '.join(functions)}.")
            yield Task(functions[name])
        elif name := match["figure"]:
            content = generated[name].encode() if name in generated else _picture(path, name)
            yield Figure(match["caption"], name, content)
        elif match["language"] not in LANGUAGES:
            raise ExerciseError(f"{path}: {match['language']} is none of {', '.join(LANGUAGES)}.")
        elif match["language"] == language:
            body = match["body"].strip("\n")
            needs = [name for name in functions if name in WORD.findall(body)]
            yield Prose(body) if match["kind"] == "only" else Step(title, body, needs)
    if prose := text[position:].strip("\n"):
        yield Prose(prose)


def _picture(text_path: Path, name: str) -> bytes:
    path = text_path.parent / name
    if not path.is_file():
        raise ExerciseError(f"{text_path} shows the figure {name}, which is not there.")
    return path.read_bytes()
