"""Tell what this machine lacks from what the student got wrong."""

import re
lazy from importlib.util import find_spec

from grader.languages.program import Program
from grader.values.calls import Raised

_IN_THE_EXTRA = ("pandas", "sklearn", "nltk")
# Only names that are known to be packages: any other may be a typo, or a file that was left out.
_SAME_NAME = """autograd cupy cvxopt cvxpy dask gensim h5py imageio jax joblib keras lightgbm mpmath
    networkx nltk numba numdifftools numexpr pandas polars regex six spacy statsmodels stemming
    sympy tabulate tensorflow termcolor theano torch tqdm xarray xgboost"""
_DISTRIBUTIONS = {name: name for name in _SAME_NAME.split()} | {
    "bs4": "beautifulsoup4",
    "cv2": "opencv-python",
    "PIL": "pillow",
    "skimage": "scikit-image",
    "sklearn": "scikit-learn",
    "snowballstemmer": "snowballstemmer",
    "yaml": "PyYAML",
}
_NO_MODULE = re.compile(r"No module named '(\w+)")
_NO_NLTK_DATA = re.compile(r"nltk\.download\('(\w+)'\)")


def unavailable(raised: Raised, program: Program) -> str | None:
    """If the error is for want of a package or a feature, what is lacking and how to get it."""
    if raised.kind == "LookupError" and (data := _NO_NLTK_DATA.search(raised.message)):
        if _imports(program, "nltk"):
            return (
                f"It needs NLTK's data set `{data[1]}`, which graded code cannot download. "
                "NLTK's stemmers and `RegexpTokenizer` need none."
            )
        return None
    absent = _NO_MODULE.match(raised.message) if raised.kind == "ModuleNotFoundError" else None
    package = absent[1] if absent else ""
    if package not in _DISTRIBUTIONS or not _imports(program, package) or find_spec(package):
        return None
    command = f"run `pip install {_DISTRIBUTIONS[package]}`"
    if package in _IN_THE_EXTRA:
        command = """run `pip install ".[packages]"` in the grader's folder"""
    return f"It needs `{package}`, which is not installed beside the grader. To get it, {command}."


def _imports(program: Program, package: str) -> bool:
    statement = re.compile(rf"\b(?:from|import)\s[\w\s,.]{{0,200}}?\b{package}\b")
    return any(statement.search(source.text) for source in program.sources.values())
