"""Rank the folders and the definitions that could be the work, and say what was passed over."""

import re
from collections import defaultdict
from collections.abc import Collection
from pathlib import PurePosixPath
from typing import NamedTuple

from grader.declaration import Exercise
from grader.errors import InputError
from grader.languages.program import Definition, Reader

MAX_NAMED = 6
_BACKUP = re.compile(r"(?<![a-z])(old|backup|bak|draft)(?![a-z])", re.IGNORECASE)


class Folder(NamedTuple):
    language: str
    path: PurePosixPath
    found: dict[str, list[Definition]]

    def __str__(self) -> str:
        return f"{self.path}/ ({self.language.title()})"


class Ranking:
    def __init__(self, exercise: Exercise, notices: list[str], *, named: bool) -> None:
        """`named` says that the user chose the files, so their names are not held against them."""
        self.exercise, self.notices, self.named = exercise, notices, named
        self.functions = {function.name: function for function in exercise.functions}
        self.strays: dict[str, str] = {}  # a file that was passed over, for each function
        stem, number = re.findall(r"(.*?)(\d*)$", exercise.name)[0]
        series = rf"{re.escape(stem)}(?:[a-z]{{0,3}}cise)?[\W_]{{0,2}}0*"  # ex1, Exercise_01
        own = rf"{series}{number}(?!\d)" if number else re.escape(stem)
        self.own_name = re.compile(own, re.IGNORECASE)
        self.any_name = re.compile(rf"(?<![a-z]){series}\d\d?(?!\d)", re.IGNORECASE)

    def is_foreign(self, path: object) -> bool:
        """Whether it is named for another exercise of the series."""
        numbered, own = (name.search(str(path)) for name in (self.any_name, self.own_name))
        return bool(numbered and not own and not self.named)

    def drop_strays(self, folder: Folder) -> bool:
        """Drop what is another exercise's, by its path and its arguments. Is anything left?"""
        strays = {
            d.location.file
            for name, found in folder.found.items()
            for d in found
            if self.is_foreign(d.location.file) and not d.fits(self.functions[name])
        }
        if strays and len(self._fitting(folder)) < 2 and self.is_foreign(folder.path):
            strays = {d.location.file for found in folder.found.values() for d in found}
        for name, found in list(folder.found.items()):
            if all(d.location.file in strays for d in found):
                self.strays.setdefault(name, folder.found.pop(name)[0].location.file)
        return bool(folder.found)

    def _fitting(self, folder: Folder) -> dict[str, list[Definition]]:
        """Other exercises have functions of the same name that take other arguments."""
        fitting = {
            name: [d for d in found if d.fits(self.functions[name]) and not d.imported]
            for name, found in folder.found.items()
        }
        return {name: found for name, found in fitting.items() if found}

    def best_folder(self, folders: list[Folder]) -> Folder:
        if len(folders) == 1:
            return folders[0]
        most = max(len(self._fitting(folder)) for folder in folders)
        likely = {str(f): f for f in folders if 3 * len(self._fitting(f)) >= most}
        if all(self.is_foreign(folder.path) for folder in likely.values()):
            likely |= {str(f): f for f in folders if self.own_name.search(str(f.path))}

        def rank(folder: Folder) -> tuple[bool | int, ...]:
            fitting = self._fitting(folder).values()
            worked = sum(not all(d.is_untouched() for d in found) for found in fitting)
            places = {d.location.file for found in folder.found.values() for d in found}
            foreign = all(map(self.is_foreign, places))
            numbered = re.search(r"\d", str(folder.path))
            return (
                worked > 0 and not foreign,  # `week2` beats a starter in `ex1`, but `ex2` does not
                not foreign,
                worked,
                len(fitting),
                not _BACKUP.search(str(folder.path)),
                not numbered or any(map(self.own_name.search, places)),
                not folder.path.parts,
            )

        def is_rival(folder: Folder) -> bool:
            if folder.language != best.language:
                return rank(folder)[:-1] == rank(best)[:-1]
            overlap = bool(folder.found.keys() & best.found.keys())
            return overlap and rank(folder) == rank(best) and _code(folder) != _code(best)

        best = max(likely.values(), key=rank)
        rivals = list(filter(is_rival, likely.values()))
        if rivals:
            mixed = any(folder.language != best.language for folder in rivals)
            advice = "Choose with --lang, or name one folder" if mixed else "Name the one to grade"
            raise InputError(f"{self.exercise.name} is in {listed([best, *rivals])}. {advice}.")
        graded, passed_over = [best], []
        for folder in folders:
            if self._completes(folder, best):
                best.found.update(folder.found | best.found)
                graded.append(folder)
            elif folder is not best and str(folder) in likely:
                passed_over.append(folder)
        also = f"; passed over {listed(passed_over)}" if passed_over else ""
        self.notices.append(f"Graded {listed(graded)}{also}.")
        return best

    def _completes(self, folder: Folder, best: Folder) -> bool:
        """Whether it holds other functions of the same work, rather than a numbered neighbour's."""
        numbered = any(self.is_foreign(n) for n in folder.path.parts if n not in best.path.parts)
        new = self._fitting(folder).keys() - best.found.keys()
        # Each of two Python scripts may define what both need; two Octave folders are two copies.
        may_overlap = folder.language == "python" and new and self.own_name.search(str(folder.path))
        overlap = folder.found.keys() & best.found.keys()
        return (
            folder.language == best.language and not numbered and bool(may_overlap or not overlap)
        )

    def best_definition(self, name: str, folder: Folder, reader: Reader) -> Definition:
        if len(candidates := folder.found[name]) == 1:
            return candidates[0]
        holds: dict[str, set[str]] = defaultdict(set)
        for graded, found in self._fitting(folder).items():
            for definition in found:
                holds[definition.location.file].add(graded)

        def rank(found: Definition) -> tuple[bool | int, ...]:
            path = PurePosixPath(found.location.file)
            return (
                not found.problem,
                not found.imported,
                folder.language == "octave" and path.stem == name,
                found.fits(self.functions[name]),
                not found.is_empty(),
                not found.is_untouched(),
                not _BACKUP.search(path.name),
                reader.graded_name(path.stem) == name,
                bool(self.own_name.search(path.name)),
                len(holds[str(path)]),
                found.name == name,
            )

        best = max(candidates, key=rank)
        file = best.location.file
        differing = [d for d in candidates if not d.imported and _squeezed(d) != _squeezed(best)]
        twins = [d.location.file for d in differing if rank(d) == rank(best)]
        twins = [twin for twin in twins if twin != file and holds[twin] == holds[file]]
        if twins and 2 * len(holds[file]) > len(folder.found):
            raise InputError(f"{self.exercise.name} is in {listed([file, *twins])}. Name one file.")
        if others := [
            d.location for d in differing if d.fits(self.functions[name]) and not d.problem
        ]:
            self.notices.append(f"Graded {name} at {best.location}, not at {listed(others)}.")
        return best


def _squeezed(found: Definition) -> str:
    return "".join(found.code.split())


def _code(folder: Folder) -> dict[str, set[str]]:
    def contenders(name: str, found: list[Definition]) -> list[Definition]:
        return [d for d in found if PurePosixPath(d.location.file).stem == name] or found

    return {n: set(map(_squeezed, contenders(n, found))) for n, found in folder.found.items()}


def listed(things: Collection[object]) -> str:
    names = [str(thing) for thing in things]
    rest = [f"{len(names) - MAX_NAMED} more"] if len(names) > MAX_NAMED else []
    *head, last = names[:MAX_NAMED] + rest
    return f"{', '.join(head)} and {last}" if head else last
