"""Submissions to time, made from the solutions that the tests use."""

import base64
import json
import random
import re
import shutil
from pathlib import Path

SOLUTIONS = Path(__file__).parents[1] / "tests" / "solutions"


def right(folder, exercise, language, style=""):
    if language == "octave":
        return Path(shutil.copytree(SOLUTIONS / "octave" / f"{exercise}{style}", folder))
    folder.mkdir(parents=True)
    shutil.copy(SOLUTIONS / "python" / f"{exercise}{style}.py", folder / "submission.py")
    return folder


def spoil(folder):
    """Turn each subtraction and division in the code into another operation."""
    for path in folder.iterdir():
        path.write_text(re.sub(r" (\.?)/ ", r" \1* ", path.read_text().replace(" - ", " + ")))
    return folder


def cohort(folder, language, size):
    """Distinct ex1 submissions in three styles, one in five of them wrong."""
    rng = random.Random(size)
    styles = ["", "-loops", "-columns" if language == "python" else "-backslash"]
    for number in range(size):
        student = right(folder / f"s{number:05}", "ex1", language, rng.choice(styles))
        if rng.random() < 0.2:
            spoil(student)
        for path in student.iterdir():
            remarks = "".join(f"# remark {rng.random()}\n" for _ in range(rng.randrange(5, 30)))
            path.write_text(remarks + path.read_text())
    return folder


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
