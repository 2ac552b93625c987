"""Take one submission from its files to its result."""

import os
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from grader.declaration import Exercise
from grader.errors import InputError, IsolationError
from grader.exercise.load import load_exercise, secret_paths
from grader.languages import LANGUAGES
from grader.result import Result
from grader.sandbox.launch import Host
from grader.sandbox.worker import Worker
from grader.settings import Settings
from grader.submission.paths import Handed, gather

if TYPE_CHECKING:
    from grader.judge.judge import Judge

PathLike = str | os.PathLike[str]


def random_seed() -> int:
    return int.from_bytes(os.urandom(4))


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
        self.seed = random_seed() if seed is None else seed
        self.settings = settings or Settings()
        self.hidden = [*secret_paths(exercise), *hidden]
        self._workers: dict[str, Worker] = {}
        self._spare = host  # started ahead by the caller, to serve the first worker

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def __getstate__(self) -> dict[str, Any]:
        """A copy for another process loads the exercise and starts workers for itself."""
        local = ("exercise", "judge")
        return {k: v for k, v in vars(self).items() if k not in local} | {"_workers": {}}

    def close(self) -> None:
        while self._workers:
            self._workers.popitem()[1].close()

    @cached_property
    def exercise(self) -> Exercise:
        return self.settings.apply(load_exercise(self._name))

    @cached_property
    def judge(self) -> Judge:
        from grader.judge.judge import Judge

        return Judge(self.exercise, self.seed, self.settings)

    def cases_digest(self) -> bytes:
        """Changes when any case or expected value does."""
        import hashlib
        import pickle

        tasks = [task for parts in self.judge.tasks.values() for task in parts]
        cases = [(c.arguments, c.answers[0]) for task in tasks for c in task.scored]
        return hashlib.sha256(pickle.dumps(cases)).digest()

    def worker(self, language: str) -> Worker:
        if language not in self._workers:
            runtime = LANGUAGES[language].runtime()
            host, self._spare = self._spare or Host(), None
            limits = self.settings.limits
            self._workers[language] = Worker(host, runtime, self.hidden, limits, self.sandbox)
        return self._workers[language]

    def grade(
        self, *paths: PathLike, parts: Sequence[str] = (), language: str | None = None
    ) -> Result:
        """Grade a file, several files, a folder or a zip; all of it, or only `parts`."""
        return self.grade_files(gather(paths, self.hidden), parts, language)

    def grade_files(
        self, handed: Handed, parts: Sequence[str] = (), language: str | None = None
    ) -> Result:
        if len(languages := handed.languages()) == 1 and language in (None, *languages):
            self.worker(*languages)  # it starts up while the exercise loads
        from grader.locate.choose import choose
        from grader.observe.session import Session

        submission = choose(self.exercise, handed.files, handed.named, language)
        worker = self.worker(submission.program.language)
        ids, notices = self._scope(parts, handed)
        try:
            if self._must_isolate and not worker.about["isolated"]:
                raise IsolationError(
                    "This machine cannot confine students' code; `grade doctor` says why. To run "
                    "it all the same, with your own rights, pass --no-sandbox."
                )
            with Session(worker, submission.program.files, submission.program.preload) as session:
                result = self.judge.judge(submission, session, ids)
            worker.catch_up()  # if the host has died, what looked like the student's crash was ours
        except BaseException:
            self._workers.pop(
                submission.program.language
            ).close()  # it may be in the middle of an exchange
            raise
        return result._replace(notices=(*notices, *result.notices))

    def _scope(self, wanted: Sequence[str], handed: Handed) -> tuple[list[str], list[str]]:
        """The parts to grade, and a notice if that is not all of them."""
        from grader.languages.program import blind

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
        ids = [id_ for id_ in parts if not wanted or names[id_] & set(map(blind, wanted))]
        left_out = ", ".join(id_ for id_ in parts if id_ not in ids)
        return ids, [f"Graded only {', '.join(ids)}. Left out: {left_out}."] * bool(left_out)
