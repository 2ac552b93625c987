"""`grade gradescope`"""

from pathlib import Path

import click

from grader.cli import options
from grader.cli.output import create, say


@click.command()
@click.argument("exercise")
@click.option("--out", type=options.PATH, required=True, metavar="ZIP", help="What to create.")
@options.config
def gradescope(exercise: str, out: Path, config: Path | None) -> None:
    """Make an autograder to upload to Gradescope."""
    from grader.authoring.gradescope.build import make_autograder

    content, warnings = make_autograder(exercise, config)
    create({out: content})
    for text in warnings:
        say(f"Warning: {text}")
    say(f"Wrote {out}. Upload it under Configure Autograder. It holds the solutions.")
