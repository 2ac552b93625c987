"""Support vector machines and spam."""

from collections.abc import Callable
from itertools import pairwise, product
from pathlib import Path
from typing import Any

import numpy as np
from numpy.random import Generator

from exercises import _draw as draw
from exercises import _emails as emails
from exercises._emails import VOCABULARY
from exercises._supplied import supplied
from exercises._types import Arguments, Array, Outputs, Region, Solution
from grader import Edge, Exercise, Function, Mistake, Part, Value
from reference import stemmer, svm, svm_solver
from reference.svm import (
    CANDIDATES,
    VOCABULARY_SIZE,
    dataset3Params,
    emailFeatures,
    gaussianKernel,
    validationError,
)

HELPERS: dict[str, Path | str] = {
    **supplied("ex6/svmTrain.m", "ex6/svmPredict.m", "ex6/svmKernelMatrix.m", "ex6/linearKernel.m"),
    **supplied("ex6/getVocabList.m", "ex6/porterStemmer.m", "ex6/utils.py"),
    **{path.name: path for path in (Path(stemmer.__file__), Path(svm_solver.__file__))},
    # The second is where the common Python port's own `utils` looks.
    **dict.fromkeys(("vocab.txt", "Data/vocab.txt"), emails.VOCABULARY_FILE),
}

STARTER_PAIR = (1.0, 0.3)
# The course lets students return constants that they found on its data set. With C and sigma in
# these ranges, an SVM gets at most 10 of its 200 validation examples wrong; the best gets 6, and
# the starter's pair 14.
GOOD_C, GOOD_SIGMA = (0.2, 3), (0.08, 0.15)
SEARCH_EXAMPLE = (
    [[0.4, 0.25], [0.4, 0.35], [0.1, 0.1], [0.25, 0.2], [0, 0.4], [0.2, 0.3], [0.4, 0.05]],
    np.array([0, 1, 0, 1, 0, 1, 0]),
    [[0.22, 0.14], [0.16, 0.16], [0.4, 0.28], [0.38, 0.26], [0.22, 0.24]],
    np.array([1, 0, 0, 0, 1]),
)
# Training rows, validation rows, width and shift. Each board costs 64 training runs. The wide one
# tells against a large sigma, and the narrow one against a large C.
BOARDS = [(25, 80, 0.7, 0), (37, 98, 0.4, 6)]
TIED_PAIRS = ([[0, 0], [0, 0.1], [1, 1], [1, 0.9]], np.array([0, 0, 1, 1])) * 2


def two_points(rng: Generator, case: int) -> tuple[Array, Array, float]:
    """About sigma apart, so that the kernel is far from both 0 and 1."""
    n, sigma = draw.columns(case), rng.uniform(*[(2.5, 4), (0.2, 0.4)][case % 2])
    x1, gap = rng.normal(size=n), draw.away_from_zero(rng, n, 0.5, 1.5)
    return x1, x1 + gap / np.linalg.norm(gap) * sigma * rng.uniform(1.1, 1.8), sigma


def kernel(exponent: Callable[[Array, float], Any]) -> Solution:
    """A variant that is exp(-exponent(x1 - x2, sigma))."""
    return lambda x1, x2, sigma: np.exp(-exponent(x1 - x2, sigma))


KERNEL_MISTAKES = [
    Mistake("not-summed", kernel(lambda gap, sigma: gap**2 / (2 * sigma**2)),
            "There is a result for each feature: the squared differences are not summed.",
            "The distance between two points is one number."),
    Mistake("distance-not-squared", kernel(lambda gap, s: np.linalg.norm(gap) / (2 * s**2)),
            "The distance is not squared.", "`norm` takes a square root. Does the formula?"),
    Mistake("sum-squared", kernel(lambda gap, sigma: gap.sum() ** 2 / (2 * sigma**2)),
            "The differences are summed first and squared after.",
            "Differences of opposite sign must not cancel each other."),
    Mistake("sigma-not-squared", kernel(lambda gap, sigma: gap @ gap / (2 * sigma)),
            "sigma is not squared.", "It is a distance too, and the exponent has no unit."),
    Mistake("two-missing", kernel(lambda gap, sigma: gap @ gap / sigma**2),
            "The exponent is twice what it should be.", "Check the constant in the denominator."),
    Mistake("two-squared", kernel(lambda gap, sigma: gap @ gap / (2 * sigma) ** 2),
            "The exponent is half of what it should be.", "Check what your square applies to."),
    Mistake("times-sigma", kernel(lambda gap, sigma: gap @ gap / 2 * sigma**2),
            "The exponent is multiplied by sigma squared where it should be divided.",
            "Operators of equal rank go from left to right, so a/2*b is a*b/2."),
    Mistake("wrong-sign", kernel(lambda gap, sigma: -gap @ gap / (2 * sigma**2)),
            "The similarity grows with the distance.", "Check the sign in the exponent."),
]  # fmt: skip


