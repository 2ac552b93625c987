"""Decision trees."""

import numpy as np


def compute_entropy(y):
    bits = 0.0
    for count in np.bincount(y.ravel()):
        if count:
            bits -= count / len(y) * np.log2(count / len(y))
    return bits


def split_dataset(X, node_indices, feature):
    ones = [i for i in node_indices if X[i, feature]]
    return ones, [i for i in node_indices if i not in ones]


def compute_information_gain(X, y, node_indices, feature):
    left, right = split_dataset(X, node_indices, feature)
    after = len(left) * compute_entropy(y[left]) + len(right) * compute_entropy(y[right])
    return compute_entropy(y[node_indices]) - after / len(node_indices)


def get_best_split(X, y, node_indices):
    best, most = -1, 0
    for feature in range(X.shape[1]):
        gain = compute_information_gain(X, y, node_indices, feature)
        if gain > most:
            best, most = feature, gain
    return best
