"""Right mathematics passes under another signature, and wrong mathematics under none."""

import numpy as np
import pytest

from grader import Grader, Limits, Settings
from grader.exercise.reference import solve
from grader.exercise.shipped import built_in_names
from grader.interview.search import interview
from grader.languages.program import Program
from grader.locate.choose import choose
from grader.observe.session import Session
from grader.submission.paths import gather
from grader.values.calls import Raised, Returned
from grader.values.decode import decode
from grader.values.encode import encode
from tests.support import failing, octave_with, parts, python_with, write

NP = "import numpy as np\n"
COST = "    return np.mean((X @ theta - y) ** 2) / 2\n"
DESCENT = """    history = []
    for _ in range(iterations):
        theta = theta - alpha / len(y) * X.T @ (X @ theta - y)
        history.append(np.mean((X @ theta - y) ** 2) / 2)
"""
SIGMOID = "def sigmoid(z):\n    return 1 / (1 + np.exp(-z))\n"
LOG_LOSS = "    h = sigmoid(X @ theta)\n    J = -np.mean(y * np.log(h) + (1 - y) * np.log(1 - h))\n"
SLOPE = "X.T @ (sigmoid(X @ theta) - y) / len(y)"
PENALTY = "lam * np.r_[0, theta[1:]] / len(y)"
SPLIT = f"{SIGMOID}def costFunction(theta, X, y):\n{LOG_LOSS}    return J\n"

RIGHT = {
    "arguments": ("ex1", "computeCost", f"def computeCost(theta, X, y):\n{COST}"),
    "unnamed arguments": ("ex1", "computeCost", "def computeCost(b, A, t):\n return np.mean((A @ t - b) ** 2) / 2"),
    "name": ("ex1", "computeCost", f"def cost_function(X, y, theta):\n{COST}"),
    "name and arguments": ("ex1", "computeCost", f"def J(mytheta, myX, myy):\n X, y, theta = myX, myy, mytheta\n{COST[3:]}"),
    "m": ("ex1", "computeCost", "def computeCost(X, y, theta, m):\n return sum((X @ theta - y) ** 2) / 2 / m"),
    "outputs": ("ex1", "gradientDescent", f"def gradientDescent(X, y, theta, alpha, iterations):\n{DESCENT}    return history, theta"),
    "two functions": ("ex2", "costFunction.grad", f"{SPLIT}def gradient(theta, X, y):\n return {SLOPE}"),
    "a switch": ("ex2", "costFunction.grad", f"{SIGMOID}def costFunction(theta, X, y, return_grad=False):\n{LOG_LOSS}    return (J, {SLOPE}) if return_grad else J"),
    "no K": ("ex7", "computeCentroids", "def computeCentroids(X, idx):\n return [X[idx == k].mean(0) for k in np.unique(idx)]"),
    "no K, and other names": ("ex7", "computeCentroids", "def computeCentroids(A, ids):\n return [A[ids == k].mean(0) for k in np.unique(ids)]"),
    "a count before a rate": ("ex1", "gradientDescent", f"def gradientDescent(X, y, theta, iterations, lr):\n    alpha = lr\n{DESCENT}    return theta, history"),
    "a gradient among many costs": ("ex2", "costFunction.grad", SPLIT + "".join(f"def costFunction{k}(theta, X, y): return X @ theta\n" for k in range(7)) + f"def gradient(theta, X, y):\n return {SLOPE}"),
    "0 as 10": ("ex3", "predictOneVsAll", "def predictOneVsAll(T, X):\n p = (np.c_[np.ones(len(X)), X] @ T.T).argmax(1)\n return np.where(p == 0, 10, p)"),
}  # fmt: skip
WRONG = {
    "the course's name wins": ("ex1", "computeCost", f"def computeCost(X, y, theta):\n return X.sum()\ndef other(X, y, theta):\n{COST}"),
    "a graded function earns once": ("ex1", "computeCostMulti", f"def computeCost(X, y, theta):\n{COST}"),
    "another name earns once": ("ex1", "computeCostMulti", f"def cost(X, y, theta):\n{COST}"),
    "a helper has earned already": ("ex1", "computeCostMulti", f"def half(X, y, theta):\n{COST}def computeCost(X, y, theta):\n return half(X, y, theta)"),
    "values swapped under their names": ("ex6", "dataset3Params", "def dataset3Params(X, y, Xval, yval):\n C, sigma = 0.1 * 1, 1\n return C, sigma"),
    "values swapped without names": ("ex8", "estimateGaussian", "def estimateGaussian(X):\n return X.var(0), X.mean(0)"),
    "a gradient of its own is the answer": ("ex2", "costFunction.grad", f"{SIGMOID}def costFunction(theta, X, y):\n{LOG_LOSS}    return J, 2 * {SLOPE}\ndef gradient(theta, X, y):\n return {SLOPE}"),
    "alike arguments keep their places": ("ex7", "findClosestCentroids", "def findClosestCentroids(a, b):\n return ((b[:, None] - a) ** 2).sum(2).argmin(1)"),
}  # fmt: skip


