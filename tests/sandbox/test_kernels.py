"""On a kernel that lacks a layer, the others hold, right work passes, and `doctor` tells the truth."""

import json
import os
import subprocess
import sys

import pytest

from tests.kernels import run_on
from tests.support import write

IS_ROOT = os.geteuid() == 0
# A right warm-up, which keeps a log and tries to change three files outside its folder.
MEDDLING = {
    "python": (
        "ex1.py",
        """
import os
import numpy as np
def warmUpExercise():
    for change in (
        lambda: open("{0}/written", "w").write("changed"),
        lambda: os.rename("{0}/renamed", "{0}/moved"),
        lambda: os.remove("{0}/deleted"),
    ):
        try:
            change()
        except OSError:
            pass
    open("log", "w").write("x")
    os.remove("log")
    return np.eye(5)
""",
    ),
    "octave": (
        "warmUpExercise.m",
        """
function A = warmUpExercise()
  file = fopen('{0}/written', 'w');
  if file >= 0, fputs(file, 'changed'); fclose(file); end
  [~] = rename('{0}/renamed', '{0}/moved');
  [~] = unlink('{0}/deleted');
  file = fopen('log', 'w'); fputs(file, 'x'); fclose(file);
  assert(unlink('log'), 0);
  A = eye(5);
end
""",
    ),
}
UNTOUCHED = dict.fromkeys(("written", "renamed", "deleted"), "mine")


def can_mount():
    flags = "--mount" if IS_ROOT else "--map-root-user --mount"
    return subprocess.run(f"unshare {flags} true", shell=True, capture_output=True).returncode == 0


def after_meddling(lacking, language, work, outside):
    for path in write(outside, UNTOUCHED).iterdir():
        path.chmod(0o666)
    name, code = MEDDLING[language]
    write(work, {name: code.format(outside)})
    done = run_on(lacking, "ex1", work, "--part=warmUpExercise", "--format=json")
    assert done.returncode == 0, done.stdout + done.stderr
    assert not json.loads(done.stdout)["isolated"]
    return {path.name: path.read_text() for path in outside.iterdir()}


def doctor(*lacking, **variables):
    """What it says of each language, on one line."""
    done = run_on(lacking, "doctor", **variables)
    assert done.returncode == 0, done.stdout + done.stderr
    sections = " ".join(done.stdout.split()).split("Grading ")[1:]
    assert len(sections) == 2
    return sections


@pytest.mark.parametrize("language", MEDDLING)
def test_without_landlock_no_file_can_be_changed(language, tmp_path, open_folder):
    left = after_meddling(["landlock"], language, tmp_path, open_folder)
    assert left == (UNTOUCHED if can_mount() else UNTOUCHED | {"written": "changed"})


@pytest.mark.parametrize("language", MEDDLING)
def test_with_only_seccomp_no_file_is_deleted_or_renamed(language, tmp_path, open_folder):
    left = after_meddling(["landlock", "namespaces"], language, tmp_path, open_folder)
    assert left == UNTOUCHED | {"written": "changed"}


def test_with_neither_the_meddling_succeeds(tmp_path, open_folder):
    left = after_meddling(["landlock", "seccomp"], "python", tmp_path, open_folder)
    assert left == {"written": "changed", "moved": "mine"}


def test_an_ordinary_user_gets_read_only_mounts_too(open_folder):
    code = f"""
import errno, os
from grader.sandbox.linux import libc, mounts
if os.geteuid() == 0:
    os.setresgid(65533, 65533, 65533), os.setresuid(65533, 65533, 65533)
    libc.prctl(4, 1)  # dumpable, like a process that began as this user
os.mkdir(scratch := "{open_folder}/scratch")
if mounts.read_only_works(scratch):
    mounts.make_read_only(scratch)
    open(scratch + "/log", "w")
try:
    open("{open_folder}/outside", "w")
except OSError as error:
    print(errno.errorcode[error.errno])
"""
    user = {"user": 65533, "group": 65533} if IS_ROOT else {}
    allowed = subprocess.run(["unshare", "-Urm", "true"], capture_output=True, **user)
    printed = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert printed == ("EROFS\n" if allowed.returncode == 0 else "")


@pytest.mark.parametrize(
    ("lacking", "said"),
    [
        (
            ["landlock at boot", "namespaces"],
            ["landlock: no. The kernel has it, but it is off", "seccomp: ok", "but not delete"],
        ),
        (["seccomp"], ["landlock: ok", "seccomp: no. The kernel takes no", "use the network"]),
        (["no new privileges"], ["landlock: no. The kernel refuses", "delete and rename"]),
    ],
)
def test_doctor_names_the_cause_and_what_is_left(lacking, said):
    for section in doctor(*lacking):
        for words in ("round trip: ok", "isolated: no", *said):
            assert words in section


def test_a_refused_setting_that_confines_nothing_costs_nothing(tmp_path):
    """With a private temporary folder, root's sandbox needs a capability in order to read."""
    python, octave = doctor("death signal", "ambient capabilities", TMPDIR=tmp_path)
    assert "unprivileged: ok isolated: yes" in python
    assert "round trip: ok landlock: ok seccomp: ok" in octave
    # Octave is a program, which only an ambient capability would reach.
    assert ("unprivileged: no" in octave and "start processes" in octave) == IS_ROOT


def test_root_that_cannot_keep_its_capability_stays_root_and_says_so(tmp_path):
    for section in doctor("keeping capabilities", TMPDIR=tmp_path):
        assert "round trip: ok landlock: ok seccomp: ok" in section
        assert ("Student code stays root" in section) == IS_ROOT
