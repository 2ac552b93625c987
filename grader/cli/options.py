"""Options that several commands share."""

from pathlib import Path

import click

LANGUAGE = click.Choice(["python", "octave"], case_sensitive=False)
PATH = click.Path(path_type=Path)

seed = click.option(
    "--seed", type=click.IntRange(0), metavar="N", help="Draw the hidden cases from this seed."
)
config = click.option(
    "--config", type=PATH, metavar="FILE", help="Read points, strictness and limits from this file."
)
