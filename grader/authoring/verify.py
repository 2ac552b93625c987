"""The conformance suite that every exercise, built in or not, should pass."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from grader.authoring.survivors import survivors
from grader.authoring.weaknesses import MARGIN, weaknesses
from grader.declaration import Exercise
from grader.errors import GraderError
from grader.exercise.oracle import Outputs
from grader.exercise.question import Question, make_questions
from grader.grading import Grader, PathLike
from grader.languages import LANGUAGES
from grader.readings.conventions import Convention
from grader.readings.plan import Plan, Response
from grader.readings.reading import Callee, Reading
from grader.result import Status
from grader.score.answer import Answer
from grader.submission.files import in_memory
from grader.submission.paths import Handed
from grader.values.calls import Raised, Returned
from grader.values.encode import encode


class Verification(NamedTuple):
    problems: list[str]  # grades or feedback would be wrong
    warnings: list[str]  # the cases are weaker than they look
    mistakes: int  # how many were tried on each seed


def verify(
    exercise: PathLike, seeds: Iterable[int] = range(20), *, edits: bool = False
) -> Verification:
    """Check that an exercise passes right work, fails wrong work and names what is wrong.

    With `edits`, small edits to the solution are graded too, on the last seed.
    """
    problems: dict[str, int] = {}  # with the first seed that shows each
    warnings: dict[str, int] = {}
    with Grader(exercise) as grader, np.errstate(all="ignore"):
        loaded, oracle = grader.exercise, grader.oracle
        for seed in seeds:
            grader.seed = seed
            twins = make_questions(loaded, oracle.cases(loaded, seed), oracle)
            for function in loaded.functions:
                questions = grader.book.questions_on(function.name)
                for problem in _problems(questions, twins):
                    problems.setdefault(problem, seed)
                for warning in weaknesses(questions):
                    warnings.setdefault(warning, seed)
        found = Verification(
            [f"{text} (seed {seed})" for text, seed in problems.items()],
            [f"{text} (seed {seed})" for text, seed in warnings.items()],
            mistakes=sum(len(function.mistakes) for function in loaded.functions),
        )
        found.problems.extend(_solution_problems(grader))
        if edits and not found.problems:
            found.warnings.extend(f"{text} (seed {grader.seed})" for text in survivors(grader))
        for language in grader.languages:
            try:
                LANGUAGES[language].runtime()
            except GraderError:
                title = LANGUAGES[language].TITLE
                found.warnings.append(f"{title} is not installed, so its starters were not graded")
            else:
                found.problems.extend(_starter_problems(grader, language))
    return found


def _problems(questions: list[Question], twins: dict[str, Question]) -> Iterator[str]:
    for question in questions:
        if _content(question) != _content(twins[question.id]):
            yield (
                f"{question.id}: the same seed gives other cases or answers; draw only from "
                "`rng`, or in a folder from the set-up's own generators"
            )
        for answer in range(len(question.example.answers)):
            right = [None if question.part.raises else c.answers[answer] for c in question.scored]
            if not _answer(question, right).passed:
                yield f"{question.id}: a right answer does not pass"
    for mistake in questions[0].function.mistakes if questions else ():
        results = {question: list(question.mistaken(mistake)) for question in questions}
        name = questions[0].function.name
        if not any(_clearly_misses(question, each) for question, each in results.items()):
            yield f"{name}: no hidden case clearly catches the mistake '{mistake.id}'"
            continue
        answers = [_answer(question, each) for question, each in results.items()]
        named = [answer.mistake.id for answer in answers if not answer.passed and answer.mistake]
        if mistake.id not in named:
            taken_for = f"'{named[0]}'" if named else "no known one"
            yield f"{name}: the mistake '{mistake.id}' is taken for {taken_for}"


def _clearly_misses(question: Question, results: list[Outputs | None]) -> bool:
    """The example counts only for a function that has no other case."""
    pairs = list(zip(question.scored, results, strict=True))[bool(question.hidden) :]
    if question.part.raises:
        return any(result is not None for _, result in pairs)
    for answer in range(len(question.example.answers)):
        if all(
            result is not None and question.is_right(case, result, case.answers[answer], MARGIN)
            for case, result in pairs
        ):
            return False
    return True


def _answer(question: Question, results: Iterable[Outputs | None]) -> Answer:
    """What would be made of work that gave these outputs, None being an error."""
    reading = Reading(Convention(None, None), Callee(question.function.name, ()))
    responses = []
    for case, result in zip(question.scored, results, strict=True):
        outcome = Raised("", "", (), deliberate=True) if result is None else Returned(result)
        responses.append(Response(case, outcome, result))
    return Answer(Plan(question, reading, next(iter(LANGUAGES)), usual=True), tuple(responses))


def _solution_problems(grader: Grader) -> Iterator[str]:
    """A folder's solution is handed in like a student's, so that it meets its own bans."""
    if files := getattr(grader.oracle, "solution", None):
        handed = Handed([in_memory(name, content) for name, content in files.items()])
        for part in grader.grade_files(handed).parts:
            if not part.passed:
                yield f"{part.id}: the solution is graded '{part.status}'. {part.message}"


def _starter_problems(grader: Grader, language: str) -> Iterator[str]:
    exercise: Exercise = grader.exercise
    starters = LANGUAGES[language].starter_files(exercise)
    files = [in_memory(name, text.encode()) for name, text in starters.items()]
    for part in grader.grade_files(Handed(files), language=language).parts:
        if part.status is not Status.NOT_ATTEMPTED:
            yield f"{part.id}: the {language} starter is graded '{part.status}'. {part.message}"


def _content(question: Question) -> list[bytes]:
    values = [value for case in question.scored for value in (*case.arguments, *case.answers[0])]
    return [encode(value).tobytes() for value in values]
