"""`grade class`"""

import sys
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import click

from grader.cli import options
from grader.cli.output import say
from grader.settings import read_settings

_MAX_LISTED = 20


@click.command("class")
@click.argument("exercise")
@click.argument("source", type=click.Path(exists=True, path_type=Path))
@click.option("--out", type=options.PATH, required=True, metavar="DIR", help="Where results go.")
@click.option(
    "--roster", type=options.PATH, metavar="CSV", help="A Canvas or Moodle sheet to fill."
)
@click.option("--column", metavar="NAME", help="The roster's column for this exercise.")
@click.option("--jobs", type=click.IntRange(1, 1024), metavar="N", help="One per core by default.")
@click.option("--no-sandbox", is_flag=True, help="Run students' code with your own rights.")
@options.seed
@options.config
def grade_class(
    exercise: str, source: Path, out: Path, config: Path | None, no_sandbox: bool, **rest: Any
) -> int:
    """Grade a class: a folder of submissions, or an LMS's download.

    Run it again to resume, or to grade what has changed.
    """
    from grader.classroom import course

    settings = read_settings(config)
    with ExitStack() as stack:
        bars: list[Any] = []

        def progress(done: int, total: int) -> None:
            if not bars:
                bar: Any = click.progressbar(
                    length=total, show_pos=True, file=sys.stderr, hidden=not sys.stderr.isatty()
                )
                bars.append(stack.enter_context(bar))
            bars[0].update(1)

        summary = course.grade_class(
            exercise,
            source,
            out,
            settings=settings,
            sandbox=not no_sandbox,
            progress=progress,
            **rest,
        )
    _list("Could not be graded", [f"{who}: {why}" for who, why in summary.problems.items()])
    _list("Not assigned to anyone", [f"{path}: {why}" for path, why in summary.unassigned])
    _list("No submission", summary.without_submission)
    for note in summary.notes:
        say(note)
    scores, total = summary.scores.values(), len(summary.scores) + len(summary.problems)
    mean = f", mean score {sum(scores) / len(scores):.1f}" if scores else ""
    kept = f" ({total - summary.regraded} unchanged)" if summary.regraded < total else ""
    say(f"Graded {len(scores)} of {total}{kept}{mean}. Open {out / 'report.html'}")
    return 2 if summary.grader_failed else 1 if summary.problems else 0


def _list(heading: str, lines: list[str]) -> None:
    if lines:
        say(f"{heading}:")
        for line in lines[:_MAX_LISTED]:
            say("  " + line.replace("\n", " "))
        if lines[_MAX_LISTED:]:
            say(f"  and {len(lines) - _MAX_LISTED} more, in the report")
