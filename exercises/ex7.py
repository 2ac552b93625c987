"""K-means and principal component analysis."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.random import Generator

from exercises import _draw as draw
from exercises._edges import SINGLE_ROW, WIDE
from exercises._types import Arguments, Array, Solution
from grader import Edge, Exercise, Function, Mistake, Part, Value
from reference.components import pca, projectData, recoverData
from reference.kmeans import computeCentroids, findClosestCentroids

X = Value("X", "m x n, one example to a row")
centroids = Value("centroids", "K x n, one centroid to a row")
idx = Value("idx", "for each of the m examples, the number of its centroid", labels=True)
U = Value("U", "n x n, the principal axes as columns, by falling variance")
K = Value("K", "how many axes to use")
Z = Value("Z", "m x K, each example's coordinates along the first K axes")

POINTS = [[1, 1], [6, 5], [2, 0], [0, 7], [8, 4], [1, 5]]
WIDE_POINTS = [[1, 1, 0, 2, 1], [6, 5, 4, 7, 3], [2, 0, 1, 1, 2], [8, 4, 5, 6, 6]]
AXES = [[0.36, 0.48, -0.8], [-0.8, 0.6, 0], [0.48, 0.64, 0.6]]
FAR_AWAY = Edge(
    (np.multiply(POINTS, 1e12), np.multiply([[7, 4], [0, 2]], 1e12)),
    "It is wrong when every centroid is very far away. Start the search for the least distance "
    "from infinity, not from a large number.",
)


def cluster_count(case: int) -> int:
    """Never the number of columns, and once more than the 16 colours of the course's image."""
    return (3, 5, 2, 4, 5, 3, 4, 18)[case]


def scattered_points(rng: Generator, case: int) -> tuple[Array, Array]:
    """Two points at each centroid, and others anywhere but halfway between two."""
    count, n = cluster_count(case), draw.columns(case)
    centres = rng.uniform(-3, 3, (count, n))
    centres[:, 0] = rng.permutation(np.linspace(-2, 2, count))
    near = np.tile(centres, (2, 1)) + rng.uniform(-0.15, 0.15, (2 * count, n))
    others = rng.uniform(-4, 4, (200, n))
    distances = np.sort(np.linalg.norm(others[:, None] - centres, axis=2))
    others = others[distances[:, 1] > 1.02 * distances[:, 0]]
    points = rng.permutation(np.vstack([near, others[: draw.rows(case, most=110) + 4]]))
    return points * draw.scale(case), centres * draw.scale(case)


def nearest_by(distance: Callable[[Array], Any]) -> Solution:
    """`distance` is given each example's gap to each centroid, m x K x n."""
    return lambda X, centroids: distance(X[:, None] - centroids).argmin(axis=1) + 1


ASSIGNMENT_MISTAKES = [
    Mistake("farthest", nearest_by(lambda gaps: -(gaps**2).sum(axis=2)),
            "Each example is given its farthest centroid.",
            "Check the direction of your comparison."),
    Mistake("absolute-distance", nearest_by(lambda gaps: abs(gaps).sum(axis=2)),
            "The distance is a sum of absolute differences.",
            "K-means measures along the straight line. A square root belongs outside the sum."),
    Mistake("sum-squared", nearest_by(lambda gaps: gaps.sum(axis=2) ** 2),
            "The differences are summed first and squared after.",
            "Differences of opposite sign must not cancel each other."),
    Mistake("not-squared", nearest_by(lambda gaps: gaps.sum(axis=2)),
            "The differences are summed without being squared.", "A distance is never negative."),
    Mistake("one-feature", nearest_by(lambda gaps: gaps[..., 0] ** 2),
            "Only the first feature counts towards the distance.",
            "In Octave, X(i) is one number. An example is a whole row."),
    Mistake("two-features", nearest_by(lambda gaps: (gaps[..., :2] ** 2).sum(axis=2)),
            "Only the first two features count towards the distance.",
            "X can have any number of columns."),
    *(Mistake("distances-truncated", nearest_by(distance),
              "The distances are cut to whole numbers before they are compared.",
              "An array of integers drops the fraction of whatever is stored in it.")
      for distance in (lambda gaps: np.floor((gaps**2).sum(axis=2)),
                       lambda gaps: np.floor(np.linalg.norm(gaps, axis=2)))),
    Mistake("three-clusters", lambda X, centroids: findClosestCentroids(X, centroids[:3]),
            "Only the first three centroids are tried.", "There can be any number of them."),
    Mistake("last-centroid-skipped", lambda X, centroids: findClosestCentroids(X, centroids[:-1]),
            "The last centroid is never chosen.", "Check where your loop stops."),
]  # fmt: skip


