"""Support vector machines and spam classification (ex6)."""

import re
from collections.abc import Mapping, Sequence
from itertools import product

import numpy as np
from numpy.typing import ArrayLike

from reference._arrays import Array, Labels, one_hot, vector
from reference.stemmer import porterStemmer
from reference.svm_solver import svmPredict, svmTrain

VOCABULARY_SIZE = 1899
CANDIDATES = (0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0, 30.0)
REPLACEMENTS = {
    r"<[^<>]+>": " ",
    r"[0-9]+": "number",
    r"https?://\S*": "httpaddr",
    r"\S+@\S+": "emailaddr",
    r"\$+": "dollar",
}


def gaussianKernel(x1: ArrayLike, x2: ArrayLike, sigma: float) -> float:
    """The similarity of two points, from 1 where they meet to 0 far apart.

    sim = exp(-||x1 - x2||^2 / (2 sigma^2))
    """
    gap = vector(x1) - vector(x2)
    return float(np.exp(-(gap @ gap) / (2 * sigma**2)))


def validationError(
    X: ArrayLike, y: ArrayLike, Xval: ArrayLike, yval: ArrayLike, C: float, sigma: float
) -> float:
    """The share of the validation set that an SVM with a Gaussian kernel gets wrong."""
    model = svmTrain(X, y, C, gaussianKernel, args=(sigma,))
    return float(np.mean(svmPredict(model, Xval) != vector(yval)))


def dataset3Params(
    X: ArrayLike, y: ArrayLike, Xval: ArrayLike, yval: ArrayLike
) -> tuple[float, float]:
    """The C and sigma, each one of `CANDIDATES`, of least validation error; the first best wins."""
    pairs = product(CANDIDATES, CANDIDATES)
    return min(pairs, key=lambda pair: validationError(X, y, Xval, yval, *pair))


def emailWords(email_contents: str, replacements: Mapping[str, str] = REPLACEMENTS) -> list[str]:
    """The words in lower case, without HTML, and with one word for each kind of detail."""
    text = email_contents.lower()
    for pattern, replacement in replacements.items():
        text = re.sub(pattern, replacement, text)
    return re.findall("[a-z]+", text)


def processEmail(email_contents: str, vocabulary: Sequence[str]) -> Labels:
    """The place in the vocabulary of each word's stem, in order. Unknown words are left out.

    The course's function reads its vocabulary from a file; this one is given it.
    """
    return wordIndices(emailWords(email_contents), vocabulary)


def wordIndices(words: Sequence[str], vocabulary: Sequence[str]) -> Labels:
    """The place in the vocabulary, counting from 1, of each word whose stem is there."""
    stems = map(porterStemmer, words)
    return np.array([vocabulary.index(s) + 1 for s in stems if s in vocabulary], dtype=np.int64)


def emailFeatures(word_indices: ArrayLike) -> Array:
    """Which of the vocabulary's words an email holds.

    x[i] = 1 if i is among the indices, else 0,  i = 1..1899
    """
    return vector(one_hot(word_indices, VOCABULARY_SIZE).max(axis=0, initial=0))
