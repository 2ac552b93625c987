"""Finding the faulty line, and what is shown with it."""

import json

import pytest

from grader import Grader, Result
from grader.authoring.verify import verify
from grader.render import render
from tests.support import octave_with, parts, python_with, write

PYTHON = """def computeCostMulti(X, y, theta):
    m = len(y)
    miss = {miss}
    total = {total}
    return {result}"""
RIGHT = {"miss": "X @ theta - y", "total": "np.sum(miss ** 2)", "result": "total / (2 * m)"}
OCTAVE = """function J = computeCostMulti(X, y, theta)
  m = length(y);
  miss = {};
  total = {};
  J = {};
end"""


def python_cost(graders, folder, **changes):
    python_with(folder, "ex1", PYTHON.format(**RIGHT | changes))
    return parts(graders("ex1").grade(folder))["computeCostMulti"]


def found(part):
    """Each finding's line of source, and its cause."""
    return [
        (each.source[each.location.line - each.first_line].split()[0], each.cause)
        for each in part.findings
    ]


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"miss": "X @ theta + y"}, [("miss", "operator")]),
        ({"miss": "X.T @ theta - y"}, [("miss", "transpose")]),
        ({"total": "np.sum(miss) ** 2"}, [("total", "square")]),
        ({"result": "total / 2 * m"}, [("return", "brackets")]),
        ({"total": "np.sum(miss)", "result": "total / m"}, [("total", "square"), ("return", "factor")]),
        ({"total": "np.sum(np.sin(miss) * np.cos(y) + 7)"}, [("total", "first-wrong-value")]),
    ],
)  # fmt: skip
def test_python_lines(graders, tmp_path, changes, expected):
    part = python_cost(graders, tmp_path, **changes)
    assert found(part) == expected
    assert (part.score, part.location) == (0, part.findings[0].location)
    for name in changes:
        assert RIGHT[name] not in json.dumps(part)


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (("X * theta - y", "sum(miss .^ 3)", "total / (2 * m)"), (4, "constant")),
        (("X * theta - y", "sum(miss * miss)", "total / (2 * m)"), (4, "elementwise")),
        (("X * theta - y", "sum(y .^ 2)", "total / (2 * m)"), (4, "variable")),
        (("X * theta + y", "sum(miss .^ 2)", "total / (2 * m)"), (3, "operator")),
    ],
)
def test_octave_lines(graders, tmp_path, lines, expected):
    octave_with(tmp_path, "ex1", computeCostMulti=OCTAVE.format(*lines))
    result = graders("ex1").grade(tmp_path)
    [finding] = parts(result)["computeCostMulti"].findings
    assert (finding.location.line, finding.cause) == expected
    assert result == graders("ex1").grade(tmp_path)
    assert Result.from_dict(json.loads(render(result, "json"))) == result


def test_a_known_mistake_gets_its_line(graders, tmp_path):
    code = """function [J, grad] = costFunctionReg(theta, X, y, lambda)
      [J, grad] = costFunction(theta, X, y);
      J += lambda / (2 * rows(X)) * sumsq(theta);
      grad(2:end) += lambda / rows(X) * theta(2:end);"""
    result = graders("ex2").grade(octave_with(tmp_path, "ex2", costFunctionReg=code))
    part = parts(result)["costFunctionReg.J"]
    assert part.mistake
    assert str(part.location) == "costFunctionReg.m:3"


def test_a_fault_in_a_helper_is_found_there(graders, tmp_path):
    code = "def errors(X, y, t):\n return X @ t + y\n" + PYTHON.format(
        **RIGHT | {"miss": "errors(X, y, theta)"}
    )
    part = parts(graders("ex1").grade(python_with(tmp_path, "ex1", code)))["computeCostMulti"]
    assert found(part) == [("return", "operator")]


def test_edits_that_never_end_do_not_stop_the_search_in_octave(graders, tmp_path):
    code = """function J = computeCostMulti(X, y, theta)
      J = 0; i = 1;
      while i < length(y)
        J = J + (X(i, :) * theta - y(i)) ^ 2 / 2 / length(y);
        i = i + 1;
      end"""
    result = graders("ex1").grade(octave_with(tmp_path, "ex1", computeCostMulti=code))
    assert found(parts(result)["computeCostMulti"]) == [("while", "comparison")]


