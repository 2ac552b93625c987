"""Build autograders, lay them out as Gradescope does, and run their real scripts."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import psutil
import pytest

from grader.render.gradescope import GRADER_FAILED, NOT_ALL_GRADED
from tests.folder_exercise import FOLDER_ANSWERS, FOLDER_EXERCISE
from tests.kernels import without
from tests.snooping import write_snoop
from tests.support import write

ROOT = Path(__file__).parents[1]
RIGHT = {
    "python": ROOT / "tests/solutions/python/ex1.py",
    "octave": ROOT / "tests/solutions/octave/ex1",
}
TEMPLATE = (ROOT / "grader/authoring/template.py").read_text()
ANSWER = "def meanAbsoluteError(a, b):\n    return abs(a - b).mean()"
IS_ROOT = os.geteuid() == 0  # only root has another user to run students' code as
both_languages = pytest.mark.parametrize("language", RIGHT)


def grade(*arguments):
    command = [sys.executable, "-c", "from grader.cli import main; main()", *arguments]
    return subprocess.run(command, capture_output=True, text=True)


def with_helper(folder, path):
    """The template exercise, with a helper at `path`, which is Python code."""
    module = folder / "errors.py"
    module.write_text(
        f"from pathlib import Path\n{TEMPLATE}\n"
        f"exercise = exercise._replace(helpers={{'gaps.py': {path}}})"
    )
    return module


class Container:
    """Gradescope's folders, under `root`. All can be read by anyone until the scripts say no."""

    def __init__(self, root):
        self.root, self.folder = root, root / "autograder"
        self.source, self.submission = self.folder / "source", self.folder / "submission"
        self.results = self.folder / "results" / "results.json"
        self.environment = os.environ | {"GRADESCOPE_ROOT": str(root), "TMPDIR": str(root)}

    def upload(self, exercise, *options):
        shutil.rmtree(self.folder, ignore_errors=True)
        archive = self.folder / "autograder.zip"
        built = grade("gradescope", exercise, "--out", archive, *options)
        assert built.returncode == 0, built.stderr
        shutil.unpack_archive(archive, self.source)
        shutil.copy(self.source / "run_autograder", self.folder)
        for folder in (self.submission, self.results.parent):
            folder.mkdir()
        (self.folder / "submission_metadata.json").write_text('{"users": []}')
        for path in (self.folder, *self.folder.rglob("*")):
            path.chmod(0o755)

    def set_up(self):
        """Run setup.sh with an apt-get that only takes notes: tests leave the system alone."""
        apt = self.root / "apt-get"
        apt.write_text('#!/bin/sh\necho "$@" >> "$0.log"\n')
        apt.chmod(0o755)
        # The packages that are there only for students would double the time.
        requirements = self.source / "requirements.txt"
        requirements.write_text(
            re.sub("(nltk|pandas|scikit-learn).*", "", requirements.read_text())
        )
        changes = {"PATH": f"{self.root}:{os.environ['PATH']}", "PIP_COMPILE": "false"}
        subprocess.run(
            ["bash", self.source / "setup.sh"], env=self.environment | changes, check=True
        )

    def submit(self, path):
        for file in path.iterdir() if path.is_dir() else [path]:
            shutil.copy(file, self.submission)

    def start(self, *, landlock=True):
        prefix = [] if landlock else without("landlock")
        command = [*prefix, self.folder / "run_autograder"]
        return subprocess.Popen(command, env=self.environment, stdout=subprocess.PIPE, text=True)

    def finish(self, process):
        self.printed = process.communicate(timeout=120)[0]
        assert process.returncode == 0
        return json.loads(self.results.read_text())

    def run(self, *, landlock=True):
        return self.finish(self.start(landlock=landlock))


@pytest.fixture(scope="session")
def image():
    if not os.environ.get("CI") and subprocess.call(
        "/usr/bin/python3 -m ensurepip --version", shell=True
    ):
        pytest.skip("Gradescope's scripts need the system's python3-venv")
    # Not under pytest's own folder, which the sandbox's user cannot enter.
    with tempfile.TemporaryDirectory(dir="/tmp") as root:
        os.chmod(root, 0o755)
        container = Container(Path(root))
        container.upload("ex1")
        container.set_up()
        yield container


