"""`grade prompt`, which `submit` and `grader.check` start for themselves."""

import os
import shutil

import click

lazy from grader.prompts.server import Server


@click.command(hidden=True)
@click.argument("owner", type=click.IntRange(1))
@click.option("--octave", metavar="PROGRAM", help="The Octave that the student works in.")
def prompt(owner: int, octave: str | None) -> None:
    """Grade on request for the process with this id, for as long as it runs."""
    if octave and shutil.which(octave) and not os.environ.get("OCTAVE_EXECUTABLE"):
        os.environ["OCTAVE_EXECUTABLE"] = octave
    Server(owner).serve()
