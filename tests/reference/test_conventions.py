"""What holds for every function of the package."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import reference
from reference import neural

normal = np.random.default_rng(0).normal
X, theta = normal(size=(6, 3)), normal(size=3)
y, labels = np.array([0, 1, 1, 0, 1, 0]), np.array([1, 2, 3, 3, 2, 1])

# Each function that takes a vector, and a call of it.
CALLS = {
    reference.computeCost: (X, y, theta),
    reference.computeCostMulti: (X, y, theta),
    reference.gradientDescent: (X, y, theta, 0.1, 4),
    reference.gradientDescentMulti: (X, y, theta, 0.1, 4),
    reference.featureNormalize: (theta,),
    reference.normalEqn: (X, y),
    reference.costFunction: (theta, X, y),
    reference.costFunctionReg: (theta, X, y, 2),
    reference.predict: (theta, X),
    reference.mapFeature: (y, labels),
    reference.lrCostFunction: (theta, X, y, 2),
    reference.oneVsAll: (X, labels, 3, 2),
    reference.nnCostFunction: (normal(size=17), 3, 2, 3, X, labels, 2),
    reference.linearRegCostFunction: (X, y, theta, 2),
    reference.trainLinearReg: (X, y, 2),
    reference.learningCurve: (X, y, X, labels, 2),
    reference.polyFeatures: (theta, 4),
    reference.validationCurve: (X, y, X, labels),
    reference.gaussianKernel: (y, labels, 2),
    reference.dataset3Params: (X, y, X, y),
    reference.emailFeatures: (labels,),
    reference.computeCentroids: (X, labels, 3),
    reference.recoverData: (theta, X, 1),
    reference.estimateGaussian: (theta,),
    reference.selectThreshold: (y, normal(size=6)),
    reference.cofiCostFunc: (normal(size=18), X, X > 0, 3, 6, 2, 2),
}
# Which output, if any, is shaped like the parameters.
PARAMETER_OUTPUT = {
    reference.gradientDescent: 0,
    reference.gradientDescentMulti: 0,
    reference.costFunction: 1,
    reference.costFunctionReg: 1,
    reference.lrCostFunction: 1,
    reference.nnCostFunction: 1,
    reference.linearRegCostFunction: 1,
    reference.cofiCostFunc: 1,
}


def outputs(function, arguments):
    """Call with read-only arrays, so that changing an argument raises."""
    for argument in arguments:
        if isinstance(argument, np.ndarray):
            argument.flags.writeable = False
    result = function(*arguments)
    return list(result) if isinstance(result, tuple) else [result]


@pytest.mark.parametrize("function", CALLS, ids=lambda function: function.__name__)
def test_columns_work_like_flat_vectors(function):
    expected = outputs(function, CALLS[function])
    if (i := PARAMETER_OUTPUT.get(function)) is not None:
        expected[i] = expected[i][:, None]
    columns = [a[:, None] if np.ndim(a) == 1 else a for a in CALLS[function]]
    for got, wanted in zip(outputs(function, columns), expected, strict=True):
        assert_array_equal(got, wanted, strict=True)


def test_labels_are_flat_integers():
    for found in (
        reference.predict(theta, X),
        reference.predictOneVsAll(np.ones((2, 4)), X),
        neural.predict(np.ones((2, 4)), np.ones((5, 3)), X),
        reference.findClosestCentroids(X, X[:2]),
    ):
        assert (found.dtype, found.shape) == (np.int64, (6,))


@pytest.mark.parametrize("wrong", [labels - 1, labels + 1, labels / 2])
def test_labels_outside_one_to_k_are_refused(wrong):
    with pytest.raises(ValueError, match="from 1 to 3"):
        reference.oneVsAll(X, wrong, 3, 1)
    with pytest.raises(ValueError, match="from 1 to 3"):
        reference.nnCostFunction(np.ones(17), 3, 2, 3, X, wrong, 1)
    with pytest.raises(ValueError, match="from 1 to 3"):
        reference.computeCentroids(X, wrong, 3)


def test_the_package_imports_only_numpy():
    code = (
        "import sys, numpy; before = set(sys.modules); import reference; "
        "print(*{name.split('.')[0] for name in set(sys.modules) - before})"
    )
    root = Path(reference.__file__).parents[1]
    imported = subprocess.check_output([sys.executable, "-c", code], cwd=root, text=True).split()
    assert set(imported) - sys.stdlib_module_names <= {"numpy", "reference"}
