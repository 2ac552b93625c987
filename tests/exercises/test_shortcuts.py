"""Work that is right on tiny inputs, but caps, stops early, rounds or skips a step."""

import pytest

from tests.support import failing, parts

DESCENTS = ["gradientDescent", "gradientDescentMulti"]
STEP = "        J_history.append(computeCost(X, y, theta))\n"


def stop_when(condition):
    return STEP, f"{STEP}        if {condition}:\n            break\n"


# Each is an exercise, an edit to its right solution, and the mistake named for each failing part.
SHORTCUTS = {
    "ten steps": ("ex1", ("range(num_iters)", "range(min(num_iters, 10))"), dict.fromkeys(DESCENTS, "stops-early")),
    "400 steps": ("ex1", ("range(num_iters)", "range(min(num_iters, 400))"), dict.fromkeys(DESCENTS, "stops-early")),
    "1000 steps": ("ex1", stop_when("len(J_history) == 1000"), {"gradientDescent": "stops-early"}),
    "cost converged": ("ex1", stop_when("len(J_history) > 1 and abs(J_history[-2] - J_history[-1]) < 1e-12"), {"gradientDescent": "stops-early"}),
    "cost converged in ratio": ("ex1", stop_when("len(J_history) > 1 and abs(J_history[-2] / J_history[-1] - 1) < 1e-8"), {"gradientDescent": "stops-early"}),
    "slope converged": ("ex1", stop_when("abs((X @ theta - y) @ X / m).max() < 1e-4"), {"gradientDescent": "stops-early"}),
    "rounded cost": ("ex1", ("errors @ errors / (2 * y.size)", "round(errors @ errors / (2 * y.size), 2)"), {"computeCostMulti": None}),
    "ten features": ("ex1", ("errors = X @ theta - y", "errors = X[:, :10] @ theta[:10] - y"), {"computeCostMulti": None}),
    "statistics of 100 rows": ("ex1", ("np.mean(X, axis=0)", "np.mean(X[:100], axis=0)"), {"featureNormalize": None}),
    "clipped sigmoid": ("ex2", ("np.array(z)", "np.clip(z, -6, 6)"), {"sigmoid": None}),
    "rounded probability": ("ex2", ("X.dot(theta)) >= 0.5", "X.dot(theta)).round(2) >= 0.5"), {"predict": None}),
    "ten weights penalized": ("ex2", ("theta[1:] ** 2", "theta[1:10] ** 2"), {"costFunctionReg.J": None}),
    "ten classifiers": ("ex3", ("range(num_labels)", "range(min(num_labels, 10))"), {"oneVsAll": None}),
    "trained on 100 rows": ("ex3", ("(X, y == c,", "(X[:100], y[:100] == c,"), {"oneVsAll": None}),
    "ten outputs": ("ex3", ("argmax(output,", "argmax(output[:, :10],"), {"predict": None}),
    "25 hidden units": ("ex4", ("Theta1[:, 1:] ** 2", "Theta1[:25, 1:] ** 2"), {"nnCostFunction.J_reg": None, "nnCostFunction.grad_reg": None}),
    "curve of twelve": ("ex5", ("range(1, m + 1)", "range(1, min(m, 12) + 1)"), {"learningCurve": None}),
    "ten powers": ("ex5", ("range(p)", "range(min(p, 10))"), {"polyFeatures": None}),
    "kernel of ten features": ("ex6", ("(x1 - x2) ** 2", "(x1 - x2)[:10] ** 2"), {"gaussianKernel": None}),
    "capitals kept": ("ex6", (".lower()", ""), {"processEmail": None}),
    "html kept": ("ex6", ('"<[^<>]+>"', '"~"'), {"processEmail": "html-kept"}),
    "numbers kept": ("ex6", (r'r"\d+"', '"~"'), {"processEmail": "numbers-kept"}),
    "each digit a number": ("ex6", (r'r"\d+"', r'r"\d"'), {"processEmail": None}),
    "links kept": ("ex6", ("https?://", "~"), {"processEmail": "links-kept"}),
    "secure links kept": ("ex6", ("https?://", "http://"), {"processEmail": None}),
    "addresses kept": ("ex6", (r"\S+@\S+", "~"), {"processEmail": "addresses-kept"}),
    "dollars kept": ("ex6", (" dollar ", " "), {"processEmail": "dollars-kept"}),
    "not stemmed": ("ex6", ("stemmer.stem(word)", "word"), {"processEmail": "not-stemmed"}),
    "split at spaces": ("ex6", ("[^a-z]+", " "), {"processEmail": None}),
    "fifty words": ("ex6", ("in stems if", "in stems[:50] if"), {"processEmail": None}),
    "a hundred indices": ("ex6", ("x[word_indices]", "x[word_indices[:100]]"), {"emailFeatures": None}),
    "integer distances": ("ex7", ("** 2, axis=1)", "** 2, axis=1).astype(int)"), {"findClosestCentroids": "distances-truncated"}),
    "sixteen centroids": ("ex7", ("(centroids - X[i])", "(centroids[:16] - X[i])"), {"findClosestCentroids": None}),
    "integer centroids": ("ex7", ("(K, X.shape[1]))", "(K, X.shape[1]), dtype=int)"), {"computeCentroids": "truncated"}),
    "covariance of 100 rows": ("ex7", ("X.T @ X / X.shape[0]", "X[:100].T @ X[:100] / len(X[:100])"), {"pca": None}),
    "100 thresholds": ("ex8", ("1001)", "101)"), {"selectThreshold": "too-few-steps"}),
    "500 thresholds": ("ex8", ("1001)", "501)"), {"selectThreshold": "too-few-steps"}),
    "first 900 thresholds": ("ex8", ("1001)", "1001)[:900]"), {"selectThreshold": None}),
    "rounded threshold": ("ex8", ("return bestEpsilon,", "return round(bestEpsilon, 10),"), {"selectThreshold": None}),
    "threshold of 100 rows": ("ex8", ("    bestEpsilon, bestF1 = 0, 0", "    bestEpsilon, bestF1, yval, pval = 0, 0, yval[:100], pval[:100]"), {"selectThreshold": None}),
}  # fmt: skip


@pytest.mark.parametrize("name", SHORTCUTS)
def test_a_shortcut_fails(python, name):
    exercise, edit, mistakes = SHORTCUTS[name]
    result = python(exercise, edit)
    assert {id_: parts(result)[id_].mistake for id_ in failing(result)} == mistakes


def test_a_guard_against_divergence_is_no_shortcut(python):
    guard = stop_when("len(J_history) > 1 and J_history[-1] > J_history[-2]")
    assert failing(python("ex1", guard)) == {}


def test_a_capped_descent_fails_in_octave(octave):
    result = octave("ex1", ("1:num_iters", "1:min(num_iters, 100)"))
    assert [parts(result)[id_].mistake for id_ in DESCENTS] == ["stops-early"] * 2
