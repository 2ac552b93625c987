"""The values that the Specialization publishes, and the gradients against their costs."""

import numpy as np
from numpy.testing import assert_allclose
from pytest import approx

from reference.specialization import (
    evaluation,
    linear,
    logistic,
    neural,
    recommenders,
    trees,
    unsupervised,
)


def test_linear_regression():
    x = [2, 4, 6, 8]
    assert linear.compute_cost(x, [7, 11, 15, 19], 2, 1) == 2
    assert linear.compute_gradient(x, [6, 9, 12, 15], 1.5, 1) == (-10, -2)


def test_logistic_regression():
    assert_allclose(logistic.sigmoid([-1, 0, 1, 2]), [0.26894142, 0.5, 0.73105858, 0.88079708])
    assert logistic.compute_cost([[3, 1], [2, 5]], [0, 1], [0, 0], 0) == approx(0.693, abs=5e-4)
    cost = logistic.compute_cost_reg(np.zeros((8, 5)), [0, 1] * 4, [2] * 5, 0, lambda_=3)
    assert cost == approx(np.log(2) + 3.75)
    assert logistic.predict([[1], [2], [3]], [1], -2).tolist() == [0, 1, 1]


def test_the_logistic_gradient_is_the_slope_of_the_cost(rng, assert_gradient):
    X, y = rng.normal(size=(7, 3)), rng.integers(2, size=7)

    def cost(theta):
        given = (X, y, theta[1:], theta[0], 2)
        return logistic.compute_cost_reg(*given), np.r_[logistic.compute_gradient_reg(*given)]

    assert_gradient(cost, rng.normal(size=4))


def test_a_fifth_argument_is_ignored():
    given = ([[3, 1], [2, 5]], [0, 1], [1, -1], 0.5)
    assert logistic.compute_cost(*given, 9) == logistic.compute_cost_reg(*given, 0)


def test_layers():
    W, b = np.arange(1, 7).reshape(2, 3) / 10, [0.1, 0.2, 0.3]
    expected = [0.54735762, 0.57932425, 0.61063923]
    assert_allclose(neural.my_dense([0.1, 0.2], W, b, logistic.sigmoid), expected)
    assert_allclose(neural.my_dense_v([[0.1, 0.2]] * 2, W, [b], logistic.sigmoid), [expected] * 2)
    assert neural.my_softmax([1, 2, 3, 4]).round(2).tolist() == [0.03, 0.09, 0.24, 0.64]
    assert neural.my_softmax([1000, 1000]).tolist() == [0.5, 0.5]


def test_errors_of_a_model():
    assert evaluation.eval_mse([2.4, 4.2], [2.3, 4.1]) == approx(0.005)
    assert evaluation.eval_cat_err([1, 2, 0], [1, 2, 3]) == approx(1 / 3)


def test_decision_trees():
    rows = ["111", "101", "100", "100", "111", "011", "000", "101", "010", "100"]
    X, y, root = [list(map(int, row)) for row in rows], list(map(int, "1100100110")), range(10)
    assert trees.compute_entropy([1] * 6 + [0] * 3) == approx(0.918296)
    assert [trees.compute_entropy(node) for node in (y, [1, 1], [0], [])] == [1, 0, 0, 0]
    assert trees.split_dataset(X, root, 0) == ([0, 1, 2, 3, 4, 7, 9], [5, 6, 8])
    gains = [trees.compute_information_gain(X, y, root, feature) for feature in range(3)]
    assert gains == approx([0.034852, 0.124511, 0.278072], abs=1e-6)
    assert trees.get_best_split(X, y, root) == 2
    assert trees.get_best_split(X, y, [0, 1, 4]) == -1


def test_k_means():
    centroids = unsupervised.compute_centroids([[2, 2.5], [2.5, 2.5], [2, 2]], [0, 0, 0], 1)
    assert_allclose(centroids, [[2.16667, 2.33333]], atol=1e-5)
    idx = unsupervised.find_closest_centroids([[-1.5, -1], [2, 2.5]], [[-1, -1], [2, 2]])
    assert idx.tolist() == [0, 1]


def test_anomaly_detection():
    mu, var = unsupervised.estimate_gaussian([[1, 2, 3], [2, 4, 6], [3, 6, 9]])
    assert_allclose([mu, var], [[2, 4, 6], [2 / 3, 8 / 3, 6]])
    epsilon, F1 = unsupervised.select_threshold([1] * 5 + [0] * 25, np.arange(30) / 100)
    assert (epsilon, F1) == (approx(0.04, abs=3e-4), 1)


def test_recommenders():
    ones = [np.ones(shape) for shape in [(5, 3), (4, 3), (1, 4), (5, 4), (5, 4)]]
    assert [recommenders.cofi_cost_func(*ones, lambda_) for lambda_ in (0, 1)] == [90, 103.5]
    assert recommenders.sq_dist([1.1, 2.1, 3.1], [1, 2, 3]) == approx(0.03)
