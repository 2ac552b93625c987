"""What is particular to ex4: its stages, its blocks, and Python's conventions."""

import pytest

from tests.support import failing, parts

STAGES = ["J", "J_reg", "grad", "grad_reg"]
NO_GRADIENT = ("grad = ([D1(:); D2(:)] + lambda * weights) / m", "grad = zeros(size(weights))")
NO_PENALTY = (" + lambda / (2 * m) * sum(weights .^ 2)", "")
BY_ROW = "np.concatenate([Theta1_grad.ravel(), Theta2_grad.ravel()])"


def mistakes(result):
    return {
        id_.removeprefix("nnCostFunction."): parts(result)[id_].mistake for id_ in failing(result)
    }


@pytest.mark.parametrize(
    ("edits", "score", "named"),
    [
        ([NO_PENALTY, NO_GRADIENT], 35,
         {"J_reg": "penalty-missing", "grad": "gradient-missing", "grad_reg": "penalty-missing"}),
        ([NO_GRADIENT], 50, {"grad": "gradient-missing", "grad_reg": "gradient-missing"}),
        ([(" + lambda * weights", "")], 90, {"grad_reg": "penalty-missing"}),
        ([], 100, {}),
    ],
)  # fmt: skip
def test_each_finished_stage_earns_its_points(octave, edits, score, named):
    result = octave("ex4", *edits)
    assert (result.score, mistakes(result)) == (score, named)


@pytest.mark.parametrize(
    ("edit", "off", "right"),
    [
        (("d2 * a1'", "d2 * a1' / 2"), "Theta1", "Theta2"),
        (("d3 * a2'", "d3 * [0; a2(2:end)]'"), "the bias column of Theta2", "Theta1"),
    ],
)
def test_the_wrong_block_is_named(octave, edit, off, right):
    message = parts(octave("ex4", edit))["nnCostFunction.grad"].message
    assert off in message
    assert right not in message


@pytest.mark.parametrize(
    ("solution", "edits"),
    [
        ("ex4", []),
        ("ex4", [("[y]", "[y - 1]")]),
        ("ex4-from-one", []),
        ("ex4-from-one", [("arange(1, num_labels + 1)", "arange(num_labels)")]),
    ],
    ids=["rows from 0", "rows from 1", "columns from 1", "columns from 0"],
)
def test_each_consistent_convention_passes(python, solution, edits):
    assert python(solution, *edits).score == 100


@pytest.mark.parametrize(
    ("solution", "edit"),
    [
        ("ex4", (BY_ROW, BY_ROW.replace("ravel()", "ravel('F')"))),
        ("ex4-from-one", ('flatten("F")', "flatten()")),
    ],
)
def test_a_gradient_must_be_unrolled_like_the_parameters(python, solution, edit):
    named = mistakes(python(solution, edit))
    assert named == {"grad": "mixed-unrolling", "grad_reg": "mixed-unrolling"}


def test_labels_that_are_off_by_one_fit_neither_base(python):
    result = python("ex4", ("[y]", "[(y + 1) % num_labels]"))
    assert mistakes(result) == dict.fromkeys(STAGES, "labels-shifted")


def test_ten_labels_may_not_be_assumed(octave):
    result = octave("ex4", ("(1:num_labels)' == y(t)", "((1:10)' == y(t))(1:num_labels)"))
    assert list(mistakes(result)) == STAGES


def test_counting_the_labels_in_y_gets_a_note(octave):
    result = octave("ex4", ("(1:num_labels)'", "(1:max(y))'"))
    assert result.score == 100
    assert "num_labels" in parts(result)["nnCostFunction.J"].notes[0]


def test_the_gradient_points_to_a_wrong_sigmoid_gradient(octave):
    result = octave("ex4", ("sigmoid(z) .* (1 - sigmoid(z))", "z .* (1 - z)"))
    assert result.score == 45
    assert parts(result)["nnCostFunction.grad"].inherited_from == "sigmoidGradient"


def test_a_wrong_cost_is_not_blamed_on_the_sigmoid_gradient(octave):
    result = octave("ex4", ("sigmoid(z) .* (1 - sigmoid(z))", "z .* (1 - z)"), NO_PENALTY)
    assert mistakes(result)["J_reg"] == "penalty-missing"
