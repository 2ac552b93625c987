"""The languages that can be graded. Each is a package here that fits `Language`."""

from pathlib import PurePath

from grader.languages import octave, python
lazy from grader.languages.protocol import Language

LANGUAGES: frozendict[str, Language] = frozendict({python.NAME: python, octave.NAME: octave})
_BY_SUFFIX = {suffix: each for each in LANGUAGES.values() for suffix in each.SUFFIXES}
SUFFIXES = tuple(_BY_SUFFIX)


def language_of(path: PurePath) -> Language | None:
    """The language of a code file, by its name."""
    return _BY_SUFFIX.get(path.suffix.lower())
