"""Where no edit repairs a function: the line that its error or its trace points to."""

import re
from collections.abc import Iterator
from math import prod

from grader.diagnose.lines import wording
from grader.diagnose.lines.solution_values import Numbers
from grader.diagnose.lines.strategy import OPTIMISERS
from grader.diagnose.lines.watching import Watched
from grader.diagnose.lines.wording import finding
from grader.languages.editing import Does, Role
from grader.result import Finding
from grader.values.model import numbers_in
lazy from grader.diagnose.lines.inquiry import Inquiry

_MAX_LINES = 2  # with more than this, the trace is unsure


def from_error(inquiry: Inquiry) -> list[Finding]:
    """The line that raised it, unless the cause is seen to lie above that."""
    evidence, main = inquiry.evidence, inquiry.main
    assert evidence.place
    assert evidence.error
    source, line, errors = (
        evidence.place.source,
        evidence.place.location.line,
        evidence.language.ERRORS,
    )
    if re.search(errors.syntax, evidence.error.text):
        above = source.text.split("\n")[line - 2] if line > 1 else ""
        if errors.unfinished and re.search(errors.unfinished, above):
            return [finding(source, line - 1, "unfinished-line", wording.UNFINISHED_LINE)]
    elif main and main.failing_steps:
        if odd := _at(main, _oddly_sized(inquiry, main), "odd-size", wording.ODD_SIZE):
            return odd
        if _is_in_right_function(inquiry):
            return _at(main, main.failing_steps, "bad-call", wording.BAD_CALL)
    return [finding(source, line, "error", "")]


def from_values(inquiry: Inquiry) -> list[Finding]:
    """The first of the deductions that gives a line."""
    return next(filter(None, _deductions(inquiry)), [])


def _deductions(inquiry: Inquiry) -> Iterator[list[Finding]]:
    main, suspects, got = inquiry.main, inquiry.suspects, inquiry.evidence.got
    if not (main and got and inquiry.answer.wrong_outputs):
        return
    flow, index = main.flow, inquiry.answer.wrong_outputs[0]
    name = inquiry.question.outputs[index].name
    if flow.code.name and not flow.sketch.outputs and flow.steps and got[index] is None:
        yield _at(main, [len(flow.steps) - 1], "no-return", wording.NO_RETURN)
    if not suspects:
        return
    conditions = [note.step for note in main.notes if not note.name and prod(note.shape) > 1]
    tests = [at for at in conditions[:1] if at in suspects.feeding]
    yield _at(main, tests, "whole-condition", wording.WHOLE_CONDITION)
    if inquiry.is_unwritten or not suspects.last_work or not numbers_in(got[index]).any():
        if index == 0:  # a later output may simply not have been begun
            yield _at(main, _lost_work(main), "lost-work", wording.LOST_WORK.format(name))
        if not (inquiry.is_unwritten or suspects.last_work):
            copies = [at for at in flow.setters(inquiry.output) if flow.steps[at].reads]
            yield _at(main, copies, "not-worked-out", wording.NOT_WORKED_OUT.format(name))
        return
    working = [at for at in sorted(suspects.feeding) if flow.works(at)]
    if len(working) == 1 and not _helpers_called(inquiry, working):
        yield _at(main, working, "only-line", "")
    if not (suspects.solution and inquiry.traced):
        return
    if inquiry.question.test and not suspects.first_wrong:
        return  # where many answers are right, the solution's is no measure of what is missing
    if not suspects.first_wrong:
        expected = Numbers(numbers_in(inquiry.traced.answers[0][index]) * 1.0)
        yield _at(
            main, suspects.unfinished(expected), "unfinished", wording.UNFINISHED.format(name)
        )
        return
    [first, *more] = suspects.first_wrong
    callees = flow.texts(flow.steps[first], Role.CALLEE)
    # Of several such steps, some are most likely another way to the answer. And an optimiser
    # stops somewhere near the solution's value, however right its call.
    if more or not {*OPTIMISERS, *inquiry.question.exercise.enforced}.isdisjoint(callees):
        return
    for helper in _helpers_called(inquiry, [first]):
        for output in helper.flow.sketch.outputs[:1]:
            inside = inquiry.suspects_in(helper, output).first_wrong
            yield _at(helper, inside, "first-wrong-value", wording.FIRST_WRONG)
        return  # the fault may be in the call or in the helper
    yield _at(main, [first], "first-wrong-value", wording.FIRST_WRONG)


def _at(watched: Watched, steps: list[int], cause: str, text: str) -> list[Finding]:
    lines = sorted({watched.flow.steps[index].line for index in steps})
    if len(lines) > _MAX_LINES:
        return []
    return [finding(watched.source, line, cause, text) for line in lines]


def _helpers_called(inquiry: Inquiry, steps: list[int]) -> list[Watched]:
    flow = inquiry.functions[0].flow
    called = {name for index in steps for name in flow.texts(flow.steps[index], Role.CALLEE)}
    return [helper for helper in inquiry.functions[1:] if helper.flow.code.name in called]


def _lost_work(main: Watched) -> list[int]:
    """The last step that works something out which nothing goes on to use."""
    flow = main.flow
    for index, step in reversed(list(enumerate(flow.steps))):
        if not step.sets or {*step.sets} & {*flow.sketch.parameters}:
            continue
        used = {name for other in flow.steps if other is not step for name in other.reads}
        is_lost = used.union(flow.sketch.outputs).isdisjoint(step.sets)
        if step.does is Does.ASSIGN and is_lost and flow.works(index):
            return [index]
    return []


def _oddly_sized(inquiry: Inquiry, main: Watched) -> list[int]:
    """The first step behind an error about shapes that makes a size which the solution lacks."""
    error, solution = inquiry.evidence.error, inquiry.solution
    if not (error and solution and inquiry.traced):
        return []
    behind = main.flow.behind(main.failing_steps)
    named = set(map(int, re.findall(r"\d{1,9}", error.message)))
    for note in main.notes_on(inquiry.traced):
        odd = set(note.shape) - solution.sizes
        written = main.flow.texts(main.flow.steps[note.step], Role.NUMBER)
        if note.step in behind and any(size in named and str(size) in written for size in odd):
            return [note.step]
    return []


def _is_in_right_function(inquiry: Inquiry) -> bool:
    """Whether the error came in another function of the student's, which passes its own parts."""
    evidence = inquiry.evidence
    assert evidence.place
    verdicts = []
    for answer in evidence.work.answers.values():
        found = evidence.program.definitions[answer.plan.reading.callee.entry]
        if found != evidence.found and found.holds(evidence.place.location):
            verdicts.append(answer.passed)
    return bool(verdicts) and all(verdicts)
