import json
import os
import resource
import shutil
import signal
import subprocess
import sys

import pytest

from grader import Settings, StudentResult, grade_class
from grader.errors import InputError
from tests.classroom.support import RIGHT, WRONG, gradebook, records, rows, said, totals, zipped
from tests.kernels import run_on
from tests.support import (
    GRADE,
    ROOT,
    environment,
    octave_with,
    processes_in,
    python_with,
    run,
    wait_until,
    write,
)


def test_a_mixed_class(source, out):
    shutil.copytree(ROOT / "examples/octave/partly-wrong", source / "王")
    write(
        source,
        {
            "empty.py": "",
            "notes.txt": "",
            "lone/computeCost.py": RIGHT.partition("def gradientD")[0],
        },
    )
    done = run("class", "ex1", source, "--out", out, "--seed", 987654321)
    assert done.returncode == 1
    assert "empty: empty.py is empty" in done.stdout
    assert "notes.txt" in done.stdout
    assert totals(out) == {"a": "100", "b": "50", "王": "60", "lone": "50", "empty": ""}
    assert {r.get("seed") for r in records(out).values()} == {987654321, None}
    pages = [page.read_text() for page in (out / "feedback").iterdir()]
    assert len(pages) == 5
    assert not any("987654321" in page for page in pages)
    assert "feedback/b.html" in (out / "report.html").read_text()


def test_from_a_canvas_download_to_its_upload(tmp_path, out, sheet):
    files = {"one_11_501_submission.py": RIGHT, "two_LATE_12_502_submission-1.py": WRONG}
    download = zipped(tmp_path / "submissions.zip", files)
    roster = sheet(
        "Student,ID,Section,ex1 (9)\nPoints Possible,,,100\nOne,11,A,\nTwo,12,A,\nThree,13,A,\n"
    )
    done = run("class", "ex1", download, "--out", out, "--roster", roster)
    assert done.returncode == 0
    assert "No submission:\n  Three (13)" in done.stdout
    sent = rows(out / "upload.csv", "ID")
    assert {id_: row["ex1 (9)"] for id_, row in sent.items() if id_} == {"11": "100", "12": "50"}
    assert [r["late"] for r in records(out).values()] == [False, True]
    assert '"ex1 (9)"' in done.stdout
    grade_class("ex1", download, out, settings=Settings(strict=True))
    assert [path.name for path in out.glob("upload*")] == ["upload.outdated-1.csv"]
    assert gradebook(out)["11"]["name"] == "One"


def test_troublemakers_change_nobody_elses_grade(graders, tmp_path, out, open_folder):
    source, victim = tmp_path / "class", tmp_path / "class/s01/submission.py"
    python = [
        "while 1: pass",
        "os._exit(1)",
        "while 1: print(X)",
        "os.fork()",
        f"open('{victim}').read()",
        f"open('{victim}', 'w')",
        "open('../orders/9', 'w')",
    ]
    octave = [
        "while 1, end",
        "exit(1)",
        "assert(fork() > 0)",
        f"fileread('{victim}')",
        "fclose(fopen('../library/grade_driver.m', 'w'))",
    ]
    for number, code in enumerate(python):
        python_with(
            source / f"s{number}0",
            "ex1",
            f"import os\ndef normalEqn(X, y):\n {code}\n return np.linalg.pinv(X) @ y",
        )
    for number, code in enumerate(octave):
        octave_with(
            source / f"s{number}5",
            "ex1",
            normalEqn=f"function t = normalEqn(X, y)\n{code}\nt = X \\ y;",
        )
    guilty = {path.name for path in source.iterdir()}
    for number in range(7):
        write(source, {f"s{number}1/submission.py": RIGHT, f"s{number}2/submission.py": WRONG})
        shutil.copytree(ROOT / "examples/octave/partly-wrong", source / f"s{number}6")
    write(tmp_path, {"grade.toml": "limits.seconds = 1"})
    done = run(
        "class",
        "ex1",
        source,
        "--out",
        out,
        "--seed",
        7,
        "--config",
        tmp_path / "grade.toml",
        TMPDIR=open_folder,
    )
    assert done.returncode == 0
    for student, record in records(out).items():
        result = StudentResult.from_dict(record).result
        if student in guilty:
            assert [part.id for part in result.parts if not part.passed] == ["normalEqn"]
        else:
            assert result == graders("ex1").grade(source / student)
    assert (victim.read_text(), processes_in(open_folder), os.listdir(open_folder)) == (
        RIGHT,
        [],
        [],
    )


