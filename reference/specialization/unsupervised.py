"""K-means and anomaly detection (c3w1), which differ from the earlier course's only in form."""

from numpy.typing import ArrayLike

from reference._arrays import Array, Labels, vector
from reference.anomaly import estimateGaussian, selectThreshold
from reference.kmeans import computeCentroids, findClosestCentroids


def find_closest_centroids(X: ArrayLike, centroids: ArrayLike) -> Labels:
    """The index, in 0..K-1, of the centroid nearest to each row of X; the first wins a tie."""
    return findClosestCentroids(X, centroids) - 1


def compute_centroids(X: ArrayLike, idx: ArrayLike, K: int) -> Array:
    """The mean of each cluster's examples, as rows; NaN for an empty cluster."""
    return computeCentroids(X, vector(idx) + 1, K)


def estimate_gaussian(X: ArrayLike) -> tuple[Array, Array]:
    """The mean of each column, and its variance over m."""
    return estimateGaussian(X)


def select_threshold(y_val: ArrayLike, p_val: ArrayLike) -> tuple[float, float]:
    """The best of 1000 steps of epsilon for flagging p < epsilon, and its F1 score."""
    return selectThreshold(y_val, p_val)
