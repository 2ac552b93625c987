"""Search a submission's files for the graded functions, and never guess in silence."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import cache
from pathlib import PurePosixPath
from typing import NamedTuple

from grader.declaration import Exercise
from grader.errors import InputError, LimitError
from grader.languages import LANGUAGES
from grader.languages.program import Definition, Program, Reader
from grader.locate.ranking import MAX_NAMED, Folder, Ranking, listed
from grader.result import Location
from grader.submission.files import File, is_zip


class Submission(NamedTuple):
    program: Program
    notices: list[str]
    others: Callable[[], list[Definition]]  # functions that are not graded, read on demand
    reader: Reader
    unreadable: Mapping[str, str]  # why work on each of these functions may have gone unread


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
        self.readers = {name: LANGUAGES[name].Reader(exercise, files) for name in languages}
        self.unread: dict[PurePosixPath, str] = {}
        shut = [file.path for file in files if is_zip(file.path.name)]
        self.notices = [f"Graded the loose files, not {listed(shut)}."] if shut else []
        self.ranking = Ranking(exercise, self.notices, named=bool(named))

    def choose(self) -> Submission:
        folders = list(filter(self.ranking.drop_strays, self._search()))
        if len(self.unread) == len(self.searched):
            raise InputError(" ".join(list(self.unread.values())[:MAX_NAMED]))
        if folders:
            best = self.ranking.best_folder(folders)
        else:
            readable = [file for file in self.searched if file.path not in self.unread]
            readable = [
                f for f in readable if self.ranking.own_name.search(str(f.path))
            ] or readable
            places = Counter((str(file.language), file.path.parent) for file in readable)
            best = Folder(*places.most_common(1)[0][0], {})
        reader = self.readers[best.language]
        chosen = {name: self.ranking.best_definition(name, best, reader) for name in best.found}
        self.notices += [
            f"Left out: {reason}"
            for path, reason in self.unread.items()
            if path.parent == best.path
            and path.stem not in chosen
            and self._may_matter(path, chosen)
        ][:MAX_NAMED]
        if strays := {
            file: None for name, file in self.ranking.strays.items() if name not in chosen
        }:
            self.notices.append(f"Passed over as another exercise's: {listed(strays)}.")
        return Submission(
            reader.program(chosen),
            self.notices,
            cache(lambda: list(self._others(reader, best.path))),
            reader,
            unreadable={},
        )

    def _may_matter(self, path: PurePosixPath, chosen: Collection[str]) -> bool:
        return len(chosen) < len(self.functions) and path.stem != "__init__"

    def _search(self) -> list[Folder]:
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
        return [Folder(*key, dict(found)) for key, found in folders.items()]

    def _others(self, reader: Reader, folder: PurePosixPath) -> Iterator[Definition]:
        for file in self.searched:
            near = file.path.parent == folder and not self.ranking.is_foreign(file.path)
            if near and file.language == reader.language:
                try:
                    definitions = reader.definitions(file.path)
                except InputError:
                    continue
                for found in definitions:
                    # A graded name counts too where it takes other arguments: it may be another's.
                    name = reader.graded_name(found.name)
                    if not found.imported and not (name and found.fits(self.functions[name])):
                        yield found