def clusters(rng: Generator, case: int) -> tuple[Array, Array, int]:
    """X, idx and K, with at least two examples in each cluster."""
    count = cluster_count(case)
    members = draw.labels(rng, draw.rows(case, most=130), count)
    centres = draw.away_from_zero(rng, (count, draw.columns(case)), 2, 6)
    return rng.normal(centres[members - 1]) * draw.scale(case), members, count


def centres_by(centre: Callable[[Array, int], Any]) -> Solution:
    """`centre` is given one cluster's examples, and m."""
    return lambda X, idx, K: np.array(
        [np.broadcast_to(centre(X[idx == k + 1], len(X)), X.shape[1]) for k in range(K)]
    )


def first_centres(count: Callable[[int], int]) -> Solution:
    """A variant that works out the first `count(K)` centroids only."""
    return lambda X, idx, K: computeCentroids(X, idx, K) * (np.arange(K) < count(K))[:, None]


CENTROID_MISTAKES = [
    Mistake("mean-missing", centres_by(lambda own, m: own.sum(axis=0)),
            "Each centroid is the sum of its examples.",
            "A centroid should lie among its examples, however many there are."),
    Mistake("divided-by-m", centres_by(lambda own, m: own.sum(axis=0) / m),
            "Each sum is divided by the number of all examples.",
            "How many examples went into that sum?"),
    Mistake("features-averaged", centres_by(lambda own, m: own.mean()),
            "All features of a cluster are averaged into one number.",
            "A centroid is a point, with a mean for each column."),
    Mistake("features-summed", centres_by(lambda own, m: own.sum() / len(own)),
            "All features of a cluster are added into one number.",
            "A centroid is a point, with a mean for each column."),
    Mistake("one-feature", centres_by(lambda own, m: own[:, 0].mean()),
            "The first feature's mean stands in every column.",
            "In Octave, X(i) is one number. An example is a whole row."),
    Mistake("truncated", lambda X, idx, K: np.trunc(computeCentroids(X, idx, K)),
            "The means are cut to whole numbers.",
            "An array of integers drops the fraction of whatever is stored in it."),
    Mistake("three-clusters", first_centres(lambda K: 3),
            "Only the first three centroids are worked out.", "K can be any number."),
    Mistake("last-centroid-skipped", first_centres(lambda K: K - 1),
            "The last centroid is left at zero.", "Check where your loop stops."),
]  # fmt: skip


def orthonormal(rng: Generator, n: int) -> Array:
    """Random axes at right angles."""
    return np.linalg.qr(rng.normal(size=(n, n)))[0]


def centred_data(rng: Generator, case: int) -> tuple[Array]:
    """The variances are far apart, so that each axis is fixed but for its sign."""
    m, n = draw.rows(case), draw.columns(case)
    noise = rng.normal(size=(m, n))
    uncorrelated = np.linalg.qr(noise - noise.mean(axis=0))[0] * np.sqrt(m)
    spreads = np.cumsum(rng.uniform(0.5, 0.8, n))
    return (uncorrelated * spreads @ orthonormal(rng, n),)


def changed_pca(change: Callable[[Array, Array, int], Any]) -> Solution:
    """A variant made from the right U, the right S and m."""
    return lambda X: change(*pca(X), len(X))


PCA_MISTAKES = [
    Mistake("sample-covariance", changed_pca(lambda U, S, m: (U, S * m / (m - 1))),
            "The covariance is divided by m - 1.",
            "That is what `cov` does by default. The course divides by m."),
    Mistake("mean-missing", changed_pca(lambda U, S, m: (U, S * m)),
            "The covariance is not divided by the number of examples.",
            "Twice as much of the same data should have the same variances."),
    Mistake("divided-by-n", changed_pca(lambda U, S, m: (U, S * m / len(S))),
            "The covariance is divided by the number of features.",
            "It is an average over the examples, which are the rows."),
    Mistake("data-decomposed", lambda X: (np.linalg.svd(X)[0], pca(X)[1]),
            "U is m x m, so it comes from X itself or from X * X'.",
            "Decompose the covariance matrix, which has a row and a column for each feature."),
    Mistake("rising-order", changed_pca(lambda U, S, m: (U[:, ::-1], S[::-1, ::-1])),
            "The axes are in order of rising variance.",
            "`svd` puts the largest first; `eig` and `eigh` do not."),
    Mistake("axes-in-rows", changed_pca(lambda U, S, m: (U.T, S)),
            "The axes are the rows of U.", "Each axis should be a column."),
]  # fmt: skip


def axes(rng: Generator, case: int) -> tuple[Array, int]:
    """U, and a K that leaves some of them out."""
    n = draw.columns(case) + 1
    K = n - 3 if case == draw.MANY_COLUMNS else 1 + (case + 1) % (n - 1)
    return orthonormal(rng, n), K


def projection(rng: Generator, case: int) -> Arguments:
    """X, U and K."""
    U, K = axes(rng, case)
    return rng.normal(0, 2, (draw.rows(case, most=110), len(U))), U, K


