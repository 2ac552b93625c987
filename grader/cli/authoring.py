"""`grade new`, `grade verify`, `grade pack` and `grade gradescope`"""

import os
import re
from pathlib import Path

import click

from grader.cli import COMMANDS, options
from grader.cli.output import create, say
from grader.errors import InputError
from grader.exercise.shipped import built_in_names
from grader.settings import read_settings
lazy from grader.authoring.draft import draft_folder
lazy from grader.authoring.gradescope.build import make_autograder
lazy from grader.authoring.packing import make_pack
lazy from grader.authoring.verify import verify as verify_exercise
lazy from grader.grading import Grader

_SOLUTION = click.Path(exists=True, dir_okay=False, path_type=Path)
out = click.option(
    "--out", type=options.PATH, required=True, metavar="FILE", help="What to create."
)


@click.command()
@click.argument("name")
@click.argument("more", metavar="", nargs=-1, type=_SOLUTION)
@click.option(
    "--from", "solutions", type=_SOLUTION, multiple=True, metavar="SOLUTION...",
    help="Your own .m or .py files, to build a folder around.",
)  # fmt: skip
def new(name: str, solutions: tuple[Path, ...], more: tuple[Path, ...]) -> None:
    """Start an exercise: a folder around your solution, or else the module NAME.py."""
    if more and not solutions:
        raise click.UsageError("Put --from before the solution's files.")
    path = Path(name if solutions else name.removesuffix(".py") + ".py")
    stem = path.name.removesuffix(".py")
    if not re.fullmatch(r"\w[\w-]*", stem) or stem in (*built_in_names(), *COMMANDS):
        raise InputError("Choose a name of letters, digits and dashes that no exercise has yet.")
    if not solutions:
        create({path: (Path(__file__).parents[1] / "authoring" / "template.py").read_bytes()})
        say(f"Wrote {path}. Edit it, then run `grade verify {path}`.")
        return
    files, to_fill_in = draft_folder(stem, [*solutions, *more])
    create({path / name: content for name, content in files.items()})
    say("\n".join(f"Wrote {path / name}" for name in files))
    for text in to_fill_in:
        say(f"To fill in: {text}")
    if not to_fill_in:
        say("The solution runs on guessed inputs. See that they suit your task.")
    say(f"Edit {path / 'exercise.toml'}, then run `grade verify {path}`.")


@click.command()
@click.argument("exercise")
@click.option("--seeds", type=click.IntRange(1), default=20, metavar="N", help="How many to try.")
def verify(exercise: str, seeds: int) -> int:
    """Check an exercise's cases, known mistakes and starters."""
    found = verify_exercise(exercise, range(seeds), edits=True)
    for label, texts in (("Problem", found.problems), ("Warning", found.warnings)):
        for text in texts:
            say(f"{label}: {text}")
    if not found.problems:
        caught = f" Each known mistake ({found.mistakes}) is caught and named."
        say(
            f"{exercise} conforms on {seeds} seed{'s' if seeds > 1 else ''}: the solution scores "
            f"full marks, and the starters nothing.{caught if found.mistakes else ''}"
        )
    return 1 if found.problems else 0


@click.command()
@click.argument("exercise")
@out
@options.config
def pack(exercise: str, out: Path, config: Path | None) -> None:
    """Make a checker for students that holds no solution."""
    if out.suffix.lower() == ".py":
        raise InputError(f"A .py file is taken for an exercise's module. Try {out.stem}.pack.")
    # Far beyond any seed that grading draws, so no practice case is a hidden one.
    seed = int.from_bytes(os.urandom(16))
    with Grader(exercise, settings=read_settings(config)) as grader:
        content, left_out = make_pack(grader.exercise, grader.oracle, seed)
    create({out: content})
    for text in left_out:
        say(f"Warning: {text}")
    say(f"Wrote {out}. Students run `grade starter {out.name}` and `grade {out.name} PATH`.")


@click.command()
@click.argument("exercise")
@out
@options.config
def gradescope(exercise: str, out: Path, config: Path | None) -> None:
    """Make an autograder to upload to Gradescope."""
    content, warnings = make_autograder(exercise, config)
    create({out: content})
    for text in warnings:
        say(f"Warning: {text}")
    say(f"Wrote {out}. Upload it under Configure Autograder. It holds the solutions.")
