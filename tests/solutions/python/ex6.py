"""SVMs and spam, with indices from 0 and the helpers called as in the common port."""

import re

import numpy as np
import utils


def gaussianKernel(x1, x2, sigma):
    return np.exp(-np.sum((x1 - x2) ** 2) / (2 * sigma**2))


def dataset3Params(X, y, Xval, yval):
    values = [0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30]
    errors = np.zeros((8, 8))
    for i, C in enumerate(values):
        for j, sigma in enumerate(values):
            model = utils.svmTrain(X, y, C, gaussianKernel, args=(sigma,))
            errors[i, j] = np.mean(utils.svmPredict(model, Xval) != yval)
    i, j = np.unravel_index(errors.argmin(), errors.shape)
    return values[i], values[j]


def processEmail(email_contents, verbose=True):
    vocabulary, stemmer = utils.getVocabList(), utils.PorterStemmer()
    text = re.sub("<[^<>]+>", " ", email_contents.lower())
    text = re.sub(r"\d+", " number ", text)
    text = re.sub(r"https?://\S*", " httpaddr ", text)
    text = re.sub(r"\S+@\S+", " emailaddr ", text)
    text = re.sub(r"[$]+", " dollar ", text)
    stems = [stemmer.stem(word) for word in re.split("[^a-z]+", text)]
    return [vocabulary.index(stem) for stem in stems if stem in vocabulary]


def emailFeatures(word_indices):
    x = np.zeros(1899)
    x[word_indices] = 1
    return x
