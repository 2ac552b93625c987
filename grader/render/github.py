"""Workflow commands that make GitHub Actions annotate the student's lines."""

from pathlib import PurePath

from grader.render import escape, wording
from grader.result import Result


def annotations(result: Result, folder: str) -> str:
    """One command a line. `folder` leads from the repository's root to the submission."""
    commands = []
    for part, details in wording.without_repeats(result):
        properties = wording.file_and_line(part)
        if "file" in properties:
            properties["file"] = PurePath(folder, properties["file"]).as_posix()
        properties["title"] = f"{part.id}: {wording.status(part)}"
        # GitHub shows ten errors a step, so an inherited failure does not take one.
        if not (part.passed or part.skipped or part.inherited_from):
            message = wording.plain(wording.explanation(part)) or part.title
            commands.append(_command("error", properties, message))
            for later in part.findings[1:]:
                place = wording.file_and_line(part._replace(location=later.location))
                place["file"] = PurePath(folder, place["file"]).as_posix()
                commands.append(_command("warning", properties | place, later.message))
        notes = [detail.text for detail in details if detail.label == "Note"]
        commands += [_command("notice", properties, note) for note in notes]
    commands += [_command("notice", {"title": result.exercise}, text) for text in result.notices]
    return "".join(commands)


def _command(level: str, properties: dict[str, str], message: str) -> str:
    pairs = ",".join(f"{key}={escape.command_property(text)}" for key, text in properties.items())
    return f"::{level} {pairs}::{escape.command_message(message)}\n"
