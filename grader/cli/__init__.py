"""The `grade` command. Each subcommand is imported only when it is run."""

import gc
import os
import signal
import sys
from importlib import import_module
from typing import Any

import click

from grader.errors import GradeError

_COMMANDS = {
    "class": "classroom:grade_class",
    "doctor": "doctor:doctor",
    "gradescope": "gradescope:gradescope",
    "list": "catalog:list_",
    "new": "authoring:new",
    "pack": "authoring:pack",
    "starter": "catalog:starter",
    "verify": "authoring:verify",
}
_FAULT, _INTERRUPTED = 2, 130


class _Grade(click.Group):
    """Whatever is not a subcommand's name is an exercise to grade."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        module, _, name = _COMMANDS.get(cmd_name, "submit:submit").partition(":")
        command: click.Command = getattr(import_module(f"{__name__}.{module}"), name)
        return command

    def resolve_command(self, ctx: click.Context, args: list[str]) -> Any:
        name, command, rest = super().resolve_command(ctx, args)
        return (name, command, rest) if name in _COMMANDS else ("", command, args)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        self.get_command(ctx, "").format_options(ctx, formatter)
        self.format_commands(ctx, formatter)


@click.group(
    cls=_Grade,
    options_metavar="",
    subcommand_metavar="EXERCISE PATH... [OPTIONS] | COMMAND ...",
    context_settings={"ignore_unknown_options": True, "help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="grade")
def cli() -> None:
    """Grade programming exercises in Python or Octave, and say what is wrong.

    \b
      grade ex1 submission.py
      grade ex2 my-octave-folder/

    EXERCISE is a name from `grade list`, an exercise's module or a pack. PATH is a .py, .ipynb
    or .m file, several files, a folder or a zip. The exit status is 0 if the work passes, 1 if
    it does not, and 2 if it could not be graded.
    """


def main() -> None:
    # Before NumPy loads: the cases are tiny, and the other cores are for students' code.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(50_000)  # imports make many objects and no garbage
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        status = cli.main(prog_name="grade", standalone_mode=False)
    except click.ClickException as error:
        error.show()
        status = _FAULT
    except (click.Abort, KeyboardInterrupt):
        status = _INTERRUPTED
    except Exception as error:
        from grader.cli.output import say

        say(f"Error: {_describe(error)}", err=True)
        status = _FAULT
    gc.freeze()  # spares the last collection, which takes longer than grading
    sys.exit(status)


def _describe(error: Exception) -> str:
    if isinstance(error, GradeError):
        return str(error)
    if isinstance(error, OSError):
        return f"{error.strerror or error}" + f": {error.filename}" * bool(error.filename)
    import traceback

    trace = "".join(traceback.format_exception(error))
    return f"This is a fault of the grader, not of the submission. Please report it.\n{trace}"
