"""Read the code files, and note where each graded function is defined."""

from codecs import BOM_UTF8
from collections.abc import Collection, Iterable
from pathlib import PurePosixPath
from typing import NamedTuple

from grader.declaration import Exercise
from grader.errors import InputError, LimitError
from grader.languages import LANGUAGES
from grader.languages.program import Definition, Reader
from grader.submission.files import File


class Candidate(NamedTuple):
    """A definition that has the name of a graded function."""

    function: str  # as the exercise spells it
    definition: Definition
    file: File
    fits: bool  # it is written here, and takes that function's arguments

    @property
    def is_worked(self) -> bool:
        """Whether it could be the answer, and is more than a starter."""
        return self.fits and not self.definition.is_untouched()

    @property
    def is_in_own_file(self) -> bool:
        """Whether its file is named after it."""
        return self.file.path.stem == self.function

    @property
    def code(self) -> str:
        """What must differ for two copies to count as different: not comments, and not spacing."""
        return "".join(self.definition.code.split())


class Search:
    """Reads one hand-in for one exercise, and remembers the files that it could not read."""

    def __init__(self, exercise: Exercise, files: list[File]) -> None:
        self.exercise = exercise
        self.functions = {function.name: function for function in exercise.functions}
        self.unread: dict[PurePosixPath, str] = {}
        self.empty: set[PurePosixPath] = set()  # these are among the unread
        self._files = files
        self._readers: dict[str, Reader] = {}

    def reader(self, file: File) -> Reader:
        """The reader for this code file's language."""
        language = str(file.language)
        if language not in self._readers:
            self._readers[language] = LANGUAGES[language].Reader(self.exercise, self._files)
        return self._readers[language]

    def candidates(self, files: Iterable[File]) -> list[Candidate]:
        """Every definition of a graded function in these code files."""
        return [candidate for file in files for candidate in self._candidates_in(file)]

    def ungraded(self, file: File) -> list[Definition]:
        """The file's other functions. A graded name with other arguments may be one of those."""
        found = []
        for definition in self._definitions(file):
            name = self.reader(file).graded_name(definition.name)
            is_graded = name and definition.fits(self.functions[name])
            if not (is_graded or definition.imported or definition.script):
                found.append(definition)
        return found

    def _candidates_in(self, file: File) -> Iterable[Candidate]:
        # The last definition of a name is the one in force, and any comes before an import.
        definitions = self._definitions(file, wanted=self.functions)
        in_order = sorted(definitions, key=lambda definition: not definition.imported)
        in_force = {definition.name: definition for definition in in_order}
        for definition in in_force.values():
            name = self.reader(file).graded_name(definition.name)
            if not name:
                continue
            if definition.imported and definition.name != name and "import" not in definition.body:
                continue  # a variable that happens to be spelled like the function
            fits = definition.script or definition.fits(self.functions[name])
            yield Candidate(name, definition, file, fits=fits and not definition.imported)

    def _definitions(self, file: File, wanted: Collection[str] = ()) -> list[Definition]:
        if file.path in self.unread:
            return []
        try:
            return self.reader(file).definitions(file.path, wanted)
        except LimitError:
            raise
        except InputError as error:
            self.unread[file.path] = str(error)
            if is_empty(file):
                self.empty.add(file.path)
            return []


def is_empty(file: File) -> bool:
    """Whether it holds nothing but white space."""
    try:
        return not file.read(limit=2**16).removeprefix(BOM_UTF8).strip(b" \t\r\n\xff\xfe")
    except InputError:
        return False


def functions_of(candidates: Iterable[Candidate]) -> set[str]:
    """The graded functions that these candidates are for."""
    return {candidate.function for candidate in candidates}
