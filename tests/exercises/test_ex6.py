"""What is particular to ex6: a judged search, supplied helpers, and indices from 0 or 1."""

from itertools import product
from pathlib import Path

import numpy as np
import pytest

from exercises._emails import VOCABULARY
from exercises.ex6 import exercise, noisy_checkerboard
from reference.stemmer import porterStemmer
from reference.svm import CANDIDATES, validationError

SOLUTIONS = Path(__file__).parents[1] / "solutions"
FROM_ZERO = (SOLUTIONS / "python" / "ex6.py").read_text()


@pytest.fixture
def failures(graders, tmp_path):
    """The parts that do not pass, once these files are written."""

    def grade(files):
        for name, text in files.items():
            (tmp_path / name).write_text(text)
        return {part.id: part for part in graders("ex6").grade(tmp_path).parts if not part.passed}

    return grade


def returning(C, sigma):
    code = f"def dataset3Params(X, y, Xval, yval):\n    return {C}, {sigma}\n"
    return {"ex6.py": FROM_ZERO + code}


@pytest.mark.parametrize("pair", [(1, 0.1), (0.3, 0.1), (3, 0.1), (0.27, 0.09)])
def test_constants_that_are_good_on_the_courses_data_pass(failures, pair):
    assert not failures(returning(*pair))


@pytest.mark.parametrize(
    "pair", [(3, 0.3), (30, 0.1), (0.1, 0.1), (1, 0.03), (0.1, 1), (0, 0.1), (1, -0.1), (1, 1e300)]
)
def test_other_constants_fail(failures, pair):
    assert list(failures(returning(*pair))) == ["dataset3Params"]


def test_the_starters_pair_is_not_an_attempt(failures):
    assert failures(returning(1, 0.3))["dataset3Params"].status == "not_attempted"


def test_a_search_whose_result_is_dropped_is_named(failures):
    code = FROM_ZERO.replace("return values[i], values[j]", "return 1, 0.3")
    assert failures({"ex6.py": code})["dataset3Params"].mistake == "starter-pair"


@pytest.mark.parametrize(
    "grid", ["2.0 ** np.arange(-4, 4)", "0.01 * 3.0 ** np.arange(8)", "np.arange(1, 9) / 20"]
)
def test_a_search_of_another_grid_passes(failures, grid):
    assert not failures({"ex6.py": FROM_ZERO.replace("[0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30]", grid)})


def test_one_pair_is_best_on_every_case():
    rng, grid = np.random.default_rng(0), [0.001, 0.003, *CANDIDATES, 100]
    example = exercise.parts()["dataset3Params"][1].example
    for data in [example, *(noisy_checkerboard(rng, case) for case in range(2))]:
        best = [pair for pair in product(grid, grid) if not validationError(*data, *pair)]
        assert best == [(1, 0.1)]


def test_a_wrong_kernel_is_blamed_for_the_search(failures):
    code = FROM_ZERO.replace("(2 * sigma**2)", "(200 * sigma**2)")
    assert failures({"ex6.py": code})["dataset3Params"].inherited_from == "gaussianKernel"


def test_the_students_trainer_is_replaced(failures):
    utils = "def svmTrain(*_):\n    1 / 0\n"
    assert "dataset3Params" not in failures({"ex6.py": FROM_ZERO, "utils.py": utils})


def test_octave_needs_only_the_graded_files_and_its_trainer_is_replaced(failures):
    files = {path.name: path.read_text() for path in (SOLUTIONS / "octave" / "ex6").iterdir()}
    assert not failures(files)
    assert not failures({"svmTrain.m": "function model = svmTrain(varargin)\n  pause;\nend\n"})


def test_indices_may_count_from_one(failures):
    code = FROM_ZERO.replace("index(stem)", "index(stem) + 1")
    assert not failures({"ex6.py": code.replace("x[word_indices]", "x[word_indices - 1]")})


def test_both_functions_must_count_alike(failures):
    [part] = failures({"ex6.py": FROM_ZERO.replace("index(stem)", "index(stem) + 1")}).values()
    assert part.cause == "mixed-conventions"


@pytest.mark.parametrize("shift", ["- 1", "+ 2"])
def test_indices_that_are_off_by_one_fail(failures, shift):
    code = FROM_ZERO.replace("index(stem)", f"index(stem) {shift}")
    assert list(failures({"ex6.py": code})) == ["processEmail"]


def test_the_vocabulary_is_1899_sorted_stems():
    assert len(VOCABULARY) == 1899
    assert sorted(set(map(porterStemmer, VOCABULARY))) == VOCABULARY
