"""The page that a member of a class is handed. It is given no hidden case, so it can show none."""

import re
from hashlib import sha256

from grader.render import html, wording
from grader.render.marks import Mark

_PLAIN_NAME = re.compile(r"(?!(con|prn|aux|nul|com\d|lpt\d)(\.|$))[a-z0-9]+([._-][a-z0-9]+)*")
_MAX_PLAIN_NAME = 64
# Canvas hands a feedback file out under the name of the student's own upload.
_IF_OPENED_AS_TEXT = (
    "<!-- Your feedback is a web page. To read it, rename this file to feedback.html. -->"
)


def file_stem(student: str) -> str:
    """A readable file name that is the student's alone, on any file system."""
    if len(student) <= _MAX_PLAIN_NAME and _PLAIN_NAME.fullmatch(student):
        return student
    # No plain name holds "--", and the digest tells apart what the stem or a disk would merge.
    stem = re.sub(r"\W+", "-", student)[:40].strip("-") or "student"
    return f"{stem}--{sha256(student.encode(errors='surrogatepass')).hexdigest()[:16]}"


def render(mark: Mark, *, remark: str = "") -> str:
    """The result or the reason for its absence, below any adjustments and the `remark`."""
    page = html.fill(
        "feedback.html",
        title=wording.heading(mark.result) if mark.result else "Feedback",
        student=mark.name or mark.student,
        result=mark.result,
        mark=mark._replace(flags=frozendict()),
        remark=remark,
    )
    return page.replace("\n", f"\n{_IF_OPENED_AS_TEXT}\n", 1)
