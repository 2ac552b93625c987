"""`grade list` and `grade starter`"""

from pathlib import Path

import click

from grader.cli import options
from grader.cli.output import create, say
from grader.exercise.load import load_exercise
from grader.exercise.shipped import built_in_names
from grader.languages import LANGUAGES


@click.command("list")
@click.argument("exercise", required=False)
def list_(exercise: str | None) -> None:
    """Show the exercises, or the parts of one."""
    if exercise is None:
        for name in built_in_names():
            say(f"{name}  {load_exercise(name).title}")
        return
    loaded = load_exercise(exercise)
    parts = loaded.parts()
    width = max(map(len, parts))
    say(f"{loaded.name}: {loaded.title}, {sum(part.points for _, part in parts.values()):g} points")
    for function in loaded.functions:
        say(f"\n{LANGUAGES['octave'].signature(function).removeprefix('function ')}")
        for part in function.parts:
            title = part.title + " (optional)" * (not part.required)
            say(f"  {function.part_id(part):{width}}  {part.points:3g}  {title}")


@click.command()
@click.argument("exercise")
@click.option("--lang", type=options.LANGUAGE, default="python", help="Python by default.")
@click.option("--out", type=options.PATH, default=".", metavar="DIR", help="Here by default.")
def starter(exercise: str, lang: str, out: Path) -> None:
    """Write documented starter files. Nothing is overwritten."""
    files = {
        out / name: text.encode()
        for name, text in LANGUAGES[lang].starter_files(load_exercise(exercise)).items()
    }
    create(files)
    say("\n".join(f"Wrote {path}" for path in files))
    say(f"Fill in the blanks, then run `grade {exercise} {out}`.")
