"""The order in which readings are tried."""

from collections.abc import Sequence
from itertools import chain

from grader.declaration import Function
from grader.interview.choice import choose
from grader.interview.interviewer import Attempt, Interviewer
from grader.locate.choose import Submission
from grader.observe.session import Session
from grader.readings.book import Book
from grader.readings.conventions import Convention
from grader.readings.reading import Callee, Reading
from grader.score.marks import Work
lazy from grader.interview.other_signatures import try_other_signatures

type Attempts = dict[str, list[Attempt]]  # by function


def interview(
    session: Session, book: Book, submission: Submission, functions: Sequence[Function]
) -> Work:
    """Observe what a submission does on every question about these functions."""
    interviewer = Interviewer(session, book)
    attempts = {function.name: _as_declared(interviewer, function) for function in functions}

    # Whatever feedback quotes is gathered here, before any hidden input enters the sandbox.
    interviewer.put_examples(chain.from_iterable(map(_in_usual_forms, attempts.values())))
    unsettled = [function for function in functions if not _is_settled(attempts[function.name])]
    interviewer.put_examples(chain.from_iterable(attempts[each.name] for each in unsettled))
    unsettled = [function for function in unsettled if not _is_settled(attempts[function.name])]
    if unsettled and not book.strict:
        try_other_signatures(interviewer, submission, unsettled, attempts)

    finalists = {name: _finalists(options) for name, options in attempts.items()}
    interviewer.put_hidden(chain.from_iterable(finalists.values()))
    _second_chance(interviewer, attempts, finalists)
    return choose(functions, finalists, interviewer.widened, submission.unreadable)


def _as_declared(interviewer: Interviewer, function: Function) -> list[Attempt]:
    book, program = interviewer.book, interviewer.program
    if function.name not in program.definitions:
        return []
    attempts = []
    for forms in book.forms(function.name, program.language, program.habits):
        for convention in book.conventions(function, program.language):
            reading = Reading(convention, Callee(function.name, forms))
            attempts.append(interviewer.attempt(function, reading))
    return attempts


def _in_usual_forms(options: list[Attempt]) -> list[Attempt]:
    return [
        attempt
        for attempt in options
        if attempt.plans[0].usual and not attempt.reading.convention.renames_a_digit
    ]


def _is_settled(options: list[Attempt]) -> bool:
    return any(attempt.examples_passed for attempt in options)


def _finalists(options: list[Attempt]) -> list[Attempt]:
    """The best reading for each convention and callee that pass an example; else the best one."""
    tried = [attempt for attempt in options if attempt.examples]
    groups: dict[tuple[Convention, frozenset[str]], list[Attempt]] = {}
    for attempt in tried:
        if any(answer.passed for answer in attempt.examples):
            key = attempt.reading.convention, frozenset(attempt.reading.entries)
            groups.setdefault(key, []).append(attempt)
    named = [attempt for attempt in tried if attempt.reading.entries == {attempt.function.name}]
    finalists = []
    for group in groups.values() or [named]:
        # Ranking looks for known mistakes, which right work should not wait for.
        finalists += group if len(group) < 2 else [max(group, key=lambda each: each.promise)]
    if named and all(len(attempt.reading.entries) > 1 for attempt in finalists):
        finalists.append(max(named, key=lambda each: each.promise))  # its partner may be taken
    return finalists


def _second_chance(interviewer: Interviewer, attempts: Attempts, finalists: Attempts) -> None:
    """The example may pass by luck in a form that is not the student's.

    The signature stays the one that the example chose.
    """
    retries: list[Attempt] = []
    for name, best in finalists.items():
        if _is_settled(best) and not any(attempt.passed for attempt in best):
            chosen = {_signature(attempt.reading) for attempt in best}
            others = (attempt for attempt in attempts[name] if attempt not in best)
            retries += (attempt for attempt in others if _signature(attempt.reading) in chosen)
    interviewer.put_examples(retries, quotable=False)
    hopeful = [attempt for attempt in retries if attempt.examples_passed]
    interviewer.put_hidden(hopeful)
    for attempt in hopeful:
        if attempt.passed:
            finalists[attempt.function.name].append(attempt)


def _signature(reading: Reading) -> object:
    sources = [(s.callee.entry, s.callee.order, s.position) for s in reading.sources]
    return reading.callee.entry, reading.callee.order, tuple(sources)
