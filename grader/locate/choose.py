"""Search a submission's files for the graded functions, and never guess in silence."""

from collections.abc import Callable, Collection, Mapping
from functools import cache, partial
from pathlib import PurePosixPath
from typing import NamedTuple

from grader.declaration import Exercise
from grader.errors import InputError
from grader.languages import LANGUAGES
from grader.languages.program import Definition, Program, Reader, reachable
from grader.locate.folders import choose_folders
from grader.locate.naming import MAX_LISTED, Names, listed
from grader.locate.others import files_of_the_work, likeliest_folder, ungraded_in
from grader.locate.ranking import Ranking
from grader.locate.search import Candidate, Search
from grader.locate.strays import stray_files
from grader.locate.unread import HANDOUT_SUFFIXES, Doubts, lost_helpers, unread_files
from grader.submission.files import File
from grader.submission.kinds import is_work


class Submission(NamedTuple):
    """The work that is graded."""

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
        self.exercise, self.language, self.is_named = exercise, language, bool(named)
        self.all_files = files
        self.files = [
            file
            for file in files
            if (file.path in named or not named)
            and (not language or file.language in (language, None))
        ]
        self.code = [file for file in self.files if file.language]
        self.search = Search(exercise, files)
        self.names = Names(exercise)
        # Files that the user chose are not ruled out by their names.
        self.trusted = Names(exercise._replace(name="")) if named else self.names
        self.notices: list[str] = []
        self.unreadable: dict[str, str] = {}

    def choose(self) -> Submission:
        candidates = self.search.candidates(self.code)
        readable = [file for file in self.code if file.path not in self.search.unread]
        if not readable:
            raise InputError(self._why_nothing_was_read())
        strays = self._strays(candidates, readable)
        chosen = self._best([each for each in candidates if each.file.path not in strays])
        graded = [each.file for each in chosen.values()] or self._without_the_names(readable)
        reader = self.search.reader(graded[0])

        self._note_unread(chosen)
        self._note_strays([each for each in candidates if each.file.path in strays], chosen)
        program = self._program(reader, chosen)
        rest = [file for file in readable if file.path not in strays]
        others = cache(partial(self._others, graded, rest, candidates, found_any=bool(chosen)))
        return Submission(program, self.notices, others, reader, self.unreadable)

    def _others(
        self, graded: list[File], code: list[File], candidates: list[Candidate], *, found_any: bool
    ) -> list[Definition]:
        if not found_any and self.trusted.is_foreign(graded[0].path):
            return []
        taken = {each.file.path.parent for each in candidates}
        return ungraded_in(files_of_the_work(graded, code, self.trusted, taken), self.search)

    def _strays(self, candidates: list[Candidate], code: list[File]) -> set[PurePosixPath]:
        if self.is_named and all(self.names.is_foreign(each.file.path) for each in candidates):
            return set()
        # `grade c1w2 *.ipynb` names every lab, so there the names still count.
        names = self.names if self.names.are_certain else self.trusted
        return stray_files(candidates, code, names, self.search)

    def _best(self, candidates: list[Candidate]) -> dict[str, Candidate]:
        if not candidates:
            return {}
        choice = choose_folders(candidates, self.trusted, self.exercise.name)
        reader = self.search.reader(choice.candidates[0].file)
        ranking = Ranking(choice.candidates, self.names, reader)
        chosen = ranking.chosen()
        self.notices += [*choice.notices, *ranking.notices]
        paths = dict.fromkeys(each.file.path for each in chosen.values())
        if foreign := list(filter(self.names.is_foreign, paths)):
            self.notices.append(f"Graded {listed(foreign)}, though named for another exercise.")
        return chosen

    def _without_the_names(self, readable: list[File]) -> list[File]:
        """The files to look in, when no function has a name that the exercise gives."""
        files = likeliest_folder(readable, self.trusted, self.search)
        folder = files[0].path.parent
        is_elsewhere = any(file.path.parent != folder for file in readable)
        if is_elsewhere and not self.names.is_foreign(files[0].path):
            self.notices.append(f"No function has an expected name. Looked in {folder}/.")
        return files

    def _why_nothing_was_read(self) -> str:
        reasons = list(self.search.unread.values())
        doubts = Doubts(self.search, self.names, chosen={})
        for file, reason in unread_files(self.files, self.search):
            if is_work(file.path.name) or doubts.functions_in(file):
                reasons.append(reason)
        if not self.code:
            languages = [LANGUAGES[self.language]] if self.language else LANGUAGES.values()
            suffixes = [suffix for each in languages for suffix in each.SUFFIXES]
            kinds = listed([each for each in suffixes if each not in HANDOUT_SUFFIXES], "or")
            reasons.insert(0, f"There is no {kinds} file to grade.")
        return " ".join(list(dict.fromkeys(reasons))[:MAX_LISTED])

    def _note_unread(self, chosen: Mapping[str, Candidate]) -> None:
        doubts = Doubts(self.search, self.names, chosen)
        left_out = []
        for file, reason in unread_files(self.files, self.search):
            functions = doubts.functions_in(file)
            for name in functions:
                self.unreadable.setdefault(name, reason)
            if doubts.deserves_notice(file, functions):
                left_out.append(reason)
        for path in sorted(self.search.empty):
            if path.stem in self.search.functions and path.stem not in chosen:
                left_out.append(self.search.unread[path])
        for reason in list(dict.fromkeys(left_out))[:MAX_LISTED]:
            self.notices.append(f"Left out: {reason}")

    def _note_strays(self, strays: list[Candidate], chosen: Mapping[str, Candidate]) -> None:
        first: dict[str, Candidate] = {}
        for each in strays:
            answer = chosen.get(each.function)
            may_be_better = each.is_worked and not self.names.is_foreign(each.file.path)
            if not answer or (may_be_better and not answer.is_worked):
                first.setdefault(each.function, each)
        if paths := dict.fromkeys(each.file.path for each in first.values()):
            self.notices.append(f"Passed over as another exercise's: {listed(paths)}.")
        for name, each in first.items():
            # It may be the wrong upload, or the right one under the wrong name.
            if not chosen and each.is_worked and self.names.is_surely_foreign(each.file.path):
                reason = f"{each.file.path} is named for another exercise. To grade it, name it."
                self.unreadable.setdefault(name, reason)

    def _program(self, reader: Reader, chosen: Mapping[str, Candidate]) -> Program:
        """The chosen definitions, less those that need a helper whose file could not be read."""
        definitions = {name: each.definition for name, each in chosen.items()}
        program = reader.program(definitions)
        code = [file for file in self.all_files if file.language == reader.language]
        lost = lost_helpers(code, self.search)
        for name, each in chosen.items():
            needs = reachable(program.uses, [each.definition.name]) if lost else set()
            for helper in sorted(needs & lost.keys() - chosen.keys()):
                if lost[helper].file.path.is_relative_to(each.file.path.parent):
                    self.unreadable[name] = f"{name} needs {helper}, but {lost[helper].reason}"
                    definitions.pop(name, None)
        return program._replace(definitions=definitions)
