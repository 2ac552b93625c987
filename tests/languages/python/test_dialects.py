"""Older Pythons, older libraries, and the packages that students import."""

import numpy as np
import pytest

from grader.languages.python import unavailable
from grader.values.calls import Raised
from tests.languages.python.loading import call, notebook, read
from tests.support import parts, write

HEAD = "import math, scipy.optimize, numpy as np\none = np.array([[2.0]])\n"
OLD_LIBRARIES = [
    "return np.float(np.asscalar(np.mat('1 1') * np.mat('1; 1')))",
    "return np.product([1, 2]) if np.NINF < np.Inf else np.NaN",
    "from numpy import mat, float_\n return float_(mat(2)[0, 0])",
    "return float(one) * int(one) / math.pow(one, 1)",
    "out = np.zeros(2)\n out[0], out[1] = one, one[0]\n out[0] += one\n return out[0] - out[1]",
    "return float('%.1f' % one)",
    "return np.array([1.0, 3.0]).ptp()",
    "return len(np.array([np.eye(2), np.ones((1, 3))]))",
    "return np.array([0, one[0]])[1]",
    "return np.sum(x for x in np.zeros(4 / 2) + np.linspace(1, 1, 2.0))",
    "return scipy.optimize.minimize(lambda t: ((t - 2) ** 2).sum(), np.zeros((2, 1)), jac=lambda t: 2 * (t[:, None] - 2), method='CG').x[0]",
    "return scipy.sqrt(4)",
    "return np.float(one) * np.int(one / 2)",
    "values, vectors = np.linalg.eig(one)\n return max(values.tolist()) * np.isrealobj(vectors)",
    "return np.linalg.eigvals([[0, -2], [2, 0]]).imag.max()",
    "return np.mean([2.0, one]) * np.array([[1, one], [1, 1]], dtype=float)[1, 1] + np.sum([-2, one])",
    "return np.bincount([1.0, 1.0])[1] * np.stack(x for x in [1])[0]",
    "from numpy.lib.function_base import average\n from numpy.linalg.linalg import norm\n return average(norm(one))",
    "from numpy.core.umath_tests import inner1d\n from numpy.dual import inv\n return inner1d(inv(one), [4])[0]",
    "from scipy.spatial import distance\n return distance.euclidean(np.ones((4, 1)), np.zeros((4, 1)))",
    "import scipy.integrate\n return scipy.integrate.romberg(lambda x: one, 0, 1)",
    "import scipy.sparse.linalg\n return scipy.sparse.linalg.cg(np.eye(1), [2], tol=1e-9)[0][0]",
    "return iter([2]).next()",
    "return np.arange(one[0], one[0] + 1, one[0] / 4)[0]",
    "out = np.zeros((2, 2))\n out[0, :] = one[0], 1\n return out[0, 0]",
    "return sum(map(float, one)) * float('%(a)d' % {'a': one / 2})",
    "import pandas\n return float(pandas.Series([2]))",
    "from sklearn.preprocessing import OneHotEncoder\n return OneHotEncoder(sparse=False).fit_transform([[1], [2]]).trace()",
]


@pytest.mark.parametrize("body", OLD_LIBRARIES)
def test_numpy_and_scipy_are_as_they_were(body):
    assert call(f"{HEAD}def f():\n {body}") == pytest.approx(2)
    assert not hasattr(np, "mat")


@pytest.mark.parametrize("body", ["float(np.ones(2))", "np.ones(2)[0] = np.ones(2)", "np.flaot"])
def test_what_was_an_error_still_is(body):
    with pytest.raises((TypeError, ValueError, AttributeError)):
        call(f"{HEAD}def f():\n {body}")


def test_a_star_from_numpy_suits_old_and_new_code():
    text = "from numpy import *\ndef f(): return max(0, 1), max(eye(2)), mat(1).shape"
    assert call(text) == (1, 1, (1, 1))