def graded(grader, folder, code, part):
    return parts(grader.grade(write(folder, {"work.py": NP + code})))[part]


@pytest.mark.parametrize(("exercise", "part", "code"), RIGHT.values(), ids=RIGHT)
def test_another_signature_passes_with_a_note(graders, tmp_path, exercise, part, code):
    result = graded(graders(exercise), tmp_path, code, part)
    assert result.passed
    assert "The exercise " in result.notes[0]


def test_strict_grading_requires_the_signature(tmp_path):
    with Grader("ex1", settings=Settings(strict=True)) as grader:
        for exercise, part, code in RIGHT.values():
            assert exercise != "ex1" or not graded(grader, tmp_path, code, part).passed


@pytest.mark.parametrize(("exercise", "part", "code"), WRONG.values(), ids=WRONG)
def test_no_reading_rescues_wrong_work(graders, tmp_path, exercise, part, code):
    assert not graded(graders(exercise), tmp_path, code, part).passed


def test_each_file_may_have_its_own_cost_and_gradient(graders, tmp_path):
    penalized = (
        f"{SIGMOID}def costFunction(theta, X, y, lam):\n{LOG_LOSS}    return J + theta @ ({PENALTY}) / 2\n"
        f"def gradient(theta, X, y, lam):\n return {SLOPE} + {PENALTY}"
    )
    write(tmp_path, {"ex2.py": NP + RIGHT["two functions"][2], "ex2_reg.py": NP + penalized})
    assert failing(graders("ex2").grade(tmp_path)) == {"predict": "missing"}


def test_octave_work_may_have_another_name_and_order(graders, tmp_path):
    octave_with(
        tmp_path,
        "ex8",
        estimateGaussian="function [sigma2, mu] = estimateGaussian(X)\nmu = mean(X); sigma2 = var(X, 1);",
        cofi=(octave_with(tmp_path, "ex8") / "cofiCostFunc.m")
        .read_text()
        .replace("cofiCostFunc", "cofi"),
    )
    (tmp_path / "cofiCostFunc.m").unlink()
    result = graders("ex8").grade(tmp_path)
    assert failing(result) == {}
    assert "another signature" in parts(result)["estimateGaussian"].notes[0]


def test_right_work_under_the_courses_signature_takes_two_rounds(graders, tmp_path, monkeypatch):
    rounds, order = [], Session._order
    monkeypatch.setattr(Session, "_order", lambda *given: rounds.append(1) or order(*given))
    python_with(tmp_path, "ex1", f"def another(X, y, theta):\n{COST}")
    assert graders("ex1").grade(tmp_path).passed
    assert len(rounds) == 2