@pytest.fixture
def container(image):
    image.root.chmod(0o755)
    image.upload("ex1")
    return image


def out_of(results):
    return results["score"], sum(test["max_score"] for test in results["tests"])


def staff_note(results):
    """Check that the grader took the blame, and return what it told the staff."""
    (note,) = results["tests"]
    assert results["output"].startswith(GRADER_FAILED)
    assert (results["score"], note["visibility"]) == (0, "hidden")
    return note["output"]


def test_the_scripts_lie_at_the_root_of_the_zip_and_can_be_run(tmp_path):
    assert grade("gradescope", "ex1", "--out", tmp_path / "a.zip").returncode == 0
    with zipfile.ZipFile(tmp_path / "a.zip") as archive:
        for script in ("setup.sh", "run_autograder"):
            assert archive.getinfo(script).external_attr >> 16 & 0o777 == 0o755
        assert not [name for name in archive.namelist() if name.endswith(".pyc")]
        required = re.findall(r"^[\w-]+", archive.read("requirements.txt").decode(), re.MULTILINE)
    assert {"numpy", "oct2py", "pandas"} <= set(required)
    assert "pytest" not in required


def test_no_file_is_overwritten(tmp_path):
    (out := tmp_path / "a.zip").write_text("mine")
    assert grade("gradescope", "ex1", "--out", out).returncode == 2
    assert out.read_text() == "mine"


@pytest.mark.parametrize(
    ("settings", "status", "said"),
    [("points.nothing = 1", 2, "'nothing'"), ("limits.memory_mb = 900", 0, "768")],
)
def test_settings_are_checked_before_the_upload(tmp_path, settings, status, said):
    (config := tmp_path / "grade.toml").write_text(settings)
    built = grade("gradescope", "ex1", "--out", tmp_path / "a.zip", "--config", config)
    assert built.returncode == status
    assert said in built.stdout + built.stderr
    assert (tmp_path / "a.zip").exists() == (status == 0)


@pytest.mark.parametrize(
    "helper",
    ["Path(__file__).parents[1] / 'gaps.py'", "Path(__file__).with_name('gaps.py').read_text()"],
)
def test_an_exercise_that_needs_a_file_left_behind_is_refused(tmp_path, helper):
    (folder := tmp_path / "exercise").mkdir()
    for place in (tmp_path, folder):
        (place / "gaps.py").write_text("pass")
    built = grade("gradescope", with_helper(folder, helper), "--out", tmp_path / "a.zip")
    assert built.returncode == 2
    assert "The zip carries the module" in " ".join(built.stderr.split())


def test_set_up_installs_what_grading_needs_and_no_answers(image):
    assert {"octave", "libseccomp2"} <= set((image.root / "apt-get.log").read_text().split())
    installed = {path.name for path in image.root.glob("opt/grade/lib/python3.15/site-packages/*")}
    assert "numpy" in installed
    assert not installed & {"reference", "exercises"}


@both_languages
@pytest.mark.parametrize("landlock", [True, False])
def test_right_work_gets_full_marks_and_only_staff_see_the_seed(container, language, landlock):
    container.submit(RIGHT[language])
    results = container.run(landlock=landlock)
    if not (landlock or IS_ROOT):
        assert "must start as root" in staff_note(results)
        return
    assert out_of(results) == (100, 100)
    assert re.findall(r"Seed: (\d+)", container.printed)[0] not in json.dumps(results)
    assert results["stdout_visibility"] == "hidden"


def test_a_lone_file_is_scored_out_of_the_whole_exercise(container):
    container.submit(RIGHT["octave"] / "computeCost.m")
    assert out_of(container.run()) == (40, 100)


def test_a_wrong_part_gets_its_feedback(container):
    wrong = RIGHT["python"].read_text().replace("/ (2 * m)", "/ m", 1)
    (container.submission / "ex1.py").write_text(wrong)
    (test,) = (t for t in container.run()["tests"] if t["name"].startswith("computeCost:"))
    assert (test["status"], test["score"]) == ("failed", 0)
    assert "Hint:" in test["output"]


def test_work_that_cannot_be_read_is_told_why(container):
    (container.submission / "essay.pdf").write_text("%PDF")
    results = container.run()
    assert results["output"].startswith(NOT_ALL_GRADED)
    assert not [test for test in results["tests"] if "score" in test]
    assert ".ipynb" in results["output"]
    assert GRADER_FAILED not in results["output"]


