"""The Specialization's lab on decision trees."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.random import Generator

from exercises import _draw as draw
from exercises._types import Arguments, Array, Solution
from grader import Edge, Exercise, Function, Mistake, Part, Value
from reference.specialization.trees import (
    compute_entropy,
    compute_information_gain,
    get_best_split,
    split_dataset,
)

X = Value("X", "m x n, one example to a row; each feature is 0 or 1", as_is=True)
y = Value("y", "the m classes, each 0 or 1", as_is=True)
node_indices = Value("node_indices", "a list of the rows of X that are in the node", as_is=True)
feature = Value("feature", "the column of X to split on")

FEATURES = np.array([[1, 0, 1], [0, 1, 1], [1, 1, 0], [0, 0, 1], [1, 0, 0], [0, 1, 0], [1, 1, 1]])
CLASSES = np.array([0, 1, 1, 0, 0, 1, 0])
NODE = [1, 2, 3, 4, 6]
# The numbers of the cases in which a node is all 0s or all 1s, or a side of the split is empty.
ALL_ZEROS, ALL_ONES = 2, 4


def node_classes(rng: Generator, case: int) -> tuple[Array]:
    """One class is the rarer, by turns. It comes last, so that every example counts."""
    m, rare = draw.rows(case), case % 2
    if case in (ALL_ZEROS, ALL_ONES):
        return (np.full(m, int(case == ALL_ONES)),)
    y = np.full(m, 1 - rare)
    y[rng.choice(m, rng.integers(1, m // 4), replace=False)] = rare
    y[-1] = rare
    if case == draw.MANY_ROWS:
        y[:100] = 1 - rare
    return (y,)


def data_and_node(rng: Generator, case: int) -> tuple[Array, Array, list[int]]:
    """A node that lacks the first row and some others. Every feature splits it, and y does too."""
    m = draw.rows(case)
    X, y = rng.integers(2, size=(m, draw.columns(case))), rng.integers(2, size=m)
    node = np.sort(rng.choice(np.arange(1, m), m * 3 // 4, replace=False)).tolist()
    X[node[-1]], y[node[-1]] = 1 - X[node[0]], 1 - y[node[0]]
    return X, y, node


def chosen_feature(case: int) -> int:
    """By turns the last, the first and the second."""
    return (case % 3 - 1) % draw.columns(case) if case < draw.MANY_ROWS else draw.columns(case) - 1


def node_to_split(rng: Generator, case: int) -> Arguments:
    """In two cases, all of the node's rows go to one side."""
    X, _, node = data_and_node(rng, case)
    if case in (ALL_ZEROS, ALL_ONES):
        X[node, chosen_feature(case)] = int(case == ALL_ONES)
    return X, node, chosen_feature(case)


