import numpy as np
import pytest


@pytest.fixture(params=range(3), ids="seed{}".format)
def rng(request):
    return np.random.default_rng(request.param)


@pytest.fixture
def assert_gradient():
    """Check the gradient that `cost` returns against central differences of its value."""

    def check(cost, at):
        h = 1e-6
        slopes = [(cost(at + d)[0] - cost(at - d)[0]) / (2 * h) for d in h * np.eye(len(at))]
        np.testing.assert_allclose(cost(at)[1], slopes, rtol=1e-6, atol=1e-7)

    return check