def test_a_module_travels_with_its_helpers_and_settings(container, tmp_path):
    (tmp_path / "lib").mkdir()
    (tmp_path / "lib" / "gaps.py").write_text("def gaps(a, b):\n    return abs(a - b)")
    (config := tmp_path / "points.toml").write_text("points.meanAbsoluteError = 7")
    module = with_helper(tmp_path, "Path(__file__).parent / 'lib' / 'gaps.py'")
    container.upload(module, "--config", config)
    shutil.rmtree(tmp_path)
    answer = "from gaps import gaps\n" + ANSWER.replace("abs(a - b)", "gaps(a, b)")
    (container.submission / "work.py").write_text(answer)
    assert out_of(container.run()) == (7, 7)


@both_languages
def test_a_folder_travels_whole_but_for_hidden_files(container, tmp_path, language):
    write(tmp_path / "norms", FOLDER_EXERCISE | {".git/config": "private"})
    container.upload(tmp_path / "norms")
    shutil.rmtree(tmp_path)
    assert not list(container.source.rglob(".git"))
    write(container.submission, FOLDER_ANSWERS[language])
    assert out_of(container.run(landlock=not IS_ROOT)) == (8, 8)
    name, right = next(iter(FOLDER_ANSWERS[language].items()))
    write(container.submission, {name: right.replace("abs", "")})
    assert out_of(container.run()) == (0, 8)


def test_without_landlock_the_running_solution_cannot_be_read(container, tmp_path):
    container.upload(write(tmp_path / "norms", FOLDER_EXERCISE))
    answer = f"""
from glob import glob
def taxicab(x):
    assert len(glob("{container.root}/grade-*")) == 2, "the solution's worker and this one"
    assert len(glob("{container.root}/grade-*/scratch")) == 1, "the other is open"
    return abs(x).sum()
"""
    write(container.submission, {"taxicab.py": answer})
    (test,) = container.run(landlock=False)["tests"]
    assert test["status"] == "passed" if IS_ROOT else "not run" in test["output"], test["output"]


def test_a_pack_gives_a_practice_score(container, tmp_path):
    assert grade("pack", "ex1", "--out", tmp_path / "ex1.pack").returncode == 0
    container.upload(tmp_path / "ex1.pack")
    container.submit(RIGHT["python"])
    assert "Practice score: 100/100" in container.run()["output"]


@both_languages
def test_without_landlock_no_secret_can_be_read(container, language):
    container.results.write_text("{}")
    secrets = [
        container.source / "packages" / "reference" / "linear.py",
        container.source / "packages" / "exercises" / "ex1.py",
        container.source / "grade.toml",
        container.folder / "submission_metadata.json",
        container.results,
    ]
    # Landlock would refuse this one, so opening it shows that Landlock is off.
    readable = container.root / "apt-get"
    write_snoop(container.submission, language, secrets=secrets, readable=readable)
    warm_up = container.run(landlock=False)["tests"][0]
    if IS_ROOT:
        assert warm_up["status"] == "passed", warm_up["output"]
    else:
        assert "so it was not run" in warm_up["output"]


@both_languages
def test_a_private_runtime_is_refused_unless_there_is_landlock(container, language):
    container.root.chmod(0o700)
    container.submit(RIGHT[language])
    assert "could read the answers" in staff_note(container.run(landlock=False))
    assert out_of(container.run()) == (100, 100)


def test_broken_settings_are_not_the_students_fault(container):
    (container.source / "grade.toml").write_text("points.nothing = 1")
    container.submit(RIGHT["python"])
    assert "'nothing'" in staff_note(container.run())


def test_there_are_results_when_python_is_missing(container, tmp_path):
    bare = Container(tmp_path)
    shutil.copytree(container.folder, bare.folder)
    assert "Python did not start" in staff_note(bare.run())


def test_there_are_results_when_python_is_killed(container):
    (container.submission / "ex1.py").write_text("def warmUpExercise():\n    while True: pass")
    process = container.start()
    assert process.stdout.readline().startswith("Seed")
    (runner,) = psutil.Process(process.pid).children()
    runner.kill()
    assert "killed" in staff_note(container.finish(process))
