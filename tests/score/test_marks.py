"""Marks follow from observations alone."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.diagnose import checks
from grader.diagnose.evidence import Explanation
from grader.submission.files import in_memory
from grader.submission.paths import Handed
from grader.values.calls import Raised, Returned, Stopped
from grader.values.decode import NOT_DATA
from grader.values.model import Grid, Holds
from tests.support import ROOT, python_solution

ARRAYS = st.lists(st.integers(1, 5), max_size=3).flatmap(
    lambda shape: st.sampled_from([0, -1, 7.5, 1e300, np.nan, np.inf, 2j]).map(
        lambda number: np.full(shape, number)
    )
)
ODD = [None, "text", np.empty(0), [], [[1], [1, 2]], {1: 2}, {3}, 10**400, NOT_DATA, (1.5, "a")]
VALUES = ARRAYS | st.sampled_from([*ODD, Grid(Holds.CELLS, (1, 1), (None,)), np.uint8([[3, 4]])])
OUTCOMES = (
    st.builds(Returned, st.lists(VALUES | st.tuples(VALUES, VALUES), max_size=3).map(tuple))
    | st.builds(Raised, st.text(), st.text(), st.tuples(st.tuples(st.just("work.py"), st.integers(0, 999))))
    | st.sampled_from([Stopped("time"), Stopped("exit"), Stopped("disk")])
)  # fmt: skip


@settings(max_examples=60)
@given(
    st.sampled_from(["ex1", "ex2", "ex4", "ex7", "ex8"]), st.lists(OUTCOMES, min_size=1, max_size=4)
)
def test_no_outcome_upsets_the_grader_or_earns_a_point(graders, exercise, outcomes):
    def run(session, batches, program=None):
        return {b: [outcomes[i % len(outcomes)] for i in range(b.size)] for b in batches}

    files = [in_memory("work.py", python_solution(exercise).encode())]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("grader.observe.session.Session.run", run)
        result = graders(exercise).grade_files(Handed(files))
    assert result.earned == 0
    assert "not-diagnosed" not in [part.cause for part in result.parts]


def test_a_diagnosis_changes_words_and_no_mark(graders, monkeypatch):
    def marks(result):
        return [(part.status, part.score) for part in result.parts]

    wrong = ROOT / "examples/python/partly_wrong.py"
    before = graders("ex1").grade(wrong)
    monkeypatch.setattr(
        checks, "OF_THE_WHOLE", [lambda evidence: Explanation("trial", "All is well.")]
    )
    after = graders("ex1").grade(wrong)
    assert "trial" in [part.cause for part in after.parts]
    assert marks(after) == marks(before)
