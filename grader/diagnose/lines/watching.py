"""One of the student's functions, with the values that it gave on the public example."""

from functools import cached_property
from math import prod

from grader.diagnose.lines.edits import Shape
from grader.diagnose.lines.flow import Flow
from grader.diagnose.lines.trace import Note, Tracer
from grader.exercise.oracle import Case
from grader.values.calls import Batch
from grader.values.model import shape_of
lazy from grader.diagnose.evidence import Evidence


class Watched:
    """Nothing is watched on a hidden case, so all that is known here may be told."""

    def __init__(self, flow: Flow, evidence: Evidence, call: Batch, *, is_main: bool) -> None:
        self.flow, self.evidence, self.call, self.is_main = flow, evidence, call, is_main
        self.source = evidence.program.sources[flow.code.label]
        self._notes: dict[int, list[Note]] = {}

    @cached_property
    def notes(self) -> list[Note]:
        """Its values on the public example, if that is the case which fails."""
        return self.notes_on(self.evidence.case) if self.evidence.is_public else []

    def notes_on(self, case: Case) -> list[Note]:
        """Its values on a case that is not hidden, in a process that has seen none that is."""
        if id(case) not in self._notes:
            evidence = self.evidence
            evidence.lab.be_public()
            tracer = Tracer(self.flow, evidence.language.EDITING.note)
            [call] = evidence.answer.plan.calls([case], aside="trace").batches.values()
            batch = tracer.batch(call)
            [outcome] = evidence.session.run([batch], evidence.program)[batch]
            self._notes[id(case)] = tracer.notes(outcome)
        return self._notes[id(case)]

    @cached_property
    def shapes(self) -> dict[str, Shape]:
        """The shape that each variable last had."""
        arguments = self.call.calls[0] if self.is_main else ()
        given = dict(zip(self.flow.sketch.parameters, arguments, strict=False))
        if not self.flow.code.name and isinstance(arguments[0], dict):
            given = arguments[0]
        shapes = {name: _shape(value) for name, value in given.items()}
        return shapes | {note.name: note.shape for note in self.notes if note.name}

    @cached_property
    def failing_steps(self) -> list[int]:
        """The steps on the line that the error passed through, if it passed through here."""
        steps, code = self.flow.steps, self.flow.code
        last_line = code.line + code.text.count("\n")
        error = self.evidence.error
        for label, line in self.evidence.language.ERRORS.frames(error) if error else ():
            if label == code.label and code.line <= line <= last_line:
                start = max((step.line for step in steps if step.line <= line), default=0)
                return [index for index, step in enumerate(steps) if step.line == start]
        return []

    def arrays_at_error(self) -> dict[str, Shape]:
        """The shapes of the arrays that the failing steps read."""
        read = {name for index in self.failing_steps for name in self.flow.steps[index].reads}
        shapes = self.shapes.items()
        return {name: shape for name, shape in shapes if name in read and prod(shape) != 1}


def _shape(argument: object) -> Shape:
    return getattr(argument, "shape", None) or shape_of(argument)  # type: ignore[arg-type]
