"""The handout as one page that needs no network."""

import base64
import mimetypes
from collections.abc import Mapping

from jinja2 import ChoiceLoader, PackageLoader
from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from markupsafe import Markup
from mdit_py_plugins.dollarmath import dollarmath_plugin

from grader.declaration import Exercise
from grader.errors import ExerciseError
from grader.languages.protocol import Language
from grader.render.html import TEMPLATES
from grader.starter import wording
from grader.starter.material import Figure, Material


def handout(exercise: Exercise, material: Material, language: Language, guide: str) -> str:
    """The page's HTML."""
    loaders = [PackageLoader("grader.starter"), PackageLoader("grader.render")]
    templates = TEMPLATES.overlay(loader=ChoiceLoader(loaders))
    return templates.get_template("handout.html").render(
        title=exercise.title,
        exercise=exercise,
        language=language,
        words=wording,
        guide=guide,
        blocks=material.blocks,
        markdown=_markdown,
        drawing=_drawing,
    )


def image(figure: Figure) -> Markup:
    """An `<img>` that holds its picture."""
    kind, _ = mimetypes.guess_file_type(figure.name)
    if not kind or not kind.startswith("image/"):
        raise ExerciseError(f"The handout's figure {figure.name} is not a picture.")
    content = base64.b64encode(figure.content).decode()
    return Markup('<img alt="{}" src="data:{};base64,{}">').format(figure.caption, kind, content)


def _drawing(figure: Figure) -> Markup:
    """A bare SVG goes in as it is, so that it takes the page's colours."""
    if figure.content.startswith(b"<svg"):
        return Markup(figure.content.decode())
    return image(figure)


def _markdown(text: str) -> Markup:
    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    # With these settings, "$5 or $6" is no formula.
    parser.use(dollarmath_plugin, allow_space=False, allow_digits=False, renderer=_mathml)
    return Markup(parser.render(text))


def _mathml(latex: str, options: Mapping[str, object]) -> str:
    try:
        return convert(latex, display="block" if options["display_mode"] else "inline")
    except Exception as error:  # the library's errors share no other base
        raise ExerciseError(
            f"The handout's formula {latex.strip()} cannot be set: {type(error).__name__}."
        ) from None
