"""All that is tried on one failed part, to find the lines that are at fault."""

import re
from functools import cached_property

from grader.diagnose.lines import deduction, wording
from grader.diagnose.lines.flow import Flow
from grader.diagnose.lines.repair import Version
from grader.diagnose.lines.solution_values import Numbers, solution_values
from grader.diagnose.lines.spare import spare_cases
from grader.diagnose.lines.strategy import Strategy
from grader.diagnose.lines.suspects import Suspects
from grader.diagnose.lines.watching import Watched
from grader.exercise.oracle import Case
from grader.readings.conventions import can_express
from grader.result import Finding
from grader.score.answer import Answer
from grader.values.calls import Stopped
from grader.values.model import numbers_in
lazy from grader.diagnose.evidence import Evidence

_MAX_HELPERS = 4


class Inquiry:
    """Each experiment is made when its result is first asked for."""

    def __init__(self, evidence: Evidence) -> None:
        self.evidence, self.answer, self.question = evidence, evidence.answer, evidence.question

    @cached_property
    def findings(self) -> tuple[Finding, ...]:
        """The faulty lines, by the surest means that gives any."""
        if self.repair:
            source = self.evidence.program.sources[self.repair.code.label]
            return wording.of_edits(self.repair.edits, source)
        deduce = deduction.from_error if self.evidence.place else deduction.from_values
        return tuple(deduce(self))

    @cached_property
    def repair(self) -> Version | None:
        """The student's code with the small edits that make it pass, if there are such."""
        outcome = self.evidence.outcome
        # Only an endless loop is a stop that an edit can mend, and each try would wait again.
        may_be_endless = outcome == Stopped("time") and "while" in self.evidence.found.code
        if not self.main or (isinstance(outcome, Stopped) and not may_be_endless):
            return None
        return Strategy(self).repair()

    @cached_property
    def functions(self) -> list[Watched]:
        """The function, then the student's helpers that are neither graded nor supplied."""
        evidence, error, program = self.evidence, self.evidence.error, self.evidence.program
        calls = list(self.answer.plan.calls([evidence.case], aside="trace").batches.values())
        if len(calls) != 1 or (error and re.search(evidence.language.ERRORS.syntax, error.text)):
            return []
        editing = evidence.language.EDITING
        functions: list[Watched] = []
        answers = evidence.work.answers.values()
        graded = {program.definitions[each.plan.reading.callee.entry].name for each in answers}
        graded.update(name.partition(".")[0] for name in self.question.exercise.helpers)
        for code in editing.editables(program, program.definitions[calls[0].entry]):
            is_main = not functions
            if (is_main or code.name not in graded) and (sketch := editing.sketch(code)):
                functions.append(Watched(Flow(code, sketch), evidence, calls[0], is_main=is_main))
            elif is_main:
                break
        return functions[: 1 + _MAX_HELPERS]

    @property
    def main(self) -> Watched | None:
        """The function itself; None where it cannot be edited."""
        return self.functions[0] if self.functions else None

    @cached_property
    def output(self) -> str:
        """What the code calls the wrong output; empty if it has no such output."""
        return self._output_name(self.answer.wrong_outputs[0]) if self.answer.wrong_outputs else ""

    @cached_property
    def is_unwritten(self) -> bool:
        """Whether nothing is computed toward the wrong output, which is left as it was set up."""
        got = self.evidence.got
        if not (self.main and self.output and got) or self.main.flow.last_work(self.output):
            return False
        own = got[self.answer.wrong_outputs[0]]
        return not (self.main.flow.setters(self.output) and numbers_in(own).any())

    @cached_property
    def traced(self) -> Case | None:
        """The failing case whose values are compared with the solution's. It is never hidden."""
        evidence, plan = self.evidence, self.answer.plan
        example = evidence.case if evidence.is_public else None
        if not self.main or self.is_unwritten or isinstance(evidence.outcome, Stopped):
            return example
        if example and evidence.error:
            return example
        convention, spare = plan.reading.convention, spare_cases(self.question, evidence.lab.oracle)
        cases = [case for case in spare if can_express(evidence.function, case, convention)]
        for response in evidence.observe(plan.calls(cases, aside="spare")):
            is_alike = type(response.outcome) is type(evidence.outcome)
            if is_alike and not Answer(plan, (response,)).passed:
                return response.case
        return example

    @cached_property
    def solution(self) -> Numbers | None:
        """The values that the solution passes through on that case."""
        if not (self.main and self.traced and self.main.notes_on(self.traced)):
            return None
        return solution_values(self.question, self.traced, self.evidence.lab.oracle)

    @cached_property
    def suspects(self) -> Suspects | None:
        """How far each step of the function is to be doubted."""
        return self.suspects_in(self.main, self.output) if self.main and self.output else None

    def suspects_in(self, watched: Watched, output: str) -> Suspects:
        """Likewise for one output of any of its functions."""
        question, right = self.question, set()
        for other in self.evidence.work.answers.values() if watched.is_main else ():
            if other.passed and other.question.function is question.function:
                right.update(set(other.question.checked) - set(question.checked))
        given = Numbers(numbers_in((self.traced or question.example).arguments) * 1.0)
        notes = watched.notes_on(self.traced) if self.traced else []
        names = map(self._output_name, sorted(right))
        return Suspects(watched.flow, output, names, notes, given, self.solution)

    def _output_name(self, index: int) -> str:
        function = self.question.function
        if not self.main or index >= len(function.gives):
            return ""
        if function.script or function.gives[index].of_code:
            return function.gives[index].name
        callee, position = self.answer.plan.reading.source(index)
        if callee.entry != self.main.call.entry:
            return ""  # another of the student's functions gives it
        outputs = self.main.flow.sketch.outputs
        return outputs[position] if position < len(outputs) else ""
