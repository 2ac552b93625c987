"""Reviews, flags and the code for a similarity tool: all that students must not be handed."""

import ast
import html
import json
import re
import shutil

import numpy as np
import pytest

from grader import grade_class
from grader.classroom.appeal import look_up
from grader.errors import InputError
from tests.classroom.support import RIGHT, WRONG, unzipped, zipped
from tests.support import ROOT, run, write

COST = "import numpy as np\ndef computeCost(X, y, theta):\n"
NOT_HALVED = COST + "    return np.mean((X @ theta - y) ** 2)\n"
TELLTALE = (
    COST + "    print(X)\n    if len(y) > 4:\n        raise ValueError(str(X))\n    return 0.5\n"
)
ROSTER = 'Student,ID,ex1 (9)\n"Müller, Jo",11,\n"Miller, Jo",12,\nCy,13,\nDi,14,\nEd,15,\nFay,16,\nGus,17,\nHal,18,\nIda,19,\n'


def notebook(*cells):
    code = [{"cell_type": "code", "metadata": {}, "outputs": [], "source": cell} for cell in cells]
    return json.dumps({"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": code})


@pytest.fixture(scope="module")
def out(tmp_path_factory, graders):
    """A graded class, whose download is gone."""
    folder = tmp_path_factory.mktemp("class")
    run("starter", "ex1", "--lang", "python", "--out", folder / "starter")
    starter = (folder / "starter/submission.py").read_text()
    cost = next(
        p
        for p in graders("ex1").grade(write(folder / "one", {"a.py": NOT_HALVED})).parts
        if p.id == "computeCost"
    )
    files = {
        "mullerjo_11_1_a.py": NOT_HALVED,
        "millerjo_12_2_a.py": TELLTALE,
        "cy_13_3_a.py": WRONG,
        "di_14_4_mine.py": WRONG.replace("\n", "\r\n\r\n"),
        "ed_15_5_a.ipynb": notebook("%matplotlib inline\n!ls", RIGHT),
        "fay_16_6_a.py": starter + "\n\ndef warmUpExercise():\n    return np.eye(5)\n",
        "gus_17_7_a.py": COST + f"    return {cost.example.expected}\n",
        "hal_18_8_a.py": starter,
        "ida_19_9_a.py": starter,
    }
    for number, path in enumerate((ROOT / "examples/octave/partly-wrong").iterdir(), 20):
        files[f"oz_20_{number}_{path.name}"] = path.read_text()
    files["oz_20_30_normalEqn.m"] = (
        "function theta = normalEqn(X, y)\ntheta = zeros(size(X, 2), 1);\n% ===== YOUR CODE HERE =====\n\n% ==============\nend\n"
    )
    download = zipped(folder / "in/all.zip", files)
    roster = write(folder / "in", {"roster.csv": ROSTER}) / "roster.csv"
    grade_class("ex1", download, folder / "out", roster=roster, seed=7)
    shutil.rmtree(folder / "in")
    return folder / "out"


def test_a_review_shows_the_code_and_calls_that_can_be_pasted(out):
    printed = run("review", out, "jo", "muller").stdout
    assert "   3      return np.mean((X @ theta - y) ** 2)\n" in printed
    cases = re.findall(
        r"hidden case \d+ of \d+\n(.*?)\nExpected: (\S+)\nGot: (\S+)", printed, re.DOTALL
    )
    assert len(cases) > 3
    for call, expected, got in cases:
        *setup, last = call.splitlines()
        namespace = {}
        exec("\n".join([NOT_HALVED, *setup]), namespace)
        assert np.isclose(eval(last, namespace), float(got), rtol=1e-3)
        assert np.isclose(float(got), 2 * float(expected), rtol=1e-3)


@pytest.mark.parametrize("who", ["11", "Müller", "MULL", "Jo Müller", "mullerjo"])
def test_a_student_is_found_by_id_or_by_part_of_a_name(out, who):
    assert look_up(out, who)[1].student == "11"


@pytest.mark.parametrize(
    ("who", "cause"),
    [("jo", r"(?s)fits 2.*Müller, Jo \(11\)"), ("1", "no student"), ("", "no student")],
)
def test_nobody_is_guessed(out, who, cause):
    with pytest.raises(InputError, match=cause):
        look_up(out, who)


def test_a_folder_without_results_is_refused(tmp_path):
    done = run("review", tmp_path, "ann")
    assert (done.returncode, list(tmp_path.iterdir())) == (2, [])
    assert "not a results folder" in " ".join(done.stderr.split())


@pytest.mark.parametrize(
    "student", ["11", "12", "13", "20"], ids=["wrong", "telltale", "steps", "octave"]
)
def test_no_hidden_case_reaches_a_students_page(out, student):
    failures = look_up(out, student)[2].failures
    texts = [text for cases in failures.values() for case in cases for text in case]
    secrets = {number[:6] for text in texts for number in re.findall(r"\d+\.\d{4,}", text)}
    staff_page = (out / f"staff/{student}.html").read_text()
    assert len(secrets) > 20
    assert all(secret in staff_page for secret in secrets)
    pages = [
        page for name, page in unzipped(out / "feedback.zip").items() if f"_{student}_" in name
    ]
    assert pages == [(out / f"feedback/{student}.html").read_text()]
    text = html.unescape(re.sub(r"<[^>]*>", "", pages[0]))
    assert not secrets & {number[:6] for number in re.findall(r"\d+\.\d{4,}", text)}
    assert not re.search("seed|staff|identical|hard-coded in", pages[0])


def test_flags_are_for_staff_and_cost_nothing(out):
    marks = {student: look_up(out, str(student))[1] for student in range(11, 21)}
    flags = {student: list(mark.flags) for student, mark in marks.items() if mark.flags}
    assert flags == {13: ["identical code"], 14: ["identical code"], 17: ["hard-coded"]}
    assert "Di (14)" in marks[13].flags["identical code"]
    assert marks[13].score == marks[14].score == 50


def test_code_is_laid_out_without_the_starters_text(out):
    laid_out = {
        str(path.relative_to(out / "code")): path.read_text() for path in out.glob("code/*/*")
    }
    assert {"15/a.py", "20/computeCost.m"} <= laid_out.keys()
    assert not {"18/a.py", "20/normalEqn.m"} & laid_out.keys()
    assert "normalEqn.m" in look_up(out, "20")[2].code
    assert "def gradientDescent" in laid_out["15/a.py"]
    assert "YOUR CODE HERE" in (out / "starter/python/submission.py").read_text()
    assert not re.search("YOUR CODE HERE|Returns", laid_out["16/a.py"])
    assert "np.eye(5)" in laid_out["16/a.py"]
    for name, code in laid_out.items():
        if name.endswith(".py"):
            ast.parse(code)
