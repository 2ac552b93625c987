"""One student's work as staff see it on appeal: with the hidden cases, which must not go out."""

from collections.abc import Iterator

from markupsafe import Markup

from grader.render import escape, html, wording
from grader.render.feedback import file_stem
from grader.render.marks import Evidence, Mark
from grader.result import PartResult

WARNING = "For staff only: this shows hidden cases."
_NO_CODE = "No code is kept with this result. To see it, give `grade class` its download again."


def page(title: str, mark: Mark, evidence: Evidence) -> str:
    """The review as a web page, which the class report links to."""
    return html.fill(
        "review.html",
        title=title,
        student=mark.who,
        warning=WARNING,
        score=_score(mark),
        remarks=_remarks(mark, evidence),
        parts=mark.result.parts if mark.result else (),
        failures=evidence.failures,
        code={name: _numbered(text) for name, text in evidence.code.items()},
        stem=file_stem(mark.student),
        conditions=wording.conditions(mark.result, with_seed=True) if mark.result else "",
    )


def text(title: str, mark: Mark, evidence: Evidence) -> str:
    """The review for a terminal. Nothing is wrapped, so that a call can be pasted."""
    lines = [f"{title}: {mark.who}", WARNING, ""]
    for name, code in evidence.code.items():
        numbered = (f"{number:4}  {line}" for number, line in enumerate(_lines(code), start=1))
        lines += [f"== {name}", *numbered, ""]
    for part in mark.result.parts if mark.result else ():
        lines += _part_lines(part, evidence)
    lines += ["", *_remarks(mark, evidence), _score(mark)]
    if mark.result:
        lines.append(wording.conditions(mark.result, with_seed=True))
    return escape.for_log(escape.printable("\n".join(lines))) + "\n"


def _part_lines(part: PartResult, evidence: Evidence) -> Iterator[str]:
    yield f"== {part.id}: {wording.status(part)}, {wording.points(part)}"
    if details := [] if part.skipped else wording.feedback(part):
        yield wording.plain(details)
        yield ""
    cases = evidence.failures.get(part.id, ())
    for number, (call, expected, actual) in enumerate(cases, start=1):
        yield f"-- Failing hidden case {number} of {len(cases)}"
        yield call
        outcomes = [("Expected", expected), ("Got", actual)]
        yield wording.plain([wording.Detail(*each, is_code=True) for each in outcomes])
        yield ""


def _score(mark: Mark) -> str:
    if (score := mark.score) is None:
        return f"No score. {mark.reason}"
    return f"Score: {wording.number(score)}/{wording.number(mark.max_score)}"


def _remarks(mark: Mark, evidence: Evidence) -> list[str]:
    remarks = []
    if mark.group:
        remarks.append(f"In the group {mark.group}.")
    if mark.late:
        remarks.append("Handed in late.")
    if mark.result:
        remarks += mark.result.notices
        if not evidence.code and mark.result.earned:
            remarks.append(_NO_CODE)
    elif mark.problem and mark.score is not None:
        remarks.append(mark.problem)
    remarks += [f"Adjusted. {mark.describe(adjustment)}" for adjustment in mark.adjustments]
    return [*remarks, *mark.flags.values()]


def _lines(code: str) -> list[str]:
    return code.replace("\r\n", "\n").removesuffix("\n").split("\n")


def _numbered(code: str) -> Markup:
    """Each line in an element that the style sheet numbers, so that a copy has no numbers."""
    escaped = str(Markup.escape(escape.printable("\n".join(_lines(code)))))
    return Markup("<span>" + escaped.replace("\n", "\n</span><span>") + "</span>")
