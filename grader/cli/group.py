"""Route a command line to its command, which is imported only then."""

from importlib import import_module

import click

from grader.cli import COMMANDS, DISTRIBUTION, FAULT, INTERRUPTED


class _Grade(click.Group):
    """Whatever is not a subcommand's name is an exercise to grade."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        module, _, name = COMMANDS.get(cmd_name, "submit:submit").partition(":")
        command: click.Command = getattr(import_module(f"grader.cli.{module}"), name)
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, command, rest = super().resolve_command(ctx, args)
        return (name, command, rest) if name in COMMANDS else ("", command, args)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        self.get_command(ctx, "").format_options(ctx, formatter)
        self.format_commands(ctx, formatter)


@click.group(
    cls=_Grade,
    options_metavar="",
    subcommand_metavar="EXERCISE [PATH...] [OPTIONS] | COMMAND ...",
    context_settings={"ignore_unknown_options": True, "help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name=DISTRIBUTION)
def cli() -> None:
    """Grade programming exercises in Python or Octave, and say what is wrong.

    \b
      grade ex1 submission.py
      grade ex2 my-octave-folder/

    EXERCISE is a name from `grade list`, an exercise's folder or module, or a pack. PATH is a .py,
    .ipynb or .m file, several files, a folder or a zip; by default, the current folder. The exit
    status is 0 if the work passes, 1 if it does not, and 2 if it could not be graded.
    """


def run(host: object) -> int:
    """Return the exit status. `host` was started ahead, for grading one submission."""
    try:
        return cli.main(prog_name="grade", standalone_mode=False, obj=host) or 0
    except click.ClickException as error:
        error.show()
        return FAULT
    except click.Abort:
        return INTERRUPTED
