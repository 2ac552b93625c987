"""All that is tried on one failed part, to find the lines that are at fault."""

import re
from collections.abc import Iterator
from functools import cached_property
from math import prod

from grader.diagnose.lines import wording
from grader.diagnose.lines.bench import Bench
from grader.diagnose.lines.edits import Edit, Editor, Setting, Shape
from grader.diagnose.lines.flow import Flow
from grader.diagnose.lines.repair import Search, Version, in_order
from grader.diagnose.lines.solution_values import Numbers, solution_values
from grader.diagnose.lines.suspects import Suspects
from grader.diagnose.lines.trace import ROUNDS, Note, Tracer
from grader.languages.editing import Does, Fault
from grader.languages.program import Source, reachable
from grader.readings.conventions import can_express
from grader.readings.plan import Plan
from grader.result import Finding
from grader.values.calls import Stopped
from grader.values.model import numbers_in, shape_of
lazy from grader.diagnose.evidence import Evidence

# Budgets are counts, so that every run finds the same. One unit is a call of a few steps.
_SINGLE_EDITS, _COMBINED_EDITS, _HELPER_EDITS = 360, 240, 120
_STEPS_IN_A_UNIT = 60
_OPTIMISER_UNITS = 15
_OPTIMISERS = {
    "minimize",
    "fmin_cg",
    "fmin_tnc",
    "fmin_bfgs",
    "fmincg",
    "fminunc",
    "fminsearch",
    "sklearn",
}
_MAX_TRACED = 2  # lines that tracing may name; with more, it is unsure
_AROUND, _MAX_LINE = 2, 200  # lines of source shown on each side, and characters of each
_FOR_UNWRITTEN = (Fault.TARGET, Fault.RETURN, Fault.STRAY)


