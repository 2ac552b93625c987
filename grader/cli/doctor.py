"""`grade doctor`"""

import sys
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

import click

from grader.cli.output import say
from grader.errors import GradeError
from grader.grading import Grader
from grader.submission.files import in_memory
from grader.submission.paths import Handed

_PACKAGES = ("grade-numerics", "numpy", "scipy", "oct2py", "click", "jinja2", "psutil")
_EXERCISE = Path(__file__).parents[1] / "authoring" / "template.py"
_SOLUTIONS = {
    "python": ("try.py", b"def meanAbsoluteError(a, b):\n    return abs(a - b).mean()"),
    "octave": ("try.m", b"function E = meanAbsoluteError(a, b)\n  E = mean(abs(a - b));\nend"),
}
_MENDS = {
    "landlock": "Files are not confined. That takes Linux 5.13 or later with Landlock enabled "
    "(`lsm=landlock,...` at boot), and Docker 23 or later if in a container.",
    "seccomp": "System calls are not confined. That takes Linux with libseccomp "
    "(`sudo apt-get install libseccomp2`).",
    "unprivileged": "Student code keeps your rights. On Linux, run grade as an ordinary user.",
}


@click.command()
def doctor() -> int:
    """Check the installation, Octave and the sandbox."""
    healthy = True
    say(f"Python {sys.version.split()[0]} on {sys.platform}")
    for package in _PACKAGES:
        try:
            say(f"  {package} {version(package)}")
        except PackageNotFoundError:
            say(f"  {package} is missing. Install grade again with pip.")
            healthy = False
    with Grader(_EXERCISE) as grader:
        for language in _SOLUTIONS:
            say(f"\nGrading {language.title()}")
            try:
                healthy &= _round_trip(grader, language)
            except GradeError as error:
                say(f"  {error}")
                healthy = False
    return 0 if healthy else 2


def _round_trip(grader: Grader, language: str) -> bool:
    result = grader.grade_files(Handed([in_memory(*_SOLUTIONS[language])]))
    say(f"  {result.runtime}")
    say(f"  round trip: {'ok' if result.passed else 'FAILED. ' + result.parts[0].message}")
    for layer, mend in _MENDS.items():
        say(f"  {layer}: {'ok' if grader.worker(language).about[layer] else 'no. ' + mend}")
    say(f"  isolated: {'yes' if result.isolated else 'no, so `grade class` needs --no-sandbox'}")
    return result.passed
