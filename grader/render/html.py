"""A student's feedback as one self-contained page. It is handed out, so it holds no seed."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from grader.render import chart, escape, wording
from grader.result import Result

TEMPLATES = Environment(
    loader=PackageLoader("grader.render"),
    autoescape=True,
    finalize=lambda value: escape.printable(value) if type(value) is str else value,
    undefined=StrictUndefined,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.globals.update(chart=chart, wording=wording)


def render(result: Result, student: str = "") -> str:
    return fill("page.html", title=wording.heading(result), result=result, student=student)


def fill(template: str, **values: object) -> str:
    return escape.markup_document(TEMPLATES.get_template(template).render(values)) + "\n"
