"""The Specialization's lab on anomaly detection."""

from exercises import ex8
from grader import Exercise, Function, Part, Value
from reference.specialization.unsupervised import estimate_gaussian, select_threshold

exercise = Exercise(
    title="Anomaly detection (Specialization)",
    handout="handouts/c3w1_anomaly",
    functions=[
        Function(
            estimate_gaussian,
            task="Fit a Gaussian to each column of X. The variance is taken over m.",
            takes=[Value("X", "m x n, one example to a row")],
            gives=[Value("mu", "the n means"), Value("var", "the n variances")],
            parts=[
                Part(
                    points=50,
                    example=(ex8.MEASUREMENTS,),
                    cases=ex8.measurements,
                    title="Gaussian parameters",
                )
            ],
            mistakes=ex8.GAUSSIAN_MISTAKES,
        ),
        Function(
            select_threshold,
            task=ex8.THRESHOLD_TASK,
            takes=[
                Value("y_val", "1 for each example that is an anomaly, else 0", as_is=True),
                Value("p_val", "the density of each example"),
            ],
            gives=[Value("best_epsilon", "the threshold"), Value("best_F1", "its F1 score")],
            parts=[ex8.THRESHOLD_PART._replace(points=50)],
            mistakes=ex8.THRESHOLD_MISTAKES,
        ),
    ],
    languages=["python"],
)
