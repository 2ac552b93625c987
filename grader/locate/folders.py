"""Choose the folder that holds the work, and ask where two could."""

import re
from pathlib import PurePosixPath
from typing import NamedTuple

from grader.errors import InputError
from grader.languages import LANGUAGES
from grader.locate.naming import Names, is_backup, listed
from grader.locate.search import Candidate, functions_of


class Folder:
    """The candidates of one language in one folder."""

    def __init__(self, candidates: list[Candidate]) -> None:
        first = candidates[0].file
        self.language, self.path = str(first.language), first.path.parent
        self.archive = first.archive
        self.candidates = candidates
        self.functions = functions_of(candidates)
        self.fitting = functions_of(each for each in candidates if each.fits)
        self.worked = functions_of(each for each in candidates if each.is_worked)

    def __str__(self) -> str:
        return f"{self.path}/ ({LANGUAGES[self.language].TITLE})"

    def copies(self, function: str) -> list[Candidate]:
        """Its definitions here. One in a file of its own name speaks for the folder."""
        found = [each for each in self.candidates if each.function == function]
        return [each for each in found if each.is_in_own_file] or found

    def code(self, function: str) -> set[str]:
        """The different ways in which the function is written here."""
        return {each.code for each in self.copies(function)}


class Choice(NamedTuple):
    """What is graded, and what the report says about the rest."""

    candidates: list[Candidate]
    notices: list[str]


class _Rank(NamedTuple):
    """Why one folder comes before another, weightiest first."""

    has_own_work: bool  # `week2` beats a starter in `ex1`, but `ex2` does not
    is_not_foreign: bool
    worked: int
    fitting: int
    is_not_backup: bool
    has_right_number: bool
    is_top: bool


def choose_folders(candidates: list[Candidate], names: Names, exercise: str) -> Choice:
    """The candidates of the best folder, and of any others that complete its work."""
    folders = _by_folder(candidates)
    if len(folders) == 1:
        return Choice(candidates, [])
    ranks = {folder: _rank(folder, names) for folder in _likely(folders, names)}
    best = max(ranks, key=ranks.__getitem__)
    rivals = [folder for folder in ranks if _is_rival(folder, best, ranks)]
    if rivals:
        is_mixed = any(folder.language != best.language for folder in rivals)
        advice = "Choose with --lang, or name one folder" if is_mixed else "Name the one to grade"
        raise InputError(f"{exercise} is in {listed([best, *rivals])}. {advice}.")

    graded, passed_over = [best], []
    kept = best.candidates
    for folder in folders:
        if folder is best:
            continue
        if _is_packed_copy(folder, best, names):
            _require_same_work(folder, best)
            added = folder.worked - Folder(kept).worked
        else:
            added = _functions_added(folder, kept, best, names)
        if added:
            kept = [each for each in kept if each.function not in added]
            kept += [each for each in folder.candidates if each.function in added]
            graded.append(folder)
        elif folder in ranks:
            passed_over.append(folder)
    rest = f"; passed over {listed(passed_over)}" if passed_over else ""
    return Choice(kept, [f"Graded {listed(graded)}{rest}."])


def _by_folder(candidates: list[Candidate]) -> list[Folder]:
    groups: dict[tuple[str | None, PurePosixPath], list[Candidate]] = {}
    for each in candidates:
        groups.setdefault((each.file.language, each.file.path.parent), []).append(each)
    return [Folder(group) for group in groups.values()]


def _likely(folders: list[Folder], names: Names) -> list[Folder]:
    """Leave out the folders that have a function or two by chance."""
    most = max(len(folder.fitting) for folder in folders)
    likely = [folder for folder in folders if 3 * len(folder.fitting) >= most]
    if all(names.is_foreign(folder.path) for folder in likely):
        likely += [folder for folder in folders if names.is_own(folder.path)]
    return likely


def _rank(folder: Folder, names: Names) -> _Rank:
    paths = {each.file.path for each in folder.candidates}
    is_foreign = all(map(names.is_foreign, paths))
    is_numbered = re.search(r"\d", str(folder.path))
    return _Rank(
        has_own_work=bool(folder.worked) and not is_foreign,
        is_not_foreign=not is_foreign,
        worked=len(folder.worked),
        fitting=len(folder.fitting),
        is_not_backup=not is_backup(folder.path),
        has_right_number=not is_numbered or any(map(names.is_own, paths)),
        is_top=not folder.path.parts,
    )


def _is_rival(folder: Folder, best: Folder, ranks: dict[Folder, _Rank]) -> bool:
    """Whether it is as likely to be the work, and would be graded differently."""
    if folder.language != best.language:
        return ranks[folder]._replace(is_top=ranks[best].is_top) == ranks[best]
    if ranks[folder] != ranks[best] or not folder.functions & best.functions:
        return False
    return any(folder.code(name) != best.code(name) for name in folder.functions | best.functions)


def _is_packed_copy(folder: Folder, best: Folder, names: Names) -> bool:
    """Whether an archive lies between two folders of one exercise's work."""
    if folder.archive == best.archive or folder.language != best.language:
        return False
    if all(names.is_foreign(each.file.path) for each in folder.candidates):
        return False
    return not is_backup(folder.path) or is_backup(best.path)


def _require_same_work(folder: Folder, best: Folder) -> None:
    """Nothing tells whether a file beside an archive is a correction or a leftover."""
    for name in sorted(folder.worked & best.worked):
        if folder.code(name).isdisjoint(best.code(name)):
            places = sorted(_place(each.copies(name)[0]) for each in (folder, best))
            raise InputError(
                f"{name} is written one way in {places[0]} and another way in {places[1]}. "
                "Remove the older copy, or name the one to grade."
            )


def _place(candidate: Candidate) -> str:
    path, archive = candidate.file.path, candidate.file.archive
    return f"{path.name} inside {archive}" if archive else str(path)


def _functions_added(folder: Folder, kept: list[Candidate], best: Folder, names: Names) -> set[str]:
    """What it has of the same work. Another copy, or a numbered neighbour, adds nothing."""
    own_steps = [step for step in folder.path.parts if step not in best.path.parts]
    if folder.language != best.language or any(map(names.is_foreign, own_steps)):
        return set()
    have = functions_of(kept)
    repeated = [each for each in folder.candidates if each.function in have]
    # Each of two scripts may define what both need, but two `sigmoid` files are two copies.
    is_copy = any(each.is_in_own_file for each in repeated)
    if repeated and (is_copy or not names.is_own(folder.path) or folder.fitting <= have):
        return set()
    return folder.functions - have
