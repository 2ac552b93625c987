"""What a student is told, and what they are not."""

import json
import re
import subprocess
from types import SimpleNamespace

import numpy as np
import pytest

from grader import Grader, Settings, Value
from grader.diagnose.patterns import one_size_only
from grader.languages.octave.installation import find_octave
from tests.support import failing, octave_with, parts, python_with, write

COST = "def computeCostMulti(X, y, theta):\n    "
RIGHT_COST = "((X @ theta - y) ** 2).mean() / 2"
NORMAL = "def normalEqn(X, y):\n    t = np.linalg.pinv(X) @ y\n    "
NORMALIZE = "def featureNormalize(X):\n    "
LOGISTIC = "right = costFunction\ndef costFunctionReg(t, X, y, w):\n    J, g = right(t, X, y)\n    "

PYTHON = [
    ("ex1", COST + f"return 3 * {RIGHT_COST}", "constant-factor", "3 times"),
    ("ex1", COST + f"return -{RIGHT_COST}", "wrong-sign", "sign"),
    ("ex1", COST + f"return {RIGHT_COST} / len(y)", "size-factor", "shrinks"),
    ("ex1", COST + f"return {RIGHT_COST} + 1", "constant-offset", "+1"),
    ("ex1", COST + "return (X @ theta - y) ** 2", "wrong-shape", "should be a scalar"),
    ("ex1", COST + "return ((X[:, :3] @ theta[:3] - y) ** 2)[:, None].mean() / 2 + 0 * theta[2] * (len(theta) == 3 or 1 / 0)", "one-size", "3 columns"),
    ("ex1", COST + f"print({RIGHT_COST})", "nothing-returned", "does not return J"),
    ("ex1", "m = 97\n" + COST + "return sum((X @ theta - y) ** 2) / 2 / m", "size-factor", "`m`"),
    ("ex1", "D = np.loadtxt('d')\nm = len(D)\n" + COST + "return 1 / m", "global-variable", "`m`"),
    ("ex1", COST + "return x @ theta", "undefined-name", "also has `X`"),
    ("ex1", COST + "return X\xa0@ theta", "pasted-character", "looks like a space"),
    ("ex1", COST + "import no_such_thing", "missing-package", "no_such_thing"),
    ("ex1", COST + "J = (1 +\n    return J", "syntax", "cannot parse"),
    ("ex1", COST + "J = 0\n<<<<<<< HEAD\n    J = 1\n=======\n>>>>>>> b\n", "merge-markers", "merge"),
    ("ex1", "def computeCostMulti(theta, X, y):\n return X.T + 1 / 0", "swapped-arguments", "order"),
    ("ex1", "def computeCostMulti(a, b):\n return a + 1 / 0", "argument-count", "takes 2"),
    ("ex1", "def gradientDescent(X, y, t, num_iters, a):\n return range(num_iters) + 1", "swapped-arguments", "order"),
    ("ex1", COST + "return np.loadtxt('data.txt')", "reads-data", "data.txt"),
    ("ex1", NORMAL + "return 2 * t, t", "output-order", "output 2"),
    ("ex3", "def lrCostFunction(t, X, y, w):\n # YOUR CODE HERE\n # ==========\n return np.mean(np.logaddexp(0, X @ t) - y * (X @ t)) + w * sum(t[1:] ** 2) / 2 / len(y)", "nothing-returned", "grad"),
    ("ex1", NORMAL + "t[-1] = 0\n    return t", "one-element", "last entry"),
    ("ex1", NORMALIZE + "return ((X - X.mean(0)) / X.std(0)).T", "transposed", "transposed"),
    ("ex1", NORMALIZE + "return X.mean(0), (X - X.mean(0)) / X.std(0)", "output-order", "output 2"),
    ("ex2", "import math\ndef sigmoid(z):\n return 1 / (1 + math.exp(-z))", "scalar-only", "`exp`"),
    ("ex2", LOGISTIC + "return J + w * sum(t[1:] ** 2) / 2 / len(y), g + t**3", "gradient-mismatch", "slope"),
]  # fmt: skip

