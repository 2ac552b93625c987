"""`grade class` and `grade review`"""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import click

from grader.cli import options
from grader.cli.output import say, show
from grader.settings import read_settings
lazy from grader.classroom import appeal, course
lazy from grader.render import review as review_of

_MAX_LISTED = 20


def _sheet_option[Command: Callable[..., int]](
    name: str, help: str
) -> Callable[[Command], Command]:
    return click.option(name, type=options.PATH, metavar="CSV", help=help)


@click.command("class")
@click.argument("exercise")
@click.argument("source", type=click.Path(exists=True, path_type=Path))
@click.option("--out", type=options.PATH, required=True, metavar="DIR", help="Where results go.")
@_sheet_option("--roster", "The LMS's export, from which upload.csv is made.")
@click.option("--column", metavar="NAME", help="The roster's column for this exercise.")
@_sheet_option("--adjust", "Points set by hand: student, part, points, comment.")
@_sheet_option("--groups", "Who works together: student, group.")
@click.option("--replace", is_flag=True, help="Drop the work of earlier downloads.")
@click.option("--jobs", type=click.IntRange(1, 1024), metavar="N", help="One per core by default.")
@click.option("--no-sandbox", is_flag=True, help="Go on where code cannot be fully confined.")
@options.seed
@options.config
def grade_class(
    exercise: str,
    source: Path,
    out: Path,
    roster: Path | None,
    column: str | None,
    adjust: Path | None,
    groups: Path | None,
    replace: bool,
    jobs: int | None,
    no_sandbox: bool,
    seed: int | None,
    config: Path | None,
) -> int:
    """Grade a class: a folder of submissions, or an LMS's download.

    Run it again to resume, to add late work, or to grade what has changed.
    """
    with _progress_bar() as progress:
        summary = course.grade_class(
            exercise,
            source,
            out,
            jobs=jobs,
            seed=seed,
            settings=read_settings(config),
            roster=roster,
            column=column,
            adjust=adjust,
            groups=groups,
            replace=replace,
            sandbox=not no_sandbox,
            progress=progress,
        )
    _list("Could not be graded:", [f"{who}: {why}" for who, why in summary.problems.items()])
    _list("Not assigned to anyone:", [f"{path}: {why}" for path, why in summary.unassigned])
    _list("No submission:", summary.without_submission)
    for note in summary.notes:
        say(note)
    scores, total = summary.scores.values(), len(summary.scores) + len(summary.problems)
    mean = f", mean score {sum(scores) / len(scores):.1f}" if scores else ""
    kept = f" ({total - summary.regraded} unchanged)" if summary.regraded < total else ""
    say(f"Graded {len(scores)} of {total}{kept}{mean}. Open {out / 'report.html'}")
    if summary.grader_failed:
        return 2
    return 1 if summary.problems else 0


@click.command()
@click.argument("folder", metavar="DIR", type=options.PATH)
@click.argument("student", nargs=-1, required=True, metavar="STUDENT")
def review(folder: Path, student: tuple[str, ...]) -> int:
    """Show staff a student's code and each hidden case that it fails.

    DIR is the results folder of `grade class`. STUDENT is an id, a login or part of a name.
    """
    show(review_of.text(*appeal.look_up(folder, " ".join(student))))
    return 0


@contextmanager
def _progress_bar() -> Iterator[Callable[[int, int], None]]:
    """A bar that appears once the size of the class is known."""
    with ExitStack() as stack:
        advance: Callable[[int], None] | None = None
        shown = 0

        def progress(done: int, total: int) -> None:
            nonlocal advance, shown
            if advance is None:
                hidden = not sys.stderr.isatty()
                bar = click.progressbar(length=total, show_pos=True, file=sys.stderr, hidden=hidden)
                advance = stack.enter_context(bar).update
            advance(done - shown)
            shown = done

        yield progress


def _list(heading: str, lines: list[str]) -> None:
    if lines:
        say(heading)
        for line in lines[:_MAX_LISTED]:
            say("  " + line.replace("\n", " "))
        if lines[_MAX_LISTED:]:
            say(f"  and {len(lines) - _MAX_LISTED} more, in the report")
