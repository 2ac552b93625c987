"""Search for one to three small edits that make a function pass every case of a part."""

from collections.abc import Callable, Iterator, Sequence
from itertools import batched, islice
from typing import NamedTuple

from grader.diagnose.lines.bench import Bench
from grader.diagnose.lines.closeness import KNOWN, MISSHAPEN, OFF, PARTLY_RIGHT, SCALED, closeness
from grader.diagnose.lines.edits import Edit, Editor, Setting, apply
from grader.diagnose.lines.flow import Flow
from grader.exercise.oracle import Case
from grader.languages.editing import Editing, Fault
from grader.score.answer import Answer
from grader.values.calls import Editable

RANKS = (1, 2, 3, 4)
ALL_ROUNDS = 500_000  # of loops, which the largest hidden case may take
_MAX_EDITS = 3  # in one repair
_MAX_CONFIRMED = 4  # edits that are put to every case
_SECOND_EDITS = 70  # tried on top of each edit that comes nearer


class Version(NamedTuple):
    """A function after some edits."""

    code: Editable
    edits: tuple[Edit, ...] = ()
    closeness: float = 0


class Trial(NamedTuple):
    """The failing case that every edit is tried on."""

    case: Case
    is_hidden: bool  # then nothing is used but whether an edit passes it
    rounds: int  # of loops, that a call may take
    chunk: int  # edits in one batch


class Search:
    """Tries edits on one failing case, and confirms those that pass it on all the others."""

    def __init__(self, bench: Bench, editing: Editing, cases: Sequence[Case], trial: Trial) -> None:
        self.bench, self.editing, self.trial = bench, editing, trial
        self.failing, self.rounds = trial.case, trial.rounds
        self.others = [case for case in cases if case is not trial.case]
        self.measures = not trial.is_hidden
        self.tried = 0
        self._confirmations = _MAX_CONFIRMED
        self._seen: set[str] = set()
        self._levels: set[float] = set()  # versions that come equally near are most likely alike
        self._nearer: dict[float, Version] = {}

    def start(self, code: Editable) -> Version | None:
        """None if the function does not fail when it is merely defined anew."""
        [answer] = self.bench.answers(code, [code.text], [self.failing], self.rounds)
        if answer is None or answer.passed:
            return None
        return Version(code, (), closeness(answer) if self.measures else 0)

    def singles(self, start: Version, edits: Iterator[Edit], most: int) -> Version | None:
        """The first of so many edits that repairs the function."""
        for chunk in batched(
            islice(self._versions(start, edits), most), self.trial.chunk, strict=False
        ):
            if self.bench.is_worn_out or not self._confirmations:
                break
            self.tried += len(chunk)
            texts, passing = [version.code.text for version in chunk], []
            answers = self.bench.answers(start.code, texts, [self.failing], self.rounds)
            for version, answer in zip(chunk, answers, strict=True):
                if answer and answer.passed:
                    passing.append(version)
                elif answer and self.measures:
                    self._keep_if_nearer(start, version, answer)
            if repaired := self._confirmed(passing):
                return repaired
        return None

    def combinations(
        self, setting: Setting, doubt: Callable[[Edit], int], most: int
    ) -> Version | None:
        """Go on from the edits that came nearest, until `most` more have been tried."""
        limit = self.tried + most
        while self._nearer and self.tried < limit:
            nearest = self._nearer.pop(max(self._nearer))
            if (sketch := self.editing.sketch(nearest.code)) is None:
                continue
            editor = Editor(Flow(nearest.code, sketch), self.editing, setting)
            edits = _to_follow(nearest, editor, doubt)
            if repaired := self.singles(nearest, edits, min(_SECOND_EDITS, limit - self.tried)):
                return repaired
        return None

    def _versions(self, start: Version, edits: Iterator[Edit]) -> Iterator[Version]:
        for edit in edits:
            text = apply(start.code.text, edit.changes)
            if text not in self._seen:
                self._seen.add(text)
                yield Version(start.code._replace(text=text), (*start.edits, edit))

    def _keep_if_nearer(self, start: Version, version: Version, answer: Answer) -> None:
        keeps_lines = version.code.text.count("\n") == start.code.text.count("\n")
        if len(version.edits) >= _MAX_EDITS or not keeps_lines:
            return
        level, fault = round(closeness(answer), 6), version.edits[-1].fault
        if level in self._levels:
            return
        self._levels.add(level)
        if level == round(start.closeness, 6):
            version = start  # the edit changed nothing, so it must not be reported with the next
        if OFF <= level < SCALED and not start.edits and self._is_known(answer):
            level = KNOWN + (level - OFF) / 10
        # A third edit follows only real progress: an error that has gone, or entries that agree.
        is_progress = level >= PARTLY_RIGHT or start.closeness < MISSHAPEN or not start.edits
        # Whatever drops a line that raises an error gets past that error.
        is_evasion = start.closeness < MISSHAPEN and fault in _DROPPING
        if level > start.closeness + 1e-6 and is_progress and not is_evasion:
            self._nearer.setdefault(level, version._replace(closeness=level))

    def _is_known(self, answer: Answer) -> bool:
        return self.failing is answer.question.example and answer.mistake is not None

    def _confirmed(self, versions: list[Version]) -> Version | None:
        """Two more cases weed out most of those that pass by chance, at little cost."""
        if versions and self.others:
            texts = [version.code.text for version in versions]
            answers = self.bench.answers(versions[0].code, texts, self.others[:2], 20 * self.rounds)
            versions = [v for v, a in zip(versions, answers, strict=True) if a and a.passed]
        for version in versions[: self._confirmations]:
            self._confirmations -= 1
            cases = [self.failing, *self.others]
            [answer] = self.bench.answers(version.code, [version.code.text], cases, ALL_ROUNDS)
            if answer and answer.passed:
                return version
        return None


_DROPPING = (Fault.STRAY, Fault.SURPLUS, Fault.RETURN, Fault.TARGET)
_SCALING = (Fault.FACTOR, Fault.SIGN, Fault.BRACKETS, Fault.CONSTANT)


def in_order(editor: Editor, doubt: Callable[[Edit], int] = lambda edit: 0) -> Iterator[Edit]:
    """By rank, which `doubt` raises for steps that seem right. Edits are made only as needed.

    Where a step may be mended in several places, as a missing factor may, the last comes first.
    """
    waiting: list[Edit] = []
    for rank in RANKS:
        waiting += editor.edits(rank)
        due = [edit for edit in waiting if edit.rank + doubt(edit) <= rank or rank == RANKS[-1]]
        waiting = [edit for edit in waiting if edit.rank + doubt(edit) > rank]
        yield from sorted(due, key=lambda edit: (edit.rank + doubt(edit), doubt(edit), -edit.step))


def _to_follow(version: Version, editor: Editor, doubt: Callable[[Edit], int]) -> Iterator[Edit]:
    """A slip is often made twice, and what is off by a factor needs a factor."""
    likely: tuple[Fault, ...] = (
        _SCALING if version.closeness >= KNOWN else (version.edits[-1].fault,)
    )
    if KNOWN <= version.closeness < SCALED:
        likely += (Fault.FIRST_ENTRY, Fault.INDEX)

    def order(edit: Edit) -> tuple[int, bool]:
        is_likely = edit.fault in likely
        return edit.rank + doubt(edit) - 2 * is_likely, not is_likely

    return iter(sorted((edit for rank in RANKS[:3] for edit in editor.edits(rank)), key=order))
