"""A starter notebook travels alone, runs from top to bottom, and grades like any other."""

import ast
import json
import re
from functools import cache
from pathlib import Path

import pytest
from jupyter_client.manager import start_new_kernel

from grader.exercise.shipped import built_in_names
from grader.starter.files import starter_in
from tests.support import environment, failing, python_solution, write


@cache
def notebook_text(exercise):
    return starter_in(Path(), exercise, "notebook")[f"{exercise}.ipynb"]


def blank(exercise):
    return json.loads(notebook_text(exercise))


def filled_in(exercise):
    """Each stub's cell holds the right function, and the first also its imports and helpers."""
    notebook = blank(exercise)
    stubs = {}
    for cell in notebook["cells"]:
        if match := re.match(r"(?s)def (\w+).*YOUR CODE HERE", "".join(cell["source"])):
            stubs[match[1]] = cell
            cell["source"] = []
    first = next(iter(stubs.values()))
    for node in ast.parse(python_solution(exercise)).body:
        stubs.get(getattr(node, "name", None), first)["source"].append(ast.unparse(node) + "\n")
    return notebook


def outputs(notebook, folder):
    """Run the cells in a new kernel until one fails, and return the messages that they sent."""
    manager, client = start_new_kernel(cwd=str(folder), env=environment())
    messages = []
    try:
        for cell in notebook["cells"]:
            if cell["cell_type"] == "code":
                source = "".join(cell["source"])
                reply = client.execute_interactive(source, output_hook=messages.append, timeout=120)
                if reply["content"]["status"] != "ok":
                    break
    finally:
        client.stop_channels()
        manager.shutdown_kernel()
    return [message["content"] for message in messages if message["msg_type"] != "execute_input"]


@pytest.mark.parametrize("exercise", built_in_names())
def test_a_notebook_is_not_attempted_until_it_is_filled_in(graders, tmp_path, exercise):
    write(tmp_path, {"work.ipynb": json.dumps(blank(exercise))})
    assert {part.status for part in graders(exercise).grade(tmp_path).parts} == {"not_attempted"}
    write(tmp_path, {"work.ipynb": json.dumps(filled_in(exercise))})
    assert failing(graders(exercise).grade(tmp_path)) == {}


@pytest.mark.parametrize("exercise", ["ex1", "ex6"])
def test_a_filled_in_notebook_runs_from_top_to_bottom(tmp_path, exercise):
    sent = outputs(filled_in(exercise), tmp_path)
    assert [each for each in sent if "traceback" in each] == []
    printed = "".join(each.get("text", "") for each in sent)
    assert "   ok" in printed and "DIFFERENT" not in printed
    shown = [each["data"] for each in sent if "data" in each]
    assert sum("image/png" in each for each in shown) == 3
    assert re.search(r"100 ?(/|of) ?100", shown[-1]["text/plain"])


def test_a_blank_notebook_stops_politely_and_overwrites_nothing(tmp_path):
    write(tmp_path, {"datasets/kiosk.csv": "mine"})
    (stop,) = (each for each in outputs(blank("ex1"), tmp_path) if "traceback" in each)
    assert stop["traceback"] == [
        "warmUpExercise is not written yet. Write it, then run this again."
    ]
    assert (tmp_path / "datasets" / "kiosk.csv").read_text() == "mine"
    assert (tmp_path / "datasets" / "flats.csv").exists()
