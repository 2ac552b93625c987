"""What is shown beside an explanation: the faulty lines, the shapes there, and what was printed."""

from grader.diagnose.evidence import Evidence, Explanation
from grader.diagnose.lines.wording import finding
from grader.result import Finding
from grader.values.calls import Stopped

_MAX_PRINTED_LINES, _MAX_PRINTED_WIDTH = 12, 200
_ABOUT_SHAPES = ("shape-mismatch", "matrix-for-elementwise", "bad-index", "array-as-number")


def findings(evidence: Evidence, explanation: Explanation) -> tuple[Finding, ...]:
    """The lines that are at fault. A repair by edits outranks a check's own line."""
    if explanation.inherited_from:
        return ()
    if explanation.location and not evidence.inquiry.repair:
        return at(evidence, explanation)
    return evidence.inquiry.findings


def at(evidence: Evidence, explanation: Explanation) -> tuple[Finding, ...]:
    """The line that a check itself names."""
    where = explanation.location
    for source in evidence.program.sources.values():
        if where and source.locate(where.line) == where:
            return (finding(source, where.line, explanation.cause or "error", ""),)
    return ()


def with_findings(
    explanation: Explanation, found: tuple[Finding, ...], evidence: Evidence
) -> Explanation:
    """The explanation, followed by what is wrong on each line."""
    if not found:
        return explanation
    sentences = [explanation.message]
    raised_at = evidence.place.location if evidence.place else None
    if raised_at and all(each.location != raised_at for each in found):
        sentences = [f"{explanation.message.rstrip('.')} (raised at {raised_at})."]
    elif not explanation.message.endswith((".", "?", "!")) and found[0].message:
        sentences = [f"{explanation.message}."]
    sentences += [each.message for each in found if each.message]
    # What an edit has shown takes the place of advice on how to look for it.
    hint = explanation.hint if explanation.mistake or not evidence.inquiry.repair else ""
    return explanation._replace(message=" ".join(sentences), hint=hint, location=found[0].location)


def shapes(evidence: Evidence, explanation: Explanation) -> str:
    """The shapes of the arrays on the line where they clash."""
    main = evidence.inquiry.main
    if explanation.cause not in _ABOUT_SHAPES or not (main and evidence.is_public):
        return ""
    phrases = []
    for name, shape in main.arrays_at_error().items():
        size = f"is {'x'.join(map(str, shape))}" if shape[1:] else f"has length {shape[0]}"
        phrases.append(f"{name} {size}")
    return ", ".join(phrases)


def printed(evidence: Evidence) -> str:
    """The start of what the code prints on the public example."""
    question = evidence.question
    if not evidence.is_public or question.part.prints or isinstance(evidence.outcome, Stopped):
        return ""
    calls = evidence.answer.plan.calls([question.example], aside="printed", listen=True)
    outcome = evidence.observe(calls)[0].outcome
    text = "" if isinstance(outcome, Stopped) else outcome.printed
    lines = [line.rstrip()[:_MAX_PRINTED_WIDTH] for line in text.split("\n") if line.strip()]
    if lines[_MAX_PRINTED_LINES:]:
        lines[_MAX_PRINTED_LINES:] = ["..."]
    return "\n".join(lines)
