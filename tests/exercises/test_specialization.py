"""What is particular to the Specialization's labs: their notebooks, conventions and edge cases."""

import json

import pytest

from tests.support import failing, parts, python_solution, write

IMPORTS = "import numpy as np\nimport tensorflow as tf\nfrom public_tests import *\nfrom utils import *\n%matplotlib inline"
GAP = "### START CODE HERE ###\n\n{0}### END CODE HERE ###"


@pytest.fixture
def notebook(graders, tmp_path):
    def grade(lab, *sources):
        cells = [{"cell_type": "code", "source": source} for source in (IMPORTS, *sources)]
        text = json.dumps({"nbformat": 4, "metadata": {}, "cells": cells})
        return graders(lab).grade(write(tmp_path, {"Lab (1).ipynb": text}))

    return grade


def test_a_notebook_needs_no_tensorflow_and_no_helper_files(notebook):
    result = notebook(
        "c2w2",
        python_solution("c2w2"),
        "model = tf.keras.Sequential()\ntest_my_softmax(my_softmax)",
    )
    assert result.score == 100


@pytest.mark.parametrize(
    ("lab", "function", "source"),
    [
        ("c2w2", "my_softmax", f"def my_softmax(z):\n    {GAP.format('    ')}\n    return a"),
        ("c2w3", "eval_mse", f"def eval_mse(y, yhat):\n    err = 0.0\n    for i in range(len(y)):\n    {GAP.format('    ')}\n    return err"),
        ("c2w4", "get_best_split", f"def get_best_split(X, y, node_indices):\n    best = -1\n    {GAP.format('    ')}\n    return best"),
    ],
    ids=["raises", "does not parse", "returns -1"],
)  # fmt: skip
def test_an_untouched_gap_is_not_attempted(notebook, lab, function, source):
    assert parts(notebook(lab, source))[function].status == "not_attempted"


# Each is a lab, an edit to its right solution, and the mistake named for each failing part.
WRONG = {
    "no half": ("c1w2", ("(2 * len(x))", "len(x)"), {"compute_cost": "half-missing"}),
    "first weight spared": ("c1w3", ("w**2", "w[1:] ** 2"), {"compute_cost_reg": "first-weight-spared"}),
    "no sigmoid in predict": ("c1w3", ("sigmoid(X @ w + b) >=", "X @ w + b >="), {"predict": "threshold-on-score"}),
    "g ignored": ("c2w1", ("g(A_in @ W + b)", "1 / (1 + np.exp(-A_in @ W - b))"), {"my_dense_v": "activation-fixed"}),
    "clipped scores": ("c2w2", ("np.exp(z)", "np.exp(np.clip(z, -20, 20))"), {"my_softmax": None}),
    "distance between classes": ("c2w3", ("wrong += 1", "wrong += abs(yhat[i] - y[i])"), {"eval_cat_err": "distance-counted"}),
    "never -1": ("c2w4", ("-1, 0", "-1, -np.inf"), {"get_best_split": "pure-node-split"}),
    "counted from one": ("c3w1-kmeans", ("axis=1))", "axis=1)) + 1"), {"find_closest_centroids": "counted-from-one"}),
    "coarse search": ("c3w1-anomaly", ("/ 1000", "/ 100"), {"select_threshold": "too-few-steps"}),
    "b penalized": ("c3w2-collab", ("np.sum(W**2)", "np.sum(W**2) + np.sum(b**2)"), {"cofi_cost_func": "bias-regularized"}),
    "root taken": ("c3w2-content", ("np.sum(np.square(a - b))", "np.linalg.norm(a - b)"), {"sq_dist": "root-taken"}),
}  # fmt: skip


@pytest.mark.parametrize("name", WRONG)
def test_wrong_work_fails(python, name):
    lab, edit, mistakes = WRONG[name]
    result = python(lab, edit)
    assert {id_: parts(result)[id_].mistake for id_ in failing(result)} == mistakes


def test_a_split_with_its_sides_swapped_is_no_mere_output_order(python):
    result = python("c2w4", ("if X[i, feature]", "if not X[i, feature]"))
    assert list(failing(result)) == ["split_dataset"]


def test_the_earlier_editions_fifth_parameter_must_be_ignored(python):
    earlier = ("*argv", "lambda_=1")
    assert failing(python("c1w3", earlier)) == {}
    used = ("np.log(1 - f))", "np.log(1 - f)) + lambda_ * w @ w / (2 * len(y))")
    assert "compute_cost" in failing(python("c1w3", earlier, used))


@pytest.mark.parametrize(
    ("lab", "edit", "function", "note"),
    [
        ("c1w3", (">= 0.5", "> 0.5"), "predict", "exactly 0.5"),
        ("c2w2", ("powers / powers.sum()", "(powers / powers.sum()).astype(z.dtype)"), "my_softmax", "integers"),
        ("c2w3", ("wrong / len(y)", "1 / (len(y) / wrong)"), "eval_cat_err", "no prediction is wrong"),
        ("c2w4", ("bits = 0.0", "bits = 0 * y.mean()"), "compute_entropy", "empty node"),
    ],
)  # fmt: skip
def test_an_edge_case_costs_only_a_note(python, lab, edit, function, note):
    result = python(lab, edit)
    assert result.score == 100
    assert note in parts(result)[function].notes[0]
