"""On every seed, each part's hidden cases show a rounded result, and a cap on rows or columns."""

from importlib import import_module
from pathlib import Path

import numpy as np
import pytest

import exercises

MODULES = sorted(path.stem for path in Path(exercises.__file__).parent.glob("[!_]*.py"))
PARTS = {
    f"{module}-{name}": declared
    for module in MODULES
    for name, declared in import_module(f"exercises.{module}").exercise.parts().items()
    if declared[1].cases and not declared[1].accept
}
# The fewest rows or words that pass for many.
MANY = {"ex6-gaussianKernel": 28, "ex6-processEmail": 50}


@pytest.fixture
def seeds(request):
    return range(request.config.getoption("--seeds") or 10)


def hidden_cases(part, seed):
    rng = np.random.default_rng(seed)
    return [part.cases(rng, number) for number in range(part.draws)]


def scored_outputs(function, part, arguments):
    returned = function.reference(*[getattr(given, "function", given) for given in arguments])
    outputs = returned if isinstance(returned, tuple) else (returned,)
    return [
        np.asarray(output, dtype=float)
        for value, output in zip(function.gives, outputs, strict=True)
        if not part.checks or value.name in part.checks
    ]


def is_close(part, got, expected):
    return all(
        one.shape == other.shape and np.allclose(one, other, part.tolerance, part.floor)
        for one, other in zip(got, expected, strict=True)
    )


@pytest.mark.parametrize("name", PARTS)
def test_a_result_rounded_to_two_decimals_fails(name, seeds):
    function, part = PARTS[name]
    for seed in seeds:
        cases = [part.example, *hidden_cases(part, seed)]
        answers = [scored_outputs(function, part, case) for case in cases]
        if all((output % 1 == 0).all() for answer in answers for output in answer):
            return
        rounded = [[output.round(2) for output in answer] for answer in answers]
        assert not all(map(is_close, [part] * len(cases), rounded, answers, strict=True)), seed


def size(argument):
    return (
        len(argument.split()) if isinstance(argument, str) else max(np.shape(argument), default=0)
    )


@pytest.mark.parametrize("name", PARTS)
def test_one_case_is_large_and_the_first_is_tiny(name):
    sizes = [max(map(size, case)) for case in hidden_cases(PARTS[name][1], seed=0)]
    assert max(sizes) > MANY.get(name, 100)
    assert sizes[0] <= 40


def first_hundred(function, case):
    names = [value.name for value in function.takes]
    cut = {"node_indices"} & set(names) or {"X", "x", "y", "yhat", "Xval", "yval"}
    return [given[:100] if name in cut else given for name, given in zip(names, case, strict=True)]


SUPERVISED = [name for name in PARTS if "y" in [value.name for value in PARTS[name][0].takes]]


@pytest.mark.parametrize("name", SUPERVISED)
def test_using_only_the_first_hundred_examples_fails(name, seeds):
    function, part = PARTS[name]
    for seed in seeds:
        assert not all(
            is_close(
                part,
                scored_outputs(function, part, first_hundred(function, case)),
                scored_outputs(function, part, case),
            )
            for case in hidden_cases(part, seed)
        ), seed
