"""Each built-in starter is enough to do its exercise, in each of its languages."""

import json
import os
import re
import runpy
import shutil
import subprocess
import sys
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

import pytest

from grader.exercise.load import load_exercise
from grader.exercise.shipped import built_in_names
from grader.starter.files import starter_in
from tests.support import SOLUTIONS, environment, failing, python_solution, write

OCTAVE = [f"ex{number}" for number in range(1, 9)]
FOLDERS = [(name, "python") for name in built_in_names()] + [(name, "octave") for name in OCTAVE]


@cache
def starter(exercise, form):
    return starter_in(Path(), exercise, form)


def solve(folder, exercise, language):
    if language == "python":
        write(folder, {"submission.py": python_solution(exercise)})
    else:
        shutil.copytree(SOLUTIONS / "octave" / exercise, folder, dirs_exist_ok=True)


@pytest.fixture
def explore(tmp_path, monkeypatch, capsys):
    """Runs the folder's script, and returns what it printed."""

    def in_octave():
        octave = Path(shutil.which(os.environ.get("OCTAVE_EXECUTABLE", "octave-cli"))).resolve()
        monkeypatch.setenv("OCTAVE_HOME", str(octave.parents[1]))  # conda's needs to be told
        command = [octave, "--norc", "--eval", "set(0, 'defaultfigurevisible', 'off'); explore"]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=120)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def in_python():
        # In this process and without painting, or the libraries would take most of the time.
        monkeypatch.chdir(tmp_path)
        monkeypatch.syspath_prepend(tmp_path)
        monkeypatch.setenv("MPLBACKEND", "agg")
        monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
        monkeypatch.setattr("matplotlib.figure.Figure.savefig", lambda *_: None)
        with suppress(SystemExit):
            runpy.run_path("explore.py", run_name="__main__")
        sys.modules["matplotlib.pyplot"].close("all")
        return capsys.readouterr().out

    yield lambda language: {"python": in_python, "octave": in_octave}[language]()
    for path in tmp_path.glob("*.py"):
        sys.modules.pop(path.stem, None)


def python_explore(folder):
    variables = environment(MPLBACKEND="agg", TMPDIR=folder)
    command = [sys.executable, "explore.py"]
    return subprocess.check_output(command, cwd=folder, env=variables, text=True)


@pytest.mark.parametrize(("exercise", "language"), FOLDERS)
def test_a_starter_is_not_attempted_until_it_is_solved(graders, tmp_path, exercise, language):
    write(tmp_path, starter(exercise, language))
    result = graders(exercise).grade(tmp_path)
    assert {part.status for part in result.parts} == {"not_attempted"}
    solve(tmp_path, exercise, language)
    result = graders(exercise).grade(tmp_path)
    assert failing(result) == {}
    assert not re.search(r"explore|handout\.|datasets|submit\.m", json.dumps(result.to_dict()))


@pytest.mark.parametrize(("exercise", "language"), FOLDERS)
def test_right_work_gives_what_the_script_expects(explore, tmp_path, exercise, language):
    write(tmp_path, starter(exercise, language))
    solve(tmp_path, exercise, language)
    printed = explore(language)
    verdicts = re.findall(r"^    expected .*   (.+)", printed, re.MULTILINE)
    script = starter(exercise, language)["explore.py" if language == "python" else "explore.m"]
    assert verdicts == ["ok"] * len(re.findall(r"^ *show\(", script, re.MULTILINE)), printed
    for function in load_exercise(exercise).functions:
        assert re.search(rf"^ *need\(.*\b{function.name}\b", script, re.MULTILINE)


@pytest.mark.parametrize("language", ["python", "octave"])
def test_the_script_shows_a_wrong_value_and_stops_at_the_first_blank(explore, tmp_path, language):
    files = dict(starter("ex1", language))
    python = language == "python"
    typed = {
        "warmUpExercise": "A = np.eye(5)" if python else "A = eye(5);",
        "computeCost": "J = 1.5" if python else "J = 1.5;",
    }
    for function, line in typed.items():
        name = "submission.py" if python else f"{function}.m"
        blank = rf"(?s)(\b{function}\(.*?YOUR CODE HERE =+\n)"
        files[name] = re.sub(blank, rf"\1    {line}\n", files[name], count=1)
    write(tmp_path, files)
    printed = explore(language)
    assert re.search(r"yours +1.5\n +expected +28.597 +<-- DIFFERENT", printed)
    assert printed.endswith("gradientDescent is not written yet. Write it, then run this again.\n")


def test_the_script_takes_a_gradient_that_is_a_row(explore, tmp_path):
    write(tmp_path, starter("ex2", "python") | {"submission.py": python_solution("ex2-loops")})
    assert explore("python").count("   ok\n") == 7


def test_the_script_runs_without_matplotlib_and_says_so(tmp_path):
    write(tmp_path, starter("ex1", "python"))
    solve(tmp_path, "ex1", "python")
    write(tmp_path, {"matplotlib.py": "raise ImportError"})
    printed = python_explore(tmp_path)
    assert '(No plot of "Learning rates": Matplotlib is not installed.)' in printed
    assert "The normal equations" in printed


def test_with_no_window_the_plots_are_saved(tmp_path):
    write(tmp_path, starter("c2w2", "python"))
    solve(tmp_path, "c2w2", "python")
    folder = Path(python_explore(tmp_path).split("the plots are in ")[1].strip())
    assert (folder / "1.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(("exercise", "language"), FOLDERS)
def test_a_handout_sets_its_formulas_and_needs_no_network(exercise, language):
    page = starter(exercise, language)["handout.html"]
    formulas = "".join(re.findall(r"(?s)<math.*?</math>", page))
    assert "<mfrac>" in formulas or "<msub" in formulas
    assert "\\" not in formulas  # a command that was not understood
    assert not re.search(r'(src|href)="(?!#|data:)|<script|<link|@task|```|\$\$', page)
    for function in load_exercise(exercise).functions:
        assert page.count(f'id="{function.name}"') == 1


def test_grading_loads_nothing_of_the_handouts():
    solution = str(SOLUTIONS / "python" / "ex1.py")
    code = f"import sys, grader; print(grader.grade('ex1', {solution!r}).score, *sys.modules)"
    printed = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert printed.startswith("100 ")
    assert not re.search(r"handouts|grader\.starter|markdown_it|latex2mathml", printed)