def test_an_unwritten_gradient_gets_no_line(graders, tmp_path):
    code = """def costFunction(theta, X, y):
    h = sigmoid(X @ theta)
    grad = np.zeros(len(theta))
    return -np.mean(np.log(np.where(y, h, 1 - h))), grad"""
    part = parts(graders("ex2").grade(python_with(tmp_path, "ex2", code)))["costFunction.grad"]
    assert (part.passed, part.findings) == (False, ())


def test_the_shapes_and_what_was_printed_are_shown(graders, tmp_path):
    part = python_cost(graders, tmp_path, miss="print(len(X)) or X.T @ theta - y")
    rows = int(part.printed)
    assert f"X is {rows}x" in part.shapes
    assert f"y has length {rows}" in part.shapes


def test_nothing_that_is_printed_has_seen_a_hidden_case(graders, tmp_path):
    spy = "seen = set()\ndef {}(X, y, t):\n seen.add(len(X))\n print(len(seen))\n return np.sum(X @ t - y) / len(y)\n"
    code = spy.format("computeCost") + spy.format("computeCostMulti")
    result = graders("ex1").grade(python_with(tmp_path, "ex1", code))
    assert {part.printed for part in result.parts if part.printed} == {"1"}


def test_a_climbing_curve_is_drawn_in_the_terminal(graders, tmp_path):
    code = "def gradientDescent(X, y, t, a, n):\n return t + 1, [10.0**k for k in range(n - 1)] + [np.inf]"
    text = " ".join(render(graders("ex1").grade(python_with(tmp_path, "ex1", code))).split())
    for words in ("logarithmic", "Yours climbs from 1 to", "not finite", "*", "^"):
        assert words in text


CLIP = "function y = clip(x)\n  y = x;\n  y(x < 0) = 0;\n  y = 2 * y;\nend\n"


def folder(tmp_path, setup):
    toml = f'title = "Clip"\n[[part]]\nsetup = "{setup}"\ncall = "y = clip(x)"\npoints = 1\n'
    return write(tmp_path / "clip", {"exercise.toml": toml, "solution/clip.m": CLIP})


def test_an_octave_folder_needs_no_catalogue(tmp_path):
    work = write(tmp_path / "work", {"clip.m": CLIP.replace("x < 0", "x > 0")})
    with Grader(folder(tmp_path, "x = randn(1, 9);"), seed=1) as grader:
        assert found(grader.grade(work).parts[0]) == [("y(x", "comparison")]


@pytest.mark.parametrize(
    ("setup", "weak"), [("x = rand(1, 9);", True), ("x = randn(1, 40);", False)]
)
def test_verify_lists_the_edits_that_octave_cases_let_through(tmp_path, setup, weak):
    warnings = verify(folder(tmp_path, setup), range(1), edits=True).warnings
    lines = [text for text in warnings if "full marks" in text]
    assert (bool(lines), any("clip.m:3" in text for text in lines)) == (weak, weak)


LOG_LOSS = "-np.mean(np.log(np.where(y, h, 1 - h)))"


def ex2_part(graders, folder, code, part):
    return parts(graders("ex2").grade(python_with(folder, "ex2", code)))[part]


def test_a_gradient_in_a_function_of_its_own_is_searched_there(graders, tmp_path):
    code = f"""def costFunction(theta, X, y):
    h = sigmoid(X @ theta)
    return {LOG_LOSS} / 2
def gradient(theta, X, y):
    miss = sigmoid(X @ theta) + y
    return X.T @ miss / len(y)"""
    part = ex2_part(graders, tmp_path, code, "costFunction.grad")
    assert (part.score, found(part)) == (0, [("miss", "operator")])
    assert part.message.startswith("Your `gradient` is taken to give grad.")


def test_a_right_gradient_elsewhere_does_not_clear_the_cost(graders, tmp_path):
    code = """def costFunction(theta, X, y):
    h = sigmoid(X @ theta)
    J = np.mean(np.sin(h) * np.cos(y) + 7)
    return J
def gradient(theta, X, y):
    return X.T @ (sigmoid(X @ theta) - y) / len(y)"""
    part = ex2_part(graders, tmp_path, code, "costFunction.J")
    assert found(part) == [("J", "first-wrong-value")]


