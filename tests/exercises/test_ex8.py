"""What is particular to ex8: a judged threshold, staged parts, and unrolling."""

from pathlib import Path

import pytest

BY_ROW = (Path(__file__).parents[1] / "solutions" / "python" / "ex8.py").read_text()
GRID = "np.linspace(pval.min(), pval.max(), 1001)"
PORTS_GRID = (GRID, "np.linspace(1.01 * pval.min(), pval.max(), 1000)")
ROLLS_BY_COLUMN = ("num_features)\n", "num_features, order='F')\n")
UNROLLS_BY_COLUMN = (".ravel()", ".ravel('F')")


@pytest.fixture
def parts(graders, tmp_path):
    """Each part's result, after these replacements in a right solution."""

    def grade(*changes):
        code = BY_ROW
        for old, new in changes:
            assert old in code
            code = code.replace(old, new)
        (tmp_path / "ex8.py").write_text(code)
        return {part.id.split(".")[-1]: part for part in graders("ex8").grade(tmp_path).parts}

    return grade


def failed(parts):
    return {name: part.mistake or part.cause for name, part in parts.items() if not part.passed}


@pytest.mark.parametrize("change", [PORTS_GRID, (GRID, "pval"), ("bestF1 < F1", "bestF1 <= F1")])
def test_any_threshold_that_reaches_the_best_score_passes(parts, change):
    assert not failed(parts(change))


@pytest.mark.parametrize("outputs", ["epsilon, bestF1", "bestEpsilon, F1"])
def test_the_threshold_and_its_score_must_both_be_right(parts, outputs):
    change = ("return bestEpsilon, bestF1", f"return {outputs}")
    assert list(failed(parts(change))) == ["selectThreshold"]


@pytest.mark.parametrize("grid", [(), (PORTS_GRID,)])
def test_a_mistake_is_named_on_either_grid(parts, grid):
    result = parts(("2 * precision", "precision"), *grid)
    assert failed(result) == {"selectThreshold": "factor-two-missing"}


@pytest.mark.parametrize("hits", ["flagged & yval", "(flagged - yval == 0) & flagged"])
def test_labels_are_integers_as_in_the_courses_data(parts, hits):
    misses = ("flagged & (yval == 0)", "flagged & ~yval")
    assert not failed(parts(("np.sum(flagged & (yval == 1))", f"np.sum({hits})"), misses))


def test_labels_are_doubles_in_octave(octave):
    counted = (
        ("sum(flagged & yval == 1)", "flagged' * yval"),
        ("flagged & yval == 0", "flagged - yval > 0"),
    )
    assert octave("ex8", *counted).score == 100


def test_flagging_at_epsilon_gives_a_note(parts):
    part = parts(("pval < epsilon", "pval <= epsilon"))["selectThreshold"]
    assert part.passed
    assert "equals epsilon" in part.notes[0]


def test_a_finished_cost_earns_its_points_before_the_gradient(parts):
    result = parts(("np.concatenate([X_grad.ravel(), Theta_grad.ravel()])", "0 * params"))
    assert failed(result) == {"grad": "gradient-missing", "grad_reg": "gradient-missing"}


def test_the_unregularized_parts_need_no_penalty(parts):
    result = parts(("    split =", "    lambda_ = 0\n    split ="))
    assert failed(result) == {"J_reg": "penalty-missing", "grad_reg": "penalty-missing"}


@pytest.mark.parametrize(("term", "block"), [("errors @ Theta", "X"), ("errors.T @ X", "Theta")])
def test_the_wrong_block_is_named(parts, term, block):
    result = parts((term, f"3 * {term}"))
    assert failed(result) == {"grad": "wrong-block", "grad_reg": "wrong-block"}
    assert f"off in {block};" in result["grad"].message


def test_unrolling_may_be_by_column(parts):
    assert not failed(parts(ROLLS_BY_COLUMN, UNROLLS_BY_COLUMN))


@pytest.mark.parametrize("change", [ROLLS_BY_COLUMN, UNROLLS_BY_COLUMN])
def test_rolling_and_unrolling_must_agree(parts, change):
    assert list(failed(parts(change))) == ["grad", "grad_reg"]
