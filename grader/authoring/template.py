"""An exercise for `grade`. Keep this file from students: it holds the solution.

grade verify FILE                               check it
grade starter FILE --lang python --out start    write starter files
grade FILE submission.py                        grade with it
"""

from typing import Any

from grader import Exercise, Function, Mistake, Part, Value


def meanAbsoluteError(predictions: Any, y: Any) -> Any:
    """The reference. Students write a function of the same name, in Python or in Octave."""
    return abs(predictions - y).mean()


def cases(rng: Any, index: int) -> tuple[Any, ...]:
    """The arguments of one hidden case. Draw from `rng` alone, and let sizes follow `index`."""
    m = 5 + index
    return rng.normal(size=m), rng.normal(size=m)


exercise = Exercise(
    "Measuring error",
    [
        Function(
            meanAbsoluteError,
            task="Return the mean distance between the predictions and the targets.",
            takes=[Value("predictions", "m numbers"), Value("y", "the m targets")],
            gives=[Value("E", "one number")],
            parts=[Part(points=10, example=([1, 2, 6], [2, 2, 3]), cases=cases)],
            mistakes=[
                Mistake(
                    "signs-kept",
                    lambda predictions, y: (predictions - y).mean(),
                    message="Errors of opposite sign cancel each other.",
                    hint="A distance is never negative.",
                )
            ],
        )
    ],
)