SCALAR_SIGMOID = """import math, numpy as np
def sigmoid(z):
    return 1 / (1 + math.exp(-z))
def costFunctionReg(theta, X, y, lambda_):
    h = np.array([sigmoid(row @ theta) for row in X])
    penalty = 0
    at = 0
    while at < len(theta):
        penalty = penalty + theta[at] ** 2
        at = at + 1
    return (LOSS) + ((lambda_ / (2 * len(y))) * penalty), theta""".replace("LOSS", LOG_LOSS)


def test_a_callee_that_only_raises_is_not_blamed_for_a_wrong_value(graders, tmp_path):
    result = graders("ex2").grade(write(tmp_path, {"ex2.py": SCALAR_SIGMOID}))
    part = parts(result)["costFunctionReg.J"]
    assert (part.inherited_from, found(part)) == (None, [("at", "constant")])


def test_a_shared_array_is_found_where_it_is_shared(graders, tmp_path):
    code = """def gradientDescent(X, y, theta, alpha, num_iters):
    new = theta.copy()
    for _ in range(num_iters):
        for j in range(len(theta)):
            new[j] = new[j] - alpha * np.mean((X @ theta - y) * X[:, j])
        theta = new
    return theta, []"""
    part = parts(graders("ex1").grade(python_with(tmp_path, "ex1", code)))["gradientDescent"]
    assert found(part) == [("theta", "shared")]


def test_a_helper_is_the_one_in_the_functions_own_file(graders, tmp_path):
    helper = "import numpy as np\ndef errors(X, y, t):\n return X @ t {} y\n"
    cost = "def {}(X, y, theta):\n return np.mean(errors(X, y, theta) ** 2) / 2\n"
    files = {
        "a.py": helper.format("+") + cost.format("computeCost"),
        "b.py": helper.format("-") + cost.format("computeCostMulti"),
    }
    part = parts(graders("ex1").grade(write(tmp_path, files)))["computeCost"]
    assert [(str(each.location), each.cause) for each in part.findings] == [("a.py:3", "operator")]


@pytest.mark.parametrize(
    ("penalty", "expected"),
    [
        ("w1(:, 1) = 0;\nw2(:, 1) = 0;\nP = [(A + w1)(:); (B + w2)(:)];", [("w1(:,", "variable")]),
        ("W1(1) = 0;\nW2(1) = 0;\nP = [(A + W1)(:); (B + W2)(:)];", [("W1(1)", "index"), ("W2(1)", "index")]),
    ],
)  # fmt: skip
def test_a_slip_that_is_made_for_each_layer(tmp_path, penalty, expected):
    code = "function P = penalty(A, B)\nW1 = 3 * A;\nW2 = 3 * B;\n{}\nend\n"
    right = code.format("W1(:, 1) = 0;\nW2(:, 1) = 0;\nP = [(A + W1)(:); (B + W2)(:)];")
    setup = "A = randn(3, 4); B = randn(2, 4);"
    toml = f'title = "P"\n[[part]]\nsetup = "{setup}"\ncall = "P = penalty(A, B)"\npoints = 1\n'
    exercise = write(tmp_path / "p", {"exercise.toml": toml, "solution/penalty.m": right})
    work = write(tmp_path / "work", {"penalty.m": code.format(penalty)})
    with Grader(exercise, seed=1) as grader:
        assert found(grader.grade(work).parts[0]) == expected


def test_a_value_that_the_solution_updates_in_place_is_known(graders, tmp_path):
    code = """def gradientDescent(X, y, theta, alpha, num_iters):
    for _ in range(num_iters):
        miss = X @ theta - y
        first = theta[0] - alpha * np.mean(miss)
        second = theta[1] - alpha * np.mean(np.sin(miss) * np.cos(y) + 7)
        theta = np.array([first, second])
    return theta, []"""
    part = parts(graders("ex1").grade(python_with(tmp_path, "ex1", code)))["gradientDescent"]
    assert found(part) == [("second", "first-wrong-value")]


def test_a_wrong_entry_is_not_cleared_by_a_value_that_is_right_by_chance(graders, tmp_path):
    code = """function J = computeCost(X, y, theta)
      m = length(y);
      total = 0;
      for i = 1:m
        x = X(i);
        guess = theta(1) + theta(2) * x;
        total += (guess - y(i)) .^ 2;
      end
      J = total / (2 * m);"""
    result = graders("ex1").grade(octave_with(tmp_path, "ex1", computeCost=code))
    assert found(parts(result)["computeCost"]) == [("x", "index")]