@pytest.mark.parametrize(
    "body",
    [
        "print 'a', 1\n return 2",
        "try: raise ValueError, 'no'\n except ValueError, e: return len(e.args[0])",
        "return (1 <> 2) + int(`1L`)",
        "d = {2: 0}\n print d\n return d.keys()[0] * d.has_key(2) + dict(d.iteritems())[2]",
        "print 1\n return len(range(1) + map(abs, xrange(1)))",
        "try: {}[2]\n except KeyError, e: return e.args[0]",
        "try: {}[2]\n except ValueError, KeyError: return 2",
        "return len('a,b!'.decode('utf8').translate(None, ',!'))",
        "print >> None, 1\n return 2",
        "print 1\n return sorted([1, 2], cmp=lambda a, b: b - a)[0] * isinstance(u'a', unicode)",
        "print(1)\n print(2)\n print 3\n return map(abs, [2])[0]",
        "if 1:\n        x = 1\n\treturn 2 * x",
    ],
)
def test_python_2_runs(body):
    assert call(f"def f():\n {body}") == 2


HALF = "def f():\n x = 3\n x /= 2\n return 1 / 2 + x\n"


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (HALF + "print 'done'", 1),
        (HALF + "for i in xrange(3): pass", 1),
        ({"a.ipynb": notebook(HALF, python="2.7.11")}, 1),
        ("from __future__ import division\n" + HALF + "print 'done'", 2),
        (HALF + "print 'a slip'\nprint('a')\nprint('b')", 2),
        (HALF + "print 'a slip'\nx = f'{1}'", 2),
        ({"a.ipynb": notebook(HALF, "print 'a slip'", python="3.6.1")}, 2),
        ({"a.ipynb": notebook(HALF, "print('a')", python="2.7.11")}, 2),
        ("#!/usr/bin/env python2.7\n" + HALF, 1),
        (HALF, 2),
    ],
)
def test_division_rounds_down_only_in_plain_python_2(files, expected):
    assert call(files) == expected


@pytest.mark.parametrize(
    ("text", "habits"),
    [
        ("def f(X): return X\nX = np.matrix(load())", {"matrices"}),
        ("def f(X): return mat(X)", {"matrices"}),
        ("def f(X): return X.iloc[0]", {"frames"}),
        ("def f(X):\n matrix = X  # np.matrix(X)\n return data.values, X.values()", set()),
    ],
)
def test_habits_are_noticed(text, habits):
    assert read(text).habits == habits


PACKAGES = {
    "argparse": "import argparse\np = argparse.ArgumentParser()\np.add_argument('-k', default=2)\nk = p.parse_args().k\n"
        "def computeCost(X, y, t): return ((X @ t - y) ** 2).mean() / k",
    "pandas": "import pandas as pd\ndef computeCost(X, y, t): return ((pd.DataFrame(X).as_matrix() @ t - y) ** 2).mean() / 2",
    "scikit-learn": "from sklearn.metrics import mean_squared_error\nfrom sklearn.svm import SVC\ndef computeCost(X, y, t):\n"
        " SVC().fit([[0], [1]], [0, 1])\n return mean_squared_error(y, X @ t) / 2",
    "NLTK": "import nltk\ndef computeCost(X, y, t): return ((X @ t - y) ** 2).mean() / len(nltk.PorterStemmer().stem('going'))",
}  # fmt: skip


@pytest.mark.parametrize("name", PACKAGES)
def test_a_package_works_in_the_sandbox(graders, tmp_path, name):
    part = parts(graders("ex1").grade(write(tmp_path, {"a.py": PACKAGES[name]})))["computeCost"]
    assert part.passed, part


@pytest.mark.parametrize(
    ("imported", "absent", "words"),
    [("cupy", "cupy", "pip install cupy"), ("nmupy", "nmupy", None), ("utils", "utils", None), ("os", "cupy", None), ("nltk.x", "nltk.x", None)],
)  # fmt: skip
def test_only_a_real_package_that_is_absent_makes_a_blank(imported, absent, words):
    raised = Raised("ModuleNotFoundError", f"No module named '{absent}'", ())
    reason = unavailable(raised, read(f"def f():\n import {imported}"))
    assert words in reason if words else reason is None
