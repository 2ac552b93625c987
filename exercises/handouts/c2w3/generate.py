"""The building of ex5, and the seedlings of ex2."""

from exercises.handouts.ex2 import generate as ex2
from exercises.handouts.ex5 import generate as ex5


def files() -> dict[str, str]:
    """The data and the figures, by name."""
    return ex5.files() | {"datasets/seedlings.csv": ex2.files()["datasets/seedlings.csv"]}
