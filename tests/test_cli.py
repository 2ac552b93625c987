import json
import os
import pty
import signal
import subprocess
import sys
import time
import xml.etree.ElementTree as ET

import pytest

from grader.cli.progress import progress
from grader.sandbox.launch import Host
from tests.support import (
    GRADE,
    ROOT,
    SOLUTIONS,
    environment,
    octave_with,
    processes_in,
    python_solution,
    python_with,
    run,
    run_json,
    snapshot,
    wait_until,
    write,
)

RIGHT, WRONG = ROOT / "examples/python/right.py", ROOT / "examples/python/partly_wrong.py"


def test_json_has_the_documented_fields():
    record = run_json("ex1", WRONG, "--seed", 5)
    head = {
        key: record[key]
        for key in ("format", "exercise", "language", "seed", "isolated", "score", "max_score")
    }
    assert list(head.values()) == [1, "ex1", "python", 5, True, 50, 100]
    descent = record["parts"][2]
    fields = ("id", "function", "status", "score", "max_score", "mistake", "notes")
    assert [descent[key] for key in fields] == [
        "gradientDescent",
        "gradientDescent",
        "wrong",
        0,
        50,
        "not-simultaneous",
        [],
    ]


def test_each_run_draws_a_new_seed():
    assert run_json("ex1", RIGHT)["seed"] != run_json("ex1", RIGHT)["seed"]


def test_exit_status(tmp_path):
    assert run("ex1", RIGHT).returncode == 0
    assert run("ex1", ROOT / "examples/octave/right").returncode == 0  # optional parts left out
    assert run("ex1", WRONG).returncode == 1
    assert run("ex1", WRONG, "--part", "compute_cost").returncode == 0
    assert run("--seed", 1, "ex1", RIGHT).returncode == 0
    assert (
        run("ex1", python_with(tmp_path, "ex1", "def normalEqn(X, y): return y + 1")).returncode
        == 1
    )


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["ex99", RIGHT], "no exercise 'ex99'. Name one of "),
        (["ex1", "gone.py"], "no file or folder gone.py"),
        (["ex1", "empty.py"], "empty.py is empty"),
        (["ex1", "binary.m"], "binary.m is binary"),
        (["ex1", "broken.ipynb"], "not a notebook"),
        (["ex1", "notes.pdf"], "not a .py"),
        (["ex1", "broken.zip"], "broken.zip"),
        (["ex1", "nothing"], "no .py, .ipynb or .m file"),
        (["ex1", RIGHT, "--part", "sigmoid"], "has no part 'sigmoid'"),
        (["ex1", RIGHT, "--lang", "octave"], "no .m file"),
        (["ex1", RIGHT, "--config", "gone.toml"], "gone.toml"),
        (["ex1", RIGHT, "--colour"], "No such option"),
        (["ex1", RIGHT, "--timeout", "nan"], "timeout"),
        (["progress", "nothing"], "No work on any exercise"),
        (["progress", "gone"], "no file or folder gone"),
        ([RIGHT, "ex1"], "ex1"),
        ([RIGHT, WRONG], "not an exercise"),
        (["notes.pdf", RIGHT], "not a pack"),
    ],
)
def test_a_wrong_call_gets_a_message(tmp_path, arguments, words):
    files = {
        "empty.py": "",
        "binary.m": b"\x7fELF\0",
        "broken.ipynb": "{",
        "notes.pdf": "x",
        "broken.zip": "x",
        "nothing/a.txt": "",
    }
    done = run(*arguments, cwd=write(tmp_path, files))
    assert (done.returncode, done.stdout) == (2, "")
    assert words in " ".join(done.stderr.split())
    assert "Traceback" not in done.stderr


def test_without_octave_only_octave_is_refused():
    missing = {"OCTAVE_EXECUTABLE": "", "PATH": "/nowhere"}
    assert run("ex1", RIGHT, **missing).returncode == 0
    for arguments in (["ex1", SOLUTIONS / "octave/ex1"], ["doctor"]):
        done = run(*arguments, **missing)
        assert done.returncode == 2
        assert "apt-get install octave" in " ".join((done.stdout + done.stderr).split())


def test_a_broken_octave_is_our_fault_not_a_zero():
    done = run("ex1", SOLUTIONS / "octave/ex1", OCTAVE_EXECUTABLE="/bin/false")
    assert (done.returncode, done.stdout) == (2, "")
    assert "grade doctor" in " ".join(done.stderr.split())


def test_doctor_makes_both_round_trips():
    done = run("doctor")
    assert done.returncode == 0
    assert done.stdout.count("round trip: ok") == done.stdout.count("isolated: yes") == 2