MULTI = "function J = computeCostMulti(X, y, theta)\n"
OCTAVE = [
    ("ex2", "sigmoid", "function g = sigmoid(z)\ng = 1 / (1 + exp(-z));", "matrix-for-elementwise", 2),
    ("ex1", "computeCostMulti", MULTI + "e = X * theta - y;\nJ = sum(e * e);", "matrix-for-elementwise", 3),
    ("ex1", "computeCostMulti", MULTI + "J = sum((X * theta - y) ^ 2);", "matrix-for-elementwise", 2),
    ("ex1", "computeCostMulti", MULTI + "\nJ = theta * X;", "shape-mismatch", 3),
    ("ex1", "computeCostMulti", MULTI + "J = 1 / (2 * m);", "undefined-name", 2),
    ("ex1", "computeCostMulti", MULTI + "J = y(0) + 1;", "bad-index", 2),
    ("ex1", "computeCostMulti", MULTI + "J = 1 +* 2;", "syntax", 2),
    ("ex1", "computeCostMulti", MULTI + "<<<<<<< HEAD\nJ = 1;\n=======\n>>>>>>> b", "merge-markers", 2),
    ("ex1", "computeCostMulti", MULTI + "J = X\xa0* theta \u2212 y;", "pasted-character", 2),
    ("ex1", "computeCostMulti", "x" + MULTI + "J = 1;\nend", "script", 1),
    ("ex1", "computeCostMulti", MULTI + "J = repmat(X) + 1;", None, 2),
]  # fmt: skip


def first_failure(result):
    return next(part for part in result.parts if not part.passed and not part.inherited_from)


@pytest.mark.parametrize(("exercise", "code", "cause", "words"), PYTHON, ids=[p[2] for p in PYTHON])
def test_python_causes(graders, tmp_path, exercise, code, cause, words):
    part = first_failure(graders(exercise).grade(python_with(tmp_path, exercise, code)))
    assert (part.cause, part.mistake, part.location.file) == (cause, None, "submission.py")
    assert words in part.message


@pytest.mark.parametrize(
    ("exercise", "name", "code", "cause", "line"), OCTAVE, ids=[p[3] for p in OCTAVE]
)
def test_octave_causes(graders, tmp_path, exercise, name, code, cause, line):
    part = first_failure(graders(exercise).grade(octave_with(tmp_path, exercise, **{name: code})))
    assert (part.cause, part.status, str(part.location)) == (cause, "error", f"{name}.m:{line}")
    assert not any(ours in part.message for ours in ("grade", "makeinfo"))


def test_a_near_miss_is_told_its_name(graders, tmp_path):
    write(tmp_path, {"ex1.py": "def plot(X): ...\ndef normal_equation(X, y):\n return X + y"})
    found = parts(graders("ex1").grade(tmp_path))
    assert (found["normalEqn"].cause, found["normalEqn"].location.line) == ("near-miss-name", 2)
    assert "def normalEqn(X, y)" in found["normalEqn"].hint
    assert (found["computeCost"].status, found["computeCost"].cause) == ("missing", None)


@pytest.mark.parametrize(
    "body", ["g = 1 ./ (1 + exp(z));", "g = z +* 1;", "g = zeros(size(z));", None]
)
def test_a_failure_is_reported_once_at_its_root(graders, tmp_path, body):
    octave_with(tmp_path, "ex2", sigmoid=f"function g = sigmoid(z)\n{body}\nend")
    if body is None:
        (tmp_path / "sigmoid.m").unlink()
    root, *rest = graders("ex2").grade(tmp_path).parts
    assert not root.passed
    assert not root.inherited_from
    assert {part.inherited_from for part in rest} == {"sigmoid"}


def test_a_wrong_cost_does_not_excuse_a_wrong_descent(graders, tmp_path):
    code = "def computeCost(X, y, t):\n return 1 + 1\ndef gradientDescent(X, y, t, a, n):\n computeCost(X, y, t)\n return t - a * n"
    assert (
        parts(graders("ex1").grade(python_with(tmp_path, "ex1", code)))[
            "gradientDescent"
        ].inherited_from
        is None
    )