def noisy_checkerboard(rng: Generator, case: int) -> tuple[Array, ...]:
    """Data on which the course's answer, (1, 0.1), is the one best pair.

    Many right searches return vectors if two pairs tie, so that pair's model labels the validation
    set. The seed only turns, shifts and shuffles the points, which changes no pair's error.
    """
    m, validation_rows, side, shift = BOARDS[case]
    steps = 100 * shift + 1 + np.arange(m + validation_rows)
    points = np.outer(steps, [0.7549, 0.5698]) % 1 - 0.5  # which spreads them evenly
    is_black, is_noise = np.sin(9 * points[:m] + [0, shift]).prod(axis=1) > 0, np.arange(m) % 5 == 0
    y = is_black ^ is_noise
    points = side * points @ np.linalg.qr(rng.normal(size=(2, 2)))[0] + rng.uniform(-0.2, 0.2, 2)
    order = rng.permutation(m)
    X, y, Xval = points[order], y[order].astype(int), rng.permutation(points[m:])
    model = svm_solver.svmTrain(X, y, 1, gaussianKernel, args=(0.1,))
    return X, y, Xval, svm_solver.svmPredict(model, Xval).astype(int)


def is_good_pair(data: Arguments, got: Outputs, _: Outputs) -> bool:
    """Good on the course's data, or no worse on this data than a pair that is."""
    C, sigma = got
    if GOOD_C[0] <= C <= GOOD_C[1] and GOOD_SIGMA[0] <= sigma <= GOOD_SIGMA[1]:
        return True
    if not all(1e-6 < value < 1e6 for value in got):  # no model can be trained
        return False
    pairs: list[Any] = [got, *product(GOOD_C, GOOD_SIGMA)]
    error, *corners = (validationError(*data, *pair) for pair in pairs)
    return error <= max(corners)


def good_pairs(data: Arguments, _: Outputs) -> list[Region]:
    """The cells of a fine grid that have a good pair at a corner, and the course's own."""
    Cs, sigmas = np.geomspace(0.01, 100, 17), np.geomspace(0.01, 1, 25)
    good = {pair for pair in product(Cs, sigmas) if is_good_pair(data, pair, ())}
    regions: list[Region] = [((GOOD_C[0], GOOD_SIGMA[0]), (GOOD_C[1], GOOD_SIGMA[1]))]
    for C, sigma in product(pairwise(Cs), pairwise(sigmas)):
        if good.intersection(product(C, sigma)):
            regions.append(((C[0], sigma[0]), (C[1], sigma[1])))
    return regions


SEARCH_MISTAKES = [
    Mistake("starter-pair", lambda *data: STARTER_PAIR,
            "It returns C = 1 and sigma = 0.3, the values that the course's starter sets.",
            "If you searched for better ones, store them in C and sigma before returning."),
    Mistake("last-pair", lambda *data: (CANDIDATES[-1], CANDIDATES[-1]),
            "It returns the last pair that was tried.",
            "Keep the best pair in variables that the loops do not overwrite."),
    Mistake("swapped", lambda *data: dataset3Params(*data)[::-1],
            "C and sigma have changed places.", "Check which index belongs to which list."),
    Mistake("training-error", lambda X, y, Xval, yval: dataset3Params(X, y, X, y),
            "The pairs are compared on the training set.",
            "That rewards overfitting. Measure the error on examples that the model has not seen."),
    Mistake("highest-error", lambda X, y, Xval, yval: dataset3Params(X, y, Xval, 1 - yval),
            "It keeps the pair with the highest error.",
            "Do you count the wrong predictions or the right ones, and do you want more or fewer?"),
]  # fmt: skip