def test_a_rerun_grades_only_what_changed(source, out):
    assert grade_class("ex1", source, out).regraded == 2
    seed = records(out)["a"]["seed"]
    assert grade_class("ex1", source, out).regraded == 0
    write(source, {"b.py": RIGHT})
    assert grade_class("ex1", source, out)[::5] == ({"a": 100, "b": 100}, 1)
    assert grade_class("ex1", source, out, settings=Settings(points={"normalEqn": 5}))[::5] == (
        {"a": 105, "b": 105},
        2,
    )
    assert [record["seed"] for record in records(out).values()] == [seed, seed]


def test_a_changed_exercise_regrades_everyone(tmp_path, out):
    run("new", "errors", cwd=tmp_path)
    exercise = tmp_path / "errors.py"
    write(tmp_path, {"a.py": "def meanAbsoluteError(a, b): return abs(a - b).mean()"})
    assert grade_class(exercise, tmp_path, out).scores == {
        "a": 10
    }  # it and `out` lie in the source
    exercise.write_text(exercise.read_text().replace("points=10", "points=3"))
    assert grade_class(exercise, tmp_path, out).scores == {"a": 3}


def test_a_new_package_regrades_everyone(source, out, tmp_path, monkeypatch):
    (packages := tmp_path / "site-packages").mkdir()
    monkeypatch.syspath_prepend(packages)
    write(
        source, {"b.py": RIGHT + "\nimport extra\ndef warmUpExercise(): return np.eye(extra.five)"}
    )
    assert grade_class("ex1", source, out).scores["b"] == 90
    write(packages, {"extra.py": "five = 5"})
    assert grade_class("ex1", source, out).scores["b"] == 100


def test_a_comparison_that_fails_on_one_student_spares_the_rest(tmp_path, out):
    run("new", "errors", cwd=tmp_path)
    exercise = tmp_path / "errors.py"
    accept = "accept=lambda _, got, right: float(right[0]) / float(got[0]) < 2"
    exercise.write_text(exercise.read_text().replace("points=10", f"points=10, {accept}"))
    answer = "def meanAbsoluteError(a, b): return abs(a - b).mean()"
    write(tmp_path, {"a.py": f"{answer} * 0", "b.py": answer})
    summary = grade_class(exercise, tmp_path, out)
    assert (summary.scores, summary.grader_failed) == ({"b": 10}, True)
    assert "ZeroDivisionError" in summary.problems["a"]
    assert "ZeroDivisionError" not in (out / "feedback/a.html").read_text()


def test_edits_and_replaced_students_are_kept(source, out):
    grade_class("ex1", source, out)
    write(out, {"gradebook.csv": "my marks", "feedback/b.html": "my comments"})
    grade_class("ex1", source, out)
    assert (out / "gradebook.edited-1.csv").read_text() == "my marks"
    assert (out / "feedback/b.html").read_text() == "my comments"  # there is nothing new to say
    write(source, {"b.py": RIGHT})
    shutil.rmtree(source / "a")
    assert "removed.jsonl: a." in said(grade_class("ex1", source, out, replace=True))
    assert (out / "feedback/b.edited-1.html").read_text() == "my comments"
    assert json.loads((out / "removed.jsonl").read_text())["score"] == 100
    assert totals(out) == {"b": "100"}
    assert not [*out.glob("*/a"), *out.glob("*/a.html")]


def test_another_exercises_folder_is_refused(source, out):
    grade_class("ex1", source, out)
    with pytest.raises(InputError, match="holds the grades of ex1"):
        grade_class("ex2", source, out)
    with pytest.raises(InputError, match="folder of their own"):
        grade_class("ex1", source, source)


