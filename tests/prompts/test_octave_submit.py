"""`submit`, at the prompt of a real Octave."""

import os
import re
import shutil
import signal
import sys
from contextlib import contextmanager
from pathlib import Path

import pexpect
import psutil
import pytest

from grader.languages.octave.installation import find_octave
from grader.prompts.octave import SUBMIT_FILE, submit_text
from tests.support import (
    environment,
    octave_with,
    parts,
    processes_in,
    python_solution,
    run,
    wait_until,
    write,
)

HANGS = "function t = normalEqn(X, y)\nfopen('running', 'w'); while 1, end"
SYSTEM_PATH = "/usr/bin:/bin"


def started(folder, exercise, name=None):
    octave_with(folder, exercise)
    return write(folder, {SUBMIT_FILE: submit_text(name or exercise, folder)})


class Prompt:
    def __init__(self, terminal):
        self.terminal = terminal

    def type(self, line):
        self.terminal.sendline(line)
        return self.wait()

    def wait(self):
        self.terminal.expect(r"octave:\d+> ")
        return self.terminal.before

    def graders(self):
        children = psutil.Process(self.terminal.pid).children()
        return [
            each for each in children if each.status() != "zombie" and "prompt" in each.cmdline()
        ]


@contextmanager
def octave_in(folder, **variables):
    octave = Path(find_octave()).resolve()
    variables = {"PATH": SYSTEM_PATH, "OCTAVE_HOME": octave.parents[1], "TERM": "dumb"} | variables
    options = ["--norc", "--quiet", "--no-history", "--no-line-editing"]
    with pexpect.spawn(
        str(octave), options, cwd=folder, env=environment(**variables), encoding="utf-8", timeout=60
    ) as terminal:
        prompt = Prompt(terminal)
        prompt.wait()
        yield prompt


def test_one_process_serves_every_call_with_new_cases(tmp_path):
    root = tmp_path / 'Zoë\'s "ML" $HOME 100% \\n'
    first, _ = started(root / "ex1", "ex1"), started(root / "ex2", "ex2")
    with octave_in(first) as prompt:
        reports = [prompt.type("submit")]
        (grader,) = prompt.graders()
        grader.send_signal(signal.SIGINT)  # as Ctrl-C at the prompt does
        write(first, {"computeCost.m": "function J = computeCost(X, y, t)\nJ = sum(y);"})
        write(first, {"submission.py": python_solution("ex1")})  # it is not what Octave submits
        reports += [prompt.type("clear all; submit computeCost"), prompt.type("cd ../ex2; submit")]
        assert "has no part 'nope'" in prompt.type("submit nope")
        assert prompt.graders() == [grader]
    assert re.findall(r"Score: (\S+)", "".join(reports)) == ["100/100", "0/40", "100/100"]
    assert "ex2: Logistic regression" in reports[2]
    assert len(set(re.findall(r"seed (\d+)", "".join(reports)))) == 3


def test_after_fclose_all_the_students_files_are_left_alone(tmp_path):
    with octave_in(started(tmp_path, "ex1")) as prompt:
        prompt.type("submit")
        prompt.type("fclose all; for name = 'abcdef', files.(name) = fopen(name, 'w'); end")
        assert "Score: 100/100" in prompt.type("submit")
        prompt.type("structfun(@(file) fputs(file, 'mine'), files); structfun(@fclose, files);")
        wait_until(lambda: len(prompt.graders()) == 1)
    assert {(tmp_path / name).read_text() for name in "abcdef"} == {"mine"}


def test_ctrl_c_stops_a_call_and_the_next_gets_its_own_answer(tmp_path, open_folder):
    write(started(tmp_path, "ex1"), {"normalEqn.m": HANGS})
    with octave_in(tmp_path, TMPDIR=open_folder) as prompt:
        prompt.terminal.sendline("submit")
        wait_until(lambda: list(open_folder.glob("*/scratch/running")))
        prompt.terminal.sendintr()
        assert "Score" not in prompt.wait()
        assert "Score: 40/40" in prompt.type("submit computeCost")


@pytest.mark.parametrize("ending", ["exit", "kill"])
def test_all_ends_with_octave(tmp_path, open_folder, ending):
    with octave_in(started(tmp_path, "ex1"), TMPDIR=open_folder) as prompt:
        prompt.type("submit")
        (grader,) = prompt.graders()
        assert grader.net_connections() == []
        # Another child of Octave's, which holds the requests open.
        other = re.search(r"ans = (\d+)", prompt.type("system('exec sleep 60', false, 'async')"))
        if ending == "exit":
            prompt.terminal.sendline("exit")
        else:
            prompt.terminal.kill(9)
        wait_until(lambda: not (processes_in(open_folder) or os.listdir(open_folder)), 20)
        wait_until(lambda: not grader.is_running() or grader.status() == "zombie", 20)
        if psutil.pid_exists(int(other[1])):
            psutil.Process(int(other[1])).kill()


def test_path_comes_first_unless_that_grade_is_another_program(tmp_path):
    ours = Path(sys.executable).with_name("grade")
    folder = write(tmp_path / "it's a bin", {"grade": "#!/bin/sh\necho Usage"})
    (folder / "grade").chmod(0o755)
    with octave_in(started(tmp_path / "ex1", "ex1"), PATH=f"{folder}:{SYSTEM_PATH}") as prompt:
        assert "Score: 100/100" in prompt.type("submit")
        write(folder, {"grade": f'#!/bin/sh\ntouch "$0 ran"; exec "{ours}" "$@"'})
        assert "Score: 100/100" in prompt.type("fclose all; submit")
    assert (folder / "grade ran").exists()


def test_without_grade_it_says_so(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "executable", "/gone/python")
    with octave_in(started(tmp_path, "ex1")) as prompt:
        assert "grade cannot be started" in prompt.type("submit")


def test_a_pack_may_move_with_its_starter(tmp_path):
    pack = tmp_path / "here" / "wöche 1.pack"
    run("pack", "ex1", "--out", pack)
    started(pack.parent / "work", "ex1", pack)
    shutil.move(pack.parent, tmp_path / "there")
    with octave_in(tmp_path / "there" / "work") as prompt:
        assert "Practice score: 100/100" in prompt.type("submit")


def test_submit_is_neither_graded_nor_run(tmp_path, graders):
    calls_it = "function A = warmUpExercise()\nA = eye(5);\nsubmit\nend"
    write(started(tmp_path, "ex1"), {"warmUpExercise.m": calls_it})
    (tmp_path / "computeCost.m").unlink()
    result = graders("ex1").grade(tmp_path)
    assert parts(result)["warmUpExercise"].passed
    assert "submit" not in str(result.to_dict())
