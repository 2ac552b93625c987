"""Decide which of a submission's files hold the exercise, and never guess in silence."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from pathlib import PurePosixPath
from typing import NamedTuple

from grader.errors import InputError, LimitError
from grader.exercise.declare import Exercise, Function
from grader.intake.files import File, is_zip
from grader.intake.program import Definition, Program, Reader
from grader.result import Location

_MAX_NAMED = 6


class Submission(NamedTuple):
    program: Program
    notices: list[str]
    others: Iterable[Definition]  # functions that are not graded; read only if one is missing


class _Folder(NamedTuple):
    language: str
    path: PurePosixPath
    found: dict[str, list[Definition]]

    def __str__(self) -> str:
        return f"{self.path}/ ({self.language.title()})"


def choose(
    exercise: Exercise, files: list[File], named: Collection[PurePosixPath], language: str | None
) -> Submission:
    """Find each graded function in the `named` files or, if there are none, in all of them."""
    return _Chooser(exercise, files, named, language).choose()


class _Chooser:
    def __init__(
        self,
        exercise: Exercise,
        files: list[File],
        named: Collection[PurePosixPath],
        language: str | None,
    ) -> None:
        self.exercise, self.named = exercise, named
        self.functions = {function.name: function for function in exercise.functions}
        self.searched = [
            file
            for file in files
            if file.language
            and language in (None, file.language)
            and (file.path in named or not named)
        ]
        if not self.searched:
            kinds = {"python": ".py or .ipynb", "octave": ".m", None: ".py, .ipynb or .m"}[language]
            raise InputError(f"There is no {kinds} file to grade.")
        languages = {str(file.language) for file in self.searched}
        self.readers = {name: _reader(name)(exercise, files) for name in languages}
        self.unread: dict[PurePosixPath, str] = {}
        shut = [file.path for file in files if is_zip(file.path.name)]
        self.notices = [f"Graded the loose files, not {_listed(shut)}."] if shut else []
        stem, number = re.findall(r"(.*?)(\d*)$", exercise.name)[0]
        pattern = rf"{re.escape(stem)}\D{{0,10}}0?{number}(?!\d)" if number else re.escape(stem)
        self.own_name = re.compile(pattern, re.IGNORECASE)
        self.any_name = re.compile(rf"{re.escape(stem)}\D{{0,10}}\d", re.IGNORECASE)

    def choose(self) -> Submission:
        folders = self._search()
        if len(self.unread) == len(self.searched):
            raise InputError(" ".join(list(self.unread.values())[:_MAX_NAMED]))
        if folders:
            best = self._best_folder(folders)
        else:
            readable = [file for file in self.searched if file.path not in self.unread]
            places = Counter((str(file.language), file.path.parent) for file in readable)
            best = _Folder(*places.most_common(1)[0][0], {})
        chosen = {name: self._best_definition(name, best) for name in best.found}
        self.notices += [
            f"Left out: {reason}"
            for path, reason in self.unread.items()
            if path.parent == best.path
            and path.stem not in chosen
            and self._may_matter(path, chosen)
        ][:_MAX_NAMED]
        reader = self.readers[best.language]
        return Submission(reader.program(chosen), self.notices, self._others(reader, best.path))

    def _may_matter(self, path: PurePosixPath, chosen: Collection[str]) -> bool:
        return len(chosen) < len(self.functions) and path.stem != "__init__"

    def _search(self) -> list[_Folder]:
        folders: dict[tuple[str, PurePosixPath], dict[str, list[Definition]]] = {}
        for file in self.searched:
            reader, path = self.readers[str(file.language)], file.path
            try:
                definitions = reader.definitions(path, self.functions)
            except LimitError:
                raise
            except InputError as error:
                self.unread[path] = str(error)
                cause = "live-script" if path.suffix.lower() == ".mlx" else "unreadable-file"
                where = Location(str(path), 1)
                definitions = [Definition(path.stem, where, problem=(cause, str(error)))]
            # Within a file, the last definition of a name is the one in force.
            in_force = {
                found.name: found for found in sorted(definitions, key=lambda d: not d.imported)
            }
            for found in in_force.values():
                if name := reader.graded_name(found.name):
                    if found.imported and found.name != name and "import" not in found.body:
                        continue  # a variable that happens to be spelled like the function
                    place = folders.setdefault((reader.language, path.parent), defaultdict(list))
                    place[name].append(found)
        return [_Folder(*key, dict(found)) for key, found in folders.items()]

    def _fitting(self, folder: _Folder) -> dict[str, list[Definition]]:
        """Other exercises have functions of the same name that take other arguments."""
        fitting = {
            name: [d for d in found if _fits(d, self.functions[name]) and not d.imported]
            for name, found in folder.found.items()
        }
        return {name: found for name, found in fitting.items() if found}

    def _best_folder(self, folders: list[_Folder]) -> _Folder:
        if len(folders) == 1:
            return folders[0]
        most = max(len(self._fitting(folder)) for folder in folders)
        likely = {str(f): f for f in folders if 3 * len(self._fitting(f)) >= most}

        def rank(folder: _Folder) -> tuple[bool, bool, int, int, bool]:
            fitting = self._fitting(folder).values()
            worked = sum(not all(d.is_untouched() for d in found) for found in fitting)
            places = {d.location.file for found in fitting for d in found}
            elsewhere = re.search(r"\d", str(folder.path)) and not any(
                map(self.own_name.search, places)
            )
            # Work in `week2` beats a starter in `ex1`, but work in `ex2` does not.
            counts = worked > 0 and not (elsewhere and self.any_name.search(str(folder.path)))
            return counts, not elsewhere, worked, len(fitting), not folder.path.parts

        def is_rival(folder: _Folder) -> bool:
            if folder.language != best.language:
                return rank(folder)[:-1] == rank(best)[:-1]
            overlap = bool(folder.found.keys() & best.found.keys())
            return (
                overlap
                and rank(folder) == rank(best)
                and _fingerprint(folder) != _fingerprint(best)
            )

        best = max(likely.values(), key=rank)
        rivals = list(filter(is_rival, likely.values()))
        if rivals:
            mixed = any(folder.language != best.language for folder in rivals)
            advice = "Choose with --lang, or name one folder" if mixed else "Name the one to grade"
            raise InputError(f"{self.exercise.name} is in {_listed([best, *rivals])}. {advice}.")
        passed_over = []
        for folder in folders:
            if self._completes(folder, best):
                best.found.update(folder.found)
            elif folder is not best and str(folder) in likely:
                passed_over.append(folder)
        also = f"; passed over {_listed(passed_over)}" if passed_over else ""
        self.notices.append(f"Graded {best}{also}.")
        return best

    def _completes(self, folder: _Folder, best: _Folder) -> bool:
        """Whether it holds other functions of the same work, rather than a numbered neighbour's."""
        apart = [name for name in folder.path.parts if name not in best.path.parts]
        numbered = any(re.search(r"\d", name) and not self.own_name.search(name) for name in apart)
        overlap = folder.found.keys() & best.found.keys()
        return folder.language == best.language and not numbered and not overlap

    def _best_definition(self, name: str, folder: _Folder) -> Definition:
        if len(candidates := folder.found[name]) == 1:
            return candidates[0]
        reader = self.readers[folder.language]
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
                _fits(found, self.functions[name]),
                not found.is_empty(),
                not found.is_untouched(),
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
            raise InputError(
                f"{self.exercise.name} is in {_listed([file, *twins])}. Name one file."
            )
        if others := [
            d.location for d in differing if _fits(d, self.functions[name]) and not d.problem
        ]:
            self.notices.append(f"Graded {name} at {best.location}, not at {_listed(others)}.")
        return best

    def _others(self, reader: Reader, folder: PurePosixPath) -> Iterator[Definition]:
        for file in self.searched:
            if file.language == reader.language and file.path.parent == folder:
                try:
                    definitions = reader.definitions(file.path)
                except InputError:
                    continue
                for found in definitions:
                    # A graded name counts too where it takes other arguments: it may be another's.
                    name = reader.graded_name(found.name)
                    if not found.imported and not (name and _fits(found, self.functions[name])):
                        yield found


def _reader(language: str) -> type[Reader]:
    if language == "python":
        from grader.intake.python import PythonReader

        return PythonReader
    from grader.intake.octave import OctaveReader

    return OctaveReader


def _fits(found: Definition, function: Function) -> bool:
    return found.accepts(len(function.takes))


def _squeezed(found: Definition) -> str:
    return "".join(found.code.split())


def _fingerprint(folder: _Folder) -> dict[str, set[str]]:
    return {name: set(map(_squeezed, found)) for name, found in folder.found.items()}


def _listed(things: Collection[object]) -> str:
    names = [str(thing) for thing in things]
    rest = [f"{len(names) - _MAX_NAMED} more"] if len(names) > _MAX_NAMED else []
    *head, last = names[:_MAX_NAMED] + rest
    return f"{', '.join(head)} and {last}" if head else last
