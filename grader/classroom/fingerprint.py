"""What decides whether a result still holds."""

import hashlib
import os
import sys
from collections.abc import Collection, Iterator
from pathlib import Path

from grader.errors import GradeError
from grader.exercise.shipped import own_packages
from grader.grading import Grader
from grader.languages import LANGUAGES
from grader.sandbox.launch import package_folders


def fingerprint(grader: Grader, *, without: Collection[Path], must_isolate: bool) -> str:
    """A digest of all but the submission that a result depends on.

    The paths in `without` are passed over, should they lie in the exercise's folder.
    """
    exercise = grader.exercise
    # An instructor's module may read files of its own, and those show in its cases.
    digest = hashlib.sha256(grader.cases_digest())
    for source in (*own_packages(), *filter(None, [exercise.source])):
        for path in _files_in(source, without):
            digest.update(path.read_bytes())
    packages = [sorted(set(os.listdir(folder)) - {"__pycache__"}) for folder in package_folders()]
    settings = grader.seed, grader.settings, must_isolate, exercise.helper_texts()
    digest.update(ascii((sys.version, packages, list(_runtimes()), settings)).encode())
    return digest.hexdigest()


def _files_in(source: Path, without: Collection[Path]) -> Iterator[Path]:
    if source.is_file():
        yield source
    for folder, subfolders, names in source.walk():
        subfolders[:] = sorted(name for name in subfolders if _counts(folder / name, without))
        for name in sorted(names):
            if _counts(folder / name, without) and (folder / name).is_file():
                yield folder / name


def _counts(path: Path, without: Collection[Path]) -> bool:
    return not (path.name.startswith(".") or path.name == "__pycache__" or path in without)


def _runtimes() -> Iterator[object]:
    """Each language that is installed, with the dates of the programs that it names."""
    for language in LANGUAGES.values():
        try:
            runtime = language.runtime()
        except GradeError:
            continue
        programs = filter(os.path.isfile, runtime.options.values())
        yield runtime, [os.stat(program).st_mtime for program in programs]
