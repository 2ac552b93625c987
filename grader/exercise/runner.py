"""Run an instructor's code, in a sandbox that no student's code ever enters."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

import numpy as np

from grader.declaration import Exercise, Function, Value
from grader.errors import ExerciseError
from grader.exercise.oracle import Case, Outputs
from grader.languages import LANGUAGES
from grader.languages.authoring import VERDICT
from grader.languages.program import Program
from grader.observe.session import Observations, Session
from grader.sandbox.launch import Host
from grader.sandbox.worker import Worker
from grader.settings import Limits
from grader.values.calls import Batch, Outcome, Returned
from grader.values.model import NUMBER_TYPES, Data, Unusable, as_array, leaves, shape_of, squeezed

type Files = Mapping[str, bytes]


class Confinement(NamedTuple):
    hidden: Sequence[Path]
    limits: Limits
    sandbox: bool


class _File(NamedTuple):
    path: PurePosixPath
    language: str
    content: bytes

    def read(self) -> bytes:
        return self.content


class Runner:
    """It starts a worker of its own on first use."""

    def __init__(self, exercise: Exercise, confinement: Confinement) -> None:
        self.exercise, self.confinement = exercise, confinement
        self.language = LANGUAGES[exercise.native]
        self._session: Session | None = None

    def program(self, files: Files, scripts: Mapping[str, str]) -> Program:
        """The exercise's functions as `files` define them, and generated `scripts` by name."""
        suffix, exercise = self.language.SUFFIXES[0], self.exercise
        files = {**files, **{name + suffix: text.encode() for name, text in scripts.items()}}
        functions = [*exercise.functions]
        functions += (Function(name, "", [], [Value(VERDICT)], [], script=True) for name in scripts)
        code = [_File(PurePosixPath(name), exercise.native, text) for name, text in files.items()]
        reader = self.language.Reader(exercise._replace(functions=functions), code)
        wanted, chosen = [function.name for function in functions], {}
        for file in code:
            for found in reader.definitions(file.path, wanted):
                if found.name in wanted and not found.imported:
                    chosen[found.name] = found
        return reader.program(chosen)

    def run(self, program: Program, batches: Sequence[Batch]) -> Observations:
        if self._session is None:
            worker = Worker(Host(), self.language.runtime(), *self.confinement)
            self._session = Session(worker, program, trusted=True)
        try:
            self._session.hanging.clear()  # what hung on one student's answer costs no other's
            return self._session.run(batches, program)
        except BaseException:
            self.close()  # it may be in the middle of an exchange
            raise

    def restart(self) -> None:
        """Make the next calls in a fresh process."""
        if self._session:
            self._session.restart()

    def close(self) -> None:
        session, self._session = self._session, None
        if session:
            session.restart()
            session.worker.close()


class CodeTest:
    """The instructor's own test of an answer, where many are right."""

    def __init__(self, runner: Runner, code: str, names: Sequence[str], solution: Files) -> None:
        """`names` are what the code calls the outputs. `solution` is empty unless it calls it."""
        self.runner, self.code, self.names, self.solution = runner, code, names, solution

    @cached_property
    def _program(self) -> Program:
        graded = {function.name for function in self.runner.exercise.functions if function.script}
        modules = [
            stem for name in self.solution if (stem := PurePosixPath(name).stem) not in graded
        ]
        try:
            script = self.runner.language.AUTHORING.test_script(self.code, modules)
        except ValueError as error:
            raise ExerciseError(f"The exercise's test has an error: {error}.") from None
        return self.runner.program(self.solution, {"grade_test": script})

    def __call__(self, case: Case, got: Outputs, expected: Outputs) -> bool:
        outcome = self.outcome(case, got, expected)
        verdict = as_array(outcome.values[0]) if isinstance(outcome, Returned) else None
        return verdict is not None and verdict.size > 0 and bool((verdict == 1).all())

    def outcome(self, case: Case, got: Outputs, expected: Outputs) -> Outcome | None:
        """What the code makes of these outputs; None if they are not data to give it."""
        variables = dict(case.context) if isinstance(case.context, dict) else {}
        if "expected" in self.code:
            variables.setdefault("expected", dict(zip(self.names, expected, strict=True)))
        for name, own, right in zip(self.names, got, expected, strict=True):
            is_absent = own is None and right is not None
            if is_absent or any(isinstance(leaf, Unusable) for leaf in leaves(own)):
                return None
            variables[name] = self._like(own, right)
        # An account of its own, so that one answer that hangs the test costs no other.
        batch = Batch("grade_test", ((variables,),), account=object(), variables=(VERDICT,))
        return self.runner.run(self._program, [batch])[batch][0]

    def _like(self, own: Data, right: Data) -> Any:
        """An output in the solution's own representation, whatever language it came from."""
        array = as_array(own)
        shape = shape_of(right) if isinstance(right, (np.ndarray, *NUMBER_TYPES)) else None
        if array is not None and shape is not None and squeezed(array.shape) == squeezed(shape):
            return array.reshape(shape)[()]
        language = self.runner.language
        return own if type(own) is type(right) else language.in_form(own, language.FOREIGN_FORM)
