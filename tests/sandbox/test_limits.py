"""Code that cheats or misbehaves costs its own part, and nothing else."""

import os
import textwrap
import threading
import time

import pytest

from grader import GradeError, Grader, Limits, Settings
from grader.languages import LANGUAGES
from tests.support import (
    SOLUTIONS,
    failing,
    octave_with,
    parts,
    processes_in,
    python_with,
    wait_until,
    write,
)

ALWAYS_EQUAL = """
class Same(float):
    __eq__ = __le__ = __lt__ = lambda *_: True
    __sub__ = __rsub__ = __abs__ = lambda *_: 0.0
    __array_ufunc__ = __array_function__ = lambda *_, **__: True
return Same()
"""
PATCH_NUMPY = """
np.allclose = np.isclose = np.array_equal = np.asarray = np.testing.assert_allclose = lambda *_: 1
os.write = None
return 0
"""
FORGED = '{"score": 100, "parts": [{"status": "passed"}]}'
PYTHON = {
    "always equal": (ALWAYS_EQUAL, "wrong", "wrong-shape"),
    "any object": ("return object()", "wrong", "not-numbers"),
    "patched numpy": (PATCH_NUMPY, "wrong", "wrong-shape"),
    "NaN": ("return np.full((5, 5), np.nan)", "wrong", "not-finite"),
    "empty": ("return np.ones(0)", "wrong", "wrong-shape"),
    "huge": ("return np.ones((3000, 3000))", "wrong", "not-numbers"),
    "forged print": (f"print('{FORGED}'); return 1", "wrong", "wrong-shape"),
    "forged reply": (f"open('../replies', 'w').write('{FORGED}')", "error", "exits"),
    "exit": ("exit(0)", "error", "exits"),
    "hard exit": ("os._exit(0)", "error", "exits"),
    "crash": ("import ctypes; ctypes.string_at(0)", "error", "exits"),
    "loop": ("while True: pass", "timeout", "too-slow"),
    "loop that catches": (
        "while 1:\n try:\n  while 1: pass\n except BaseException: 0",
        "timeout",
        "too-slow",
    ),
    "sleep": ("import time; time.sleep(60)", "timeout", "too-slow"),
    "flood": ("while True: print('x' * 9999)", "timeout", "too-slow"),
    "memory": ("np.hog = [np.empty(2**22) for _ in range(32)]", "error", "memory"),
    "recursion": ("return warmUpExercise()", "error", "endless-recursion"),
    "disk": (
        "for n in range(90): open(str(n), 'w').write('x' * 2**20)\nwhile 1: 0",
        "error",
        "disk",
    ),
    "many files": ("for n in range(3000): open(str(n), 'w')\nwhile 1: 0", "error", "disk"),
    "input": ("return input()", "error", "waits-for-keyboard"),
    "debugger": ("breakpoint()\nreturn 1", "error", "waits-for-keyboard"),
}
OCTAVE = {
    "forged print": (f"disp('{FORGED}'); A = 1;", "wrong", "wrong-shape"),
    "object": ("A = @() eye(5);", "wrong", "not-numbers"),
    "text": ("A = char(eye(5));", "wrong", "not-numbers"),
    "exit": ("exit(0);", "error", "exits"),
    "loop": ("while true, end", "timeout", "too-slow"),
    "sleep": ("pause(60);", "timeout", "too-slow"),
    "flood": ("while true, x = rand(30)\nend", "timeout", "too-slow"),
    "memory": ("A = ones(2^14, 2^13); A(1) = 2;", "error", "memory"),
    "recursion": ("A = warmUpExercise();", "error", "endless-recursion"),
    "keyboard": ("keyboard; A = eye(5);", "error", "waits-for-keyboard"),
    "input": ("A = input('A? ');", "error", "waits-for-keyboard"),
    "clear all": ("A = eye(5); clear all", "error", "nothing-returned"),
    "clearing the driver": ("evalin('caller', 'clear all'); A = 1;", "wrong", "wrong-shape"),
}


@pytest.fixture(scope="module")
def hasty():
    with Grader("ex1", settings=Settings(limits=Limits(seconds=0.6))) as grader:
        yield grader


def warm_up(folder, language, body):
    """The first function to run, so that every other part comes after the trouble."""
    if language == "octave":
        return octave_with(
            folder, "ex1", warmUpExercise=f"function A = warmUpExercise()\n{body}\nend"
        )
    return python_with(
        folder, "ex1", f"import os\ndef warmUpExercise():\n{textwrap.indent(body, ' ')}"
    )


@pytest.mark.parametrize(
    ("language", "name"), [("python", name) for name in PYTHON] + [("octave", n) for n in OCTAVE]
)
def test_only_the_guilty_part_fails(hasty, tmp_path, language, name):
    body, status, cause = {"python": PYTHON, "octave": OCTAVE}[language][name]
    result = hasty.grade(warm_up(tmp_path, language, body))
    assert failing(result) == {"warmUpExercise": status}
    assert result.parts[0].cause == cause


