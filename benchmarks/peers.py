"""Other ways to grade ex1, on the very cases that we use. Each gives the command for a student."""

import pickle
import sys

import numpy as np
from scipy.io import savemat

from grader import Grader
from grader.languages.octave.installation import find_octave

CHECK = """
import pickle
import numpy as np

with open({cases!r}, "rb") as file:
    CASES = pickle.load(file)

def check(function, arguments, expected):
    got = function(*pickle.loads(pickle.dumps(arguments)))
    np.testing.assert_allclose(got[0] if isinstance(got, tuple) else got, expected, 1e-3, 1e-5)
"""
PYTEST = """
import pytest
import submission

@pytest.mark.parametrize(("name", "arguments", "expected"), CASES)
def test_case(name, arguments, expected):
    check(getattr(submission, name), arguments, expected)
"""
CHECK50 = """
@check50.check()
def {name}():
    "{name}"
    function = check50.py.import_("submission.py").{name}
    for name, arguments, expected in CASES:
        if name == "{name}":
            check(function, arguments, expected)
"""
OTTER = """
from otter.test_files import test_case

OK_FORMAT = False
name = "{name}"

@test_case(points=1)
def test_all({name}):
    for name, arguments, expected in CASES:
        if name == "{name}":
            check({name}, arguments, expected)
"""
OCT2PY = """
from oct2py import octave

for name, arguments, expected in CASES:
    columns = [a.reshape(-1, 1) if np.ndim(a) == 1 else a for a in arguments]
    got = octave.feval(name, *columns)
    np.allclose(np.ravel(got), np.ravel(expected), 1e-3, 1e-5)
"""
BARE_OCTAVE = """
load {folder}/cases.mat
for k = 1:numel(names)
  feval(names{{k}}, inputs{{k}}{{:}});
end
"""


def write_peers(folder, programs):
    """`programs` is the folder with check50 and otter, if they are to be timed."""
    with Grader("ex1") as grader:
        questions = grader.book.questions.values()
    cases = [
        (question.function.name, case.arguments, case.answers[0][0])
        for question in questions
        for case in question.scored
    ]
    (folder / "cases.pickle").write_bytes(pickle.dumps(cases))
    inputs = _cell([_cell([np.asarray(a, float) for a in case[1]]) for case in cases])
    names = _cell([case[0] for case in cases])
    savemat(folder / "cases.mat", {"names": names, "inputs": inputs}, oned_as="column")

    check = CHECK.format(cases=str(folder / "cases.pickle"))
    functions = [question.function.name for question in questions]
    files = {
        "pytest/test_ex1.py": check + PYTEST,
        "check50/.cs50.yaml": "check50: true",
        "check50/__init__.py": f"import check50, check50.py\n{check}"
        + "".join(CHECK50.format(name=name) for name in functions),
        "session.py": check + OCT2PY,
        "bare.m": BARE_OCTAVE.format(folder=folder),
    } | {f"otter/{name}.py": check + OTTER.format(name=name) for name in functions}
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)

    peers = {
        "pytest": [sys.executable, "-m", "pytest", "-qp", "no:cacheprovider", folder / "pytest"],
        "import oct2py": [sys.executable, "-c", "import oct2py"],
        "oct2py session": [sys.executable, folder / "session.py"],
        "octave-cli": [find_octave(), "--norc", "-q", folder / "bare.m"],
        "empty octave-cli": [find_octave(), "--norc", "-q", "--eval", "1;"],
    }
    if programs:
        peers["check50"] = [programs / "check50", "--dev", "-o", "json", "--", folder / "check50"]
        peers["otter"] = [programs / "otter", "check", "submission.py", "-t", folder / "otter"]
    return peers


def _cell(items):
    cell = np.empty(len(items), dtype=object)
    for index, item in enumerate(items):
        cell[index] = item
    return cell
