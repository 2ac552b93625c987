"""The two steps of k-means (ex7)."""

import numpy as np
from numpy.typing import ArrayLike

from reference._arrays import Array, Labels, best_label, matrix, one_hot


def findClosestCentroids(X: ArrayLike, centroids: ArrayLike) -> Labels:
    """The index, in 1..K, of the centroid nearest to each row of X; the first wins a tie.

    idx[i] = argmin_k ||X[i] - centroids[k]||^2
    """
    gaps = matrix(X)[:, None, :] - matrix(centroids)
    return best_label(-(gaps**2).sum(axis=2))


def computeCentroids(X: ArrayLike, idx: ArrayLike, K: int) -> Array:
    """The centre of each cluster, as rows; NaN for an empty one, which has no mean.

    centroids[k] = the mean of the X[i] with idx[i] = k
    """
    members = one_hot(idx, K).T
    sizes = members.sum(axis=1, keepdims=True)
    centroids: Array = members @ matrix(X) / np.where(sizes > 0, sizes, np.nan)
    return centroids
