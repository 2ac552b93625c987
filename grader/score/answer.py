"""What one submission made of one question, under one reading."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from grader.declaration import Edge, Mistake
from grader.exercise.oracle import Outputs
from grader.exercise.question import Question
from grader.readings.plan import Plan, Response
from grader.values.calls import Raised
from grader.values.compare import Match
from grader.values.model import numbers_in

_DIVERGED = 1e12


@dataclass(frozen=True, eq=False)
class Answer:
    plan: Plan
    responses: tuple[Response, ...]  # to the example, then to the hidden cases if they were put
    edges: tuple[Response, ...] = ()
    extras: Response | None = None  # to the example again, for the outputs that no part scores

    @property
    def question(self) -> Question:
        return self.plan.question

    @cached_property
    def verdicts(self) -> list[bool]:
        """For each response, against the one right answer that fits best."""
        best: list[bool] = []
        for answer in range(len(self.question.example.answers)):
            verdicts = [self._is_right(response, answer) for response in self.responses]
            if all(verdicts):
                return verdicts
            best = max(best, verdicts, key=lambda each: (len(each), sum(each)))
        return best

    @property
    def passed(self) -> bool:
        return all(self.verdicts)

    @property
    def first_failure(self) -> Response:
        return self.responses[self.verdicts.index(False)]

    @cached_property
    def failed_edges(self) -> list[Edge]:
        failed = []
        for edge, response in zip(self.question.part.edges, self.edges, strict=False):
            answers = range(len(response.case.answers))
            if not any(self._is_right(response, answer) for answer in answers):
                failed.append(edge)
        return failed

    @cached_property
    def wrong_extras(self) -> list[int]:
        """The outputs that no part scores, and that are wrong on the example."""
        if self.extras is None:
            return []
        question, got = self.question, self.extras.outputs
        # They must belong to a right answer that the scored outputs belong to.
        every = range(len(question.example.answers))
        fitting = [n for n in every if all(self._is_right(each, n) for each in self.responses)]
        wrong = []
        for index in question.unscored:
            answers = (question.example.answers[number][index] for number in fitting or every)
            if got is None or all(question.difference(index, got[index], a) for a in answers):
                wrong.append(index)
        return wrong

    @cached_property
    def wrong_outputs(self) -> list[int]:
        """The first scored output that is off, or all of them where they are judged together."""
        question = self.question
        if not question.test:
            for case, _, got in self.responses:
                if not got:
                    continue
                for index in question.checked:
                    if question.difference(index, got[index], case.answers[0][index]):
                        return [index]
        return question.checked if question.test else question.checked[:1]

    @cached_property
    def mistake(self) -> Mistake | None:
        """The known mistake that gives what the student's code did, on every case that was put."""
        question = self.question
        if len(self.responses) not in (1, len(question.scored)):
            return None
        for mistake in question.function.mistakes:
            if self._is_like(mistake) and not self._would_pass(question.mistaken(mistake)):
                return mistake
        return None

    def _is_right(self, response: Response, answer: int) -> bool:
        case, outcome, got = response
        if self.question.part.raises:
            return isinstance(outcome, Raised) and outcome.deliberate
        return got is not None and self.question.is_right(case, got, case.answers[answer])

    def _is_like(self, mistake: Mistake) -> bool:
        question, compared = self.question, False
        for response, result in zip(self.responses, question.mistaken(mistake), strict=False):
            if (response.outputs is None) != (result is None):
                return False
            if response.outputs is None or result is None:
                continue
            compared = compared or question.part.raises
            for index in self.wrong_outputs:
                # Where a mistake diverges, rounding decides what comes out, so that says nothing.
                if not (abs(numbers_in(result[index])) < _DIVERGED).all():
                    continue
                match = question.matches[index]._replace(whole=question.outputs[index].labels)
                if mistake.tolerance is not None:
                    match = Match(mistake.tolerance, mistake.tolerance, match.whole)
                if question.difference(index, response.outputs[index], result[index], match):
                    return False
                compared = True
        return compared

    def _would_pass(self, results: Iterable[Outputs | None]) -> bool:
        """A mistake in another part's output says nothing about this part."""
        question = self.question
        if question.part.raises:
            return all(result is None for result in results)
        for case, result in zip(question.scored, results, strict=True):
            if result is None or not question.is_right(case, result, case.answers[0]):
                return False
        return True
