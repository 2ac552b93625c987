"""What the house-price walk-through prints bears out what it says."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[1] / "examples" / "house_prices.py"


@pytest.fixture(scope="module")
def printed():
    return subprocess.check_output([sys.executable, "-W", "error", SCRIPT], text=True)


def test_descent_diverges_without_scaling(printed):
    unscaled, scaled = map(float, re.findall(r"after 10 steps.*: (\S+)", printed))
    assert unscaled > 1e20 * scaled


def test_larger_rates_descend_faster_until_one_diverges(printed):
    *steady, (diverging, _) = re.findall(r"^ +alpha \S+ +(\S{50}) (\S+)$", printed, re.MULTILINE)
    costs = [float(cost) for _, cost in steady]
    assert len(costs) >= 3
    assert costs == sorted(costs, reverse=True)
    assert steady[-1][0].endswith("_")
    assert diverging.endswith("^")


def test_both_methods_find_the_same_theta(printed):
    descended, exact = re.findall(r"(?:descent|equation)((?: +[\d.]+){3})", printed)
    assert descended.split() == exact.split()


def test_both_predict_the_price_that_the_data_was_made_from(printed):
    descended, exact = (int(price.replace(",", "")) for price in re.findall(r"\$(\S+)", printed))
    assert descended == exact == pytest.approx(50_000 + 140 * 1650 + 9_000 * 3, rel=0.02)


def test_it_fits_a_terminal(printed):
    assert max(map(len, printed.splitlines())) <= 80
