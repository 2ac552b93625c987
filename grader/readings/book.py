"""An exercise's questions, with the plans that submissions have needed so far."""

from functools import lru_cache

from grader.declaration import Function
from grader.exercise.question import Question
from grader.languages import LANGUAGES
from grader.languages.forms import Forms, Given
from grader.readings.conventions import Convention, conventions_for
from grader.readings.plan import Plan
from grader.readings.reading import Reading
from grader.values.model import Data

_MAX_PLANS = 4096  # other signatures differ from student to student


class Book:
    def __init__(self, questions: dict[str, Question], *, strict: bool) -> None:
        self.questions, self.strict = questions, strict
        self.plans = lru_cache(_MAX_PLANS)(self._plans)
        self.forms = lru_cache(None)(self._forms)

    def questions_on(self, name: str) -> list[Question]:
        """The questions on one function."""
        return [each for each in self.questions.values() if each.function.name == name]

    def conventions(self, function: Function, language: str) -> list[Convention]:
        return conventions_for(function, LANGUAGES[language].CONVENTIONS, strict=self.strict)

    def _forms(self, name: str, language: str, habits: frozenset[str]) -> list[Forms]:
        questions = self.questions_on(name)
        arguments: list[list[Data]] = [[] for _ in questions[0].function.takes]
        for question in questions:
            for case in question.scored:
                arguments += ([] for _ in case.arguments[len(arguments) :])
                for position, argument in enumerate(case.arguments):
                    arguments[position].append(argument)
        given = Given(arguments, questions[0].exercise.native)
        return LANGUAGES[language].argument_forms(given, habits)

    def _plans(self, name: str, reading: Reading, language: str) -> tuple[Plan, ...]:
        questions = self.questions_on(name)
        usual = reading.callee.forms == self.forms(name, language, frozenset())[0]
        usual = usual and reading.is_as_declared(questions[0].function)
        return tuple(Plan(question, reading, language, usual=usual) for question in questions)
