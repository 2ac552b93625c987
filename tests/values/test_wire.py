"""Any value survives the wire, and no bytes can make it do anything else."""

from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from grader.values import wire
from grader.values.calls import Raised, Returned
from grader.values.compare import Match, difference
from grader.values.decode import FUNCTION, NOT_DATA, TOO_LARGE, GarbledError, decode, take_frame
from grader.values.encode import encode
from grader.values.model import MAX_DEPTH, MAX_ENTRIES, Grid, Handle, Holds
from grader.values.wire import Tag

NUMBERS = st.sampled_from([*range(18), 31, -1, 0.5, 2e4, 1e300, np.nan, np.inf])
ARRAYS = arrays.arrays(
    st.sampled_from(wire.NUMBER_CLASSES), arrays.array_shapes(min_side=0, max_side=3)
)
KEYS = st.integers() | st.text(max_size=4) | st.tuples(st.integers(), st.booleans())
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text() | ARRAYS | st.sets(KEYS),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.tuples(inner, inner)
        | st.dictionaries(KEYS, inner, max_size=3)
        | st.tuples(inner, inner).map(lambda items: Grid(Holds.CELLS, (2, 1), items))
    ),
    max_leaves=8,
)


def frame(*numbers):
    return bytearray(np.array([len(numbers), *numbers], dtype=float).tobytes())


def sent(value):
    return decode(encode(value).tobytes())


@given(VALUES)
def test_a_value_comes_back_with_its_type_and_every_digit(value):
    back = sent(value)
    assert type(back) is type(value)
    with np.errstate(all="ignore"):
        assert difference(back, value, Match(check_shape=True, check_class=True)) is None


def test_a_matrix_is_read_by_column():
    (outcome,) = take_frame(
        frame(4, wire.RETURNED, 1, Tag.ARRAY, 0, 2, 2, 2, 1, 2, 3, 4, 0, 0), 4, 1
    )
    assert outcome.values[0].tolist() == [[1, 3], [2, 4]]


def test_what_is_past_the_limits_or_is_no_data_is_named():
    endless = []
    endless.append(endless)
    nested = 1
    for _ in range(MAX_DEPTH):
        nested = [nested]
    assert sent(nested) == nested
    for value in ([nested], endless, np.zeros(MAX_ENTRIES + 1), range(10**12), [[0] * 999] * 999):
        assert sent(value) is TOO_LARGE
    assert sent([object()]) == [NOT_DATA]


def test_keys_that_share_a_hash_are_not_stored():
    assert sent({n * (2**61 - 1) for n in range(100)}) is NOT_DATA


def test_only_an_instructors_code_can_send_a_function():
    numbers = (0, wire.RETURNED, 1, *encode(Handle(python="lambda x: x")), 0, 0)
    assert take_frame(frame(*numbers), 0, 1)[0].values == (FUNCTION,)
    (handle,) = take_frame(frame(*numbers), 0, 1, handles=True)[0].values
    assert handle.code == {"python": "lambda x: x"}


def test_half_a_frame_is_waited_for():
    assert take_frame(frame(0, wire.RETURNED, 0, 0, 0)[:-3], 0, 1) is None


@pytest.mark.parametrize(
    "data",
    [
        frame(1, 0, 0, 0, 0),
        frame(0, 0, 0, 0, 0, 9),
        frame(0, 0, 1, 0, 0, 2, 2e4, 2e4),
        frame(0, 1, 1, 999, 0),
        frame(0, 0, 1, *[Tag.LIST, 1] * 5000, Tag.NOTHING, 0, 0),
    ],
)
def test_a_frame_out_of_turn_or_of_a_wrong_length_is_refused(data):
    with pytest.raises(GarbledError):
        take_frame(data, 0, 1)


@settings(max_examples=500)
@given(st.binary(max_size=64) | st.lists(NUMBERS, max_size=12).map(lambda r: frame(0, 0, 1, *r)))
def test_any_bytes_give_plain_values_or_are_refused(data):
    with suppress(GarbledError):
        for outcome in take_frame(bytearray(data), 0, 1) or []:
            assert isinstance(outcome, Returned | Raised)
