"""What is particular to ex5: the trainer, and the curves that rest on the student's cost."""

import pytest

from tests.support import failing, parts

CURVES = ["learningCurve", "validationCurve"]
ON_FMINCG = """function theta = trainLinearReg(X, y, lambda)
  cost = @(t) linearRegCostFunction(X, y, t, lambda);
  theta = fmincg(cost, zeros(columns(X), 1), optimset('MaxIter', 200));
end
"""
ON_SCIPY = """import numpy as np
from scipy.optimize import minimize

def trainLinearReg(cost, X, y, lambda_=0.0):
    start = np.zeros(X.shape[1])
    return minimize(lambda t: cost(X, y, t, lambda_), start, jac=True, method={!r}).x
"""
GRADIENT = "(X' * errors + lambda * [0; theta(2:end)]) / m"
TRAINERS = pytest.mark.parametrize(
    "files", [{}, {"trainLinearReg.m": ON_FMINCG}], ids=["supplied", "own"]
)


@TRAINERS
def test_octave_passes_with_either_trainer(octave, files):
    assert octave("ex5", files=files).score == 100


@pytest.mark.parametrize("method", ["TNC", "CG", "BFGS", "L-BFGS-B"])
def test_a_trainer_on_any_of_scipys_optimisers_passes(python, method):
    assert python("ex5", files={"utils.py": ON_SCIPY.format(method)}).score == 100


@pytest.mark.parametrize(
    "edits",
    [
        [],
        [("Reg(linearRegCostFunction, ", "Reg(")],
        [("import utils", "from trainLinearReg import trainLinearReg"),
         ("utils.trainLinearReg(linearRegCostFunction, ", "trainLinearReg(")],
    ],
)  # fmt: skip
def test_the_supplied_python_trainer_takes_either_signature(python, edits):
    assert python("ex5", *edits).score == 100


def test_the_students_trainer_wins(octave):
    result = octave("ex5", files={"trainLinearReg.m": ON_FMINCG.replace("t, lambda", "t, 1")})
    assert [parts(result)[id_].mistake for id_ in CURVES] == ["lambda-fixed"] * 2


def test_the_supplied_trainers_follow_the_students_gradient(octave, python):
    for result in (
        octave("ex5", (GRADIENT, "0 * theta")),
        python("ex5", ("J, grad", "J, 0 * grad")),
    ):
        assert list(failing(result)) == ["linearRegCostFunction.grad", *CURVES]
        assert {parts(result)[id_].inherited_from for id_ in CURVES} == {"linearRegCostFunction"}


@TRAINERS
@pytest.mark.parametrize(
    "gradient",
    [
        "(sum(errors .* X)' + lambda * [0; theta(2:end)]) / m",
        "[sum(errors); sum(errors .* X(:, 2:end))' + lambda * theta(2:end)] / m",
    ],
)
def test_a_gradient_that_is_wrong_for_one_row_costs_the_learning_curve(octave, gradient, files):
    result = octave("ex5", (GRADIENT, gradient), files=files)
    assert list(failing(result)) == ["learningCurve"]
    assert parts(result)["learningCurve"].inherited_from == "linearRegCostFunction"
    assert "one row" in parts(result)["linearRegCostFunction.grad"].notes[0]


def test_a_second_column_of_ones_gets_a_note(octave):
    extended = "m = size(X, 1); X = [ones(m, 1), X]; Xval = [ones(rows(Xval), 1), Xval];"
    part = parts(octave("ex5", ("m = size(X, 1);", extended)))["learningCurve"]
    assert part.passed
    assert "add no ones" in part.notes[0]
