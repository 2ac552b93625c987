"""The calls that put one question under one reading, and what their outcomes then mean."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from grader.exercise.oracle import Case, Outputs, tidy_printed
from grader.exercise.question import Question
from grader.languages import LANGUAGES
from grader.observe.session import SHORT_SHARE, Observations
from grader.readings.conventions import can_express, express, interpret
from grader.readings.reading import Callee, Extra, Reading
from grader.values.calls import Batch, Outcome, Returned
from grader.values.model import Data


class Response(NamedTuple):
    """What the work did on one case."""

    case: Case
    outcome: Outcome
    outputs: Outputs | None  # in the solution's conventions; None unless it returned


class Calls:
    """Some cases, as a batch for each of the student's functions that must be called."""

    def __init__(self, cases: Sequence[Case], batches: dict[Callee, Batch]) -> None:
        self.cases, self.batches = cases, batches


class Plan:
    """It depends on no student's code, so it is made once and serves a whole class."""

    def __init__(self, question: Question, reading: Reading, language: str, *, usual: bool) -> None:
        """Readings that are not the `usual` one have time of their own, and so cost it none."""
        self.question, self.reading, self.usual = question, reading, usual
        self.language = LANGUAGES[language]

    @cached_property
    def example(self) -> Calls:
        return self.calls([self.question.example], watch=True)

    @cached_property
    def hidden(self) -> Calls:
        function, convention = self.question.function, self.reading.convention
        return self.calls([c for c in self.question.hidden if can_express(function, c, convention)])

    @cached_property
    def edges(self) -> Calls:
        return self.calls(self.question.edges, aside="edges")

    @cached_property
    def extras(self) -> Calls:
        """The example again, for the outputs that no part scores."""
        question = self.question
        cases = [question.example] if question.unscored else []
        return self.calls(cases, aside="extras", outputs=question.unscored)

    def calls(
        self,
        cases: Sequence[Case],
        *,
        aside: str = "",
        outputs: Sequence[int] | None = None,
        listen: bool = False,
        watch: bool = False,
    ) -> Calls:
        """What is run `aside` has its own time, so it costs no points."""
        if not cases:
            return Calls(cases, {})
        question, function, part = self.question, self.question.function, self.question.part
        counts: dict[Callee, int] = {}
        for index in function.checked_by(part) if outputs is None else outputs:
            callee, position = self.reading.source(index)
            counts[callee] = max(counts.get(callee, 0), position + 1)
        batches = {}
        for callee, count in (counts or {self.reading.callee: 0}).items():
            batches[callee] = Batch(
                callee.entry,
                tuple(self.arguments(case, callee) for case in cases),
                account=(question.id, aside, self.usual, callee.entry, self.reading.convention),
                time=part.time * (SHORT_SHARE if aside else 1),
                outputs=count,
                variables=function.variables_of(part),
                code=part.code,
                listen=listen or part.prints,
                watch=watch,
                aside=bool(aside),
            )
        return Calls(cases, batches)

    def arguments(self, case: Case, callee: Callee) -> tuple[object, ...]:
        """What one of the student's functions is given, in its language's own types."""
        takes, declared = self.question.function.takes, []
        for position, argument in enumerate(case.arguments):
            if position < len(takes):
                argument = express(takes[position], argument, case, self.reading.convention)
            declared.append(self.language.in_form(argument, callee.forms[position]))
        if callee.order is None:
            return tuple(declared)
        return tuple(
            self.language.in_form(_extra(item, case), self.language.FOREIGN_FORM)
            if isinstance(item, Extra)
            else declared[item]
            for item in callee.order
        )

    def responses(self, calls: Calls, observed: Observations) -> tuple[Response, ...]:
        """Read what was observed of `calls`."""
        responses = []
        for number, case in enumerate(calls.cases):
            outcomes = {callee: observed[batch][number] for callee, batch in calls.batches.items()}
            returned = {c: o for c, o in outcomes.items() if isinstance(o, Returned)}
            if len(returned) == len(outcomes):
                first = next(iter(returned.values()))
                responses.append(Response(case, first, self._outputs(case, returned)))
            else:
                failure = next(o for callee, o in outcomes.items() if callee not in returned)
                responses.append(Response(case, failure, None))
        return tuple(responses)

    def _outputs(self, case: Case, returned: dict[Callee, Returned]) -> Outputs:
        question, function = self.question, self.question.function
        if question.part.raises:
            return ()
        outputs: list[Data] = []
        unpacked = {callee: self._unpacked(case, callee, one) for callee, one in returned.items()}
        for index, value in enumerate(function.gives):
            callee, position = self.reading.source(index)
            values = unpacked.get(callee, ())
            output = values[position] if position < len(values) else None
            outputs.append(interpret(value, output, case, self.reading.convention))
        if question.part.prints:
            outputs.append(tidy_printed(returned[self.reading.callee].printed))
        return tuple(outputs)

    def _unpacked(self, case: Case, callee: Callee, returned: Returned) -> Sequence[Data]:
        function = self.question.function
        sources = map(self.reading.source, range(len(function.returns)))
        own = {source.position: i for i, source in enumerate(sources) if source.callee == callee}
        several = len(own) > 1 or 0 not in own
        # The course's functions may return more than is asked for. A solution's value is whole.
        if (
            self.question.has_variables
            or not own
            or (self.question.exercise.native and not several)
        ):
            return returned.values
        return self.language.unpack(
            returned.values, case.answers[0][own[0]] if 0 in own else None, several
        )


def _extra(extra: Extra, case: Case) -> Data:
    if extra is Extra.TRUE:
        return True
    arrays = [argument for argument in case.arguments if isinstance(argument, np.ndarray)]
    shape = max(arrays, key=lambda array: array.ndim).shape if arrays else ()
    return (*shape, 1, 1)[0 if extra is Extra.ROWS else 1]