def telling_feature(rng: Generator, case: int) -> Arguments:
    """The feature gives the class away in the node's last third."""
    X, y, node = data_and_node(rng, case)
    told = node[len(node) * 2 // 3 : -1]
    y[told] = X[told, chosen_feature(case)]
    return X, y, node, chosen_feature(case)


def node_with_a_best_split(rng: Generator, case: int) -> Arguments:
    """The best gain is clearly ahead, and other rows would give another feature."""
    while True:
        X, y, node = data_and_node(rng, case)
        if case == ALL_ONES:
            y[node] = 1
            return X, y, node
        gains = [compute_information_gain(X, y, node, column) for column in range(X.shape[1])]
        *_, second, best = np.argsort(gains)
        other_rows = node[:100] if case == draw.MANY_ROWS else range(len(X))
        if gains[best] > gains[second] + 1e-3 and get_best_split(X, y, other_rows) != best:
            return np.roll(X, chosen_feature(case) - best, axis=1), y, node


def entropy_by(formula: Callable[[float], float]) -> Solution:
    """A variant that gives `formula(share of ones)` for a node that is not pure."""
    return lambda y: formula(y.mean()) if 0 < y.mean() < 1 else 0


ENTROPY_MISTAKES = [
    Mistake("natural-logarithm", lambda y: compute_entropy(y) * np.log(2),
            "The logarithms are natural ones.", "An even mixture should have exactly 1 bit."),
    Mistake("wrong-sign", lambda y: -compute_entropy(y),
            "The sign is wrong.", "The logarithm of a share is negative, and an entropy is not."),
    Mistake("zeros-ignored", entropy_by(lambda p: -p * np.log2(p)),
            "Only the examples of class 1 count.", "Each class has a term."),
    Mistake("terms-subtracted", entropy_by(lambda p: -p * np.log2(p) + (1 - p) * np.log2(1 - p)),
            "The term for class 0 has the wrong sign.", "Both classes add to the entropy."),
]  # fmt: skip


def positions_in_node(X: Array, node: list[int], feature: int) -> tuple[list[int], list[int]]:
    """A split that counts the rows within the node."""
    return split_dataset(X[node], range(len(node)), feature)


WHOLE_SET = "Below the root, a node holds only the rows that node_indices lists."
SPLIT_MISTAKES = [
    Mistake("sides-swapped", lambda X, node, feature: split_dataset(1 - X, node, feature),
            "The rows whose feature is 1 go right.", "In this lab they go left."),
    Mistake("node-ignored", lambda X, node, feature: split_dataset(X, range(len(X)), feature),
            "Every row of X is split.", WHOLE_SET),
    Mistake("position-for-index", positions_in_node,
            "It returns places in node_indices, not rows of X.",
            "Your counter is a place in the list. What is stored at that place?"),
    Mistake("first-rows", lambda X, node, feature: split_dataset(X, range(len(node)), feature),
            "The first rows of X are split, as many as the node has.", WHOLE_SET),
    Mistake("feature-fixed", lambda X, node, feature: split_dataset(X, node, 0),
            "It always splits on the first column.", "The caller chooses the feature."),
]  # fmt: skip


def gain_with(weight: Callable[[float, float], float]) -> Solution:
    """A variant that weighs each child by `weight(its share of the node, its share of X)`."""

    def variant(X: Array, y: Array, node: list[int], feature: int) -> float:
        gain = compute_entropy(y[node])
        for child in split_dataset(X, node, feature):
            gain -= weight(len(child) / len(node), len(child) / len(X)) * compute_entropy(y[child])
        return gain

    return variant


SHARE = "A child counts by the share of the node's examples that go to it."
GAIN_MISTAKES = [
    Mistake("not-weighted", gain_with(lambda of_node, of_all: 1),
            "The children's entropies are not weighted.", SHARE),
    Mistake("equal-weights", gain_with(lambda of_node, of_all: 1 / 2),
            "The children count equally, whatever their sizes.", SHARE),
    Mistake("weights-swapped", gain_with(lambda of_node, of_all: 1 - of_node),
            "Each child has the other's weight.", SHARE),
    Mistake("share-of-all", gain_with(lambda of_node, of_all: of_all),
            "The weights are shares of the whole data set.", SHARE),
    Mistake("root-entropy",
            lambda X, y, node, feature: compute_information_gain(X, y, node, feature)
            + compute_entropy(y) - compute_entropy(y[node]),
            "It starts from the entropy of all of y.", WHOLE_SET),
    Mistake("wrong-sign", lambda *split: -compute_information_gain(*split),
            "The sign is wrong.", "A good split lowers the entropy, and that is a gain."),
]  # fmt: skip


def chosen_by(choose: Callable[[Array], Any]) -> Solution:
    """A variant that returns `choose(each feature's gain)`."""

    def variant(X: Array, y: Array, node: list[int]) -> Any:
        columns = range(X.shape[1])
        return choose(np.array([compute_information_gain(X, y, node, each) for each in columns]))

    return variant


CHOICE_MISTAKES = [
    Mistake("pure-node-split", chosen_by(np.argmax),
            "It picks a feature even when none gains anything.",
            "A pure node needs no split, and -1 says so. Which gain must a feature beat?"),
    Mistake("best-not-kept", chosen_by(lambda gains: np.flatnonzero(gains > 1e-12).max(initial=-1)),
            "It returns the last feature that gains anything.",
            "When you find a better feature, remember its gain too."),
    Mistake("gain-for-feature", chosen_by(lambda gains: gains.max() if gains.any() else -1),
            "It returns the best gain, not the feature that has it.",
            "You need where the maximum is."),
    Mistake("last-feature-skipped", lambda X, y, node: get_best_split(X[:, :-1], y, node),
            "The last feature is never chosen.", "Check where your loop stops."),
    Mistake("first-feature-skipped",
            lambda X, y, node: get_best_split(X * (np.arange(X.shape[1]) > 0), y, node),
            "The first feature is never chosen.", "Check where your loop starts."),
    Mistake("node-ignored", lambda X, y, node: get_best_split(X, y, range(len(X))),
            "It finds the best split of the whole data set.", WHOLE_SET),
]  # fmt: skip

exercise = Exercise(
    title="Decision trees (Specialization)",
    handout="handouts/c2w4",
    functions=[
        Function(
            compute_entropy,
            task="Return the entropy, in bits, of the classes in a node. It is 0 for a node that "
            "is pure or empty.",
            takes=[y._replace(doc="the class, 0 or 1, of each example in the node")],
            gives=[Value("entropy", "from 0 to 1")],
            parts=[
                Part(
                    points=25,
                    example=(np.array([1, 0, 1, 1, 1]),),
                    cases=node_classes,
                    title="Entropy",
                    edges=[Edge((CLASSES[:0],), "An empty node should have entropy 0.")],
                )
            ],
            mistakes=ENTROPY_MISTAKES,
        ),
        Function(
            split_dataset,
            task="Split a node's rows in two by one feature, and keep their order.",
            takes=[X, node_indices, feature],
            gives=[
                Value("left_indices", "a list of the node's rows whose feature is 1"),
                Value("right_indices", "a list of those whose feature is 0"),
            ],
            parts=[
                Part(
                    points=25,
                    example=(FEATURES, NODE, 1),
                    cases=node_to_split,
                    title="Split",
                    edges=[
                        Edge(
                            (FEATURES, NODE[::-1], 1),
                            "The rows should keep the order of node_indices.",
                        )
                    ],
                )
            ],
            mistakes=SPLIT_MISTAKES,
        ),
        Function(
            compute_information_gain,
            task="Return the node's entropy less those of its two children, each weighted by its "
            "share of the node's rows.",
            takes=[X, y, node_indices, feature],
            gives=[Value("information_gain", "in bits")],
            parts=[
                Part(
                    points=25,
                    example=(FEATURES, CLASSES, NODE, 1),
                    cases=telling_feature,
                    title="Information gain",
                    edges=[
                        Edge(
                            (FEATURES, CLASSES, [1, 2, 6], 1),
                            "It is wrong when all of the node's rows go to one side.",
                        ),
                        Edge(
                            (FEATURES, CLASSES[:, None], NODE, 1),
                            "It is wrong when y is a column, of shape (m, 1).",
                        ),
                    ],
                )
            ],
            mistakes=GAIN_MISTAKES,
            builds_on=["compute_entropy", "split_dataset"],
        ),
        Function(
            get_best_split,
            task="Return the feature whose split of the node gains the most information, or -1 if "
            "none gains any.",
            takes=[X, y, node_indices],
            gives=[Value("best_feature", "a column of X, or -1")],
            parts=[
                Part(
                    points=25,
                    example=(FEATURES, CLASSES, NODE),
                    cases=node_with_a_best_split,
                    title="Best split",
                    edges=[
                        Edge(
                            (FEATURES[:, [0, 1, 1]], CLASSES, NODE[1:]),
                            "The first of the best features should win a tie.",
                        ),
                        Edge(
                            (FEATURES[:, :2], np.array([0, 0, 1, 1, 0, 0, 1]), [0, 1, 2, 3]),
                            "It should return -1 whenever no split gains anything.",
                        ),
                    ],
                )
            ],
            mistakes=CHOICE_MISTAKES,
            builds_on=["compute_entropy", "split_dataset", "compute_information_gain"],
            placeholder=(-1,),
        ),
    ],
    languages=["python"],
)
