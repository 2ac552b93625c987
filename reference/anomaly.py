"""Anomaly detection (ex8)."""

import numpy as np
from numpy.typing import ArrayLike

from reference._arrays import Array, matrix, vector

THRESHOLD_STEPS = 1000


def estimateGaussian(X: ArrayLike) -> tuple[Array, Array]:
    """The mean and the variance of each column.

    mu = sum(x) / m,  sigma2 = sum((x - mu)^2) / m
    """
    X = matrix(X)
    return X.mean(axis=0), X.var(axis=0)


def selectThreshold(yval: ArrayLike, pval: ArrayLike) -> tuple[float, float]:
    """The best epsilon for flagging p < epsilon as an anomaly, and its F1 score.

    F1 = 2 precision recall / (precision + recall) = 2 hits / (flagged + anomalies)

    The search takes 1000 equal steps from the least p to the greatest, and keeps the first best.
    If no threshold catches an anomaly, both outputs are 0.
    """
    p, is_anomaly = vector(pval), vector(yval) == 1
    epsilons = np.linspace(p.min(), p.max(), THRESHOLD_STEPS + 1)
    # An epsilon's place in a sorted list is the number of entries strictly below it.
    flagged = np.searchsorted(np.sort(p), epsilons)
    hits = np.searchsorted(np.sort(p[is_anomaly]), epsilons)
    if not hits.any():
        return 0.0, 0.0
    F1 = 2 * hits / (flagged + is_anomaly.sum())
    best = F1.argmax()
    return float(epsilons[best]), float(F1[best])
