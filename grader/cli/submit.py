"""`grade EXERCISE [PATH...]`"""

import os
from contextlib import suppress
from pathlib import Path

import click

from grader.classroom.guard import refuse_class
from grader.cli import options
from grader.cli.output import show, wants_color
from grader.grading import Grader
from grader.render import FORMATS, render
from grader.result import Result
from grader.sandbox.launch import Host
from grader.settings import read_settings
from grader.submission.paths import gather
lazy from grader.cli.watch import on_every_save
lazy from grader.render import github


@click.command(context_settings={"ignore_unknown_options": False})
@click.argument("exercise")
@click.argument("paths", metavar="[PATH...]", nargs=-1)
@click.option("--format", "form", type=click.Choice(FORMATS), default="text", help="How to report.")
@click.option("--part", "parts", metavar="NAME", multiple=True, help="Grade only this part.")
@click.option("--lang", type=options.LANGUAGE, help="Which to grade, if there are both.")
@click.option("--strict", is_flag=True, help="Count edge cases.")
@click.option("--timeout", type=float, metavar="SECONDS", help="Allow each part this long.")
@click.option("--watch", is_flag=True, help="Grade again on every save.")
@options.seed
@options.config
@click.pass_obj
def submit(
    host: Host | None,
    exercise: str,
    paths: tuple[str, ...],
    form: str,
    parts: tuple[str, ...],
    lang: str | None,
    strict: bool,
    timeout: float | None,
    watch: bool,
    seed: int | None,
    config: Path | None,
) -> int:
    """Grade one submission: a file, several files, a folder or a zip."""
    paths = paths or (os.curdir,)
    refuse_class(exercise, paths)
    if timeout is not None and not 0 < timeout < 1e6:
        raise click.BadParameter("it must be a number above 0.", param_hint="--timeout")
    settings = read_settings(config)
    limits = settings.limits._replace(seconds=timeout or settings.limits.seconds)
    settings = settings._replace(strict=strict or settings.strict, limits=limits)
    with Grader(exercise, seed=seed, settings=settings, host=host) as grader:

        def grade() -> int:
            handed = gather(paths, grader.hidden)
            result = grader.grade_files(handed, parts, lang)
            show(render(result, form, color=wants_color()))
            if os.environ.get("GITHUB_ACTIONS") == "true":
                _tell_github(result, handed.root, form)
            if result.blanks:
                return 2
            return 0 if result.passed else 1

        if watch:
            _ = grader.exercise  # a wrong name is not worth waiting on
            on_every_save(paths, grader.hidden, grade)
        return grade()


def _tell_github(result: Result, root: Path | None, form: str) -> None:
    folder = "."
    with suppress(ValueError):  # on another drive
        folder = os.path.relpath(root or ".", os.environ.get("GITHUB_WORKSPACE"))
    # The runner reads both streams, and a document on standard output must stay whole.
    click.echo(github.annotations(result, Path(folder).as_posix()), nl=False, err=form != "text")
    if summary := os.environ.get("GITHUB_STEP_SUMMARY"):
        with open(summary, "a", encoding="utf-8") as file:
            file.write(render(result, "markdown"))