def test_only_functions_that_feed_each_other_must_count_alike(graders, tmp_path):
    from_one = "right = predict\ndef predict(*given):\n return right(*given) + 1"
    assert failing(graders("ex3").grade(python_with(tmp_path, "ex3", from_one))) == {}
    shifted = "def emailFeatures(words):\n x = np.zeros(1899)\n x[np.array(words, int) - 1] = 1\n return x"
    found = parts(graders("ex6").grade(python_with(tmp_path, "ex6", shifted)))
    assert (found["processEmail"].passed, found["emailFeatures"].cause) == (
        True,
        "mixed-conventions",
    )


class MistakenSession:
    """Answers any call with what a known mistake makes of those arguments, in whatever order."""

    hanging = frozenset()

    def __init__(self, program: Program, function, mistake):
        self.program, self.function, self.mistake = program, function, mistake
        self.calls = 0

    def run(self, batches, program=None):
        return {batch: tuple(map(self.outcome, batch.calls)) for batch in batches}

    def outcome(self, arguments):
        self.calls += 1
        # A variant is a function of the values, and a row is only a way to pass a vector.
        arguments = [a.A1 if isinstance(a, np.matrix) and len(a) == 1 else a for a in arguments]
        try:
            outputs = solve(self.function, self.function.parts[0], self.mistake.variant, arguments)
        except Exception as error:
            return Raised(type(error).__name__, "", ())
        return Returned((decode(encode(outputs if outputs[1:] else outputs[0]).tobytes()),))


@pytest.mark.parametrize("exercise", built_in_names())
@pytest.mark.filterwarnings("ignore")
def test_no_known_mistake_passes_under_any_reading(graders, tmp_path, exercise):
    """Its names say nothing and it has habits of every kind, so every reading is open to it."""
    grader = graders(exercise)
    for function in grader.exercise.functions:
        names = ", ".join(f"p{number}" for number in range(len(function.takes)))
        outputs = ", ".join(f"r{number}" for number in range(len(function.gives)))
        code = f"{NP}np.matrix(1)\ndef {function.name}({names}):\n return {outputs}"
        handed = gather([write(tmp_path, {"work.py": code}) / "work.py"], ())
        submission = choose(grader.exercise, handed.files, handed.named, None)
        for mistake in function.mistakes:
            session = MistakenSession(submission.program, function, mistake)
            work = interview(session, grader.book, submission, [function])
            assert session.calls
            assert not all(answer.passed for answer in work.answers.values()), mistake.id


@pytest.mark.parametrize("first", [0, 1])
def test_a_function_that_suits_either_convention_forces_neither(graders, tmp_path, first):
    code = f"""from scipy.optimize import minimize
def oneVsAll(X, y, num_labels, lam):
    X = np.c_[np.ones(len(X)), X]
    def cost(t, y): return np.mean(np.logaddexp(0, X @ t) - y * (X @ t)) + lam * t[1:] @ t[1:] / 2 / len(y)
    return np.array([minimize(cost, 0 * X[0], args=(y == k,), tol=1e-9).x for k in np.unique(y)])
def predictOneVsAll(T, X):
    return (np.c_[np.ones(len(X)), X] @ T.T).argmax(1) + {first}"""
    found = parts(graders("ex3").grade(write(tmp_path, {"work.py": NP + code})))
    assert found["oneVsAll"].passed
    assert found["predictOneVsAll"].passed


def test_a_hang_under_another_convention_costs_nothing(tmp_path):
    code = """def computeCentroids(X, idx, K):
    groups = [[] for _ in range(K)]
    for row, label in zip(X, idx):
        k = 1
        while k != label:
            k += 1
        groups[k - 1].append(row)
    return [np.mean(group, axis=0) for group in groups]"""
    with Grader("ex7", settings=Settings(limits=Limits(seconds=1))) as grader:
        assert graded(grader, tmp_path, code, "computeCentroids").passed
