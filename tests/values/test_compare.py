"""What passes for what."""

import numpy as np
import pytest

from grader.values.compare import Match, Step, difference
from grader.values.model import Grid, Holds, Unusable

LOOSE = Match(tolerance=1e-3, floor=1e-5)
ROW = np.array([[1.0, 2.0, 3.0]])


def structs(*items, shape=None):
    return Grid(Holds.STRUCTS, shape or (1, len(items)), items)


@pytest.mark.parametrize(
    ("got", "expected"),
    [
        (ROW.T, ROW),
        ([1, 2, np.array([3.0])], ROW),
        (np.array([[True]]), np.array(1.0)),
        (np.array([[5.0]]), [5]),
        ((1, 2), [1, 2]),
        (1000.4, 1000.5),
        (1 + 2j + 1e-9, 1 + 2j),
        (np.array([np.nan, np.inf]), np.array([np.nan, np.inf])),
        (np.zeros((0, 0)), ""),
        ([], structs(shape=(0, 0))),
        ([{"b": "x", "a": 1}, {"a": 2, "b": "y"}], structs({"a": 1, "b": "x"}, {"a": 2, "b": "y"})),
        ([[1, "b"], [2, "d"]], Grid(Holds.CELLS, (2, 2), (1, 2, "b", "d"))),
        (2.5e23 * (1 + 1e-9), 2.5e23),
    ],
)
def test_representation_is_free(got, expected):
    assert difference(got, expected, LOOSE) is None


@pytest.mark.parametrize(
    ("got", "expected", "what"),
    [
        (4_000_001, np.array(4e6), "value"),
        (4_000_000.5, 4_000_000, "value"),
        (np.array([np.inf, 3000005]), np.array([np.inf, 3000004]), "value"),
        (10**30 + 1, 10**30, "value"),
        (np.array([2**60 + 1]), np.array([2**60]), "value"),
        (1.0, 1 + 2j, "value"),
        (1 + 2j, 1.0, "value"),
        (np.nan, 1.0, "value"),
        (1e300, np.inf, "value"),
        (0.0, np.zeros(3), "shape"),
        (np.zeros(0), np.array(5.0), "shape"),
        (np.ones((2, 3)), np.ones((3, 2)), "shape"),
        (5, [5], "kind"),
        ([5], 5, "kind"),
        (None, np.zeros(0), "kind"),
        ("", [], "kind"),
        (np.array([[97.0]]), "a", "kind"),
        ("a ", "a", "value"),
        ({1, 2}, [1, 2], "kind"),
        (Unusable("a function"), None, "kind"),
        ({"a": 1}, {"a": 1, "b": 2}, "missing"),
        ({"a": 1, "b": 2}, {"a": 1}, "extra"),
    ],
)
def test_only_a_match_passes(got, expected, what):
    with np.errstate(all="ignore"):
        assert difference(got, expected, LOOSE).what == what


def test_counts_allow_rounding_and_no_more():
    counts = LOOSE._replace(whole=True)
    assert difference(4e6 + 1e-7, np.array(4e6), counts) is None
    assert difference(4e6 + 0.5, np.array(4e6), counts)


def test_shape_and_class_count_when_asked():
    pixels = ROW.astype(np.uint8)
    assert difference(ROW.T, ROW, Match(check_shape=True)).what == "shape"
    assert difference(ROW, pixels, Match(check_class=None)).what == "class"
    assert difference(ROW > 0, ROW**0, Match(check_class=None)) is None
    assert difference(ROW > 0, ROW**0, Match(check_class=True)).what == "class"
    assert difference((1,), [1], Match(check_class=True)).what == "class"


def test_the_place_of_a_difference_is_known():
    got, expected = (structs({"v": ROW}, {"v": ROW * [1, 1, last]}) for last in (1, 2))
    found = difference(got, expected, LOOSE)
    assert found.path == (Step("item", (1,)), Step("key", "v"), Step("entry", (0, 2)))
    assert (found.got, found.expected) == (3, 6)
