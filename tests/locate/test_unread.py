"""Work that cannot be read is a blank with its reason, and a real zero stays a zero."""

import html
import json
import pickle

import pytest

from grader.errors import InputError
from grader.languages import LANGUAGES
from grader.submission.handin import loaded
from grader.submission.paths import Handed, gather
from tests.submission.packing import encrypted, tarred, zipped
from tests.support import SOLUTIONS, failing, octave_with, parts, python_solution, write

EX1 = python_solution("ex1")
EX1_M = {path.name: path.read_text() for path in (SOLUTIONS / "octave" / "ex1").iterdir()}
NOTEBOOK = json.dumps({"cells": [{"cell_type": "code", "source": EX1}]})
POINTER = "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n"
PLOT = {"plot.py": "def plotData(x, y):\n    pass\n"}
WRONG_COST = "function J = computeCost(X, y, theta)\nJ = sum(X * theta - y);\nend\n"
BINARY = b"\x89\0\1\2\0\0\xff"


@pytest.fixture(params=["alone", "in a class"])
def grade(request, graders):
    """Grades ex1 from a folder, or from the copy in memory that a class sends to its workers."""

    def run(folder):
        handed = gather([folder], ())
        if request.param == "in a class":
            handed = Handed(pickle.loads(pickle.dumps(loaded(handed.files))))
        return graders("ex1").grade_files(handed)

    return run


def starter(graders, language):
    return LANGUAGES[language].starter_files(graders("ex1").exercise)


def statuses(result):
    return {part.status for part in result.parts}


READABLE = {
    "ex1.py.txt": EX1,
    "EX1.PY": EX1,
    "ex1.ipynb.json": NOTEBOOK,
    "#1 homework.py": EX1,
    "ex1.tar.gz": tarred(("ex1.py", EX1)),
}


@pytest.mark.parametrize("name", READABLE)
def test_what_can_be_read_is_graded(graders, tmp_path, name):
    write(tmp_path, PLOT | {name: READABLE[name]})
    assert failing(graders("ex1").grade(tmp_path)) == {}
    assert failing(graders("ex1").grade(tmp_path / name)) == {}


@pytest.mark.parametrize("suffix", [".m.txt", ".M"])
def test_octave_under_another_suffix_is_graded(graders, tmp_path, suffix):
    write(tmp_path, {name.replace(".m", suffix): code for name, code in EX1_M.items()})
    assert failing(graders("ex1").grade(tmp_path)) == {}


UNREADABLE = {
    "ex1.ipynb": (NOTEBOOK[:-9], "ex1.ipynb"),
    "hw1.py": ("{\\rtf1\\ansi " + EX1, "a document or a web page"),
    "hw.py": ("\n<!DOCTYPE html>\n<html>", "a document or a web page"),
    "octave.ipynb": (NOTEBOOK.replace("def ", "function "), "not in Python"),
    "ex1.json": (NOTEBOOK, "ex1.json"),
    "work": (zipped(("ex1.py", EX1)), "work"),
    "work.zip.txt": (zipped(("ex1.py", EX1)), "archive"),
    "ex1.py~": (EX1, "a backup"),
    ".ex1.py.icloud": (BINARY, "unfinished download"),
    "ex1.py.crdownload": (EX1, "unfinished download"),
    "mine.ipynb": (NOTEBOOK[:-9], "mine.ipynb"),
    "ex1.py": (POINTER, "Git LFS"),
    "lfs.zip": (POINTER, "Git LFS"),
    "work.zip": (zipped(("ex1.py", EX1))[:-30], "damaged"),
    "work.tgz": (tarred(("ex1.py", EX1))[:-30], "damaged"),
    "secret.zip": (encrypted(("ex1.py", EX1)), "password"),
    "ann.rar": (BINARY, "Hand in a zip"),
    "ann.7z": (BINARY, "Hand in a zip"),
    "ex1.pyc": (BINARY, "compiled"),
    "Exercise 1.docx": (BINARY, "not a code file"),
    "ex1.py.rtf": (EX1, "not a code file"),
    "computeCost.pdf": (BINARY, "not a code file"),
    "compute_cost (1).docx": (BINARY, "not a code file"),
    "computeCost.txt": (EX1_M["computeCost.m"], "not a code file"),
    "computeCost": (EX1_M["computeCost.m"], "not a code file"),
    "ex1.txt": (EX1, "not a code file"),
    "ex1.html": (f"<pre>{html.escape(EX1).replace('def ', '<b>def</b> ')}</pre>", "not a code file"),
    "ex1.url": ("[InternetShortcut]", "only a link"),
    "submission.py.txt": (EX1, None),
}  # fmt: skip


@pytest.mark.parametrize("beside", ["a helper", "a starter"])
@pytest.mark.parametrize("name", UNREADABLE)
def test_what_cannot_be_read_is_a_blank(graders, grade, tmp_path, name, beside):
    content, words = UNREADABLE[name]
    others = PLOT if beside == "a helper" else starter(graders, "python")
    part = parts(grade(write(tmp_path, others | {name: content})))["computeCost"]
    if words is None and beside == "a helper":
        assert part.passed  # its name was free
    else:
        assert (part.status, part.score) == ("blank", None)
        assert (words or name) in part.message


@pytest.mark.parametrize("name", ["ex1.pdf", "ex1.mlx"])
def test_a_handout_with_no_starter_may_be_the_work(grade, tmp_path, name):
    assert statuses(grade(write(tmp_path, PLOT | {name: BINARY}))) == {"blank"}


