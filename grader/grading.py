"""Take one submission from its files to its result: observe, score, diagnose."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, Self
lazy import hashlib

lazy import numpy as np

from grader.declaration import Exercise, Function
from grader.errors import InputError, IsolationError
from grader.exercise.shipped import secret_paths
from grader.languages import LANGUAGES
from grader.result import Example, Result, Status
from grader.sandbox.launch import Host
from grader.sandbox.worker import Worker
from grader.settings import Settings
from grader.submission.paths import Handed, gather

# These load while the sandbox's host starts.
lazy from grader.diagnose import staff
lazy from grader.diagnose.evidence import Lab
lazy from grader.diagnose.explain import explain
lazy from grader.exercise.load import Loaded, load
lazy from grader.exercise.oracle import Cases, Oracle
lazy from grader.exercise.question import make_questions
lazy from grader.interview.choice import passes_values
lazy from grader.interview.search import interview
lazy from grader.languages.program import blind
lazy from grader.locate.choose import Submission, choose
lazy from grader.observe.session import Session
lazy from grader.readings.book import Book
lazy from grader.score.marks import Work, mark
lazy from grader.values.encode import encode
lazy from grader.values.model import Handle, leaves

type PathLike = str | os.PathLike[str]

_ATTEMPTED = (Status.WRONG, Status.ERROR, Status.TIMEOUT)


class Examination(NamedTuple):
    """A result, with what only staff may see."""

    result: Result
    failures: dict[str, list[Example]]  # each failing hidden case, by part
    hard_coded: list[str]  # the parts that have the public example's answer written in
    code: dict[str, str]  # each file that was graded or used


class Grader:
    """Grades any number of submissions to one exercise, on the same cases and warm workers.

    with Grader("ex1") as grader:
        print(grader.grade("submission.py").score)
    """

    def __init__(
        self,
        exercise: PathLike,
        *,
        seed: int | None = None,
        settings: Settings | None = None,
        sandbox: bool = True,
        hidden: Iterable[Path] = (),
        must_isolate: bool = False,
        host: Host | None = None,
    ) -> None:
        self._name, self.sandbox, self._must_isolate = exercise, sandbox, must_isolate
        self.seed = int.from_bytes(os.urandom(4)) if seed is None else seed
        self.settings = settings or Settings()
        self.hidden = [*secret_paths(exercise), *hidden]
        self._workers: dict[str, Worker] = {}
        self._spare = host  # started ahead by the caller, to serve the first worker
        self._drawn: tuple[int, dict[str, Cases]] | None = None  # with their seed
        self._book: Book | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def __getstate__(self) -> dict[str, object]:
        """A copy for another process loads the exercise and starts workers for itself."""
        state: dict[str, object] = vars(self) | {"_workers": {}, "_spare": None, "_book": None}
        if self._drawn and not self.exercise.native:
            state["_drawn"] = None  # a module's cases are quick to draw, and may hold functions
        state.pop("_loaded", None)
        state.pop("exercise", None)
        return state

    def close(self) -> None:
        while self._workers:
            self._workers.popitem()[1].close()
        if "_loaded" in vars(self):
            self._loaded.oracle.close()

    def turn_to(self, exercise: PathLike) -> None:
        """Grade another exercise from now on, on the same workers if they hide its answers."""
        if exposed := [path for path in secret_paths(exercise) if path not in self.hidden]:
            self.hidden += exposed
            self.close()
        elif "_loaded" in vars(self):
            self.oracle.close()
        for cached in ("_loaded", "exercise", "languages"):
            vars(self).pop(cached, None)
        self._name, self._drawn, self._book = exercise, None, None

    @cached_property
    def _loaded(self) -> Loaded:
        return load(self._name, self.settings.limits, sandbox=self.sandbox)

    @cached_property
    def exercise(self) -> Exercise:
        return self.settings.apply(self._loaded.exercise)

    @property
    def oracle(self) -> Oracle:
        return self._loaded.oracle

    @cached_property
    def languages(self) -> list[str]:
        """Those that the exercise can be done in. A function as an argument is code in some."""
        names = list(self.exercise.languages or LANGUAGES)
        for question in self.book.questions.values():
            for leaf in leaves([case.arguments for case in question.scored]):
                if isinstance(leaf, Handle):
                    names = [name for name in names if name in leaf.code]
        return names

    @property
    def book(self) -> Book:
        """The questions for the current seed."""
        if self._drawn is None or self._drawn[0] != self.seed:
            self._drawn, self._book = (self.seed, self.oracle.cases(self.exercise, self.seed)), None
        if self._book is None:
            questions = make_questions(self.exercise, self._drawn[1], self.oracle)
            self._book = Book(questions, strict=self.settings.strict)
        return self._book

    def cases_digest(self) -> bytes:
        """Changes when any case or expected value does."""
        digest = hashlib.sha256()
        for question in self.book.questions.values():
            for case in question.scored:
                for value in (*case.arguments, *case.answers[0]):
                    digest.update(encode(value))
        self.oracle.close()  # a class forks next, and no two processes may share the solution's
        return digest.digest()

    def worker(self, language: str) -> Worker:
        """The warm worker for a language, which is started on first use."""
        if language not in self._workers:
            runtime, limits = LANGUAGES[language].runtime(), self.settings.limits
            host, self._spare = self._spare or Host(), None
            self._workers[language] = Worker(host, runtime, self.hidden, limits, self.sandbox)
        return self._workers[language]

    def grade(
        self, *paths: PathLike, parts: Sequence[str] = (), language: str | None = None
    ) -> Result:
        """Grade a file, several files, a folder or an archive; all of it, or only `parts`."""
        return self.grade_files(gather(paths, self.hidden), parts, language)

    def grade_files(
        self, handed: Handed, parts: Sequence[str] = (), language: str | None = None
    ) -> Result:
        """Grade files that have been gathered already."""
        return self._graded(handed, parts, language)[0]

    def examine(self, handed: Handed) -> Examination:
        """Grade a hand-in for staff."""
        result, work = self._graded(handed, (), None)
        failures, hard_coded = {}, []
        with np.errstate(all="ignore"):
            for part in result.parts:
                answer = work.answers.get(part.id)
                if answer and part.status in _ATTEMPTED and not answer.passed:
                    failures[part.id] = staff.hidden_failures(answer, work.program)
                    if staff.is_hard_coded(answer, work.program):
                        hard_coded.append(part.id)
        return Examination(result, failures, hard_coded, work.program.code())

    def _graded(
        self, handed: Handed, parts: Sequence[str], language: str | None
    ) -> tuple[Result, Work]:
        submission = self._submission(handed, language)
        ids = self._scope(parts, handed)
        with self._session(submission) as session, np.errstate(all="ignore"):
            questions = [self.book.questions[part_id] for part_id in ids]
            functions = _bearing_on([question.function for question in questions], self.exercise)
            work = interview(session, self.book, submission, functions)
            session.restart()
            marks = [mark(question, work, strict=self.settings.strict) for question in questions]
            lab = Lab(session, self.book, self.oracle)
            results = [
                explain(question, its_mark, work, submission, lab)
                for question, its_mark in zip(questions, marks, strict=True)
            ]
        exercise, about = self.exercise, session.worker.about
        notices = [*exercise.notices, *submission.notices, *submission.program.notices]
        if left_out := [part_id for part_id in exercise.parts() if part_id not in ids]:
            notices.insert(0, f"Graded only {', '.join(ids)}. Left out: {', '.join(left_out)}.")
        result = Result(
            exercise=exercise.name,
            title=exercise.title,
            language=submission.program.language,
            runtime=about["runtime"],
            seed=None if exercise.practice else self.seed,
            isolated=about["isolated"],
            parts=tuple(results),
            notices=tuple(notices),
            practice=exercise.practice,
        )
        return result, work

    def _submission(self, handed: Handed, language: str | None) -> Submission:
        if len(present := handed.languages()) == 1 and language in (None, *present):
            self.worker(*present)  # it starts up while the exercise loads
        allowed = self.languages
        if (wanted := {language} if language else present) and wanted.isdisjoint(allowed):
            titles = " or ".join(LANGUAGES[name].TITLE for name in allowed)
            raise InputError(f"{self.exercise.name} must be done in {titles}.")
        if len(allowed) == 1:
            language = allowed[0]
        return choose(self.exercise, handed.files, handed.named, language)

    @contextmanager
    def _session(self, submission: Submission) -> Iterator[Session]:
        language = submission.program.language
        worker = self.worker(language)
        try:
            if self._must_isolate and not worker.about["isolated"]:
                raise IsolationError(
                    "This machine cannot confine students' code; `grade doctor` says why. To run "
                    "it all the same, with your own rights, pass --no-sandbox."
                )
            with Session(worker, submission.program) as session:
                yield session
            worker.catch_up()  # if the host has died, what looked like the student's crash was ours
        except BaseException:
            self._workers.pop(language).close()  # it may be in the middle of an exchange
            raise

    def _scope(self, wanted: Sequence[str], handed: Handed) -> list[str]:
        """The parts to grade: those that are named, or a lone file's function, or all."""
        parts = self.exercise.parts()
        names = {id_: {blind(id_), blind(function.name)} for id_, (function, _) in parts.items()}
        known = set().union(*names.values())
        for name in wanted:
            if blind(name) not in known:
                raise InputError(
                    f"{self.exercise.name} has no part '{name}'. It has {', '.join(parts)}."
                )
        if not wanted and len(handed.named) == 1:
            wanted = [path.stem for path in handed.named if blind(path.stem) in known]
        return [id_ for id_ in parts if not wanted or names[id_] & set(map(blind, wanted))]


def _bearing_on(graded: Sequence[Function], exercise: Exercise) -> list[Function]:
    """A function graded alone still needs what it builds on, and what it must agree with."""

    def bears_on(other: Function, function: Function) -> bool:
        if other is function or other.name in function.builds_on:
            return True
        has_convention = any(value.labels or value.blocks for value in (*other.takes, *other.gives))
        return has_convention and passes_values(other, function)

    return [
        other
        for other in exercise.functions
        if other.parts and any(bears_on(other, function) for function in graded)
    ]