def test_list():
    assert "ex2  Logistic regression" in run("list").stdout
    assert "costFunctionReg.grad   15" in run("list", "ex2").stdout


def test_python_grading_imports_neither_scipy_nor_anything_of_linux():
    code = f"""
import os, sys
del os.fork
sys.modules.update(dict.fromkeys(["scipy", "oct2py", "landlock", "pyseccomp", "fcntl", "termios"]))
sys.modules["grader.sandbox.linux"] = None
import grader.classroom.course, grader.authoring.verify
result = grader.grade("ex1", {str(RIGHT)!r})
print(result.score, result.isolated)"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "100 False\n"


@pytest.mark.parametrize("language", ["python", "octave"])
def test_a_starter_is_not_attempted_and_overwrites_nothing(tmp_path, language):
    assert run("starter", "ex2", "--lang", language, "--out", tmp_path).returncode == 0
    assert {part["status"] for part in run_json("ex2", tmp_path)["parts"]} == {"not_attempted"}
    before = snapshot(tmp_path)
    again = run("starter", "ex2", "--lang", language, "--out", tmp_path)
    assert (again.returncode, snapshot(tmp_path)) == (2, before)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
@pytest.mark.parametrize("language", ["python", "octave"])
def test_stopping_leaves_no_process_and_no_file(tmp_path, open_folder, language, stop):
    if language == "python":
        python_with(tmp_path, "ex1", "def normalEqn(X, y):\n open('running', 'w')\n while 1: 0")
    else:
        octave_with(
            tmp_path,
            "ex1",
            normalEqn="function t = normalEqn(X, y)\nfopen('running', 'w'); while 1, end",
        )
    before = snapshot(write(tmp_path, {"octave-workspace": "mine"}))
    command = [*GRADE, "ex1", ".", "--timeout", "60"]
    with subprocess.Popen(
        command,
        cwd=tmp_path,
        env=environment(TMPDIR=open_folder),
        stderr=subprocess.PIPE,
        start_new_session=True,
    ) as process:
        wait_until(lambda: list(open_folder.glob("*/scratch/running")))
        assert processes_in(open_folder)
        os.killpg(process.pid, stop)
        assert b"Traceback" not in process.communicate()[1]
    wait_until(
        lambda: not (processes_in(open_folder) or os.listdir(open_folder)),
        10 * (stop == signal.SIGKILL),
    )
    assert (snapshot(tmp_path), (tmp_path / "octave-workspace").read_text()) == (before, "mine")


def test_watch_grades_again_on_each_save(tmp_path):
    path, log = tmp_path / "submission.py", tmp_path / "log"
    path.write_text(WRONG.read_text())
    with (
        log.open("w") as file,
        subprocess.Popen(
            [*GRADE, "ex1", path, "--watch"], stdout=file, stderr=file, env=environment()
        ) as process,
    ):
        try:
            for content, expected in (
                (None, "Score: 50/100"),
                ("", "is empty"),
                (RIGHT.read_text(), "Score: 100/100"),
            ):
                if content is not None:
                    path.write_text(content)
                wait_until(lambda expected=expected: expected in log.read_text())
        finally:
            process.send_signal(signal.SIGINT)
    assert log.read_text().count("Score:") == 2


@pytest.mark.parametrize("named", [(), ("ex1.py.txt",)])
def test_watch_sees_work_under_any_name_and_nothing_else(tmp_path, named):
    log = write(tmp_path, {"ex1.py.txt": WRONG.read_text()}) / "report.txt"
    command = [*GRADE, "ex1", *named, "--watch"]
    with (
        log.open("w") as file,
        subprocess.Popen(
            command, cwd=tmp_path, stdout=file, stderr=file, env=environment()
        ) as process,
    ):
        try:
            wait_until(lambda: "Watching" in log.read_text())
            write(tmp_path, {"notes.md": "later", "data.txt": "1, 2"})
            time.sleep(0.3)
            write(tmp_path, {"ex1.py.txt": RIGHT.read_text()})
            wait_until(lambda: "Score: 100/100" in log.read_text())
        finally:
            process.send_signal(signal.SIGINT)
    assert log.read_text().count("Score:") == 2


def test_the_current_folder_is_the_default(tmp_path):
    assert run_json("ex1", cwd=write(tmp_path, {"a.py": WRONG.read_text()}))["score"] == 50


def test_progress_has_a_line_for_each_exercise_language_and_pack(tmp_path):
    write(tmp_path, {"ex1/python/ex1.py": WRONG.read_text(), "ex4.ipynb": "{", "other.pack": "x"})
    octave_with(tmp_path / "ex1/octave", "ex1")
    write(octave_with(tmp_path / "ex2", "ex2"), {"plot.py": "print(1)"})
    run("starter", "ex3", "--out", tmp_path / "ex3")
    run("pack", "ex2", "--out", tmp_path / "week2.pack")
    done = run("progress", cwd=tmp_path)
    assert [" ".join(line.split()) for line in done.stdout.splitlines()] == [
        "ex1 (Python) 50/100 to do: gradientDescent",
        "ex1 (Octave) 100/100 passed",
        "ex2 100/100 passed",
        "ex3 0/100 not started",
        "ex4 ?/100 not graded: ex4.ipynb is not a notebook that Jupyter could open.",
        "week2.pack 100/100 passed",
    ]
    assert done.returncode == 2
    assert run("progress", tmp_path / "ex1", "--lang", "python").returncode == 1
    assert run("progress", tmp_path / "ex2").returncode == 0


def test_progress_starts_one_worker_for_a_language(tmp_path, monkeypatch, capsys):
    hosts = []
    monkeypatch.setattr("grader.grading.Host", lambda: hosts.append(Host()) or hosts[-1])
    write(tmp_path, {f"{name}.py": python_solution(name) for name in ("ex1", "ex2", "ex3")})
    assert progress.main([str(tmp_path)], standalone_mode=False) == 0
    assert (capsys.readouterr().out.count("passed"), len(hosts)) == (3, 1)


@pytest.mark.parametrize(("no_color", "colored"), [("", True), ("1", False)])
def test_a_terminal_gets_colour_unless_it_is_declined(no_color, colored):
    ours, theirs = pty.openpty()
    subprocess.run(
        [*GRADE, "ex1", RIGHT], stdout=theirs, env=environment(NO_COLOR=no_color), check=True
    )
    assert (b"\x1b[" in os.read(ours, 9999)) == colored
    os.close(ours), os.close(theirs)


def test_piped_text_is_plain_and_narrow():
    text = run("ex1", WRONG).stdout
    assert "\x1b" not in text
    assert 60 < max(map(len, text.splitlines())) <= 80


def test_github_gets_annotations_and_a_summary(tmp_path):
    github = {
        "GITHUB_ACTIONS": "true",
        "GITHUB_WORKSPACE": ROOT,
        "GITHUB_STEP_SUMMARY": tmp_path / "summary",
    }
    assert (
        "\n::error file=examples/python/partly_wrong.py,line=18,"
        in run("ex1", WRONG, **github).stdout
    )
    assert "50/100" in (tmp_path / "summary").read_text()
    assert (
        ET.fromstring(run("ex1", WRONG, "--format", "junit", **github).stdout).get("failures")
        == "1"
    )
    assert json.loads(run("ex1", WRONG, "--format", "gradescope", **github).stdout)["score"] == 50


def test_settings_change_points_and_what_is_required(tmp_path):
    write(
        tmp_path,
        {
            "grade.toml": "\ufeff[points]\r\nnormalEqn = 7.5\r\n[required]\r\ngradientDescent = false\r\n"
        },
    )
    assert run_json("ex1", WRONG, cwd=tmp_path)["max_score"] == 100  # never discovered
    record = run_json("ex1", WRONG, "--config", "grade.toml", cwd=tmp_path)
    assert record["max_score"] == 107.5
    assert [p["id"] for p in record["parts"] if p["required"]] == [
        "warmUpExercise",
        "computeCost",
        "normalEqn",
    ]


@pytest.mark.parametrize(
    ("text", "words"),
    [("stirct = true", "'stirct' is not a setting"), ("points.sigmoid = 1", "'sigmoid', but the parts"),
     ("points.normalEqn = -1", "from 0 up"), ("limits.seconds = 'x'", "above 0"), ("[", "TOML")],
)  # fmt: skip
def test_bad_settings_are_named(tmp_path, text, words):
    done = run("ex1", RIGHT, "--config", write(tmp_path, {"grade.toml": text}) / "grade.toml")
    assert done.returncode == 2
    assert words in " ".join(done.stderr.split())


def test_a_submission_in_the_exercises_place_is_not_run(tmp_path):
    code = "open('ran', 'w')\nimport utils\ngrader = utils.Grader()\nexercise = 1"
    write(tmp_path, {"a.py": code, "b.py": code})
    assert "not an exercise" in run("a.py", "b.py", cwd=tmp_path).stderr
    assert not (tmp_path / "ran").exists()
