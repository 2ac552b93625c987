"""The helper files that several exercises supply."""

from pathlib import Path

FOLDER = Path(__file__).with_name("helpers")
# The course's fmincg goes on searching long after it has converged, which on small cases takes
# many times as long as all the rest of grading.
SLOW = ["fmincg"]


def supplied(*paths: str) -> dict[str, Path]:
    """The files at these paths below `helpers/`, each under its own name."""
    return {Path(path).name: FOLDER / path for path in paths}
