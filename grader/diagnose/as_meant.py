"""Find the faulty lines of a wrong function whose name or order of arguments is not the task's."""

from grader.diagnose.evidence import Evidence, Lab
from grader.exercise.question import Question
from grader.interview.interviewer import promise
from grader.languages.program import Definition, blind
from grader.readings.plan import Plan
from grader.readings.reading import Callee, Reading, Source
from grader.readings.signatures import argument_orders
from grader.result import Finding
from grader.score.answer import Answer
from grader.score.marks import Work

_MAX_READINGS = 12


def findings(question: Question, found: Definition, work: Work, lab: Lab) -> tuple[Finding, ...]:
    """Call it as its author seems to have meant, on the public example, and inquire into that."""
    program = work.program
    entries = [entry for entry, each in program.definitions.items() if each == found]
    convention = lab.book.conventions(question.function, program.language)[0]
    callees = _callees(question, entries[0], work, lab) if entries else []
    best = _nearest(question, [Reading(convention, callee) for callee in callees], work, lab)
    if best is None or best.passed:
        return ()
    return Evidence(best, work._replace(answers={}), lab).inquiry.findings


def by_partner(answer: Answer, work: Work, lab: Lab) -> Answer | None:
    """The failure of a second function that is named for the second output, such as a gradient."""
    question, reading, program = answer.question, answer.plan.reading, work.program
    function, own = question.function, program.definitions[reading.callee.entry]
    if reading.sources or len(function.gives) != 2 or list(question.checked) != [1]:
        return None
    if len(answer.plan.language.returned_names(own, program)) != 1:
        return None
    readings = []
    for entry, other in program.definitions.items():
        is_named = other != own and blind(function.gives[1].name) in blind(other.name)
        if is_named and other.parameters and other.fits(function):
            for callee in _callees(question, entry, work, lab):
                sources = Source(reading.callee, 0), Source(callee, 0)
                readings.append(Reading(reading.convention, callee, sources))
    best = _nearest(question, readings, work, lab)
    return None if best is None or best.passed else best


def _callees(question: Question, entry: str, work: Work, lab: Lab) -> list[Callee]:
    program = work.program
    orders = dict.fromkeys(argument_orders(question, program.definitions[entry]))
    forms = lab.book.forms(question.function.name, program.language, program.habits)
    return [Callee(entry, form, order) for order in orders for form in forms]


def _nearest(question: Question, readings: list[Reading], work: Work, lab: Lab) -> Answer | None:
    """The answer to the public example under the reading that comes nearest."""
    answers = []
    for reading in readings[:_MAX_READINGS]:
        plan = Plan(question, reading, work.program.language, usual=False)
        lab.be_public()
        observed = lab.session.run(list(plan.example.batches.values()), work.program)
        answers.append(Answer(plan, plan.responses(plan.example, observed)))
    return max(answers, key=promise, default=None)