def test_a_callees_edge_case_does_not_excuse_the_callers_own_mistake(graders, tmp_path):
    code = "def costFunction(t, X, y):\n assert len(y) > 1\n h = sigmoid(X @ t)\n return -np.mean(np.log(np.where(y, h, 1 - h))), X.T @ (h - y) / len(y)\n"
    code += "def costFunctionReg(t, X, y, w):\n J, g = costFunction(t, X, y)\n return J + np.sin(w), g + t**3"
    found = parts(graders("ex2").grade(python_with(tmp_path, "ex2", code)))
    assert found["costFunction.J"].notes
    assert (found["costFunctionReg.J"].status, found["costFunctionReg.J"].inherited_from) == (
        "wrong",
        None,
    )


def test_a_misshapen_cost_is_blamed_for_the_descents_error(graders, tmp_path):
    octave_with(tmp_path, "ex1", computeCost="function J = computeCost(X, y, t)\nJ = X * t - y;")
    assert parts(graders("ex1").grade(tmp_path))["gradientDescent"].inherited_from == "computeCost"


def test_outputs_that_are_judged_together_are_shown_together(graders, tmp_path):
    code = "def selectThreshold(y, p):\n return np.median(p), 0.123"
    part = first_failure(graders("ex8").grade(python_with(tmp_path, "ex8", code)))
    assert part.message.startswith("bestEpsilon or bestF1 is wrong.")
    assert part.example.actual.endswith(", 0.123")


def test_a_starter_with_scaffolding_is_not_attempted(graders, tmp_path):
    starter = """function [theta, J_history] = gradientDescent(X, y, theta, alpha, num_iters)
        for step = 1:num_iters
          % ======= YOUR CODE HERE =======
          % a * b, in a comment
          {}
          % ==============================
          J_history(step) = computeCost(X, y, theta);
        end
    end"""
    for work, status in (("", "not_attempted"), ("Theta = theta - alpha;", "wrong")):
        result = graders("ex1").grade(
            octave_with(tmp_path, "ex1", gradientDescent=starter.format(work))
        )
        assert failing(result) == {"gradientDescent": status}


def test_an_edge_case_is_a_note_unless_strict(graders, tmp_path):
    python_with(tmp_path, "ex2", "def predict(theta, X):\n return sigmoid(X @ theta) > 0.5")
    lenient = parts(graders("ex2").grade(tmp_path))["predict"]
    assert (lenient.score, lenient.notes) == (
        5,
        ("A probability of exactly 0.5 should be class 1.",),
    )
    with Grader("ex2", settings=Settings(strict=True)) as grader:
        assert failing(grader.grade(tmp_path)) == {"predict": "wrong"}


@pytest.mark.parametrize(
    "leak",
    [
        "raise ValueError(f'LEAK{X}')",
        "raise type(f'LEAK{len(X)}', (Exception,), {})",
        "eval(f'LEAK{len(X)}')",
        "__import__(f'LEAK{len(X)}')",
    ],
)
def test_nothing_of_a_hidden_case_is_shown_but_shapes(graders, tmp_path, leak):
    code = NORMAL + f"if len(X) > 4: {leak}\n    return t"
    part = parts(graders("ex1").grade(python_with(tmp_path, "ex1", code)))["normalEqn"]
    rows = re.match(r"It fails a hidden case \(X (\d+)x\d, y length \1\)", part.message)[1]
    assert part.example is None
    assert f"LEAK{rows}" not in json.dumps(part)
    assert "LEAK[" not in json.dumps(part)


def test_hidden_inputs_cannot_be_carried_into_the_public_example(graders, tmp_path):
    code = "seen = []\ndef normalEqn(X, y):\n seen.append(len(X))\n raise ValueError(max(seen))"
    part = parts(graders("ex1").grade(python_with(tmp_path, "ex1", code)))["normalEqn"]
    assert part.message == "ValueError: 4"


