"""What Windows needs, tried on Linux: its `System` uses nothing that only Windows has."""

import os
import sys
import time

import psutil
import pytest

from grader import Grader, Limits, Settings
from grader.sandbox import folders, python_command
from grader.sandbox.windows import Windows
from tests.support import ROOT, failing, parts, processes_in, python_with, write

WRONG = (ROOT / "examples" / "python" / "partly_wrong.py").read_text()


@pytest.fixture
def windows(monkeypatch, tmp_path):
    """Workers use Windows's system, in a temporary folder with an awkward name, which is returned."""
    monkeypatch.setattr(Windows, "creation_flags", 0)
    for module in ("grader.sandbox", "grader.sandbox.launch"):
        monkeypatch.setattr(f"{module}.this_system", Windows)
    (temporary := tmp_path / "Li Lei 李雷" / "Local Temp").mkdir(parents=True)
    monkeypatch.setattr("tempfile.tempdir", str(temporary))
    return temporary


def test_a_host_can_find_condas_libraries_and_no_secret(monkeypatch):
    monkeypatch.setattr(sys, "base_prefix", "/My Conda")
    for name, value in {"PATH": "/System32", "SYSTEMROOT": "/Windows", "TOKEN": "secret"}.items():
        monkeypatch.setenv(name, value)
    variables = Windows().environment("/scratch")
    path = variables["PATH"].split(os.pathsep)
    assert path.index("/My Conda/Library/bin") < path.index("/System32")
    assert (variables["SYSTEMROOT"], variables["TEMP"]) == ("/Windows", "/scratch")
    assert "TOKEN" not in variables


def test_the_process_that_is_limited_is_not_a_launcher(windows, monkeypatch, tmp_path):
    launcher = tmp_path / "python"
    launcher.write_text(f'#!/bin/sh\n"{sys.executable}" "$@"\nexit $?\n')
    launcher.chmod(0o755)
    monkeypatch.setattr(sys, "executable", str(launcher))
    assert python_command("module", [])[0] == sys._base_executable
    with Grader("ex1") as grader:
        worker = grader.worker("python")
        assert not worker.about["isolated"]
        assert psutil.Process(worker._host.process.pid).exe() == os.path.realpath(
            sys._base_executable
        )


def test_spaces_and_chinese_names_do_not_matter(windows, tmp_path):
    work = write(tmp_path / "my work 作业", {"第一 次.py": WRONG})
    with Grader("ex1") as grader:
        result = grader.grade(work)
    assert result.score == 50
    assert parts(result)["gradientDescent"].location.file == "第一 次.py"


def test_code_that_sleeps_is_stopped_in_time_and_leaves_nothing(windows, tmp_path):
    code = """
import os, time
def normalEqn(X, y):
    os.makedirs("a/b", exist_ok=True), open("a/b/log", "w"), os.chmod("a/b", 0o500)
    time.sleep(60)"""
    with Grader("ex1", settings=Settings(limits=Limits(seconds=2))) as grader:
        began = time.monotonic()
        result = grader.grade(python_with(tmp_path / "work", "ex1", code), parts=["normalEqn"])
        assert time.monotonic() - began < 18  # the backstop would take 20 seconds
    assert failing(result) == {"normalEqn": "timeout"}
    assert not list(windows.iterdir())
    assert not processes_in(windows)


def test_a_folder_that_is_held_for_a_moment_is_still_removed(monkeypatch, tmp_path):
    refusals, unlink = [PermissionError(13, "in use")] * 3, os.unlink

    def held(*arguments, **options):
        if refusals:
            raise refusals.pop()
        unlink(*arguments, **options)

    monkeypatch.setattr(os, "unlink", held)
    folders.remove(write(tmp_path / "worker", {"scratch/log": "x"}))
    assert not refusals
    assert not list(tmp_path.iterdir())