def processEmail(email_contents: str) -> Array:
    """The reference, on our vocabulary."""
    return svm.processEmail(email_contents, VOCABULARY)


def changed_indices(change: Callable[[Array], Any]) -> Solution:
    """A variant made from the right indices."""
    return lambda text: change(processEmail(text))


def unknown_as_zero(text: str) -> list[int]:
    """An entry for every word, which is 0 for an unknown one."""
    return [processEmail(word).sum() for word in svm.emailWords(text)]


def unstemmed(text: str) -> list[int]:
    """The indices of only those words that are stems already."""
    return [VOCABULARY.index(word) + 1 for word in svm.emailWords(text) if word in VOCABULARY]


def without_step(replacement: str) -> Callable[[str], Array]:
    """A variant whose cleaning never puts in this replacement."""
    kept = {pattern: new for pattern, new in svm.REPLACEMENTS.items() if new != replacement}
    return lambda text: svm.wordIndices(svm.emailWords(text, kept), VOCABULARY)


STAND_IN = "One word stands for them all, so that the classifier can learn from it."
EMAIL_MISTAKES = [
    Mistake("last-word-missed", changed_indices(lambda found: found[found < VOCABULARY_SIZE]),
            "The vocabulary's last word is never found.", "Check where your loop stops."),
    Mistake("first-word-missed", changed_indices(lambda found: found[found > 1]),
            "The vocabulary's first word is never found.",
            "Check where your loop starts, and how you tell that a word was not found."),
    Mistake("end-words-missed", changed_indices(lambda i: i[(i > 1) & (i < VOCABULARY_SIZE)]),
            "The vocabulary's first and last words are never found.",
            "Check the bounds of your search."),
    Mistake("repeats-dropped", changed_indices(lambda found: list(dict.fromkeys(found))),
            "A word that occurs twice is listed once.", "Each occurrence has an entry."),
    Mistake("vocabulary-order", changed_indices(np.unique),
            "The indices are sorted, and each is listed once.",
            "Go through the e-mail word by word."),
    Mistake("only-last-kept", changed_indices(lambda found: found[-1:]),
            "Only the last word's index is returned.", "Append each index to those before it."),
    Mistake("unknown-kept", unknown_as_zero,
            "Unknown words get an entry too.", "A word that is not in the vocabulary is skipped."),
    Mistake("not-stemmed", unstemmed,
            "The words are looked up without being stemmed.", "The vocabulary holds only stems."),
    Mistake("html-kept", without_step(" "),
            "Words inside HTML tags are looked up too.", "Remove each whole tag, from < to >."),
    Mistake("numbers-kept", without_step("number"), "Numbers are not replaced.", STAND_IN),
    Mistake("links-kept", without_step("httpaddr"), "Web addresses are not replaced.", STAND_IN),
    Mistake("addresses-kept", without_step("emailaddr"),
            "E-mail addresses are not replaced.", STAND_IN),
    Mistake("dollars-kept", without_step("dollar"), "Dollar signs are not replaced.", STAND_IN),
]  # fmt: skip


def indices(rng: Generator, case: int) -> tuple[Array]:
    """With a repeat, and ending in the vocabulary's first or last word."""
    inner = rng.integers(2, VOCABULARY_SIZE, (3, 4, 105)[case])
    return (np.append(rng.permutation([*inner, inner[0]]), (1, VOCABULARY_SIZE)[case % 2]),)


FEATURE_MISTAKES = [
    Mistake("counted", lambda found: np.bincount(found - 1, minlength=VOCABULARY_SIZE),
            "A word that occurs twice gets a 2.", "A feature says only whether the word occurs."),
    Mistake("position-for-index", lambda found: np.arange(VOCABULARY_SIZE) < len(found),
            "The ones are at the start of x, one for each word of the e-mail.",
            "Your loop's counter is a place in word_indices. What is stored at that place?"),
    Mistake("last-index-skipped", lambda found: emailFeatures(found[:-1]),
            "The e-mail's last word is left out.", "Check where your loop stops."),
    Mistake("last-word-missed", lambda found: emailFeatures(found[found < VOCABULARY_SIZE]),
            "The last entry of x is never set.", "Check where your loop stops."),
    Mistake("spare-entry", lambda found: np.r_[0, emailFeatures(found)],
            "x has an unused entry in front.",
            "It has one entry for each word, even if your indices count from 1."),
]  # fmt: skip

