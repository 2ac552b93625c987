"""Decision trees on features and classes that are 0 or 1 (c2w4)."""

from collections.abc import Sequence
from math import log2

from numpy.typing import ArrayLike

from reference._arrays import matrix, vector

# Gains that differ by less than this differ by rounding alone.
_NEGLIGIBLE = 1e-12


def compute_entropy(y: ArrayLike) -> float:
    """The impurity of a node's classes, in bits; 0 for a pure node and for an empty one.

    H = -p log2 p - (1 - p) log2(1 - p),  p = mean(y)
    """
    classes = vector(y)
    if classes.all() or not classes.any():
        return 0.0
    p = float(classes.mean())
    return -p * log2(p) - (1 - p) * log2(1 - p)


def split_dataset(
    X: ArrayLike, node_indices: Sequence[int], feature: int
) -> tuple[list[int], list[int]]:
    """The node's rows in which the feature is 1, and those in which it is 0, in the order given."""
    column = matrix(X)[:, feature]
    left = [row for row in node_indices if column[row] == 1]
    right = [row for row in node_indices if column[row] == 0]
    return left, right


def compute_information_gain(
    X: ArrayLike, y: ArrayLike, node_indices: Sequence[int], feature: int
) -> float:
    """How far a split on the feature lowers the node's entropy.

    gain = H(node) - (|left| H(left) + |right| H(right)) / |node|
    """
    y = vector(y)
    gain = compute_entropy(y[list(node_indices)])
    for child in split_dataset(X, node_indices, feature):
        gain -= len(child) / len(node_indices) * compute_entropy(y[child])
    return gain


def get_best_split(X: ArrayLike, y: ArrayLike, node_indices: Sequence[int]) -> int:
    """The feature of the largest gain; the first wins a tie. It is -1 if none gains anything."""
    best_feature, best_gain = -1, 0.0
    for feature in range(matrix(X).shape[1]):
        gain = compute_information_gain(X, y, node_indices, feature)
        if gain > best_gain + _NEGLIGIBLE:
            best_feature, best_gain = feature, gain
    return best_feature
