"""What is particular to ex3: optimisers, label bases and the supplied helpers."""

import pytest

from tests.support import failing, parts


@pytest.mark.parametrize("solution", ["ex3", "ex3-from-one"])
def test_either_label_base_passes(python, solution):
    assert python(solution).score == 100


def test_the_network_may_count_labels_its_own_way(python):
    assert python("ex3", ("argmax(output, axis=1)", "argmax(output, axis=1) + 1")).score == 100


def test_training_and_predicting_must_count_labels_alike(python):
    result = python("ex3", ("all_theta.T), axis=1)", "all_theta.T), axis=1) + 1"))
    assert [parts(result)[id_].cause for id_ in failing(result)] == ["mixed-conventions"]


def test_a_loop_that_stops_a_label_short_fits_neither_base(python):
    result = python("ex3", ("range(num_labels)", "range(1, num_labels)"))
    assert list(failing(result)) == ["oneVsAll"]


def test_octave_counts_labels_from_one(octave):
    result = octave("ex3", ("(output, [], 2);", "(output, [], 2); p -= 1;"))
    assert list(failing(result)) == ["predict"]


@pytest.mark.parametrize("method", ["TNC", "BFGS", "L-BFGS-B"])
def test_any_of_scipys_optimisers_passes(python, method):
    assert python("ex3", ('"CG"', repr(method))).score == 100


def test_octaves_own_optimiser_passes(octave):
    assert octave("ex3", ("fmincg", "fminunc")).score == 100


@pytest.mark.parametrize(
    ("weight", "mistake"), [("0", "lambda-ignored"), ("0.1", "lambda-fixed"), ("lambda / 2", None)]
)
def test_training_with_another_lambda_fails(octave, weight, mistake):
    result = octave("ex3", ("k, lambda)", f"k, {weight})"))
    assert list(failing(result)) == ["oneVsAll"]
    assert parts(result)["oneVsAll"].mistake == mistake


def test_training_that_suits_only_the_digits_fails(octave):
    result = octave("ex3", ("y == k", "y == mod(k, 10)"))
    assert list(failing(result)) == ["oneVsAll"]


def test_training_points_to_a_wrong_cost(octave):
    result = parts(octave("ex3", ("[0; theta(2:end)]", "theta")))
    assert result["lrCostFunction"].mistake == "bias-regularized"
    assert result["oneVsAll"].inherited_from == "lrCostFunction"


def test_the_students_sigmoid_wins(octave):
    result = octave(
        "ex3", files={"sigmoid.m": "function g = sigmoid(z)\n  g = 1 ./ (1 + exp(z));\nend\n"}
    )
    assert parts(result)["lrCostFunction"].mistake == "sigmoid-mirrored"


def test_the_students_utils_wins(python):
    own = "import numpy as np\ndef sigmoid(z):\n    return 1 / (1 + np.exp(z))\n"
    result = python("ex3", files={"utils.py": own})
    assert parts(result)["lrCostFunction"].mistake == "sigmoid-mirrored"


def test_our_fmincg_replaces_the_students(octave):
    assert (
        octave("ex3", files={"fmincg.m": "function x = fmincg(f, x, options)\nend\n"}).score == 100
    )