word_indices = Value("word_indices", "the place in the vocabulary of each known word", labels=True)


exercise = Exercise(
    title="Support vector machines",
    handout="handouts/ex6",
    functions=[
        Function(
            gaussianKernel,
            task="Return the Gaussian kernel of two points.",
            takes=[
                Value("x1", "a vector"),
                Value("x2", "a vector of the same length"),
                Value("sigma", "the kernel's width"),
            ],
            gives=[Value("sim", "their similarity, from 0 to 1")],
            parts=[
                Part(
                    points=25,
                    example=([1, 2, 0.5], [2, 0, 2.5], 1.5),
                    cases=two_points,
                    title="Gaussian kernel",
                )
            ],
            mistakes=KERNEL_MISTAKES,
        ),
        Function(
            dataset3Params,
            task="Return the C and sigma for which an SVM with your Gaussian kernel, trained on X "
            "and y, makes the fewest errors on Xval and yval. For both, try 0.01, 0.03, 0.1, 0.3, "
            "1, 3, 10 and 30. svmTrain and svmPredict are supplied (in Python, in utils).",
            takes=[
                Value("X", "m x 2, one example to a row"),
                Value("y", "their classes, each 0 or 1", as_is=True),
                Value("Xval", "the validation examples"),
                Value("yval", "their classes", as_is=True),
            ],
            gives=[
                Value("C", "the weight of the training errors"),
                Value("sigma", "the kernel's width"),
            ],
            parts=[
                Part(
                    points=25,
                    example=SEARCH_EXAMPLE,
                    cases=noisy_checkerboard,
                    title="Choosing C and sigma",
                    accept=is_good_pair,
                    regions=good_pairs,
                    time=4,
                    draws=len(BOARDS),
                    fixed=["X", "y", "Xval", "yval"],
                    edges=[
                        Edge(
                            TIED_PAIRS, "It fails when several pairs tie. Return just one of them."
                        )
                    ],
                )
            ],
            mistakes=SEARCH_MISTAKES,
            builds_on=["gaussianKernel"],
            placeholder=STARTER_PAIR,
        ),
        Function(
            processEmail,
            task="Turn an e-mail into indices of the vocabulary. Put it in lower case. Then "
            "replace, in this order, each HTML tag (<...>) with a space, each run of digits with "
            "'number', each http:// or https:// address with 'httpaddr', each e-mail address with "
            "'emailaddr' and each run of $ with 'dollar'. Split it into words at everything that "
            "is not a letter, and look up each word's porterStemmer(word) in getVocabList(); both "
            "are supplied (in Python, in utils). Keep the order and the repeats, and skip unknown "
            "words.",
            takes=[Value("email_contents", "the text")],
            gives=[word_indices],
            parts=[
                Part(
                    points=25,
                    example=(emails.EXAMPLE,),
                    cases=emails.email,
                    title="E-mail preprocessing",
                    time=8,  # some students take a twentieth of a second to look up each word
                    draws=2,
                )
            ],
            mistakes=EMAIL_MISTAKES,
        ),
        Function(
            emailFeatures,
            task="Mark which of the vocabulary's words an e-mail holds.",
            takes=[word_indices],
            gives=[Value("x", f"{VOCABULARY_SIZE} entries: 1 for each word that occurs, else 0")],
            parts=[
                Part(
                    points=25,
                    example=([3, VOCABULARY_SIZE, 3, 1],),
                    cases=indices,
                    title="E-mail features",
                    time=3,
                    draws=3,
                )
            ],
            mistakes=FEATURE_MISTAKES,
        ),
    ],
    helpers=HELPERS,
    enforced=["svmTrain", "svmPredict"],
)
