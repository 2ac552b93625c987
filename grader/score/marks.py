"""Turn a submission's answers into marks."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from grader.exercise.question import Question
from grader.languages.program import WORD, Program, Use
from grader.observe.errors import place_of
from grader.result import Status
from grader.score.answer import Answer
from grader.values.calls import Raised, Returned, Stopped
from grader.values.model import Data, is_empty
lazy from grader.score.untouched import is_untouched

_GROUPS = {"loops": ("for", "while")}


class Work(NamedTuple):
    """All that was observed of one submission."""

    program: Program
    answers: Mapping[str, Answer]  # by part, for each function that was found
    dissenting: frozenset[str]  # the parts that disagree with a function that feeds them
    uses: Mapping[str, Sequence[Use]]  # by function, where a part bans or requires anything
    unreadable: Mapping[str, str]  # by function, why work on it may have gone unread


class Mark(NamedTuple):
    """One part's score, with the facts that decided it other than the answer's own values."""

    status: Status
    score: float | None
    blank: str = ""  # why there is no score
    forbidden: Use | None = None
    lacking: str = ""  # what it must use, and does not
    dissents: bool = False
    is_strict: bool = False  # it fails only on what would otherwise be a note


def mark(question: Question, work: Work, *, strict: bool) -> Mark:
    """The mark for one part."""
    answer = work.answers.get(question.id)
    if answer is None or not answer.passed:
        failed = _failed(answer, work) if answer else Mark(Status.MISSING, 0)
        reason = work.unreadable.get(question.function.name)
        if reason and failed.status in (Status.MISSING, Status.NOT_ATTEMPTED):
            return Mark(Status.BLANK, None, blank=reason)
        if failed.score and (broken := _broken_rule(question, work)):
            return broken
        return failed
    if broken := _broken_rule(question, work):
        return broken
    if question.id in work.dissenting:
        return Mark(Status.WRONG, 0, dissents=True)
    if strict and (answer.failed_edges or answer.wrong_extras):
        return Mark(Status.WRONG, 0, is_strict=True)
    return Mark(Status.PASSED, question.part.points)


def _failed(answer: Answer, work: Work) -> Mark:
    outcome = answer.first_failure.outcome
    if isinstance(outcome, Raised):
        if outcome.lacks:
            return Mark(Status.BLANK, None, blank=_lack(answer, outcome, work.program))
        found = work.program.definitions[answer.plan.reading.callee.entry]
        place = place_of(outcome, work.program)
        if found.imported and place and place.location == found.location:
            return Mark(Status.MISSING, 0)  # all that there is, is an import which leads nowhere
    if is_untouched(answer, work.program, work.answers.values()):
        return Mark(Status.NOT_ATTEMPTED, 0)
    if outcome == Stopped("time"):
        return Mark(Status.TIMEOUT, _share(answer))
    return Mark(Status.WRONG if isinstance(outcome, Returned) else Status.ERROR, _share(answer))


def _lack(answer: Answer, error: Raised, program: Program) -> str:
    """An error's words on a hidden case may hold its values, so only the student's own are kept."""
    if answer.first_failure.case is answer.question.example:
        return error.lacks
    written = set(WORD.findall(" ".join(program.code().values())))
    names = [name for name in re.findall(r"`(\w+)", error.lacks) if name in written]
    needed = f"`{names[0]}`" if names else "a package or a feature"
    return f"On a hidden case it needs {needed}, which this machine lacks."


def _share(answer: Answer) -> float:
    """Returning nothing at all earns no share, though nothing is at times the right answer."""
    question = answer.question
    if not question.part.share:
        return 0
    returned: list[Data] = []
    for response in answer.responses:
        returned += (response.outputs[index] for index in question.checked if response.outputs)
    if returned and all(output is None or is_empty(output) for output in returned):
        return 0
    return round(question.part.points * sum(answer.verdicts) / len(answer.verdicts), 6)


def _broken_rule(question: Question, work: Work) -> Mark | None:
    uses = work.uses.get(question.function.name, ())
    for name in question.part.forbid:
        for use in uses:
            if _is_use_of(use, name):
                return Mark(Status.WRONG, 0, forbidden=use)
    for name in question.part.require:
        if not any(_is_use_of(use, name) for use in uses):
            return Mark(Status.WRONG, 0, lacking=name)
    return None


def _is_use_of(use: Use, name: str) -> bool:
    return use.name in _GROUPS.get(name, (name.replace("np.", "numpy.", 1),))
