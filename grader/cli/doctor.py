"""`grade doctor`"""

import sys
import tempfile
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

import click

from grader.cli import DISTRIBUTION, FAULT
from grader.cli.output import say
from grader.errors import GradeError
from grader.sandbox.engine import LAYERS
from grader.sandbox.worker import SEE_DOCTOR, About
lazy from grader.grading import Grader
lazy from grader.languages import LANGUAGES

_NEEDED = (DISTRIBUTION, "numpy", "scipy", "click", "fissix", "jinja2", "psutil")
_FOR_STUDENTS = ("pandas", "scikit-learn", "nltk")
_EXERCISE = Path(__file__).parents[1] / "authoring" / "template.py"
_SOLUTIONS = {
    ".py": "def meanAbsoluteError(a, b):\n    return abs(a - b).mean()",
    ".m": "function E = meanAbsoluteError(a, b)\n  E = mean(abs(a - b));\nend",
}


@click.command()
def doctor() -> int:
    """Check the installation, Octave and the sandbox."""
    say(f"Python {sys.version.split()[0]} on {sys.platform}")
    complete = _check_packages(_NEEDED, mend="Install grade again with pip.")
    _check_packages(("oct2py",), mend="Only Octave work needs the `octave` extra.")
    _check_packages(_FOR_STUDENTS, mend="Only work that imports it needs the `packages` extra.")
    try:
        with Grader(_EXERCISE) as grader:
            working = [_check_language(grader, name) for name in LANGUAGES]
    except ImportError as error:
        say(f"\nNothing can be graded: {error}")
        return FAULT
    return 0 if complete and all(working) else FAULT


def _check_packages(packages: tuple[str, ...], mend: str) -> bool:
    complete = True
    for package in packages:
        try:
            say(f"  {package} {version(package)}")
        except PackageNotFoundError:
            say(f"  {package} is missing. {mend}")
            complete = False
    return complete


def _check_language(grader: Grader, name: str) -> bool:
    """Grade a right answer in that language, and say how it was confined."""
    language = LANGUAGES[name]
    say(f"\nGrading {language.TITLE}")
    try:
        about = grader.worker(name).about
        say(f"  {about['runtime']}")
        with tempfile.TemporaryDirectory() as folder:
            answer = Path(folder, "answer").with_suffix(language.SUFFIXES[0])
            answer.write_text(_SOLUTIONS[answer.suffix], "utf-8")
            result = grader.grade(answer)
    except GradeError as error:
        say(f"  {str(error).removesuffix(SEE_DOCTOR)}")
        return False
    say("  round trip: ok" if result.passed else f"  round trip: FAILED. {result.parts[0].message}")
    _describe_isolation(about)
    return result.passed


def _describe_isolation(about: About) -> None:
    for layer in LAYERS:
        cause = about["missing"].get(layer)
        say(f"  {layer}: no. {cause}" if cause else f"  {layer}: ok")
    if about["isolated"]:
        say("  isolated: yes")
        return
    say("  isolated: no, so `grade class` needs --no-sandbox. Student code can still:")
    for deed in about["left_open"]:
        say(f"    {deed}")
