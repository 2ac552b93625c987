"""`grade progress [PATH]`"""

from pathlib import Path
from typing import NamedTuple

import click

from grader.cli import FAULT, options
from grader.cli.output import say, show, wants_color
from grader.errors import GradeError, InputError
from grader.render import escape, wording
from grader.result import Result, Status
from grader.submission.files import walk
from grader.submission.paths import Handed, gather

# `grade --help` loads this module.
lazy from grader.classroom.guard import refuse_class
lazy from grader.exercise.load import load_exercise
lazy from grader.exercise.pack import KIND
lazy from grader.exercise.shipped import built_in_names, secret_paths
lazy from grader.grading import Grader
lazy from grader.languages import LANGUAGES
lazy from grader.locate.presence import is_present

_PACK_SUFFIXES = (".pack", ".json")
_MAX_NAMED = 2  # of the parts that are left to do


class _Line(NamedTuple):
    """How far one exercise has come, or why that is not known."""

    label: str
    outcome: Result | GradeError

    @property
    def status(self) -> int:
        if isinstance(self.outcome, GradeError) or self.outcome.blanks:
            return FAULT
        return 0 if self.outcome.passed else 1


@click.command()
@click.argument("path", type=options.PATH, default=".")
@click.option("--lang", type=options.LANGUAGE, help="Grade only the work in this language.")
def progress(path: Path, lang: str | None) -> int:
    """Grade every exercise found in a folder, a line each."""
    refuse_class("EXERCISE", [path])
    packs = _packs_in(path)
    hidden = [secret for name in (built_in_names()[0], *packs) for secret in secret_paths(name)]
    handed = gather([path], hidden)
    languages = [lang] if lang else list(LANGUAGES)
    found = {name: _done_in(name, handed, languages) for name in (*built_in_names(), *packs)}
    names = [name for name in found if found[name]]
    if not names:
        raise InputError(
            f"No work on any exercise was found in {path.resolve()}. `grade list` shows the "
            "exercises, and `grade starter` begins one."
        )
    lines = []
    with Grader(names[0], hidden=hidden) as grader:
        for name in names:
            grader.turn_to(name)
            lines += _lines(grader, name, handed, found[name])
    _show(lines)
    return max(line.status for line in lines)


def _packs_in(folder: Path) -> list[str]:
    if not folder.is_dir():
        return []
    files = [file for file in walk(folder) if file.path.suffix.lower() in _PACK_SUFFIXES]
    paths = [folder / file.path for file in files if not file.problem]
    return [str(path) for path in paths if _is_pack(path)]


def _is_pack(path: Path) -> bool:
    """A pack says what it is in its first words. Other programs use these suffixes too."""
    try:
        with path.open("rb") as file:
            return f'"{KIND}"'.encode() in file.read(100)
    except OSError:
        return False


def _done_in(name: str, handed: Handed, languages: list[str]) -> list[str]:
    """Those of the languages in which there is work on the exercise."""
    try:
        exercise = load_exercise(name)
    except InputError:
        return languages[:1]  # a damaged pack gets a line that says so
    files = [file for file in handed.files if file.path in handed.named or not handed.named]
    present = []
    for language in languages:
        if is_present(exercise, [file for file in files if file.language == language]):
            present.append(language)
    return present


def _lines(grader: Grader, name: str, handed: Handed, languages: list[str]) -> list[_Line]:
    """One line or, where the exercise was done in several languages, one for each."""
    outcomes: dict[str, Result | GradeError] = {}
    for language in languages:
        try:
            outcomes[language] = grader.grade_files(handed, language=language)
        except GradeError as error:
            outcomes[language] = error
    # A script that only plots, in the exercise's folder, is no second attempt.
    attempted = [language for language in languages if _is_an_attempt(outcomes[language])]
    if len(attempted) < 2:
        return [_Line(name, outcomes[(attempted or languages)[0]])]
    return [_Line(f"{name} ({LANGUAGES[each].TITLE})", outcomes[each]) for each in attempted]


def _is_an_attempt(outcome: Result | GradeError) -> bool:
    if isinstance(outcome, GradeError):
        return True
    return any(part.status is not Status.MISSING for part in outcome.parts)


def _show(lines: list[_Line]) -> None:
    labels = [escape.one_line(line.label) for line in lines]
    width = max(map(len, labels))
    for label, line in zip(labels, lines, strict=True):
        points, state = _summary(line.outcome)
        state = escape.one_line(state)
        if wants_color():
            state = click.style(state, fg="yellow" if line.status else "green")
        show(escape.for_log(f"{label:{width}}  {points:>9}  {state}") + "\n")
    results = [line.outcome for line in lines if isinstance(line.outcome, Result)]
    if not all(result.isolated for result in results):
        say(wording.NOT_ISOLATED, err=True)


def _summary(outcome: Result | GradeError) -> tuple[str, str]:
    """The points, and what is left to do."""
    if isinstance(outcome, GradeError):
        return "?", f"not graded: {outcome}"
    earned = "?" if outcome.score is None else wording.number(outcome.score)
    points = f"{earned}/{wording.number(outcome.max_score)}"
    if outcome.passed:
        return points, "passed"
    if outcome.blanks:
        return points, f"not graded: {outcome.blanks[0].message}"
    if all(part.status is Status.NOT_ATTEMPTED or part.skipped for part in outcome.parts):
        return points, "not started"
    failing = [part.function for part in outcome.parts if not (part.passed or part.skipped)]
    left = list(dict.fromkeys(failing))
    state = f"to do: {', '.join(left[:_MAX_NAMED])}"
    if len(left) > _MAX_NAMED:
        state += f" and {len(left) - _MAX_NAMED} more"
    return points, state