@pytest.mark.parametrize("target", ["/nowhere/ex1.py", "../outside.py"])
def test_a_link_is_a_blank(grade, tmp_path, target):
    write(tmp_path, {"outside.py": EX1, "ann/plot.py": PLOT["plot.py"]})
    (tmp_path / "ann" / "ex1.py").symlink_to(target)
    result = grade(tmp_path / "ann")
    assert statuses(result) == {"blank"}
    assert "only a link" in result.parts[0].message


@pytest.mark.parametrize(
    ("name", "words"), [("ex1.rar", "Hand in a zip"), ("ex1.docx", "not a code file")]
)
def test_with_nothing_to_read_the_reason_is_given(grade, tmp_path, name, words):
    with pytest.raises(InputError, match=words):
        grade(write(tmp_path, {name: BINARY}))


BYSTANDERS = {
    "ex1.pdf": BINARY,
    "ex1.mlx": BINARY,
    "ex1_companion.mlx": BINARY,
    "ex1.html": "<h1>ex1</h1>\n<pre>\nfunction J = computeCost(X, y, theta)\n</pre>\nIt's for you.",
    "ex1data1.txt": "1,2\n",
    "ex1 notes.txt": "I did not get to computeCost(X, y, theta).",
    "README": "Read ex1.pdf.",
    "syllabus.docx": BINARY,
    "data.rar": BINARY,
    "digits.csv.gz": BINARY,
    "ex1.py": " \n",
    "normalEqn.txt": "",
    "ex1.zip": "",
    "ex2.ipynb": NOTEBOOK[:-9],
    "ex2.rar": BINARY,
    "submission.pyc": BINARY,
    "__pycache__/ex1.pyc": BINARY,
    "~$ex1.docx": BINARY,
}


@pytest.mark.parametrize("language", LANGUAGES)
def test_an_untouched_starter_is_a_zero_whatever_lies_beside_it(graders, grade, tmp_path, language):
    files = BYSTANDERS | {"submission.py": ""} | starter(graders, language)
    write(tmp_path / "week2", files)
    write(tmp_path, {"week5/cut.ipynb": NOTEBOOK[:-9], "week5/more.rar": BINARY})
    (tmp_path / "week2" / "python").symlink_to("/nowhere/python")
    result = grade(tmp_path)
    assert (statuses(result), result.score) == ({"not_attempted"}, 0)


def test_a_report_beside_partial_work_buys_no_blank(grade, tmp_path):
    documents = dict.fromkeys(["ex1.pdf", "ex1 report.docx", "ex1.mlx"], BINARY)
    result = grade(write(tmp_path, documents | {"computeCost.m": EX1_M["computeCost.m"]}))
    assert statuses(result) == {"passed", "missing"}


@pytest.mark.parametrize(
    ("name", "content", "status"),
    [("normalEqn.mlx", BINARY, "blank"), ("normalEqn.m", POINTER, "blank"), ("normalEqn.m", " \n", "missing")],
)  # fmt: skip
def test_one_unreadable_octave_file_touches_one_part(grade, tmp_path, name, content, status):
    (octave_with(tmp_path, "ex1") / "normalEqn.m").unlink()
    result = grade(write(tmp_path, {name: content}))
    assert failing(result) == {"normalEqn": status}
    assert name in " ".join(result.notices)


@pytest.mark.parametrize(
    "files",
    [
        {"computeCost.m": WRONG_COST.replace("sum(", "half("), "half.m": POINTER},
        {"a.py": "import half\ndef computeCost(X, y, theta):\n return half.of(X @ theta - y)", "half.py": POINTER},
        {"a.py": "from half import of\ndef computeCost(X, y, theta):\n return of(X @ theta - y)", "half.py": POINTER},
    ],
    ids=["octave", "import", "from"],
)  # fmt: skip
def test_a_function_whose_helper_is_unreadable_is_a_blank(grade, tmp_path, files):
    part = parts(grade(write(tmp_path, files)))["computeCost"]
    assert part.status == "blank"
    assert "needs half" in part.message


def test_a_full_zip_beside_two_of_its_files_loses_nothing(grade, tmp_path):
    loose = {name: EX1_M[name] for name in ("warmUpExercise.m", "computeCost.m")}
    assert failing(grade(write(tmp_path, loose | {"all.zip": zipped(*EX1_M.items())}))) == {}


def test_work_may_be_partly_loose_and_partly_packed(graders, grade, tmp_path):
    loose = {name: EX1_M[name] for name in ("warmUpExercise.m", "computeCost.m")}
    untouched = starter(graders, "octave")
    packed = EX1_M | {name: untouched[name] for name in loose}
    assert failing(grade(write(tmp_path, loose | {"all.zip": zipped(*packed.items())}))) == {}


@pytest.mark.parametrize("rest", [{}, EX1_M], ids=["one file", "every file"])
def test_copies_that_differ_are_not_guessed_between(grade, tmp_path, rest):
    write(tmp_path, rest | {"computeCost.m": WRONG_COST, "all.zip": zipped(*EX1_M.items())})
    with pytest.raises(InputError, match=r"in computeCost\.m and .* inside all\.zip"):
        grade(tmp_path)


def test_the_courses_download_and_a_backup_do_not_get_in_the_way(graders, grade, tmp_path):
    download = zipped(*starter(graders, "octave").items())
    backup = zipped(*(EX1_M | {"computeCost.m": WRONG_COST}).items())
    result = grade(write(tmp_path, EX1_M | {"course-ex1.zip": download, "old.zip": backup}))
    assert failing(result) == {}
    assert "passed over course-ex1/ (Octave) and old/" in result.notices[0]
