"""Put a mark into words."""

from grader.diagnose import notes
from grader.diagnose.evidence import Check, Evidence, Explanation, Lab
from grader.errors import GradeError
from grader.exercise.question import Question
from grader.locate.choose import Submission
from grader.result import Finding, PartResult, Status
from grader.score.answer import Answer
from grader.score.marks import Mark, Work
lazy from grader.diagnose import as_meant, checks, notation, shown, signature


def explain(
    question: Question, mark: Mark, work: Work, submission: Submission, lab: Lab
) -> PartResult:
    """The part's result. Its status and score are the mark's, whatever is found out here."""
    part = question.part
    result = PartResult(
        id=question.id,
        function=question.function.name,
        title=part.title,
        status=mark.status,
        score=mark.score,
        max_score=part.points,
        required=part.required,
    )
    if mark.status is Status.BLANK:
        return result._replace(message=mark.blank)
    if mark.status is Status.NOT_ATTEMPTED:
        return result._replace(message="Not attempted.")
    try:
        return _explained(result, question, mark, work, submission, lab)
    except GradeError:
        raise
    except Exception:  # the mark stands without its explanation
        lab.session.restart()
        is_passed = mark.status is Status.PASSED
        message = "" if is_passed else "It fails, and the grader could not work out why."
        return result._replace(cause="not-diagnosed", message=message)


def _explained(
    result: PartResult, question: Question, mark: Mark, work: Work, submission: Submission, lab: Lab
) -> PartResult:
    if (answer := work.answers.get(question.id)) is None:
        result = _with(result, signature.missing(question, submission))
        alike = [each for each in submission.others() if each.location == result.location]
        return _as_meant(result, as_meant.findings(question, alike[0], work, lab) if alike else ())
    result = result._replace(curve=notes.curve(answer))
    if mark.status is Status.PASSED:
        return result._replace(notes=notes.on_passing(answer, work.program))
    found = work.program.definitions[answer.plan.reading.callee.entry]
    result = result._replace(location=found.location)
    if rule := _broken_rule(mark, answer):
        return _with(result, rule)
    if partner := as_meant.by_partner(answer, work, lab):
        return _of_partner(result, Evidence(partner, work, lab))
    return _diagnosed(result, Evidence(answer, work, lab))


def _of_partner(result: PartResult, evidence: Evidence) -> PartResult:
    """Explain the function that the student wrote for this output alone."""
    result = _diagnosed(result._replace(location=evidence.found.location), evidence)
    taken = f"Your `{evidence.found.name}` is taken to give {evidence.function.gives[1].name}."
    return result._replace(message=f"{taken} {result.message}")


def _diagnosed(result: PartResult, evidence: Evidence) -> PartResult:
    if evidence.place:
        result = result._replace(location=evidence.place.location)
    if evidence.question.part.share and result.score:
        verdicts = evidence.answer.verdicts
        result = result._replace(notes=(f"{sum(verdicts)} of {len(verdicts)} cases pass.",))
    explanation = _first_that_holds(checks.OF_THE_WHOLE, evidence)
    if evidence.is_public and not (explanation and explanation.inherited_from):
        result = result._replace(example=notation.example(evidence.answer, evidence.program))
    if explanation and explanation.cause in ("swapped-arguments", "argument-count"):
        found = as_meant.findings(evidence.question, evidence.found, evidence.work, evidence.lab)
        return _as_meant(_with(result, explanation), found or shown.at(evidence, explanation))
    if explanation:
        return _with(result, explanation)
    result = result._replace(printed=shown.printed(evidence))
    explanation = _first_that_holds(checks.OF_ALL_CASES, evidence) or _of_one_case(evidence)
    findings = shown.findings(evidence, explanation)
    result = result._replace(findings=findings, shapes=shown.shapes(evidence, explanation))
    return _with(result, shown.with_findings(explanation, findings, evidence))


def _as_meant(result: PartResult, findings: tuple[Finding, ...]) -> PartResult:
    """Add what is wrong with a function even under its own signature."""
    if not findings or findings[0].location == result.location:
        return result._replace(findings=findings)
    said = [each.message or f"See line {each.location.line}." for each in findings]
    message = " ".join([result.message, "It fails under its own signature too.", *said])
    return result._replace(message=message, findings=findings)


def _of_one_case(evidence: Evidence) -> Explanation:
    explanation = _first_that_holds(checks.OF_ONE_CASE, evidence)
    assert explanation, "the last check always holds"
    if evidence.is_public:
        return explanation
    sizes = notation.sizes(evidence.function, evidence.case)
    return explanation._replace(message=f"It fails a hidden case{sizes}. {explanation.message}")


def _first_that_holds(listed: list[Check], evidence: Evidence) -> Explanation | None:
    return next(filter(None, (check(evidence) for check in listed)), None)


def _broken_rule(mark: Mark, answer: Answer) -> Explanation | None:
    """Why values that are right earn nothing."""
    if use := mark.forbidden:
        message = f"It uses {_named(use.name)}, which this exercise does not allow."
        return Explanation("forbidden", message, "Work it out another way.", use.location)
    if mark.lacking:
        message = f"It does not use {_named(mark.lacking)}, which this exercise requires."
        return Explanation("required", message, "The task is to do it that way.")
    if mark.dissents:
        numbering, unrolling = answer.plan.reading.convention
        ways = [f"counts labels from {numbering.first}"] if numbering else []
        if unrolling:
            ways.append(f"unrolls by {unrolling}")
        message = f"It {' and '.join(ways)}, but a function of yours that it works with does not."
        return Explanation("mixed-conventions", message, "Either way is fine, if they agree.")
    if mark.is_strict:
        message = " ".join(notes.shortfalls(answer))
        return Explanation("edge-case", message, "Strict grading counts edge cases.")
    return None


def _named(name: str) -> str:
    if name in ("for", "while"):
        return f"a `{name}` loop"
    return {"loops": "a loop", "recursion": "recursion"}.get(name, f"`{name}`")


def _with(result: PartResult, explanation: Explanation) -> PartResult:
    location = explanation.location or result.location
    return result._replace(**explanation._replace(location=location)._asdict())
