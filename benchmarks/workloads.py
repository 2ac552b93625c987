"""Submissions to time, made from the solutions that the tests use."""

import base64
import csv
import json
import random
import re
import shutil
from pathlib import Path

SOLUTIONS = Path(__file__).parents[1] / "tests" / "solutions"

TWIN_SOLUTIONS = {
    "python": ("ridge.py", "def ridge(X, y, w):\n    return ((X @ w - y) ** 2).mean() + w @ w\n"),
    "octave": ("ridge.m", "function J = ridge(X, y, w)\n  J = meansq(X * w - y) + w' * w;\nend\n"),
}
_TWIN_FOLDER = """
title = "Ridge"

[[part]]
setup = "{}"
call = "J = ridge(X, y, w)"
points = 10
"""
TWIN_FOLDERS = {
    "python": _TWIN_FOLDER.format(
        "from numpy.random import rand; X = rand(9, 3); y = rand(9); w = rand(3)"
    ),
    "octave": _TWIN_FOLDER.format("X = rand(9, 3); y = rand(9, 1); w = rand(3, 1);"),
}
TWIN_MODULE = f"""
from grader import Exercise, Function, Part, Value

{TWIN_SOLUTIONS["python"][1]}
def draw(rng, case):
    return rng.random((9, 3)), rng.random(9), rng.random(3)

part = Part(10, ([[1, 2], [0, 1], [3, 1]], [1, 0, 2], [1, -1]), draw)
takes = [Value("X"), Value("y"), Value("w")]
exercise = Exercise("Ridge", [Function(ridge, "Return the cost.", takes, [Value("J")], [part])])
"""


def right(folder, exercise, language):
    if language == "octave":
        return Path(shutil.copytree(SOLUTIONS / "octave" / exercise, folder))
    folder.mkdir(parents=True)
    shutil.copy(SOLUTIONS / "python" / f"{exercise}.py", folder / "submission.py")
    return folder


def spoil(folder):
    """Turn each subtraction and division in the code into another operation."""
    for path in folder.iterdir():
        path.write_text(re.sub(r" (\.?)/ ", r" \1* ", path.read_text().replace(" - ", " + ")))
    return folder


def cohort(folder, language, size, *, exercise="ex1", wrong=0.0):
    """Distinct submissions in every style that the tests have. `wrong` is the share spoiled."""
    rng = random.Random(size)
    styles = sorted(path.stem for path in (SOLUTIONS / language).glob(f"{exercise}*"))
    for number in range(size):
        student = right(folder / f"s{number:05}", styles[number % len(styles)], language)
        if rng.random() < wrong:
            spoil(student)
        _add_remarks(student, rng)
    return folder


def copies(folder, work, size):
    """A class in which everyone hands in `work`, with remarks of their own."""
    rng = random.Random(size)
    for number in range(size):
        _add_remarks(Path(shutil.copytree(work, folder / f"s{number:05}")), rng)
    return folder


def _add_remarks(student, rng):
    for path in student.iterdir():
        remarks = "".join(f"# remark {rng.random()}\n" for _ in range(rng.randrange(5, 30)))
        path.write_text(remarks + path.read_text())


def real_class(folder, listing, checkouts, exercise):
    """Every submission to one exercise, from a list and checkouts as `accuracy.py` takes them."""
    with listing.open(encoding="utf-8") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        places = {
            checkouts / f"{row['repo'].replace('/', '+')}@{row['commit'][:8]}" / row["path"]
            for row in rows
            if row["exercise"] == exercise
        }
    for number, place in enumerate(sorted(places)):
        shutil.copytree(place, folder / f"s{number:05}")
    return folder


def padded(folder, language, lines):
    """Right ex1 work, in which the first file has grown by about so many lines of other code."""
    first = min(right(folder, "ex1", language).iterdir())
    other = {
        "python": "\ndef other{}(x):\n" + "    x = 2 * x + 1\n" * 48,
        "octave": "\nfunction x = other{}(x)\n" + "  x = 2 * x + 1;\n" * 47 + "end\n",
    }[language]
    first.write_text(first.read_text() + "".join(map(other.format, range(lines // 50))))
    return folder


def twin_exercises(folder, language):
    """One exercise as a folder and as a module, and the folder of its solution."""
    name, code = TWIN_SOLUTIONS[language]
    solution = folder / "ridge" / "solution"
    solution.mkdir(parents=True)
    (solution / name).write_text(code)
    (folder / "ridge" / "exercise.toml").write_text(TWIN_FOLDERS[language])
    (folder / "ridge_module.py").write_text(TWIN_MODULE)
    return folder / "ridge", folder / "ridge_module.py", solution


def notebook(folder):
    """4 MB, most of it plots, as real ones are."""
    plot = {"data": {"image/png": base64.b64encode(random.randbytes(75_000)).decode()}}
    code = (SOLUTIONS / "python" / "ex1.py").read_text().split("\n\n\n")
    code += [f"%time data{n} = np.loadtxt('data.txt')\nplt.plot(data{n})" for n in range(32)]
    cells = [{"cell_type": "code", "source": text, "outputs": [plot]} for text in code]
    folder.mkdir()
    (folder / "work.ipynb").write_text(json.dumps({"cells": cells}))
    return folder


def repository(folder, language, exercises):
    """Every exercise, each with thirty files of other code."""
    for exercise in exercises:
        work = right(folder / f"machine-learning-{exercise}" / exercise, exercise, language)
        for number in range(30):
            if language == "python":
                (work / f"plot{number}.py").write_text(f"def plot{number}(x):\n" + " x += 1\n" * 99)
            else:
                (work / f"plot{number}.m").write_text(f"function plot{number}(x)\n" + "x++;\n" * 99)
    return folder
