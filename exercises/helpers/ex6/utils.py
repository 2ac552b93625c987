"""What the SVM and e-mail functions may call."""

from pathlib import Path

from stemmer import PorterStemmer, porterStemmer  # type: ignore[import-not-found]
from svm_solver import linearKernel, svmPredict, svmTrain  # type: ignore[import-not-found]

__all__ = [
    "PorterStemmer",
    "getVocabList",
    "linearKernel",
    "porterStemmer",
    "svmPredict",
    "svmTrain",
]


def getVocabList() -> list[str]:
    """The words of vocab.txt, in alphabetical order. Each line holds a number and a word."""
    return Path("vocab.txt").read_text().split()[1::2]
