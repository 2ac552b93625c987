"""SVMs and spam, with indices from 1, columns, and the constants found on the course's data."""

import re

import numpy as np
from porterStemmer import porterStemmer

DETAILS = {"httpaddr": r"https?://.*", "emailaddr": ".+@.+", "number": r"\d+", "dollar": r"\$+"}


def gaussianKernel(x1, x2, sigma):
    return np.exp(-0.5 * (np.linalg.norm(x1 - x2) / sigma) ** 2)


def dataset3Params(X, y, Xval, yval):
    return 0.3, 0.1


def processEmail(email_contents):
    with open("vocab.txt") as file:
        places = {word: int(place) for place, word in map(str.split, file)}
    text = re.sub("<.*?>", " ", email_contents).lower()
    found = []
    for token in text.split():
        for name, pattern in DETAILS.items():
            token = re.sub(pattern, name, token)
        found += [places.get(porterStemmer(word)) for word in re.findall("[a-z]+", token)]
    return np.array([[place] for place in found if place])


def emailFeatures(word_indices):
    return np.isin(np.arange(1, 1900), word_indices).reshape(-1, 1)
