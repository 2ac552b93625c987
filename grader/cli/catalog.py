"""`grade list` and `grade starter`"""

import shlex
from itertools import groupby, takewhile
from pathlib import Path

import click

from grader.cli import options
from grader.cli.output import create, say
from grader.declaration import Exercise
from grader.exercise.load import load_exercise
from grader.exercise.shipped import built_in_names
from grader.languages import LANGUAGES
from grader.starter import wording
lazy from grader.starter.files import HANDOUT, starter_in


@click.command("list")
@click.argument("exercise", required=False)
def list_(exercise: str | None) -> None:
    """Show the exercises, or the parts of one."""
    say(_catalog() if exercise is None else _parts(load_exercise(exercise)))


def _catalog() -> str:
    """A table for each series of exercises, whose names start alike."""
    tables = []
    for _, series in groupby(built_in_names(), lambda name: list(takewhile(str.isalpha, name))):
        names = list(series)
        width = max(map(len, names))
        tables.append("\n".join(f"{name:{width}}  {load_exercise(name).title}" for name in names))
    return "\n\n".join(tables)


def _parts(exercise: Exercise) -> str:
    width = max(map(len, exercise.parts()))
    lines = [f"{exercise.name}: {exercise.title}, {wording.total(exercise)}"]
    for function in exercise.functions:
        lines += ["", wording.outline(function)]
        for rules, parts in groupby(function.parts, wording.rules):
            for part in parts:
                name = function.part_id(part)
                lines.append(f"  {name:{width}}  {part.points:3g}  {wording.title(part)}")
            if rules:
                lines.append(f"    {rules}")
    return "\n".join(lines)


@click.command()
@click.argument("exercise")
@click.option(
    "--lang",
    type=click.Choice([*LANGUAGES, "notebook"], case_sensitive=False),
    help="By default the exercise's own language, or else Python.",
)
@click.option("--out", type=options.PATH, default=".", metavar="DIR", help="Here by default.")
def starter(exercise: str, lang: str | None, out: Path) -> None:
    """Write a handout, data and files to fill in. Nothing is overwritten."""
    files = starter_in(out, exercise, lang)
    create({out / name: text.encode() for name, text in files.items()})
    say("\n".join(f"Wrote {out / name}" for name in files))
    first = HANDOUT if HANDOUT in files else next(iter(files))
    command = shlex.join(["grade", exercise, str(out)])
    say(f"Open {out / first} to begin. For your score, run:\n  {command}")
