import pytest

from grader.result import Curve, Example, Finding, Location, PartResult, Result, Status


def _part(part_id, status="passed", points=10, **fields):
    score = points if status == "passed" else 0
    function = part_id.partition(".")[0]
    part = PartResult(part_id, function, "Title", Status(status), score, points)
    return part._replace(**fields)


def _result(*parts, **fields):
    result = Result("ex2", "Logistic regression", "octave", "GNU Octave 7.3.0", 987654, True, parts)
    return result._replace(**fields)


@pytest.fixture
def make_part():
    return _part


@pytest.fixture
def make_result():
    return _result


@pytest.fixture
def mixed():
    """A result with one part of every kind."""
    wrong = {
        "message": "The result is 3 times the right one.",
        "hint": "The cost is an average over the training examples, not a sum. Divide by what?",
        "mistake": "no-average",
        "location": Location("cost.m", 12),
        "findings": (
            Finding(Location("cost.m", 12), "factor", "", 11, ("  e = h - y;", "  J = e' * e;")),
        ),
        "example": Example("X = [1 2; 1 3];\ncost(X)", "0.5\n1.5", "1.5\n4.5"),
    }
    return _result(
        _part("sigmoid", title="Sigmoid function", notes=("It fails on a single row.",)),
        _part("cost.J", "wrong", 30, curve=Curve("Cost", (3, 2, 1), (9, 6, 3)), **wrong),
        _part("cost.grad", "wrong", 30, **wrong),
        _part(
            "train",
            "error",
            inherited_from="cost",
            message="It calls cost, which fails. Mend that first.",
            mistake="no-average",
        ),
        _part("predict", "missing", message="Not found.", hint="Rename predcit to predict."),
        _part("plot", "not_attempted", message="Still the starter."),
        _part("extra", "missing", 0, required=False, message="Not found."),
        notices=("Graded the folder ex2.",),
    )
