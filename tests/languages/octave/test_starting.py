"""Finding and starting Octave."""

import os
import shlex
import shutil
import subprocess
from importlib import import_module
from pathlib import Path

import pytest

from grader import GradeError, Grader, grade
from grader.languages.octave import runtime
from tests.support import (
    GRADE,
    SOLUTIONS,
    environment,
    processes_in,
    run_json,
    wait_until,
    write,
)

WORK = SOLUTIONS / "octave" / "ex1"
finding = import_module(runtime.__module__)


def script(folder, body):
    path = write(folder, {"wrapper": f"#!/bin/sh\n{body}\n"}) / "wrapper"
    path.chmod(0o755)
    return path


@pytest.mark.parametrize("name", ["a:b", "a\"b 'c' \\ 李"])
def test_the_temporary_folders_name_does_not_matter(open_folder, name):
    (open_folder / name).mkdir()
    assert run_json("ex1", WORK, TMPDIR=open_folder / name)["score"] == 100


@pytest.mark.parametrize("start", ["exec", "echo Welcome;"])
def test_a_wrapper_script_works_in_the_sandbox(tmp_path, monkeypatch, start):
    real = Path(finding.find_octave()).resolve()
    home = f"export OCTAVE_HOME={shlex.quote(str(real.parents[1]))}"
    wrapper = script(tmp_path, f'{home}\n{start} {shlex.quote(str(real))} "$@"')
    monkeypatch.setenv("OCTAVE_EXECUTABLE", str(wrapper))
    assert grade("ex1", WORK).score == 100


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("echo no licence >&2; exit 3", "status 3 and said: no licence"),
        ("echo '<executable=/app/bin/octave-cli>'", "in a container"),
        ("sleep 30", "did not start within 0.5 seconds.*not in the work"),
    ],
)
def test_a_wrapper_that_fails_is_named_with_the_cause(tmp_path, monkeypatch, body, words):
    monkeypatch.setattr(finding, "START_SECONDS", 0.5)
    monkeypatch.setenv("OCTAVE_EXECUTABLE", str(script(tmp_path, f"cd {tmp_path}; {body}")))
    with pytest.raises(GradeError, match=words):
        grade("ex1", WORK)
    wait_until(lambda: not processes_in(tmp_path), seconds=5)


def test_a_stalled_wrapper_ends_with_a_killed_grader(tmp_path):
    wrapper = script(tmp_path, f"cd {tmp_path}; sleep 30")
    with subprocess.Popen([*GRADE, "ex1", WORK], env=environment(OCTAVE_EXECUTABLE=wrapper)) as run:
        wait_until(lambda: processes_in(tmp_path))
        run.kill()
    wait_until(lambda: not processes_in(tmp_path), seconds=5)


def test_an_octave_that_is_late_is_ended(open_folder, monkeypatch):
    monkeypatch.setattr(finding, "START_SECONDS", 0.01)
    monkeypatch.setattr("tempfile.tempdir", str(open_folder))
    with pytest.raises(GradeError, match=r"did not start within 0\.01 seconds.*not in the work"):
        grade("ex1", WORK)
    wait_until(lambda: not processes_in(open_folder), seconds=5)


def test_a_program_that_is_no_octave_is_quoted(open_folder, monkeypatch):
    (open_folder / "bin").mkdir()
    impostor = shutil.copy(shutil.which("env"), open_folder / "bin" / "octave-cli")
    monkeypatch.setenv("OCTAVE_EXECUTABLE", str(impostor))
    with pytest.raises(GradeError, match=r"did not start: .*unrecognized option"):
        grade("ex1", WORK)


def test_the_newest_octave_of_the_windows_installer_is_found(tmp_path, monkeypatch):
    old, new = (f"GNU Octave/Octave-{v}/mingw64/bin/octave-cli.exe" for v in ("9.4.0", "10.3.0"))
    write(tmp_path, {f"all/{old}": "", f"mine/Programs/{new}": ""})
    monkeypatch.setenv("PROGRAMFILES", str(tmp_path / "all"))
    assert finding.installed("win32") == str(tmp_path / "all" / old)
    monkeypatch.setenv("LOCALAPPDATA", str(tmp_path / "mine"))
    assert finding.installed("win32") == str(tmp_path / "mine/Programs" / new)


@pytest.mark.parametrize(
    "place", ["opt/homebrew/bin", "Applications/Octave-9.2.app/Contents/Resources/usr/bin"]
)
def test_octave_is_found_where_macos_has_it(tmp_path, place):
    assert finding.installed("darwin", tmp_path) is None
    write(tmp_path, {f"{place}/octave-cli": ""})
    assert finding.installed("darwin", tmp_path) == str(tmp_path / place / "octave-cli")


def test_without_forks_octave_starts_from_a_folder_with_a_space(tmp_path, monkeypatch):
    real = Path(runtime().options["executable"]).resolve()
    (tmp_path / "GNU Octave" / "bin").mkdir(parents=True)
    (tmp_path / "GNU Octave" / "lib").symlink_to(real.parents[1] / "lib")
    copy = shutil.copy(real, tmp_path / "GNU Octave" / "bin" / "octave-cli")
    monkeypatch.setenv("OCTAVE_EXECUTABLE", str(copy))
    monkeypatch.setenv("OCTAVE_HOME", str(real.parents[1]))
    monkeypatch.delattr(os, "fork")
    with Grader("ex1", sandbox=False) as grader:
        assert grader.grade(WORK).score == 100
        assert grader.grade(WORK).score == 100
