"""Logistic regression (ex2), one-vs-all (ex3), the network (ex3, ex4) and SVM features (ex6)."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import optimize, special, stats

import reference
from reference import neural

pytestmark = pytest.mark.filterwarnings("error")


def examples(rng):
    return rng.normal(size=4), np.c_[np.ones(9), rng.normal(size=(9, 3))], rng.integers(2, size=9)


def log_loss(theta, X, y, lambda_):
    likelihood = stats.bernoulli.logpmf(y, special.expit(X @ theta)).sum()
    return (lambda_ / 2 * sum(theta[1:] ** 2) - likelihood) / len(y)


def forward(Theta1, Theta2, x):
    return special.expit(Theta2 @ np.r_[1, special.expit(Theta1 @ np.r_[1, x])])


@pytest.mark.parametrize("z", [0, -2.5, [-1e4, -700, 40, 1e4], [[1, -2, 3], [-4, 5, np.inf]]])
def test_sigmoid(z):
    assert_allclose(reference.sigmoid(z), special.expit(z), rtol=1e-14, strict=True)


def test_sigmoid_gradient_is_accurate_in_the_tails():
    z = np.array([[-1e4, -50, -1], [0, 50, 1e4]])
    assert_allclose(reference.sigmoidGradient(z), stats.logistic.pdf(z), rtol=1e-12)


def test_cost(rng, assert_gradient):
    theta, X, y = examples(rng)
    assert_allclose(reference.costFunction(theta, X, y)[0], log_loss(theta, X, y, 0))
    assert_gradient(lambda t: reference.costFunction(t, X, y), theta)


@pytest.mark.parametrize("cost", [reference.costFunctionReg, reference.lrCostFunction])
def test_regularised_cost_with_logical_labels(rng, assert_gradient, cost):
    theta, X, y = examples(rng)
    assert_allclose(cost(theta, X, y == 1, 3)[0], log_loss(theta, X, y, 3))
    assert_gradient(lambda t: cost(t, X, y == 1, 3), theta)


@pytest.mark.parametrize(("y", "J", "slope"), [([1, 0], 0, 0), ([0, 1], 1000, 1)])
def test_cost_at_saturation(y, J, slope):
    assert_allclose(np.hstack(reference.costFunction([1000], [[1], [-1]], y)), [J, slope])


def test_predict_gives_the_tie_to_one():
    assert_array_equal(reference.predict([-2, 1], [[1, 1.9], [1, 2], [1, 2.1]]), [0, 1, 1])


def test_map_feature():
    assert_array_equal(reference.mapFeature(2, 3, 3), [[1, 2, 3, 4, 6, 9, 8, 12, 18, 27]])
    assert reference.mapFeature([1, 2], [3, 4]).shape == (2, 28)


def test_one_vs_all_agrees_with_a_general_optimiser(rng):
    X, y = rng.normal(size=(15, 2)), np.arange(15) % 4 + 1
    fits = [
        optimize.minimize(log_loss, np.zeros(3), (np.c_[np.ones(15), X], y == k, 0.5), tol=1e-7).x
        for k in (1, 2, 3, 4)
    ]
    assert_allclose(reference.oneVsAll(X, y, 4, 0.5), fits, atol=1e-5)


@pytest.mark.parametrize("scale", [0.01, 1, 1000])
@pytest.mark.parametrize("lambda_", [0, 1e-4, 10])
def test_one_vs_all_levels_off_on_separable_collinear_data(rng, scale, lambda_):
    X = rng.standard_t(2, size=(12, 2))[:, [0, 1, 1]] * scale
    y = 1 + (X[:, 0] > np.median(X[:, 0]))
    for k, theta in enumerate(reference.oneVsAll(X, y, 2, lambda_), start=1):
        _, grad = reference.lrCostFunction(theta, np.c_[np.ones(12), X], y == k, lambda_)
        assert_allclose(grad, 0, atol=1e-9)


def test_predict_one_vs_all_tells_saturated_scores_apart():
    all_theta = [[0, 50], [0, 60], [1, 0]]
    assert_array_equal(reference.predictOneVsAll(all_theta, [[1], [-1]]), [2, 3])


def test_network_prediction(rng):
    Theta1, Theta2, X = (rng.normal(0, 2, size) for size in [(5, 3), (4, 6), (20, 2)])
    labels = [np.argmax(forward(Theta1, Theta2, x)) + 1 for x in X]
    assert_array_equal(neural.predict(Theta1, Theta2, X), labels)


@pytest.mark.parametrize("lambda_", [0, 2.5])
def test_network_cost(rng, assert_gradient, lambda_):
    Theta1, Theta2, X = (rng.normal(size=size) for size in [(5, 3), (4, 6), (7, 2)])
    y = rng.integers(1, 5, size=7)
    params = np.concatenate([*Theta1.T, *Theta2.T])
    total = lambda_ / 2 * (np.sum(Theta1[:, 1:] ** 2) + np.sum(Theta2[:, 1:] ** 2))
    for x, label in zip(X, y, strict=True):
        for k, h in enumerate(forward(Theta1, Theta2, x), start=1):
            total -= np.log(h if k == label else 1 - h)

    def cost(params):
        return reference.nnCostFunction(params, 2, 5, 4, X, y, lambda_)

    assert_allclose(cost(params)[0], total / 7)
    assert_gradient(cost, params)
    assert np.isfinite(np.hstack(cost(1e4 * params))).all()


def test_gaussian_kernel(rng):
    x1, x2 = rng.normal(size=(2, 4))
    ratio = stats.norm.pdf(x1, x2, 1.7) / stats.norm.pdf(0, 0, 1.7)
    assert_allclose(reference.gaussianKernel(x1[None, :], x2[:, None], 1.7), ratio.prod())


@pytest.mark.parametrize("indices", [[], [1899, 7, 1, 7]])
def test_email_features(indices):
    assert_array_equal(reference.emailFeatures(indices), [i in indices for i in range(1, 1900)])
