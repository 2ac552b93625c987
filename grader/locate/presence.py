"""Tell quickly whether a repository holds any work on an exercise."""

from collections.abc import Callable
from pathlib import PurePosixPath
from typing import NamedTuple
from weakref import WeakKeyDictionary

from grader.declaration import Exercise
from grader.errors import LimitError
from grader.languages.program import blind
from grader.locate.naming import Names
from grader.locate.search import Candidate, Search, functions_of
from grader.submission.files import File
from grader.submission.handin import loaded

_NOT_PART_OF_A_NAME = b"_\0"  # the zeros are those of UTF-16


class _Glimpse(NamedTuple):
    """A file in memory, and its bytes in the form in which a name is looked for."""

    file: File
    letters: bytes


# Each lasts as long as its file does, so that asking about every exercise reads a file once.
_GLIMPSES: WeakKeyDictionary[Callable[[], bytes], _Glimpse] = WeakKeyDictionary()


def is_present(exercise: Exercise, files: list[File]) -> bool:
    """Whether the files hold work on the exercise, or its starter; namesakes do not count."""
    names = Names(exercise)
    code = [file for file in files if file.language and not names.is_surely_foreign(file.path)]
    own = [file for file in code if names.is_own(file.path) and (file.size or file.problem)]
    if own and not names.are_certain:
        return True  # whatever its functions are called
    mentioning = _mentioning(exercise, code)
    search = Search(exercise, mentioning)
    try:
        candidates = search.candidates(mentioning)
    except LimitError:
        return True  # grading it will say what is wrong
    if any(map(names.is_own, search.unread)):
        return True
    folders: dict[PurePosixPath, list[Candidate]] = {}
    for each in candidates:
        if names.is_own(each.file.path):
            return True
        if not each.definition.imported:
            folders.setdefault(each.file.path.parent, []).append(each)
    is_alone = len(code) == 1 and bool(mentioning) and not search.ungraded(mentioning[0])
    return any(_is_enough(found, exercise, names, is_alone=is_alone) for found in folders.values())


def _is_enough(found: list[Candidate], exercise: Exercise, names: Names, *, is_alone: bool) -> bool:
    """Whether a folder that is not named for the exercise has too much of it to be chance."""
    fitting = functions_of(each for each in found if each.fits)
    misfits = functions_of(found) - fitting
    if all(names.is_foreign(each.file.path) for each in found):
        return len(fitting) > 2 and 2 * len(fitting) > len(exercise.functions) and not misfits
    if is_alone:
        return not misfits
    required = [
        function for function in exercise.functions if any(part.required for part in function.parts)
    ]
    count = len(fitting) - len(misfits)
    return count >= min(2, len(exercise.functions)) and 3 * count > len(required)


def _mentioning(exercise: Exercise, code: list[File]) -> list[File]:
    wanted = [blind(function.name) for function in exercise.functions]
    files = []
    for file in code:
        copy, letters = _glimpse(file)
        if blind(file.path.stem) in wanted or any(name.encode() in letters for name in wanted):
            files.append(copy)
    return files


def _glimpse(file: File) -> _Glimpse:
    if file.problem:
        return _Glimpse(file, b"")
    if file.load not in _GLIMPSES:
        (copy,) = loaded([file])
        _GLIMPSES[file.load] = _Glimpse(
            copy, copy.load().lower().translate(None, _NOT_PART_OF_A_NAME)
        )
    copy, letters = _GLIMPSES[file.load]
    return _Glimpse(copy._replace(path=file.path), letters)  # a link shares its target's content
