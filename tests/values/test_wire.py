from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.sandbox import layout
from grader.submission.files import in_memory
from grader.submission.paths import Handed
from grader.values.wire import GarbledError, Raised, Returned, take_frame
from tests.support import python_solution

NUMBERS = st.sampled_from([0, 1, 2, 3, 5, 8, 31, -1, 0.5, 2e4, 1e300, np.nan, np.inf])


def frame(*numbers):
    return bytearray(np.array([len(numbers), *numbers], dtype=float).tobytes())


def test_a_matrix_is_read_by_column():
    (outcome,) = take_frame(frame(4, layout.RETURNED, 1, layout.NUMBERS, 2, 2, 2, 1, 2, 3, 4), 4, 1)
    assert outcome.values[0].tolist() == [[1, 3], [2, 4]]


def test_half_a_frame_is_waited_for():
    assert take_frame(frame(0, layout.RETURNED, 0)[:-3], 0, 1) is None


@pytest.mark.parametrize(
    "data", [frame(1, 0, 0), frame(0, 0, 0, 9), frame(0, 0, 1, 0, 2, 2e4, 2e4), frame(0, 2, 1, 999)]
)
def test_a_frame_out_of_turn_or_of_a_wrong_length_is_refused(data):
    with pytest.raises(GarbledError):
        take_frame(data, 0, 1)


@settings(max_examples=500)
@given(st.binary(max_size=64) | st.lists(NUMBERS, max_size=12).map(lambda rest: frame(0, *rest)))
def test_any_bytes_give_plain_values_or_are_refused(data):
    with suppress(GarbledError):
        for outcome in take_frame(bytearray(data), 0, 1) or []:
            assert isinstance(outcome, Returned | Raised)


ARRAYS = st.lists(st.integers(1, 5), max_size=3).flatmap(
    lambda shape: st.sampled_from([0, -1, 7.5, 1e300, np.nan, np.inf]).map(
        lambda n: np.full(shape, n, float)
    )
)
VALUES = st.lists(ARRAYS | st.sampled_from(["text", np.empty(0)]), max_size=3).map(tuple)
OUTCOMES = st.builds(Returned, VALUES, st.booleans()) | st.builds(
    Raised, st.text(), st.text(), st.tuples(st.tuples(st.just("work.py"), st.integers(0, 9999)))
)


@settings(max_examples=60)
@given(
    st.sampled_from(["ex1", "ex2", "ex4", "ex7", "ex8"]), st.lists(OUTCOMES, min_size=1, max_size=4)
)
def test_no_outcome_upsets_the_judge_or_earns_a_point(graders, exercise, outcomes):
    def run(session, batches):
        return {b: [outcomes[i % len(outcomes)] for i in range(len(b.calls))] for b in batches}

    grader = graders(exercise)
    files = [in_memory("work.py", python_solution(exercise).encode())]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("grader.observe.session.Session.run", run)
        result = grader.grade_files(Handed(files))
    assert not any(part.passed for part in result.parts)
