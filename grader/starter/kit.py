"""Fill in a language's `kit/`: its guide to the starter, and the script that tries the work."""

from importlib.resources import files

from jinja2 import Environment, StrictUndefined

from grader.declaration import Exercise
from grader.starter.material import Material

_GUIDE = "guide.md.jinja"
_TEXT = Environment(
    undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True, keep_trailing_newline=True
)


def guide(language: str, exercise: Exercise, material: Material, command: str) -> str:
    """How to do and to check the work, as Markdown."""
    template = files(f"grader.languages.{language}") / "kit" / _GUIDE
    return _TEXT.from_string(template.read_text("utf-8")).render(
        exercise=exercise, steps=material.steps, command=command
    )


def script_files(language: str, exercise: Exercise, material: Material) -> dict[str, str]:
    """The script and its tools, by name; none if the handout has no steps."""
    if not material.steps:
        return {}
    scripts = {}
    kit = files(f"grader.languages.{language}") / "kit"
    for file in sorted(kit.iterdir(), key=str):
        if file.name.startswith("explore"):
            template = _TEXT.from_string(file.read_text("utf-8"))
            text = template.render(exercise=exercise, steps=material.steps)
            scripts[file.name.removesuffix(".jinja")] = text
    return scripts
