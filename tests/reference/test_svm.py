"""The SVM trainer and the e-mail functions (ex6), and their Octave counterparts."""

import subprocess
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.io import loadmat, savemat
from scipy.optimize import minimize
from scipy.spatial.distance import cdist

import reference
from reference.stemmer import porterStemmer
from reference.svm_solver import linearKernel, svmPredict, svmTrain

HELPERS = Path(__file__).parents[2] / "exercises" / "helpers" / "ex6"
STEMS = {
    "caresses": "caress", "ponies": "poni", "caress": "caress", "cats": "cat", "is": "is",
    "feed": "feed", "agreed": "agre", "bled": "bled", "motoring": "motor", "sing": "sing",
    "conflated": "conflat", "sized": "size", "hopping": "hop", "falling": "fall", "filing": "file",
    "happy": "happi", "sky": "sky", "toying": "toi", "relational": "relat", "rational": "ration",
    "hopefulness": "hope", "electrical": "electr", "adoption": "adopt", "opinion": "opinion",
    "replacement": "replac", "rate": "rate", "cease": "ceas", "controlling": "control",
    "roll": "roll", "generalizations": "gener", "oscillators": "oscil", "ies": "i", "aed": "a",
}  # fmt: skip


@pytest.fixture
def data(rng):
    X = rng.normal(size=(20, 2))
    return X, X[:, 0] + rng.normal(size=20) > 0


def octave(code, folder):
    command = ["octave-cli", "--norc", "--no-history", "--path", HELPERS, "--eval", code]
    return subprocess.check_output(command, cwd=folder, stdin=subprocess.DEVNULL, timeout=60)


@pytest.mark.parametrize("C", [0.1, 10])
def test_the_trainer_finds_the_optimum(data, C):
    X, y = data
    K = np.exp(-cdist(X, X, "sqeuclidean") / (2 * 0.7**2))

    def objective(weights, b):
        shortfall = np.maximum(0, 1 - (2 * y - 1) * (K @ weights + b))
        return weights @ K @ weights + C * shortfall @ shortfall

    best = minimize(lambda v: objective(v[1:], v[0]), np.zeros(21), tol=1e-10)
    model = svmTrain(X, y, C, reference.gaussianKernel, args=(0.7,))
    weights = (cdist(X, model["X"]) == 0) @ (model["alphas"] * model["y"])
    assert_allclose(objective(weights, model["b"]), best.fun, rtol=1e-6)
    assert_array_equal(svmPredict(model, X), K @ best.x[1:] + best.x[0] >= 0)


def test_a_linear_model_is_its_weights(data):
    X, y = data
    model = svmTrain(X, y, 1, linearKernel)
    assert_array_equal(svmPredict(model, X), X @ model["w"] + model["b"] >= 0)


def test_the_search_keeps_the_first_pair_without_errors():
    X, y = [[0, 0], [1, 1]], [0, 1]
    assert reference.dataset3Params(X, y, X, y) == (0.01, 0.01)


def test_the_octave_trainer_agrees(data, tmp_path):
    X, y = data
    savemat(tmp_path / "data.mat", {"X": X, "y": y})
    octave(
        "load data.mat; line = svmTrain(X, y, 3, @linearKernel).w;"
        "model = svmTrain(X, y, 3, @(a, b) exp(-sumsq(a - b) / 2), 1e-3, 20);"
        "alphas = model.alphas; p = svmPredict(model, -X); save -v6 out.mat line alphas p",
        tmp_path,
    )
    got = loadmat(tmp_path / "out.mat", squeeze_me=True)
    model = svmTrain(X, y, 3, reference.gaussianKernel, args=(1,))
    assert_allclose(got["alphas"], model["alphas"])
    assert_array_equal(got["p"], svmPredict(model, -X))
    assert_allclose(got["line"], svmTrain(X, y, 3, linearKernel)["w"])


def test_stems():
    assert {word: porterStemmer(word) for word in STEMS} == STEMS


def test_the_octave_stemmer_agrees(tmp_path):
    printed = octave("".join(f"disp(porterStemmer('{word}'));" for word in STEMS), tmp_path)
    assert printed.decode().split() == list(STEMS.values())


def test_an_email_is_cleaned_stemmed_and_looked_up():
    vocabulary = ["dollar", "emailaddr", "httpaddr", "number", "win"]
    text = "<p>WINNING $ 100</p> at http://a.example/1, or from me@example.com: win!"
    assert_array_equal(reference.processEmail(text, vocabulary), [5, 1, 4, 3, 2, 5])
