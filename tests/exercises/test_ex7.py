"""What is particular to ex7: indices from 0 or 1, and axes up to sign."""

from pathlib import Path

import pytest

FROM_ZERO = (Path(__file__).parents[1] / "solutions" / "python" / "ex7.py").read_text()
ASSIGNS_FROM_ONE = ("return idx", "return idx + 1")
AVERAGES_FROM_ONE = ("idx == k", "idx == k + 1")


@pytest.fixture
def parts(graders, tmp_path):
    """Each part's result, after these replacements in a right solution."""

    def grade(*changes):
        code = FROM_ZERO
        for old, new in changes:
            assert old in code
            code = code.replace(old, new)
        (tmp_path / "ex7.py").write_text(code)
        return {part.id: part for part in graders("ex7").grade(tmp_path).parts}

    return grade


def failed(parts):
    return {name: part.mistake or part.cause for name, part in parts.items() if not part.passed}


@pytest.mark.parametrize("changes", [(), (ASSIGNS_FROM_ONE, AVERAGES_FROM_ONE)])
def test_indices_may_count_from_zero_or_one(parts, changes):
    assert not failed(parts(*changes))


@pytest.mark.parametrize("change", [ASSIGNS_FROM_ONE, AVERAGES_FROM_ONE])
def test_both_steps_must_count_alike(parts, change):
    assert list(failed(parts(change)).values()) == ["mixed-conventions"]


@pytest.mark.parametrize(
    ("change", "function"),
    [
        (("return idx", "return idx - 1"), "findClosestCentroids"),
        (("return idx", "return idx + 2"), "findClosestCentroids"),
        (("in range(K)", "in range(1, K)"), "computeCentroids"),
        (("centroids[k] =", "centroids[k - 1] ="), "computeCentroids"),
    ],
)
def test_an_off_by_one_fails(parts, change, function):
    assert list(failed(parts(change))) == [function]


@pytest.mark.parametrize("outputs", ["U * (-1) ** np.arange(len(U)), S", "-U, np.diag(S)"])
def test_each_axis_may_have_either_sign(parts, outputs):
    assert not failed(parts(("return U, S", f"return {outputs}")))


def test_signs_are_not_free_within_an_axis(parts):
    assert list(failed(parts(("return U, S", "return abs(U), S")))) == ["pca"]


def test_the_sample_covariance_is_named(parts):
    assert failed(parts(("X.T @ X / X.shape[0]", "np.cov(X.T)"))) == {"pca": "sample-covariance"}


def test_a_cluster_of_one_gives_a_note(parts):
    part = parts(("X[idx == k]", "X[idx == k].squeeze()"))["computeCentroids"]
    assert part.passed
    assert "single example" in part.notes[0]
