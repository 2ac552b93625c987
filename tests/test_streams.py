"""The command's status and files do not depend on who reads its output, or on the locale."""

import json
import os
import subprocess

import pytest

from tests.support import GRADE, ROOT, environment, python_solution, run, write

RIGHT = ROOT / "examples" / "python" / "right.py"
WRONG = ROOT / "examples" / "python" / "partly_wrong.py"
ASCII = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}


@pytest.mark.parametrize("closed", [">&-", "<&- >&- 2>&-"])
@pytest.mark.parametrize(("work", "status"), [(RIGHT, 0), (WRONG, 1), ("nothing.py", 2)])
def test_closed_streams_change_no_status(closed, work, status):
    command = ["sh", "-c", f'exec "$@" {closed}', "sh", *GRADE, "ex1", work]
    done = subprocess.run(command, env=environment(), capture_output=True, text=True)
    assert done.returncode == status
    assert "Traceback" not in done.stderr


def test_a_reader_that_has_left_changes_no_status_and_no_file(tmp_path):
    write(tmp_path, {"in/ann/ex1.py": python_solution("ex1"), "in/bob/ex1.py": WRONG.read_text()})
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as pipe:
        for arguments in (["ex1", RIGHT], ["list"], ["class", "ex1", "in", "--out", "out"]):
            command = [*GRADE, *arguments]
            done = subprocess.run(
                command, cwd=tmp_path, env=environment(), stdout=pipe, stderr=pipe
            )
            assert done.returncode == 0, arguments
    assert len((tmp_path / "out" / "results.jsonl").read_text().splitlines()) == 2


def test_output_that_is_lost_on_a_full_disk_is_an_error():
    with open("/dev/full", "wb") as full:
        done = subprocess.run(
            [*GRADE, "ex1", RIGHT], env=environment(), stdout=full, stderr=subprocess.PIPE
        )
    assert done.returncode == 2
    assert b"No space left" in done.stderr


def test_names_survive_a_locale_that_is_not_utf8(tmp_path):
    write(tmp_path, {"作业/第一.py": WRONG.read_text()})
    done = run("ex1", tmp_path / "作业", "--format=json", **ASCII)
    locations = [part["location"] for part in json.loads(done.stdout)["parts"] if part["location"]]
    assert (done.returncode, locations[0]["file"]) == (1, "第一.py")
    refused = run("ex1", "没有.py", PYTHONIOENCODING="ascii", **ASCII)
    assert refused.returncode == 2
    assert "没有.py" in refused.stderr