class Inquiry:
    """Each experiment is made when its result is first asked for."""

    def __init__(self, evidence: Evidence) -> None:
        self.evidence, self.answer, self.program = evidence, evidence.answer, evidence.program
        self.question, self.plan = evidence.question, evidence.answer.plan
        self.editing = evidence.language.EDITING
        self.bench = Bench(self.plan, self.program, evidence.session)
        self.batches = list(self.plan.calls([evidence.case], aside="trace").batches.values())

    @cached_property
    def findings(self) -> tuple[Finding, ...]:
        """The faulty lines, by the surest means that gives any."""
        if self.repair:
            return tuple(self._edited(self.repair))
        if place := self.evidence.place:
            return (finding(place.source, place.location.line, "error", ""),)
        return tuple(self._traced()) if self.flow and self.evidence.got is not None else ()

    @cached_property
    def flows(self) -> list[Flow]:
        """The function, then the student's helpers that no part grades."""
        evidence, error = self.evidence, self.evidence.error
        if len(self.batches) != 1 or (
            error and re.search(evidence.language.ERRORS.syntax, error.text)
        ):
            return []
        graded = {found.name for found in self.program.definitions.values()}
        flows = []
        for code in self.editing.editables(
            self.program, self.program.definitions[self.batches[0].entry]
        ):
            if (not flows or code.name not in graded) and (sketch := self.editing.sketch(code)):
                flows.append(Flow(code, sketch))
        return flows

    @property
    def flow(self) -> Flow | None:
        return self.flows[0] if self.flows else None

    @cached_property
    def notes(self) -> list[Note]:
        """The function's values on the public example, in a process that has seen nothing else."""
        if not (self.flow and self.evidence.is_public):
            return []
        self.evidence.lab.be_public()
        tracer = Tracer(self.flow, self.editing.note)
        return tracer.notes(self.bench.run(tracer.batch(self.batches[0]))[0])

    @cached_property
    def shapes(self) -> dict[str, Shape]:
        """The shape that each variable last had. Of a hidden case, only its arguments' are known."""
        if not self.flow:
            return {}
        arguments = self.batches[0].calls[0]
        given = dict(zip(self.flow.sketch.parameters, arguments, strict=False))
        if self.question.function.script and isinstance(arguments[0], dict):
            given = arguments[0]
        shapes = {
            name: getattr(value, "shape", None) or shape_of(value) for name, value in given.items()
        }
        return shapes | {note.name: note.shape for note in self.notes if note.name}

    @cached_property
    def output(self) -> str:
        """What the code calls the wrong output; empty if it has no such output."""
        return self._output_name(self.answer.wrong_outputs[0]) if self.answer.wrong_outputs else ""

    @cached_property
    def is_unwritten(self) -> bool:
        """Whether nothing is computed toward the wrong output, which is left as it was set up."""
        got = self.evidence.got
        if not (self.flow and self.output and got) or self.flow.last_work(self.output):
            return False
        own = got[self.answer.wrong_outputs[0]]
        return not (self.flow.setters(self.output) and numbers_in(own).any())

    @cached_property
    def suspects(self) -> Suspects | None:
        if not (self.flow and self.output):
            return None
        question, right = self.question, []
        for other in self.evidence.work.answers.values():
            if other.passed and other.question.function is question.function:
                right += [
                    index for index in other.question.checked if index not in question.checked
                ]
        solution = solution_values(question, self.evidence.lab.oracle) if self.notes else None
        given = Numbers(numbers_in(question.example.arguments) * 1.0)
        names = map(self._output_name, right)
        return Suspects(self.flow, self.output, names, self.notes, given, solution)

    @cached_property
    def repair(self) -> Version | None:
        """The student's function with the fewest and likeliest edits that make it pass."""
        evidence, function = self.evidence, self.question.function
        steps = self.notes[-1].serial if self.notes else 0
        if not self.flow or evidence.outcome in (Stopped("exit"), Stopped("disk")):
            return None
        cases = [
            c
            for c in self.question.scored
            if can_express(function, c, self.plan.reading.convention)
        ]
        rounds = min(200 + 3 * steps, ROUNDS // 4) if evidence.is_public else 4 * ROUNDS
        search = Search(self.bench, self.editing, cases, evidence.case, rounds)
        setting = Setting(self.shapes, function.builds_on, self.program.variables)
        cost = self._cost(steps)
        evidence.lab.allow_hidden()
        share = min(1, evidence.lab.edits_left / _SINGLE_EDITS) / cost
        repaired = self._searched(search, setting, share)
        evidence.lab.edits_left -= search.tried * cost
        if repaired or self.is_unwritten or (usual := self._usual_plan()) is None:
            return repaired
        # Wrong code may seem to get furthest on arguments in a form that it was not written for.
        search = Search(
            Bench(usual, self.program, evidence.session), self.editing, cases, evidence.case, rounds
        )
        if start := search.start(self.flow.code):
            edits = in_order(Editor(self.flow, self.editing, setting), lambda edit: 0)
            repaired = search.singles(start, edits, int(_HELPER_EDITS * share))
        evidence.lab.edits_left -= search.tried * cost
        return repaired

    def _usual_plan(self) -> Plan | None:
        """The part with its arguments in their most common form, if they were put in another."""
        reading, program = self.plan.reading, self.program
        forms = self.evidence.lab.book.forms(
            self.question.function.name, program.language, frozenset()
        )[0]
        if forms == reading.callee.forms or reading.sources:
            return None
        usual = reading._replace(callee=reading.callee._replace(forms=forms))
        return Plan(self.question, usual, program.language, usual=True)

    def _searched(self, search: Search, setting: Setting, share: float) -> Version | None:
        for flow in self.flows:
            is_main = flow is self.flow
            if share <= 0 or (start := search.start(flow.code)) is None:
                return None
            editor = Editor(flow, self.editing, setting if is_main else setting._replace(shapes={}))
            if self.is_unwritten:
                edits = (edit for edit in editor.edits(1) if edit.fault in _FOR_UNWRITTEN)
                return search.singles(start, edits, int(_HELPER_EDITS * share))
            edits = in_order(editor, self._doubt if is_main else lambda edit: 0)
            most = _SINGLE_EDITS if is_main else _HELPER_EDITS // (len(self.flows) - 1)
            if repaired := search.singles(start, edits, int(most * share)):
                return repaired
        return search.combinations(setting, self._doubt, int(_COMBINED_EDITS * share))

    def _cost(self, steps: int) -> float:
        """What one call costs, in units."""
        used = reachable(self.program.uses, [self.evidence.found.name])
        is_slow = not used.isdisjoint(_OPTIMISERS | {*self.question.exercise.enforced})
        cost = 1 + steps / _STEPS_IN_A_UNIT if self.evidence.is_public else 2
        return (
            cost
            + (_OPTIMISER_UNITS if is_slow else 0)
            + 3 * bool(self.question.exercise.native and self.question.test)
        )

    def _doubt(self, edit: Edit) -> int:
        """By how many ranks an edit is put off, because its step seems to be right."""
        suspects, place = self.suspects, self.evidence.place
        if place and self.flow:
            return int(edit.step not in self._failing_steps)
        if not suspects or edit.fault in (*_FOR_UNWRITTEN, Fault.INTO_LOOP):
            return 0
        if edit.step in self._prime_suspects:
            return -1
        if edit.step not in suspects.feeding:
            return 1 if self._has_loop else 3
        return int(edit.step in suspects.cleared)

    @cached_property
    def _has_loop(self) -> bool:
        return any(step.does is Does.LOOP for step in self.flows[0].steps)

    @cached_property
    def _prime_suspects(self) -> list[int]:
        assert self.suspects
        return self.suspects.first_wrong() or self.flows[0].last_work(self.output)

    @cached_property
    def _failing_steps(self) -> list[int]:
        """The step that raised the error, if it is in the function itself."""
        place, flow = self.evidence.place, self.flow
        if not (place and flow and self.program.sources[flow.code.label] == place.source):
            return []
        above = [step.line for step in flow.steps if step.line <= place.location.line]
        return [at for at, step in enumerate(flow.steps) if above and step.line == above[-1]]

    def shapes_at_error(self) -> dict[str, Shape]:
        """The arrays that the failing step reads, as they were on the public example."""
        if not (self.flow and self.evidence.is_public):
            return {}
        read = {name for index in self._failing_steps for name in self.flow.steps[index].reads}
        return {
            name: shape for name, shape in self.shapes.items() if name in read and prod(shape) != 1
        }

    def _output_name(self, index: int) -> str:
        function = self.question.function
        if not self.flow or index >= len(function.gives):
            return ""
        if function.script:
            return function.gives[index].name
        position, outputs = self.plan.reading.source(index).position, self.flow.sketch.outputs
        return outputs[position] if position < len(outputs) else ""

    def _edited(self, repair: Version) -> Iterator[Finding]:
        source, said = self.program.sources[repair.code.label], set()
        for edit in sorted(repair.edits, key=lambda edit: edit.line):
            line = "".join(source.text.split("\n")[edit.line - 1 : edit.line])
            text = wording.describe(edit, line, alone=len(repair.edits) == 1)
            if (edit.line, text) not in said:
                said.add((edit.line, text))
                yield finding(source, edit.line, edit.fault, text)

    def _traced(self) -> Iterator[Finding]:
        flow, suspects = self.flows[0], self.suspects
        if not suspects or self.is_unwritten:
            return
        index, source = self.answer.wrong_outputs[0], self.program.sources[flow.code.label]
        name = self.question.outputs[index].name
        working = [at for at in sorted(suspects.feeding) if flow.works(at)]
        conditions = [n.step for n in self.notes if not n.name and prod(n.shape) > 1]
        if steps := [at for at in conditions[:1] if at in suspects.feeding]:
            cause, text = "whole-condition", wording.WHOLE_CONDITION
        elif len(working) == 1 and len(self.flows) == 1:
            steps, cause, text = working, "only-line", wording.ONLY_WORK.format(name)
        elif not suspects.solution:
            return
        elif steps := suspects.first_wrong():
            cause, text = "first-wrong-value", wording.FIRST_WRONG
        else:
            expected = Numbers(numbers_in(self.question.example.answers[0][index]) * 1.0)
            steps = suspects.unfinished(expected)
            cause, text = "unfinished", wording.UNFINISHED.format(name)
        lines = sorted({flow.steps[at].line for at in steps})
        if len(lines) <= _MAX_TRACED:
            yield from (finding(source, line, cause, text) for line in lines)


def finding(source: Source, line: int, cause: str, text: str) -> Finding:
    """A finding, with the lines around it."""
    first = max(line - _AROUND, 1)
    lines = [
        each.rstrip()[:_MAX_LINE] for each in source.text.split("\n")[first - 1 : line + _AROUND]
    ]
    message = f"On line {line}, {text}." if text else ""
    return Finding(source.locate(line), str(cause), message, first, tuple(lines))
