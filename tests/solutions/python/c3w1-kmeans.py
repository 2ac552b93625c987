"""K-means."""

import numpy as np


def find_closest_centroids(X, centroids):
    return np.array([np.argmin(np.linalg.norm(centroids - x, axis=1)) for x in X])


def compute_centroids(X, idx, K):
    sums = np.zeros((K, X.shape[1]))
    for x, k in zip(X, idx, strict=True):
        sums[k] += x
    return sums / np.bincount(idx)[:, None]
