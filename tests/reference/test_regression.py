"""Linear regression, plain (ex1) and regularised (ex5)."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import linalg, optimize, stats

import reference


def examples(rng, m, n=4):
    return np.c_[np.ones(m), rng.normal(size=(m, n - 1))], rng.normal(2, size=m)


def half_mean_square(X, y, theta):
    return sum((row @ theta - target) ** 2 for row, target in zip(X, y, strict=True)) / (2 * len(y))


def ridge(X, y, lambda_):
    """Centring removes the bias, which leaves a ridge problem with every weight penalised."""
    mean = X[:, 1:].mean(axis=0)
    A = X[:, 1:] - mean
    w = linalg.solve(A.T @ A + lambda_ * np.eye(len(mean)), A.T @ (y - y.mean()))
    return np.r_[y.mean() - mean @ w, w]


def test_warm_up():
    assert_array_equal(reference.warmUpExercise(), np.diag([1] * 5))


@pytest.mark.parametrize("cost", [reference.computeCost, reference.computeCostMulti])
def test_cost(rng, cost):
    (X, y), theta = examples(rng, 9), rng.normal(size=4)
    assert cost(X, y, theta) == pytest.approx(half_mean_square(X, y, theta))


@pytest.mark.parametrize("descend", [reference.gradientDescent, reference.gradientDescentMulti])
def test_descent_follows_the_slope_and_records_the_cost_after_each_step(rng, descend):
    (X, y), theta = examples(rng, 9), rng.normal(size=4)
    final, J_history = descend(X, y, theta, 0.1, 5)
    costs = []
    for _ in range(5):
        theta = theta - 0.1 * optimize.approx_fprime(theta, lambda t: half_mean_square(X, y, t))
        costs.append(half_mean_square(X, y, theta))
    assert_allclose(final, theta, atol=1e-6)
    assert_allclose(J_history, costs, rtol=1e-5)


def test_normalize(rng):
    X = rng.normal(3, 2, size=(7, 3))
    X_norm, mu, sigma = reference.featureNormalize(X)
    assert_allclose(X_norm, stats.zscore(X, ddof=1))
    assert_allclose(X_norm * sigma + mu, X)


@pytest.mark.parametrize("m", [1, 3])
def test_a_constant_column_normalizes_to_zeros(m):
    X_norm, _, sigma = reference.featureNormalize(np.full((m, 2), 0.1))
    assert_array_equal(X_norm, np.zeros((m, 2)))
    assert_array_equal(sigma, [0, 0])


def test_normal_equation(rng):
    X, y = examples(rng, 9)
    assert_allclose(reference.normalEqn(X, y), linalg.solve(X.T @ X, X.T @ y))


def test_regularised_cost_spares_the_bias(rng, assert_gradient):
    (X, y), theta = examples(rng, 9), rng.normal(size=4)
    J, _ = reference.linearRegCostFunction(X, y, theta, 3)
    assert_allclose(J, half_mean_square(X, y, theta) + 3 / 18 * sum(theta[1:] ** 2))
    assert_gradient(lambda t: reference.linearRegCostFunction(X, y, t, 3), theta)


def test_underdetermined_training_gives_the_shortest_fit(rng):
    X, y = examples(rng, 2)
    assert_allclose(reference.trainLinearReg(X, y, 0), X.T @ linalg.solve(X @ X.T, y))


def test_learning_curve(rng):
    (X, y), validation = examples(rng, 7), examples(rng, 5)
    error_train, error_val = reference.learningCurve(X, y, *validation, 2)
    assert len(error_train) == len(error_val) == 7
    for i in range(1, 8):
        theta = ridge(X[:i], y[:i], 2)
        assert error_train[i - 1] == pytest.approx(half_mean_square(X[:i], y[:i], theta))
        assert error_val[i - 1] == pytest.approx(half_mean_square(*validation, theta))


def test_validation_curve(rng):
    training, validation = examples(rng, 9), examples(rng, 5)
    lambdas, error_train, error_val = reference.validationCurve(*training, *validation)
    assert_array_equal(lambdas, [0, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10])
    thetas = [ridge(*training, lambda_) for lambda_ in lambdas]
    assert_allclose(error_train, [half_mean_square(*training, theta) for theta in thetas])
    assert_allclose(error_val, [half_mean_square(*validation, theta) for theta in thetas])


def test_powers():
    assert_array_equal(reference.polyFeatures([2, -3], 3), [[2, 4, 8], [-3, 9, -27]])
