"""Set aside the namesakes: functions that have a graded name, but belong to something else."""

import re
from collections.abc import Collection
from pathlib import PurePosixPath

from grader.locate.naming import Names
from grader.locate.search import Candidate, Search, functions_of
from grader.submission.files import File

_SUPPLIED = re.compile(r"util|helper|tests?(?![a-z])", re.IGNORECASE)


def stray_files(
    candidates: list[Candidate], code: list[File], names: Names, search: Search
) -> set[PurePosixPath]:
    """The files whose candidates are not answers to this exercise."""
    if names.are_certain:
        return _ruled_out_by_name(candidates, names)
    foreign: dict[PurePosixPath, list[Candidate]] = {}
    for candidate in candidates:
        if names.is_foreign(candidate.file.path):
            foreign.setdefault(candidate.file.path.parent, []).append(candidate)
    strays = set()
    for folder, found in foreign.items():
        strays |= _with_other_arguments(found, in_foreign_folder=names.is_foreign(folder))
    answered = functions_of(each for each in candidates if not names.is_foreign(each.file.path))
    own = [file for file in code if names.is_own(file.path)]
    for found in foreign.values():
        kept = [each for each in found if each.file.path not in strays]
        if _may_be_renamed_in(own, functions_of(kept) - answered, search):
            strays |= {each.file.path for each in kept}
    return strays


def _ruled_out_by_name(candidates: list[Candidate], names: Names) -> set[PurePosixPath]:
    """Other exercises' files and, beside the assignment, the course's lessons and helpers."""
    paths = {each.file.path for each in candidates}
    strays = set(filter(names.is_foreign, paths))
    own = [each for each in candidates if names.is_own(each.file.path.name)]
    if not own:
        return strays
    marked = {each.file.path for each in candidates if each.definition.gaps()}
    assignments = {path for path in paths if path in marked or names.is_assignment(path.name)}
    folders = {each.file.path.parent for each in own if each.file.path in assignments}
    is_worked = any(each.is_worked for each in own)
    for path in paths:
        is_own = names.is_own(path.name)
        is_helper = not is_own and _SUPPLIED.search(path.name)
        is_lesson = folders and path not in assignments and (is_own or path.parent not in folders)
        if is_helper or is_lesson or (is_worked and not names.is_own(path)):
            strays.add(path)
    return strays


def _with_other_arguments(found: list[Candidate], *, in_foreign_folder: bool) -> set[PurePosixPath]:
    """Files that are named for another exercise, and whose arguments bear that out."""
    misfits = {each.file.path for each in found if not each.fits and not each.definition.imported}
    fitting = functions_of(each for each in found if each.fits)
    if misfits and in_foreign_folder and len(fitting) < 2:
        return {each.file.path for each in found}
    elsewhere = functions_of(each for each in found if each.file.path not in misfits)
    # A function that is defined in another file too is left to the ranking.
    return misfits - {each.file.path for each in found if each.fits and each.function in elsewhere}


def _may_be_renamed_in(own: list[File], functions: Collection[str], search: Search) -> bool:
    """Whether files that are named for the exercise may hold these functions under other names.

    Most of an exercise in one place is that exercise, however the student has numbered it.
    """
    if not functions or 2 * len(functions) > len(search.functions):
        return False
    ungraded = [definition for file in own for definition in search.ungraded(file)]
    return all(
        any(definition.fits(search.functions[name]) for definition in ungraded)
        for name in functions
    )
