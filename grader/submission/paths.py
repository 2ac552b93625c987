"""Turn the paths on a command line into files."""

import os
from collections.abc import Collection, Iterable
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from grader.errors import InputError
from grader.submission.files import MAX_FILES, File, on_disk, walk
from grader.submission.handin import hand_in, renamed_as_code
from grader.submission.kinds import Kind, is_archive, is_work, kind_of, name_as_code, why_unread

_NEARBY_DEPTH = 1  # a lone file's helpers may be in `lib/`


class Handed(NamedTuple):
    """The files of one hand-in."""

    files: list[File]
    named: frozenset[PurePosixPath] = frozenset()  # if any, the other files are only their helpers
    root: Path | None = None  # what the files' paths are relative to

    def languages(self) -> set[str]:
        """The languages of the files that may be graded."""
        files = [file for file in self.files if file.path in self.named or not self.named]
        return {file.language for file in files if file.language}


def gather(paths: Iterable[str | os.PathLike[str]], hidden: Collection[Path]) -> Handed:
    """One folder, one archive or several code files, as if the `hidden` paths were absent."""
    typed = [Path(path) for path in paths]
    for path in typed:
        _require_gradable(path)
    given = [Path(os.path.abspath(path)) for path in typed]
    if not given:
        raise InputError("Name a file, a folder or a zip to grade.")
    if not any(path.is_dir() or is_archive(path.name) for path in given):
        return _with_helpers(given, hidden)
    if len(given) > 1:
        raise InputError("Name one folder or zip, or several files. For many, use `grade class`.")
    (path,) = given
    if path.is_dir():
        return Handed(hand_in(_work_in(path, hidden)), root=path)
    return Handed(hand_in([on_disk(path, PurePosixPath(path.name))]))


def _require_gradable(path: Path) -> None:
    if not path.exists():
        raise InputError(f"There is no file or folder {path}.")
    if path.is_dir():
        return
    if kind_of(path.name) is Kind.SEALED:
        raise InputError(why_unread(PurePosixPath(path.name)))
    if not (path.is_file() and is_work(path.name)):
        raise InputError(f"{path.name} is not a .py, .ipynb, .m or .zip file, or a folder.")


def _work_in(folder: Path, hidden: Collection[Path]) -> list[File]:
    """The folder's files. The walk stops as soon as there is more work than `hand_in` accepts."""
    files = []
    work = 0
    for file in walk(folder, hidden):
        if kind_of(file.path.name):
            files.append(file)
            work += is_work(file.path.name)
        if work > MAX_FILES:
            break
    return files


def _with_helpers(given: list[Path], hidden: Collection[Path]) -> Handed:
    """The named files, and the code beside and just below them."""
    try:
        root = Path(os.path.commonpath([path.parent for path in given]))
    except ValueError:
        raise InputError("The files must be on one drive.") from None
    named = {}
    for path in given:
        meant = path.with_name(name_as_code(path.name) or path.name)
        shown = PurePosixPath(meant.relative_to(root).as_posix())
        if shown in named and given.count(path) == 1:
            raise InputError(f"Two of the files are {shown}. Name one of them.")
        named[shown] = on_disk(path, shown)
    nearby = {}
    for folder in sorted({path.parent for path in named}):
        files = list(islice(walk(root / folder, hidden, _NEARBY_DEPTH), MAX_FILES))
        for file in renamed_as_code(files):
            if file.language:
                nearby[folder / file.path] = file._replace(path=folder / file.path)
    return Handed(list((nearby | named).values()), frozenset(named), root)
