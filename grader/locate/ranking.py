"""Choose among several definitions of one function, and say which were passed over."""

from collections import defaultdict
from pathlib import PurePosixPath
from typing import NamedTuple

from grader.errors import InputError
from grader.languages.program import Reader
from grader.locate.naming import Names, is_backup, listed
from grader.locate.search import Candidate, functions_of


class _Rank(NamedTuple):
    """Why one definition comes before another, weightiest first."""

    is_written_here: bool
    is_not_private: bool  # a copy inside another function's file is there for that function
    fits: bool
    is_not_empty: bool
    is_touched: bool
    is_not_foreign: bool
    is_not_backup: bool
    is_in_own_file: bool
    is_in_file_of_like_name: bool
    is_in_exercises_file: bool
    is_in_file_with_title: bool
    functions_beside_it: int
    is_spelled_exactly: bool


class Ranking:
    """Ranks the candidates of the folders that are graded."""

    def __init__(self, candidates: list[Candidate], names: Names, reader: Reader) -> None:
        self.notices: list[str] = []
        self._candidates, self._names, self._reader = candidates, names, reader
        self._functions_in: dict[PurePosixPath, set[str]] = defaultdict(set)
        for each in candidates:
            if each.fits:
                self._functions_in[each.file.path].add(each.function)

    def chosen(self) -> dict[str, Candidate]:
        """The answer to each function that has any."""
        by_function = defaultdict(list)
        for each in self._candidates:
            by_function[each.function].append(each)
        return {name: self._best(found) for name, found in by_function.items()}

    def _best(self, found: list[Candidate]) -> Candidate:
        if len(found) == 1:
            return found[0]
        has_own_file = any(each.is_in_own_file for each in found)
        ranked = [(self._rank(each, has_own_file=has_own_file), each) for each in found]
        top, best = max(ranked, key=lambda pair: pair[0])
        self._require_no_twin(best, [each for rank, each in ranked if rank == top])
        others = [
            each.definition.location for each in found if each.fits and each.code != best.code
        ]
        if others:
            place = best.definition.location
            self.notices.append(f"Graded {best.function} at {place}, not at {listed(others)}.")
        return best

    def _rank(self, candidate: Candidate, *, has_own_file: bool) -> _Rank:
        definition, path = candidate.definition, candidate.file.path
        file_is_for = self._reader.graded_name(path.stem)
        is_private = has_own_file and file_is_for not in (None, candidate.function)
        return _Rank(
            is_written_here=not definition.imported,
            is_not_private=not is_private,
            fits=candidate.fits,
            is_not_empty=not definition.is_empty(),
            is_touched=not definition.is_untouched(),
            is_not_foreign=not self._names.is_foreign(path.name),
            is_not_backup=not is_backup(path.name),
            is_in_own_file=candidate.is_in_own_file,
            is_in_file_of_like_name=file_is_for == candidate.function,
            is_in_exercises_file=self._names.is_own(path.name),
            is_in_file_with_title=self._names.has_title(path.stem),
            functions_beside_it=len(self._functions_in[path]),
            is_spelled_exactly=definition.name == candidate.function,
        )

    def _require_no_twin(self, best: Candidate, equals: list[Candidate]) -> None:
        """Ask, where another file is a different version of most of the work."""
        path = best.file.path
        functions = self._functions_in[path]
        twins = []
        for each in equals:
            differs = each.code != best.code and not each.definition.imported
            if (
                differs
                and each.file.path != path
                and self._functions_in[each.file.path] == functions
            ):
                twins.append(each.file.path)
        if twins and 2 * len(functions) > len(functions_of(self._candidates)):
            exercise = self._reader.exercise.name
            raise InputError(f"{exercise} is in {listed([path, *twins])}. Name one file.")