def recovery(rng: Generator, case: int) -> Arguments:
    """Z, U and K."""
    U, K = axes(rng, case)
    return rng.normal(0, 2, (draw.rows(case, most=110), K)), U, K


def axis_mistakes(right: Solution) -> list[Mistake]:
    """The ways to give the `right` function the wrong axes."""
    return [
        Mistake("axes-in-rows", lambda data, U, K: right(data, U.T, K),
                "It takes rows of U for the axes.", "Each axis is a column of U."),
        Mistake("last-axes", lambda data, U, K: right(data, U[:, -K:], K),
                "It uses the last K axes.", "The axes of most variance come first."),
        Mistake("one-axis-repeated", lambda data, U, K: right(data, U[:, [K - 1] * K], K),
                "Column K of U stands in for each of the first K columns.",
                "U(:, K) is a single axis. Each coordinate has an axis of its own."),
    ]  # fmt: skip


PROJECTION_MISTAKES = [
    *axis_mistakes(projectData),
    Mistake("one-axis", lambda X, U, K: X @ U[:, K - 1 : K],
            "It projects onto column K of U alone.",
            "U(:, K) is a single axis. Z needs a column for each of the first K."),
    Mistake("all-axes", lambda X, U, K: X @ U,
            "It projects onto every axis.", "Only the first K are kept."),
]  # fmt: skip

exercise = Exercise(
    title="K-means and principal components",
    handout="handouts/ex7",
    functions=[
        Function(
            findClosestCentroids,
            task="Find the centroid nearest to each example, by Euclidean distance.",
            takes=[X, centroids],
            gives=[idx],
            parts=[
                Part(
                    points=30,
                    example=(POINTS, [[7, 4], [0, 2], [2, 6]]),
                    cases=scattered_points,
                    title="Closest centroids",
                    time=3,
                    edges=[
                        Edge((WIDE_POINTS, [[7, 4, 4, 6, 4], [1, 0, 0, 1, 1]]), WIDE),
                        Edge(
                            (POINTS, [[3, 3]]),
                            "It is wrong when there is only one centroid. Octave's min and sum "
                            "need to be told a dimension, as in min(A, [], 2).",
                        ),
                        Edge(
                            ([[1], [6], [2]], [[7], [0]]), "It is wrong when X has a single column."
                        ),
                        FAR_AWAY,
                    ],
                )
            ],
            mistakes=ASSIGNMENT_MISTAKES,
        ),
        Function(
            computeCentroids,
            task="Move each centroid to the mean of its examples. No cluster is empty.",
            takes=[X, idx, Value("K", "the number of centroids")],
            gives=[centroids],
            parts=[
                Part(
                    points=30,
                    example=(POINTS, [2, 1, 2, 3, 1, 3], 3),
                    cases=clusters,
                    title="Centroid means",
                    time=2,
                    edges=[
                        Edge(
                            (POINTS, [2, 1, 2, 3, 1, 1], 3),
                            f"A cluster can have a single example. {SINGLE_ROW}",
                        ),
                        Edge((WIDE_POINTS, [2, 1, 2, 1], 2), WIDE),
                    ],
                )
            ],
            mistakes=CENTROID_MISTAKES,
        ),
        Function(
            pca,
            task="Find the principal axes of X, whose columns already have mean 0: the "
            "eigenvectors and eigenvalues of its covariance matrix, taken over m. An axis may have "
            "either sign.",
            takes=[X],
            gives=[
                U._replace(up_to_sign=True),
                Value("S", "n x n, with each axis's variance on its diagonal", diagonal=True),
            ],
            parts=[
                Part(
                    points=20,
                    example=([[4, 1, 1], [-2, 2, 0], [1, -3, 1], [-3, -1, 0], [0, 1, -2]],),
                    cases=centred_data,
                    title="Principal components",
                )
            ],
            mistakes=PCA_MISTAKES,
        ),
        Function(
            projectData,
            task="Project each example onto the first K principal axes.",
            takes=[X, U, K],
            gives=[Z],
            parts=[
                Part(
                    points=10,
                    example=([[1, 2, 0], [3, -1, 2], [0, 1, 4], [-2, 5, 1]], AXES, 2),
                    cases=projection,
                    title="Project data",
                    time=2,
                )
            ],
            mistakes=PROJECTION_MISTAKES,
        ),
        Function(
            recoverData,
            task="Map projected examples back into the original space.",
            takes=[Z, U, K],
            gives=[Value("X_rec", "m x n, the point that each row of Z stands for")],
            parts=[
                Part(
                    points=10,
                    example=([[1, 2], [3, -1], [0, 4], [-2, 5]], AXES, 2),
                    cases=recovery,
                    title="Recover data",
                    time=2,
                )
            ],
            mistakes=axis_mistakes(recoverData),
        ),
    ],
)
