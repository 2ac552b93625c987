"""The Specialization's lab on k-means."""

import numpy as np
from numpy.random import Generator

from exercises import ex7
from exercises._borrow import borrowed
from exercises._types import Arguments, Solution
from exercises.ex7 import POINTS, X, centroids
from grader import Edge, Exercise, Function, Mistake, Part, Value
from reference.specialization.unsupervised import compute_centroids, find_closest_centroids

idx = Value("idx", "for each of the m examples, its centroid's row, from 0", as_is=True)


def clusters(rng: Generator, case: int) -> Arguments:
    """ex7's cases, with the centroids counted from 0."""
    X, from_one, K = ex7.clusters(rng, case)
    return X, from_one - 1, K


def giving_from_zero(variant: Solution) -> Solution:
    """One of ex7's variants, whose result counts from 1."""
    return lambda X, centroids: variant(X, centroids) - 1


def taking_from_zero(variant: Solution) -> Solution:
    """One of ex7's variants, whose idx counts from 1."""
    return lambda X, idx, K: variant(X, idx + 1, K)


LOOP_IDS = ["three-clusters", "last-centroid-skipped"]
DISTANCE_IDS = ["farthest", "absolute-distance", "sum-squared", "not-squared", "two-features"]
MEAN_IDS = ["mean-missing", "divided-by-m", "features-averaged", "features-summed", "truncated"]
ASSIGNMENT_MISTAKES = [
    *borrowed(ex7.ASSIGNMENT_MISTAKES, [*DISTANCE_IDS, "distances-truncated", *LOOP_IDS],
              giving_from_zero),
    Mistake("counted-from-one", lambda X, centroids: find_closest_centroids(X, centroids) + 1,
            "The centroids are counted from 1.", "An entry of idx is a row of centroids."),
]  # fmt: skip

exercise = Exercise(
    title="K-means (Specialization)",
    handout="handouts/c3w1_kmeans",
    functions=[
        Function(
            find_closest_centroids,
            task="Find the centroid nearest to each example, by Euclidean distance.",
            takes=[X, centroids],
            gives=[idx],
            parts=[
                Part(
                    points=50,
                    example=(POINTS, [[7, 4], [0, 2], [2, 6]]),
                    cases=ex7.scattered_points,
                    title="Closest centroids",
                    edges=[ex7.FAR_AWAY],
                )
            ],
            mistakes=ASSIGNMENT_MISTAKES,
        ),
        Function(
            compute_centroids,
            task="Move each centroid to the mean of its examples. No cluster is empty.",
            takes=[X, idx, Value("K", "the number of centroids")],
            gives=[centroids],
            parts=[
                Part(
                    points=50,
                    example=(POINTS, np.array([1, 0, 1, 2, 0, 2]), 3),
                    cases=clusters,
                    title="Centroid means",
                    edges=[
                        Edge(
                            (POINTS, np.array([1, 0, 1, 2, 0, 0]), 3),
                            "It is wrong for a cluster of a single example.",
                        )
                    ],
                )
            ],
            mistakes=borrowed(ex7.CENTROID_MISTAKES, [*MEAN_IDS, *LOOP_IDS], taking_from_zero),
        ),
    ],
    languages=["python"],
)
