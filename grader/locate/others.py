"""Find the work where its functions do not have the exercise's names."""

from collections.abc import Iterable
from pathlib import PurePosixPath
lazy from difflib import SequenceMatcher

from grader.errors import LimitError
from grader.languages.program import Definition, blind
from grader.locate.naming import Names, is_backup
from grader.locate.search import Search
from grader.submission.files import File

_ALIKE = 0.6  # of two names, as difflib measures it


def likeliest_folder(code: list[File], names: Names, search: Search) -> list[File]:
    """The files, in one folder and one language, that look most like the work."""
    own = [file for file in code if names.is_own(file.path)]
    unnamed = [file for file in code if not names.is_foreign(file.path)]
    folders: dict[tuple[str | None, PurePosixPath], list[File]] = {}
    for file in own or unnamed or code:
        folders.setdefault((file.language, file.path.parent), []).append(file)
    if len(folders) == 1 or not unnamed:
        return max(folders.values(), key=len)
    # A repository may hold more code than one search may parse, so this look has its own.
    survey = Search(search.exercise, code)

    def rank(files: list[File]) -> tuple[bool, int, int]:
        alike = _count_alike(ungraded_in(files, survey), survey)
        return not is_backup(files[0].path.parent), alike, len(files)

    return max(folders.values(), key=rank)


def files_of_the_work(
    graded: list[File], code: list[File], names: Names, taken: set[PurePosixPath]
) -> list[File]:
    """The `graded` files and their neighbours. Folders that are `taken` by rival work stay out."""
    paths = {file.path for file in graded}
    folders = {path.parent for path in paths}

    def belongs(file: File) -> bool:
        path = file.path
        if file.language != graded[0].language or names.is_foreign(path):
            return path in paths
        if path.parent in folders:
            return True
        is_library = "lib" in path.parts  # other people's code, and much of it
        return names.is_own(path) and path.parent not in taken and not is_library

    files = filter(belongs, code)
    # What is named for the exercise is tried first, and an earlier version last.
    return sorted(files, key=lambda file: (is_backup(file.path), not names.is_own(file.path.name)))


def ungraded_in(files: Iterable[File], search: Search) -> list[Definition]:
    """The other functions in these files, as far as the limit on parsing allows."""
    found: list[Definition] = []
    for file in files:
        try:
            found += search.ungraded(file)
        except LimitError:
            break
    return found


def _count_alike(definitions: list[Definition], search: Search) -> int:
    """How many graded functions resemble one of these, by name or by their arguments' names."""
    count = 0
    for function in search.functions.values():
        takes = {blind(value.name) for value in function.takes}
        for definition in definitions:
            likeness = SequenceMatcher(None, blind(function.name), blind(definition.name))
            has_same_arguments = takes and takes == set(map(blind, definition.parameters or ()))
            if has_same_arguments or (
                likeness.quick_ratio() >= _ALIKE and likeness.ratio() >= _ALIKE
            ):
                count += 1
                break
    return count
