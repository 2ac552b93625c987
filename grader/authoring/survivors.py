"""Small edits to the solution that change what it does, and still earn full marks."""

import inspect
import sys
from collections.abc import Iterator, Sequence
from itertools import batched, islice
from pathlib import Path
from types import FunctionType
from typing import cast

import numpy as np

from grader.declaration import Exercise, Function
from grader.diagnose.lines.bench import Bench
from grader.diagnose.lines.edits import Edit, Editor, Setting, apply
from grader.diagnose.lines.flow import Flow
from grader.diagnose.lines.repair import ALL_ROUNDS, in_order
from grader.diagnose.lines.trace import ROUNDS
from grader.exercise.oracle import Case
from grader.grading import Grader
from grader.interview.search import interview
from grader.languages import LANGUAGES
from grader.languages.program import Program
from grader.locate.choose import Submission
from grader.observe.session import Session
from grader.readings.plan import Plan
from grader.score.answer import Answer
from grader.submission.files import in_memory
from grader.values.calls import Editable
from grader.values.model import Array, Data, is_whole, numbers_in

_MAX_EDITS = 160  # of one function
_MAX_HELPERS = 3
_CHUNK = 40
_OTHER_SEEDS = (2**64 + 1, 2**64 + 2)
_MARGIN = 10  # tolerances by which an edit must differ, to count as another function


def survivors(grader: Grader) -> Iterator[str]:
    """A warning for each line of the solution whose edits the cases of this seed let through."""
    exercise, book = grader.exercise, grader.book
    if (submission := _as_submission(grader)) is None:
        return
    program = submission.program
    others = [grader.oracle.cases(exercise, seed) for seed in _OTHER_SEEDS]
    functions = [function for function in exercise.functions if function.parts]
    with Session(grader.worker(program.language), program) as session:
        answers = interview(session, book, submission, functions).answers
        for function in functions:
            own = [answers.get(question.id) for question in book.questions_on(function.name)]
            plans = [answer.plan for answer in own if answer and answer.passed]
            if len(plans) == len(own):  # or else it does not run as a student's work would
                unseen = {
                    plan: [case for cases in others for case in cases[plan.question.id].hidden]
                    for plan in plans
                }
                yield from _Trials(function, unseen, program, session).warnings()


class _Trials:
    """One function's edits, put to its parts."""

    def __init__(
        self, function: Function, unseen: dict[Plan, list[Case]], program: Program, session: Session
    ) -> None:
        """`unseen` has each part's cases for other seeds."""
        self.function, self.unseen, self.program, self.session = function, unseen, program, session
        self.editing = LANGUAGES[program.language].EDITING

    def warnings(self) -> Iterator[str]:
        found = self.program.definitions[self.function.name]
        graded = {each.name for each in self.program.definitions.values()} - {found.name}
        codes = [c for c in self.editing.editables(self.program, found) if c.name not in graded]
        for code in codes[: 1 + _MAX_HELPERS]:
            if (sketch := self.editing.sketch(code)) is None:
                continue
            editor = Editor(Flow(code, sketch), self.editing, Setting())
            edits = {apply(code.text, e.changes): e for e in islice(in_order(editor), _MAX_EDITS)}
            by_line: dict[int, Edit] = {}
            for text in self._differing(code, self._passing(code, list(edits))):
                by_line.setdefault(edits[text].line, edits[text])
            yield from (self._warning(code, edit) for _, edit in sorted(by_line.items()))

    def _passing(self, code: Editable, texts: list[str]) -> list[str]:
        """The texts that pass every part. An edge case counts, as the author has thought of it."""
        for plan in self.unseen:
            question, bench = plan.question, Bench(plan, self.program, self.session)
            stages = [
                ([question.example], ROUNDS),
                (question.hidden, ALL_ROUNDS),
                (question.edges, ROUNDS),
            ]
            for cases, rounds in stages:
                if cases:
                    answers = _answers(bench, code, texts, cases, rounds)
                    texts = [text for text, answer in answers if answer and answer.passed]
        return texts

    def _differing(self, code: Editable, texts: list[str]) -> list[str]:
        """Those that are seen to differ from the solution somewhere. The rest may be equivalent."""
        differing = []
        for plan, unseen in self.unseen.items() if texts else ():
            bench = Bench(plan, self.program, self.session)
            varied = [each for case in plan.question.hidden[:4] for each in _variations(case)]
            if not (cases := [*unseen, *varied]):
                continue
            [right] = bench.answers(code, [code.text], cases, ALL_ROUNDS)
            for text, answer in _answers(bench, code, texts, cases, ALL_ROUNDS):
                if right and answer and _differs(answer, right):
                    differing.append(text)
        return differing

    def _warning(self, code: Editable, edit: Edit) -> str:
        where = self.program.sources[code.label].locate(edit.line)
        piece = " ".join(edit.piece.split())[:40]
        return (
            f"{self.function.name}: the solution still earns full marks after an edit that changes "
            f"its results ({edit.fault} at `{piece}`, {where})"
        )


