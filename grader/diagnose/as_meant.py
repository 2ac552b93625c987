"""Find the faulty lines of a wrong function whose name or order of arguments is not the task's."""

from grader.diagnose.evidence import Evidence, Lab
from grader.exercise.question import Question
from grader.interview.interviewer import promise
from grader.languages.program import Definition
from grader.readings.plan import Plan
from grader.readings.reading import Callee, Reading
from grader.readings.signatures import argument_orders
from grader.result import Finding
from grader.score.answer import Answer
from grader.score.marks import Work

_MAX_READINGS = 12


def findings(question: Question, found: Definition, work: Work, lab: Lab) -> tuple[Finding, ...]:
    """Call it as its author seems to have meant, on the public example, and inquire into that."""
    program, function = work.program, question.function
    entries = [entry for entry, each in program.definitions.items() if each == found]
    convention = lab.book.conventions(function, program.language)[0]
    plans = []
    for order in dict.fromkeys(argument_orders(question, found)) if entries else ():
        for forms in lab.book.forms(function.name, program.language, program.habits):
            reading = Reading(convention, Callee(entries[0], forms, order))
            plans.append(Plan(question, reading, program.language, usual=False))
    answers = []
    for plan in plans[:_MAX_READINGS]:
        lab.be_public()
        observed = lab.session.run(list(plan.example.batches.values()), program)
        answers.append(Answer(plan, plan.responses(plan.example, observed)))
    if not answers or (best := max(answers, key=promise)).passed:
        return ()
    evidence = Evidence(best, work._replace(answers={}), lab)
    return evidence.inquiry.findings
