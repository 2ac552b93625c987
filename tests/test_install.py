"""The grader works when installed away from the checkout. One test for each slow install."""

import json
import os
import shutil
import subprocess
import sys
import venv
import zipfile
from pathlib import Path

import pytest

from tests.snooping import write_snoop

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


@pytest.mark.skipif(sys.platform == "win32", reason="a venv has another layout there")
@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_grader_works_and_hides_its_answers(source, tmp_path):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    prefix = tmp_path / "venv"
    venv.create(prefix, symlinks=True)
    pip = [sys.executable, "-m", "pip", "--python", prefix / "bin" / "python"]
    install = [
        *pip,
        "install",
        "--quiet",
        "--no-compile",
        f"grade-numerics[octave] @ {source(tmp_path / 'source')}",
    ]
    subprocess.run(install, cwd=tmp_path, env=environment, check=True)
    (site,) = prefix.glob("lib/python*/site-packages")

    def grade(*arguments):
        command = [prefix / "bin" / "grade", *arguments]
        done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    for exercise, solution in (("ex1", "python/ex1.py"), ("ex2", "octave/ex2")):
        result = json.loads(grade(exercise, SOLUTIONS / solution, "--format", "json"))
        assert result["score"] == result["max_score"] == 100

    if sys.platform == "linux":
        answers = [site / "reference" / "linear.py", site / "exercises" / "ex1.py"]
        answers.append(next(site.glob("reference/__pycache__/linear.*"), answers[0]))
        controls = {"python": site / "numpy" / "version.py", "octave": Path(os.devnull)}
        for language, readable in controls.items():
            write_snoop(tmp_path / language, language, secrets=answers, readable=readable)
            result = json.loads(grade("ex1", language, "--part=warmUpExercise", "--format=json"))
            assert result["isolated"]
            assert [part["status"] for part in result["parts"]] == ["passed"]

    grade("gradescope", "ex1", "--out", "autograder.zip")
    with zipfile.ZipFile(tmp_path / "autograder.zip") as archive:
        carried = {name.split("/")[1] for name in archive.namelist() if "packages/" in name}
        assert carried == set(PACKAGES)
        assert archive.read("run_autograder").startswith(b"#!")
        assert b"numpy" in archive.read("requirements.txt")

    shutil.rmtree(prefix)  # pytest keeps its folders, and this one is large