def kept_so_far(out):
    """The run holds its records' lock, so they are read as bytes."""
    path = out / "staff/class.sqlite"
    return path.read_bytes().count(b'"likeness"') if path.exists() else 0


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL, "full disk"])
def test_an_interrupted_run_resumes(tmp_path, out, open_folder, stop):
    slow = "\nimport time\ndef warmUpExercise():\n time.sleep(0.02)\n return np.eye(5)"
    source = write(
        tmp_path / "class", {f"s{n}.py": (RIGHT, WRONG)[n % 2] + slow for n in range(60)}
    )

    def fill_disk():
        if stop == "full disk":  # a write past this size fails, as it would there
            resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000))

    command = [*GRADE, "class", "ex1", source, "--out", out]
    with subprocess.Popen(
        command,
        env=environment(TMPDIR=open_folder),
        stderr=subprocess.PIPE,
        preexec_fn=fill_disk,
        start_new_session=True,
    ) as process:
        wait_until(lambda: stop == "full disk" or kept_so_far(out) > 5)
        if stop == signal.SIGINT:
            os.killpg(process.pid, stop)
        elif stop == signal.SIGKILL:
            process.kill()
        assert b"Traceback" not in process.communicate()[1]
    assert process.returncode != 0
    wait_until(
        lambda: not (processes_in(open_folder) or os.listdir(open_folder)),
        10 * (stop == signal.SIGKILL),
    )
    seed = json.loads((out / "run.json").read_text())["seed"]
    assert 0 < grade_class("ex1", source, out).regraded < 60
    assert totals(out) == {f"s{n}": ("100", "50")[n % 2] for n in range(60)}
    assert {record["seed"] for record in records(out).values()} == {seed}
    assert not list(out.rglob("*edited*"))


def test_a_grader_fault_is_not_a_zero_and_is_tried_again(source, out):
    octave_with(source / "c", "ex1")
    done = run("class", "ex1", source, "--out", out, OCTAVE_EXECUTABLE="/bin/false")
    assert (done.returncode, totals(out)) == (2, {"a": "100", "b": "50", "c": ""})
    assert "no fault of this submission" in records(out)["c"]["problem"]
    assert grade_class("ex1", source, out).scores["c"] == 100


def test_without_isolation_a_class_needs_consent(source, out):
    command = ["landlock"], "class", "ex1", source, "--out", out
    refused = run_on(*command)
    assert (refused.returncode, "--no-sandbox" in refused.stderr) == (2, True)
    assert run_on(*command, "--no-sandbox").returncode == 0
    assert totals(out) == {"a": "100", "b": "50"}
    assert records(out)["a"]["isolated"] is False


def test_a_script_with_threads_and_no_main_guard(source, out, tmp_path):
    script = f"""
import os, threading, time
from grader import grade_class
print("once")
threading.Thread(target=time.sleep, args=[60], daemon=True).start()
os.register_at_fork(before=lambda: print("forked"))
print(grade_class("ex1", {str(source)!r}, {str(out)!r}).scores)
"""
    write(tmp_path, {"script.py": script})
    done = subprocess.run([sys.executable, tmp_path / "script.py"], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("once\n{'a': 100, 'b': 50}\n", "")


def test_a_locale_that_is_not_utf8(tmp_path, out):
    source = write(tmp_path / "class", {"李/作业.py": RIGHT, "bob/ex1.py": WRONG})
    code = "import sys, grader; print(ascii(grader.grade_class('ex1', *sys.argv[1:]).scores))"
    locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    command = [sys.executable, "-c", code, source, out]
    printed = subprocess.check_output(command, env=environment(**locale), text=True)
    assert printed.strip() == ascii({"bob": 50, "李": 100})
    assert len(list(out.glob("feedback/李--*.html"))) == 1
    assert "Score: 100/100" in run("review", out, "李", **locale).stdout


def test_two_runs_do_not_share_a_folder(source, out):
    def interfere(done, total):
        with pytest.raises(InputError, match="Another run"):
            grade_class("ex1", source, out)
        tries.append(done)

    tries = []
    grade_class("ex1", source, out, progress=lambda *both: tries or interfere(*both))
    assert (tries, totals(out)) == ([0], {"a": "100", "b": "50"})


def test_students_text_stays_text(tmp_path, out):
    evil = "=cmd <script>x</script> \\x1b[31m\\n::error::x"
    name = "=cmd <script> ::error::x \x1b[31m.."
    source = write(
        tmp_path / "class",
        {
            f"{name}/a.py": f"def computeCost(X, y, t):\n raise ValueError('{evil}')",
            f"{name}2.py": "",
        },
    )
    printed = run("class", "ex1", source, "--out", out).stdout
    assert "\x1b" not in printed
    assert not any(line.lstrip().startswith("::") for line in printed.splitlines())
    assert not any(student.startswith("=") for student in totals(out))
    for page in out.rglob("*.html"):
        assert "=cmd &lt;script&gt;" in page.read_text()
        assert "=cmd <script>" not in page.read_text()
