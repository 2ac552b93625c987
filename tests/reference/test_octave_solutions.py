"""The reference against solutions written separately in the course's own language."""

import subprocess
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.io import loadmat, savemat

import reference

SOLUTIONS = Path(__file__).parents[1] / "solutions" / "octave"


def calls(exercise):
    """The arguments of each of the exercise's functions."""
    rng = np.random.default_rng(0)
    X = np.c_[np.ones(9), rng.normal(size=(9, 3))]
    y, theta = rng.normal(size=(9, 1)), rng.normal(size=(4, 1))
    return {
        "ex1": {
            "warmUpExercise": (),
            "computeCost": (X[:, :2], y, theta[:2]),
            "gradientDescent": (X[:, :2], y, theta[:2], 0.1, 7),
            "featureNormalize": (X[:, 1:],),
            "computeCostMulti": (X, y, theta),
            "gradientDescentMulti": (X, y, theta, 0.1, 7),
            "normalEqn": (X, y),
        },
        "ex2": {
            "sigmoid": (X,),
            "costFunction": (theta, X, y > 0),
            "predict": (theta, X),
            "costFunctionReg": (theta, X, y > 0, 2.5),
        },
    }[exercise]


def run_octave(folder, arguments, scratch):
    """Every output of each function, from one Octave process."""
    variables, script = {}, []
    for name, values in arguments.items():
        inputs = {f"{name}_{i}": np.asarray(value, dtype=float) for i, value in enumerate(values)}
        variables |= inputs
        script += [
            f"out = cell(1, nargout('{name}'));",
            f"[out{{:}}] = {name}({', '.join(inputs)});",
            f"results.{name} = cellfun(@(x) full(double(x)), out, 'UniformOutput', false);",
        ]
    savemat(scratch / "in.mat", variables)
    code = " ".join(["load in.mat;", *script, "save -v6 out.mat -struct results"])
    command = ["octave-cli", "--norc", "--no-history", "--path", folder, "--eval", code]
    subprocess.run(command, cwd=scratch, stdin=subprocess.DEVNULL, check=True, timeout=60)
    results = loadmat(scratch / "out.mat")
    return {name: list(results[name][0]) for name in arguments}


@pytest.mark.parametrize("style", ["", "-loops", "-backslash"])
@pytest.mark.parametrize("exercise", ["ex1", "ex2"])
def test_octave_agrees(exercise, style, tmp_path):
    arguments = calls(exercise)
    for name, outputs in run_octave(SOLUTIONS / (exercise + style), arguments, tmp_path).items():
        expected = getattr(reference, name)(*arguments[name])
        if (name, style) == ("featureNormalize", "-backslash"):
            # This style takes the deviation over m.
            X_norm, mu, sigma = expected
            ratio = np.sqrt((len(X_norm) - 1) / len(X_norm))
            expected = X_norm / ratio, mu, sigma * ratio
        if not isinstance(expected, tuple):
            expected = (expected,)
        for got, wanted in zip(outputs, expected, strict=True):
            wanted = np.squeeze(wanted).astype(float)
            assert_allclose(got.squeeze(), wanted, rtol=1e-10, err_msg=name, strict=True)