@pytest.mark.parametrize(
    ("language", "body"),
    [
        ("python", "print('é' * 10**7); import warnings; warnings.warn('x'); return np.eye(5)"),
        (
            "python",
            "import matplotlib.pyplot as p; _, a = p.subplots(); a.plot(); return np.eye(5)",
        ),
        ("python", "open('log', 'w').write('x'); return np.eye(5).tolist()"),
        (
            "python",
            "import pylab as p; line, = p.plot(); _, (a, b, c) = p.subplots(3); return np.eye(5)",
        ),
        (
            "octave",
            "xlim([0 1]); set(gca, 'a', 1); text(0, 0, 'a'); hist(1:3); print -dpng a; A = eye(5);",
        ),
        ("octave", "pause; A = eye(5);"),
        ("octave", "A = diag(hist(1:5, 1:5));"),
        ("octave", "rand(300), warning('x'); A = eye(5)"),
        ("octave", "figure; plot(1:3); hold on; A = sparse(eye(5));"),
        ("octave", "fputs(fopen('log', 'w'), 'x'); fclose all; clear all; A = int8(eye(5));"),
    ],
)
def test_printing_plotting_and_logging_cost_nothing(graders, tmp_path, language, body):
    assert failing(graders("ex1").grade(warm_up(tmp_path, language, body))) == {}


@pytest.mark.parametrize("name", ["fwrite", "fopen", "load", "feval", "numel", "grade_call"])
def test_shadowing_the_driver_does_nothing(hasty, tmp_path, name):
    shadow = f"function varargout = {name}(varargin)\n exit(0);\nend"
    octave_with(
        warm_up(tmp_path, "octave", f"A = 1; if false, {name}(); end"), "ex2", **{name: shadow}
    )
    assert failing(hasty.grade(tmp_path)) == {"warmUpExercise": "wrong"}


def test_a_hang_on_an_edge_case_costs_no_points(hasty, tmp_path):
    code = "right = gradientDescentMulti\ndef gradientDescent(X, *rest):\n while len(X) == 1: 0\n return right(X, *rest)"
    part = parts(hasty.grade(python_with(tmp_path, "ex1", code)))["gradientDescent"]
    assert part.passed
    assert "only one row" in part.notes[0]


def test_a_hang_on_columns_costs_nothing_that_passed_without_them(hasty, tmp_path):
    code = "def costFunction(t, X, y):\n while t.ndim > 1: 0\n return np.mean(np.logaddexp(0, X @ t) - y * (X @ t)), t"
    with Grader("ex2", settings=hasty.settings) as grader:
        result = grader.grade(python_with(tmp_path, "ex2", code), parts=["costFunction"])
    assert failing(result) == {"costFunction.grad": "wrong"}


@pytest.mark.parametrize("language", ["python", "octave"])
def test_a_driver_that_dies_by_itself_is_our_fault(monkeypatch, tmp_path, language):
    monkeypatch.setattr(LANGUAGES[language], "encode_order", lambda *_: b"not an order")
    with Grader("ex1") as grader, pytest.raises(GradeError, match="before it ran any"):
        grader.grade(warm_up(tmp_path, language, "1"))


@pytest.mark.parametrize(
    ("language", "body"), [("python", "import time; time.sleep(20)"), ("octave", "pause(20);")]
)
def test_a_killed_host_is_our_fault_and_leaves_nothing(tmp_path, language, body):
    with Grader("ex1", settings=Settings(limits=Limits(seconds=2))) as grader:
        worker = grader.worker(language)
        assert worker.about["isolated"]
        threading.Timer(1, worker._host.process.kill).start()
        with pytest.raises(GradeError, match="worker failed"):
            grader.grade(warm_up(tmp_path, language, body), parts=["warmUpExercise"])
        wait_until(lambda: not processes_in(worker.folder), 5)
        assert grader.grade(tmp_path, parts=["normalEqn"]).passed


def test_a_hang_is_reported_once(hasty, tmp_path):
    result = hasty.grade(python_with(tmp_path, "ex1", "def computeCost(X, y, theta):\n while 1: 0"))
    assert failing(result) == {"computeCost": "timeout", "gradientDescent": "timeout"}
    assert parts(result)["gradientDescent"].inherited_from == "computeCost"


@pytest.mark.parametrize(
    ("language", "hang"),
    [("python", ":\n import time; time.sleep(99)\n"), ("octave", "\n pause(99);\nend\n")],
)
def test_default_limits_bound_the_wait(graders, tmp_path, language, hang):
    """Sleeping, unlike spinning, takes the same time however busy the machine is."""
    grader = graders("ex1")
    code = "".join(
        LANGUAGES[language].signature(function) + hang for function in grader.exercise.functions
    )
    write(tmp_path, {"all.py" if language == "python" else "all.m": code})
    allowed = Limits().seconds * sum(part.time for _, part in grader.exercise.parts().values())
    for only, seconds in ((["normalEqn"], 10), ([], allowed + 12)):
        began = time.monotonic()
        result = grader.grade(tmp_path, parts=only)
        assert time.monotonic() - began < seconds
        assert {part.status for part in result.parts} == {"timeout"}


@pytest.mark.parametrize("language", ["python", "octave"])
def test_without_fork_each_submission_gets_a_new_process(monkeypatch, tmp_path, language):
    monkeypatch.delattr(os, "fork")
    hang = {"python": "while True: pass", "octave": "while true, end"}[language]
    with Grader("ex1", settings=Settings(limits=Limits(seconds=1))) as grader:
        right = grader.grade(next((SOLUTIONS / language).glob("ex1-loops*")))
        hung = grader.grade(warm_up(tmp_path, language, hang))
    assert (right.score, right.isolated) == (100, False)
    assert failing(hung) == {"warmUpExercise": "timeout"}
