"""Decide which functions may have been answered in a file that could not be read.

Such a function is a blank, not a zero. So the evidence must be real: the course's handout, its
data and its live scripts lie beside nearly every untouched starter.
"""

import re
from collections.abc import Collection, Iterable, Mapping
from pathlib import PurePosixPath
from typing import NamedTuple
lazy import html

from grader.declaration import Exercise
from grader.errors import InputError
from grader.languages import SUFFIXES
from grader.languages.program import blind
from grader.locate.naming import HAND_IN, Names
from grader.locate.search import Candidate, Search, functions_of
from grader.submission.files import MAX_TEXT_BYTES, File, in_memory
from grader.submission.kinds import Kind, bare_name, is_work, kind_of, split_suffix, why_unread

# The course hands these out, and work is seldom done in them while code files lie beside them.
HANDOUT_SUFFIXES = (".pdf", ".mlx", ".html", ".htm")
_DATA = re.compile(
    r"(?<![a-z])(data|datasets?|images?|figures?|figs?|plots?)(?![a-z])", re.IGNORECASE
)
_COPY_MARKS = re.compile(r"^copy of |(?:[\W_]+(?:copy)?[\W_]*\d{0,3}\)?)$", re.IGNORECASE)
_COMPUTES = re.compile(r"(?:\breturn |\w ?=)[^\n]{0,200}[(@*/]")
_ARCHIVE_MARKS = (b"PK\3\4", b"\x1f\x8b", b"Rar!", b"7z\xbc")
_TAG = re.compile(r"<[^<>]*>")


class Unread(NamedTuple):
    """A file that was not read as code."""

    file: File
    reason: str


def unread_files(files: Iterable[File], search: Search) -> list[Unread]:
    """The code that the search could not read, and all else that is not plainly empty or spare."""
    files = list(files)
    code = {file.path.with_suffix("") for file in files if file.language}
    unread = []
    for file in files:
        kind = kind_of(file.path.name)
        if file.language:
            if file.path in search.unread and file.path not in search.empty:
                unread.append(Unread(file, search.unread[file.path]))
        elif kind is Kind.DERIVED and file.path.with_suffix("") in code:
            continue
        elif kind and (file.size or file.problem):
            is_shut = kind in (Kind.ARCHIVE, Kind.TEXT) and file.problem
            unread.append(Unread(file, file.problem if is_shut else why_unread(file.path)))
    return unread


def lost_helpers(code: list[File], search: Search) -> dict[str, Unread]:
    """Unread code files by name, where no readable or supplied file stands in for them."""
    lost = {}
    present = {PurePosixPath(name).stem for name in search.exercise.helpers}
    for file in code:
        reason = search.unread.get(file.path, file.problem)
        if reason and file.path not in search.empty:
            lost[file.path.stem] = Unread(file, reason)
        else:
            present.add(file.path.stem)
    return {name: each for name, each in lost.items() if name not in present}


class Doubts:
    """Weighs each unread file against the work that was found."""

    def __init__(self, search: Search, names: Names, chosen: Mapping[str, Candidate]) -> None:
        self._exercise, self._names = search.exercise, names
        self._all = search.functions.keys()
        self._spellings = {blind(name): name for name in self._all}
        self._folders = {each.file.path.parent for each in chosen.values()}
        self._found_any = bool(chosen)
        self._worked = functions_of(
            each for each in chosen.values() if not each.definition.is_untouched()
        )

    def functions_in(self, file: File) -> Collection[str]:
        """The functions whose answer may be in this file."""
        path, kind = file.path, kind_of(file.path.name)
        if self._names.is_foreign(path):
            return ()
        stem = bare_name(path.name)
        name = _COPY_MARKS.sub("", stem)
        function = self._spellings.get(blind(stem)) or self._spellings.get(blind(name))
        if function and kind not in (Kind.ARCHIVE, Kind.SEALED):
            return {function} if self._is_near(path) else ()
        is_packed = not path.suffix and (_text_of(file) or b"").startswith(_ARCHIVE_MARKS)
        if is_packed or (kind in (Kind.CODE, Kind.ARCHIVE, Kind.SEALED) and not _is_handout(path)):
            return self._all if self._is_near(path) and not _DATA.search(name) else ()
        if self._names.is_own(path.name) or HAND_IN.fullmatch(name):
            return self._in_document(file)
        return ()

    def deserves_notice(self, file: File, functions: Collection[str]) -> bool:
        """Whether it may hold a missing answer, or a later version of one that was graded."""
        if not self._worked.issuperset(functions):
            return True
        return bool(functions) and is_work(file.path.name)

    def _is_near(self, path: PurePosixPath) -> bool:
        """Whether it may be part of this work, rather than of another in the same repository."""
        if not self._found_any or self._names.is_own(path):
            return True
        place = path.parent
        return any(
            place.is_relative_to(folder) or folder.is_relative_to(place) for folder in self._folders
        )

    def _in_document(self, file: File) -> Collection[str]:
        """For a file that is named like the exercise, but is not the kind that code is kept in."""
        kind = kind_of(file.path.name)
        text = _text_of(file) if kind in (Kind.TEXT, Kind.PAGE) else None
        if text is not None:
            answered, renamed = _pasted_in(text, self._exercise)
            if answered:
                return answered
            if kind is Kind.TEXT:
                return self._all if renamed and not self._worked else ()
        if _is_handout(file.path) or (kind is Kind.TEXT and not file.problem):
            is_doubtful = not self._found_any and not _DATA.search(file.path.name)
        else:
            is_doubtful = not self._worked  # beside real code, a Word file is the report
        return self._all if is_doubtful else ()


def _pasted_in(text: bytes, exercise: Exercise) -> tuple[set[str], bool]:
    """The graded functions that are written out in the text, and whether any other is."""
    answered: set[str] = set()
    has_others = False
    for suffix in SUFFIXES:
        file = in_memory(f"pasted{suffix}", text)
        search = Search(exercise, [file])
        for each in search.candidates([file]):
            # A handout shows a signature too, but what follows it there is prose.
            if each.is_worked and _COMPUTES.search(each.definition.code):
                answered.add(each.function)
        has_others |= any(_COMPUTES.search(each.code) for each in search.ungraded(file))
    return answered, has_others


def _is_handout(path: PurePosixPath) -> bool:
    return split_suffix(path.name)[1] in HANDOUT_SUFFIXES


def _text_of(file: File) -> bytes | None:
    """What a text file or a web page says, or None if there is no telling."""
    try:
        content = file.read(limit=MAX_TEXT_BYTES)
    except InputError:
        return None
    if not content:
        return None  # it has a size, so it was left unloaded
    if kind_of(file.path.name) is Kind.PAGE:
        return html.unescape(_TAG.sub("", content.decode(errors="replace"))).encode()
    return content.replace(b"```", b"#")  # Markdown's fences