def _answers(
    bench: Bench, code: Editable, texts: list[str], cases: Sequence[Case], rounds: int
) -> Iterator[tuple[str, Answer | None]]:
    for chunk in batched(texts, max(2, _CHUNK // len(cases)), strict=False):
        yield from zip(chunk, bench.answers(code, chunk, cases, rounds), strict=True)


def _differs(edited: Answer, right: Answer) -> bool:
    question = right.question
    for (case, _, got), (_, _, expected) in zip(edited.responses, right.responses, strict=True):
        if expected is None or not np.isfinite(numbers_in(expected) * 1.0).all():
            continue  # the varied case is outside the task
        if not question.is_right(case, expected, expected):
            continue
        if got is None or not question.is_right(case, got, expected, _MARGIN):
            return True
    return False


def _variations(case: Case) -> Iterator[Case]:
    """The case with its measurements changed, and its counts, labels and rates left alone."""
    for factor in (-1, 3):
        arguments = tuple(
            np.multiply(factor, cast(Array, each)) if _is_measured(each) else each
            for each in case.arguments
        )
        if any(map(_is_measured, case.arguments)):
            yield case._replace(arguments=arguments)


def _is_measured(value: Data) -> bool:
    is_array = isinstance(value, np.ndarray) and value.dtype == float and value.size > 1
    return is_array and not is_whole(numbers_in(value))


def _as_submission(grader: Grader) -> Submission | None:
    """The solution, read as a student's files would be. None for a pack, which has none."""
    exercise = grader.exercise
    files: dict[str, bytes] = dict(getattr(grader.oracle, "solution", {}))
    homes = _reference_files(exercise, files)
    if not files:
        return None
    handed = [in_memory(name, content) for name, content in files.items()]
    language = LANGUAGES[exercise.native or str(handed[0].language)]
    reader, chosen = language.Reader(exercise._replace(enforced=()), handed), {}
    for file in handed:
        for found in reader.definitions(file.path) if file.language == language.NAME else ():
            if not found.imported and homes.get(found.name, str(file.path)) == str(file.path):
                chosen[found.name] = found
    names = [function.name for function in exercise.functions]
    program = reader.program({name: chosen[name] for name in names if name in chosen})
    return Submission(program, [], list, reader, {})


def _reference_files(exercise: Exercise, files: dict[str, bytes]) -> dict[str, str]:
    """Add the files of a module's references to `files`, and say which holds each function."""
    homes = {}
    for function in exercise.functions:
        if not isinstance(reference := function.reference, FunctionType):
            continue
        path = Path(inspect.getfile(reference))
        package = getattr(sys.modules.get(reference.__module__.partition(".")[0]), "__path__", [])
        root = next((Path(each) for each in package if path.is_relative_to(each)), None)
        for each in sorted(root.rglob("*.py")) if root else [path]:
            name = each.relative_to(root.parent).as_posix() if root else each.name
            files[name] = each.read_bytes()
            if each == path:
                homes[function.name] = name
    return homes
