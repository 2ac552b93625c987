"""K-means and PCA (ex7), anomalies and recommenders (ex8)."""

from fractions import Fraction

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import linalg, stats
from scipy.cluster import vq

import reference

pytestmark = pytest.mark.filterwarnings("error")


def test_one_round_of_k_means(rng):
    X = rng.normal(size=(20, 3))
    centroids, labels = vq.kmeans2(X, X[:4], iter=1, minit="matrix")
    assert_array_equal(reference.findClosestCentroids(X, X[:4]), labels + 1)
    assert_allclose(reference.computeCentroids(X, labels + 1, 4), centroids)


def test_the_first_centroid_wins_a_tie():
    assert_array_equal(reference.findClosestCentroids([[0]], [[5], [1], [-1]]), [2])


def test_clusters_of_one_and_of_none():
    assert_array_equal(reference.computeCentroids([[1, 2]], [2], 2), [[np.nan, np.nan], [1, 2]])


def test_pca_does_not_centre(rng):
    X = rng.normal(2, size=(9, 4))
    U, S = reference.pca(X)
    _, singular_values, axes = linalg.svd(X)
    assert_allclose(S, np.diag(singular_values**2 / 9))
    assert_allclose(abs(axes @ U), np.eye(4), atol=1e-10)


def test_projection_and_recovery(rng):
    X, U = rng.normal(size=(6, 4)), rng.normal(size=(4, 4))
    Z = reference.projectData(X, U, 2)
    assert_allclose(Z, [[x @ U[:, 0], x @ U[:, 1]] for x in X])
    assert_allclose(reference.recoverData(Z, U, 2), [a * U[:, 0] + b * U[:, 1] for a, b in Z])


def test_gaussian_is_the_maximum_likelihood_fit(rng):
    X = rng.normal(3, 2, size=(8, 3))
    mu, sigma2 = reference.estimateGaussian(X)
    assert_allclose(np.c_[mu, np.sqrt(sigma2)], [stats.norm.fit(column) for column in X.T])


def test_threshold_agrees_with_an_exact_search(rng):
    y = np.arange(25) % 4 == 0
    p = rng.uniform(size=25) * np.where(y, 0.5, 1)
    best = (0, 0)
    for epsilon in np.linspace(p.min(), p.max(), 1001):
        if hits := int(y[p < epsilon].sum()):
            precision, recall = Fraction(hits, len(y[p < epsilon])), Fraction(hits, len(p[y]))
            if (F1 := 2 * precision * recall / (precision + recall)) > best[1]:
                best = (epsilon, F1)
    assert_allclose(reference.selectThreshold(y, p), np.array(best, dtype=float))


def test_an_anomaly_is_strictly_below_the_threshold():
    assert reference.selectThreshold([1, 1, 0], [0, 500, 1000]) == (501, 1)


@pytest.mark.parametrize(("y", "p"), [([0, 0], [1, 2]), ([0, 1], [1, 2]), ([0, 1], [3, 3])])
def test_no_threshold_catches_an_anomaly(y, p):
    assert reference.selectThreshold(y, p) == (0, 0)


@pytest.mark.parametrize("lambda_", [0, 1.5])
def test_recommender_cost_counts_only_rated_movies(rng, assert_gradient, lambda_):
    X, Theta, Y = (rng.normal(size=size) for size in [(5, 3), (4, 3), (5, 4)])
    R = rng.uniform(size=(5, 4)) < 0.6
    params = np.concatenate([*X.T, *Theta.T])
    errors = sum((X[i] @ Theta[j] - Y[i, j]) ** 2 for i, j in np.argwhere(R))

    def cost(params):
        return reference.cofiCostFunc(params, Y, R, 4, 5, 3, lambda_)

    assert_allclose(cost(params)[0], (errors + lambda_ * params @ params) / 2)
    assert_gradient(cost, params)
