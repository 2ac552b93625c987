"""Anomaly detection, on the lab's grid of thresholds."""

import numpy as np


def estimate_gaussian(X):
    return X.mean(axis=0), X.var(axis=0)


def select_threshold(y_val, p_val):
    best = (0, 0)
    for epsilon in np.arange(p_val.min(), p_val.max(), np.ptp(p_val) / 1000):
        flagged = p_val < epsilon
        F1 = 2 * np.sum(flagged & y_val) / (flagged.sum() + y_val.sum())
        if best[1] < F1:
            best = (epsilon, F1)
    return best