def test_the_python_example_can_be_pasted(graders, tmp_path):
    code = COST + f"return 3 * {RIGHT_COST}"
    example = first_failure(graders("ex1").grade(python_with(tmp_path, "ex1", code))).example
    *setup, call = example.call.split("\n")
    namespace = {"np": np}
    exec("\n".join([code, *setup]), namespace)
    assert eval(call, namespace) == pytest.approx(float(example.actual), rel=1e-4)
    assert float(example.actual) == pytest.approx(3 * float(example.expected), rel=1e-4)


def test_the_octave_example_can_be_pasted(graders, tmp_path):
    octave_with(tmp_path, "ex1", computeCostMulti=MULTI + "J = sum(X * theta - y);")
    example = first_failure(graders("ex1").grade(tmp_path)).example
    pasted = subprocess.run(
        [find_octave(), "--eval", example.call], cwd=tmp_path, capture_output=True, text=True
    )
    assert float(pasted.stdout.split("=")[1]) == float(example.actual)


def test_the_curve_holds_both_histories(graders, tmp_path):
    code = "def gradientDescent(X, y, t, a, n):\n return t + 1, [3, 2, np.inf]"
    curve = parts(graders("ex1").grade(python_with(tmp_path, "ex1", code)))["gradientDescent"].curve
    assert curve.actual == (3, 2, None)
    assert list(curve.expected) == sorted(curve.expected, reverse=True)


def test_a_fault_in_a_diagnosis_loses_no_grade(graders, tmp_path, monkeypatch):
    work = python_with(tmp_path, "ex1", "def warmUpExercise():\n return np.eye(4)")
    before = graders("ex1").grade(work)
    monkeypatch.setattr("grader.diagnose.checks.OF_THE_WHOLE", [lambda evidence: 1 / 0])
    after = graders("ex1").grade(work)
    assert [part.score for part in after.parts] == [part.score for part in before.parts]
    part = parts(after)["warmUpExercise"]
    assert (part.cause, part.passed) == ("not-diagnosed", False)
    assert "could not work out why" in part.message


def graded_against(tmp_path, setup, solution, work):
    toml = f'title = "F"\n[[part]]\nsetup = "{setup}"\ncall = "y = f(n)"\npoints = 1\n'
    start = "import numpy as np\ndef f(n):\n return "
    exercise = write(tmp_path / "f", {"exercise.toml": toml, "solution/f.py": start + solution})
    with Grader(exercise, seed=1) as grader:
        return grader.grade(write(tmp_path / "work", {"f.py": start + work})).parts[0]


@pytest.mark.parametrize(
    ("solution", "work", "is_said"),
    [
        ("np.array([n, 1.0])", "np.array([n, np.inf])", True),
        ("np.array([n, np.inf])", "np.array([7 * n * n, np.inf])", False),
        ("n", "10**400 + int(n)", False),
    ],
)
def test_infinity_is_blamed_only_where_it_is_at_fault(tmp_path, solution, work, is_said):
    part = graded_against(tmp_path, "import numpy as np; n = np.random.rand()", solution, work)
    assert (part.passed, part.cause == "not-finite") == (False, is_said)
    assert part.cause != "not-diagnosed"


@pytest.mark.parametrize(
    ("arguments", "is_said"), [([7, 7, 7, 3, 4], True), ([3, 7, 7, 7, 4], False)]
)
def test_the_one_right_value_is_quoted_only_if_it_is_the_examples(arguments, is_said):
    responses = [SimpleNamespace(case=SimpleNamespace(arguments=(n,))) for n in arguments]
    evidence = SimpleNamespace(
        answer=SimpleNamespace(verdicts=[n == 7 for n in arguments], responses=responses),
        error=None,
        inquiry=SimpleNamespace(repair=None),
        function=SimpleNamespace(takes=[Value("n", "a count")]),
    )
    assert ("n is 7" in str(one_size_only(evidence))) == is_said
