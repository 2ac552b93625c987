"""The grader works when installed away from the checkout."""

import json
import os
import shutil
import subprocess
import sys
import venv
import zipfile
from pathlib import Path

import pytest

from tests.folder_exercise import FOLDER_ANSWERS, FOLDER_EXERCISE
from tests.snooping import write_snoop
from tests.support import write

ROOT = Path(__file__).parents[1]
SOLUTIONS = ROOT / "tests" / "solutions"
PACKAGES = ("grader", "exercises", "reference")


def wheel(folder):
    subprocess.run([sys.executable, "-m", "build", "--wheel", "--outdir", folder, ROOT], check=True)
    return next(folder.glob("*.whl")).as_uri()


def git_url(folder):
    """A repository of the files as they are now, whether or not they are committed."""
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    subprocess.run([*git, "init", "--quiet", "--bare", folder], check=True)
    git += ["--git-dir", folder, "--work-tree", ROOT]
    files = [*PACKAGES, "pyproject.toml", "README.md", "LICENSE", ".gitignore"]
    subprocess.run([*git, "add", *files], cwd=ROOT, check=True)
    subprocess.run([*git, "commit", "--quiet", "--no-gpg-sign", "-m", "Snapshot"], check=True)
    return f"git+{folder.as_uri()}"


class Installation:
    """A virtual environment in `folder`, whose commands run there."""

    def __init__(self, folder):
        self.folder, self.prefix = folder, folder / "venv"
        venv.create(self.prefix, symlinks=True)
        (self.site,) = self.prefix.glob("lib/python*/site-packages")

    def run(self, *command):
        environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
        done = subprocess.run(command, cwd=self.folder, env=environment, capture_output=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def pip(self, *arguments):
        self.run(sys.executable, "-m", "pip", "--python", self.prefix / "bin/python", *arguments)

    def grade(self, *arguments):
        return self.run(self.prefix / "bin" / "grade", *arguments)

    def result(self, *arguments):
        return json.loads(self.grade(*arguments, "--format=json"))


def check_grading(installed):
    for exercise, solution in (("ex1", "python/ex1.py"), ("ex2", "octave/ex2")):
        assert installed.result(exercise, SOLUTIONS / solution)["score"] == 100
    exercise = write(installed.folder / "norms", FOLDER_EXERCISE)
    for language, answer in FOLDER_ANSWERS.items():
        work = write(installed.folder / f"norms in {language}", answer)
        assert installed.result(exercise, work)["score"] == 8


def check_answers_are_hidden(installed):
    site = installed.site
    answers = [site / "reference" / "linear.py", site / "exercises" / "ex1.py"]
    answers.append(next(site.glob("reference/__pycache__/linear.*"), answers[0]))
    controls = {"python": site / "numpy" / "version.py", "octave": Path(os.devnull)}
    for language, readable in controls.items():
        write_snoop(installed.folder / language, language, secrets=answers, readable=readable)
        result = installed.result("ex1", language, "--part=warmUpExercise")
        assert result["isolated"]
        assert [part["status"] for part in result["parts"]] == ["passed"]


def check_gradescope_zip(installed):
    installed.grade("gradescope", "ex1", "--out", "autograder.zip")
    with zipfile.ZipFile(installed.folder / "autograder.zip") as archive:
        carried = {name.split("/")[1] for name in archive.namelist() if "packages/" in name}
        assert carried == set(PACKAGES)
        assert archive.read("conda_install.sh").startswith(b"#!")
        assert b"numpy" in archive.read("requirements.txt")


@pytest.mark.skipif(sys.platform != "linux", reason="it checks Linux's sandbox")
def test_a_grader_installed_from_a_wheel_or_from_git_works(tmp_path):
    """One test, so that the libraries are installed only once."""
    installed = Installation(tmp_path)
    install = ["install", "--quiet", "--no-compile"]
    built = wheel(tmp_path / "dist")
    installed.pip(*install, f"grade-numerics @ {built}")
    assert not (installed.site / "ipykernel").exists()  # a notebook's own must be left alone
    assert installed.result("ex1", SOLUTIONS / "python/ex1.py")["score"] == 100

    installed.pip(*install, f"grade-numerics[octave] @ {built}")
    check_grading(installed)
    check_answers_are_hidden(installed)
    check_gradescope_zip(installed)

    installed.pip("uninstall", "--yes", "grade-numerics")
    installed.pip(*install, f"grade-numerics[octave] @ {git_url(tmp_path / 'repository')}")
    check_grading(installed)
    shutil.rmtree(installed.prefix)  # pytest keeps its folders, and this one is large
