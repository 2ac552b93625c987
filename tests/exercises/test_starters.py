"""Every starter earns full marks once a right answer is typed into its marked places."""

import ast
import re
import textwrap

import pytest

from tests.support import ROOT, SOLUTIONS, failing, python_solution, run

PYTHON = [path.stem.replace("_", "-") for path in sorted((ROOT / "exercises").glob("[!_]*.py"))]
OCTAVE = [f"ex{number}" for number in range(1, 9)]
MARK = re.compile(r"^( *)[#%].*YOUR CODE HERE.*\n", re.MULTILINE)


def typed_in(starter, code):
    """The starter with this code below its first mark."""
    mark = MARK.search(starter)
    return starter[: mark.end()] + textwrap.indent(code, mark[1]) + "\n" + starter[mark.end() :]


def write_starter(exercise, language, folder):
    done = run("starter", exercise, "--lang", language, "--out", folder)
    assert done.returncode == 0, done.stderr


def as_assignment(answer, stub):
    """The answer's body, which sets the names that the stub returns in place of returning."""
    *steps, result = answer.body
    assignment = f"{ast.unparse(stub.body[-1].value)} = {ast.unparse(result.value)}"
    return "\n".join([*map(ast.unparse, steps), assignment])


@pytest.mark.parametrize("exercise", PYTHON)
def test_a_filled_in_python_starter_passes(graders, tmp_path, exercise):
    write_starter(exercise, "python", tmp_path)
    text = (tmp_path / "submission.py").read_text()
    stubs = {node.name: node for node in ast.parse(text).body if isinstance(node, ast.FunctionDef)}
    for node in ast.parse(python_solution(exercise)).body:
        if stub := stubs.get(getattr(node, "name", None)):
            start = text.index(f"def {stub.name}(")
            text = text[:start] + typed_in(text[start:], as_assignment(node, stub))
        else:
            text += f"\n{ast.unparse(node)}\n"
    (tmp_path / "submission.py").write_text(text)
    assert failing(graders(exercise).grade(tmp_path)) == {}


@pytest.mark.parametrize("exercise", OCTAVE)
def test_a_filled_in_octave_starter_passes(graders, tmp_path, exercise):
    write_starter(exercise, "octave", tmp_path)
    for answer in (SOLUTIONS / "octave" / exercise).glob("*.m"):
        body = answer.read_text().split(")\n", 1)[1].removesuffix("end\n")
        stub = tmp_path / answer.name
        stub.write_text(typed_in(stub.read_text(), body))
    assert failing(graders(exercise).grade(tmp_path)) == {}
