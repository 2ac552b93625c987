"""`grade new`, `grade verify`, `grade pack` and `grade gradescope`"""

import os
import re
from pathlib import Path

import click

from grader.cli import options
from grader.cli.output import create, say
from grader.errors import InputError
from grader.exercise.shipped import built_in_names
from grader.settings import read_settings
lazy from grader.authoring.gradescope.build import make_autograder
lazy from grader.authoring.packing import make_pack
lazy from grader.authoring.verify import verify as verify_exercise
lazy from grader.grading import Grader

out = click.option(
    "--out", type=options.PATH, required=True, metavar="FILE", help="What to create."
)


@click.command()
@click.argument("name")
def new(name: str) -> None:
    """Write NAME.py, a small working exercise to edit."""
    path = Path(name.removesuffix(".py") + ".py")
    if not re.fullmatch(r"\w[\w-]*", path.stem) or path.stem in built_in_names():
        raise InputError("Choose a name of letters, digits and dashes that no exercise has yet.")
    create({path: (Path(__file__).parents[1] / "authoring" / "template.py").read_bytes()})
    say(f"Wrote {path}. Edit it, then run `grade verify {path}`.")


@click.command()
@click.argument("exercise")
@click.option("--seeds", type=click.IntRange(1), default=20, metavar="N", help="How many to try.")
def verify(exercise: str, seeds: int) -> int:
    """Check an exercise's cases, known mistakes and starters."""
    found = verify_exercise(exercise, range(seeds))
    for label, texts in (("Problem", found.problems), ("Warning", found.warnings)):
        for text in texts:
            say(f"{label}: {text}")
    if not found.problems:
        say(
            f"{exercise} conforms on {seeds} seeds: the reference scores full marks, the starters "
            f"score nothing, and each known mistake ({found.mistakes}) is caught and named."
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
