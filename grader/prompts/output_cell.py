"""The feedback page as a notebook's output, whose styles must not reach the notebook around it."""

from pathlib import Path

from jinja2 import ChoiceLoader, FileSystemLoader

from grader.render import escape, wording
from grader.render.html import TEMPLATES
from grader.result import Result

assert TEMPLATES.loader
_TEMPLATES = TEMPLATES.overlay(
    loader=ChoiceLoader([FileSystemLoader(Path(__file__).parent), TEMPLATES.loader])
)


def as_html(result: Result) -> str:
    """The page, on this folder's `base.html` in place of its own."""
    page = _TEMPLATES.get_template("page.html")
    return escape.markup_document(page.render(title=wording.heading(result), result=result))
