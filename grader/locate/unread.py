"""Decide which functions may have been answered in a file that could not be read.

Such a function is a blank, not a zero. So the evidence must be real: the course's handout, its
data and its live scripts lie beside nearly every untouched starter.
"""

import re
from collections.abc import Collection, Iterable, Mapping
from pathlib import PurePosixPath
from typing import NamedTuple
lazy import html

from grader.errors import InputError
from grader.languages import LANGUAGES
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
        elif kind is Kind.COMPILED and file.path.with_suffix("") in code:
            continue
        elif kind and (file.size or file.problem):
            is_shut = kind in (Kind.ARCHIVE, Kind.TEXT) and file.problem
            unread.append(Unread(file, file.problem if is_shut else why_unread(file.path)))
    return unread


class Doubts:
    """Weighs each unread file against the work that was found."""

    def __init__(self, search: Search, names: Names, chosen: Mapping[str, Candidate]) -> None:
        self._exercise, self._names = search.exercise, names
        self._functions = {blind(name): name for name in search.functions}
        self._folders = {each.file.path.parent for each in chosen.values()}
        self._found_any = bool(chosen)
        self._worked = functions_of(
            each for each in chosen.values() if not each.definition.is_untouched()
        )
        self._unanswered = search.functions.keys() - self._worked

    def functions_in(self, file: File) -> Collection[str]:
        """The functions whose answer may be in this file."""
        path = file.path
        if self._names.is_foreign(path):
            return ()
        name = _COPY_MARKS.sub("", bare_name(path.name))
        function = self._functions.get(
            blind(bare_name(path.name)), self._functions.get(blind(name))
        )
        kind = kind_of(path.name)
        if function and kind not in (Kind.ARCHIVE, Kind.SEALED):
            return {function} if self._is_near(path) else ()
        if not self._unanswered:
            return ()
        if kind in (Kind.CODE, Kind.ARCHIVE, Kind.SEALED) and not _is_handout(path):
            return self._unanswered if self._is_near(path) and not _DATA.search(name) else ()
        if self._names.is_own(path.name) or HAND_IN.fullmatch(name):
            return self._in_document(file)
        return ()

    def may_be_a_version(self, file: File) -> bool:
        """Whether it deserves a word though all is answered: it may hold a later version."""
        path = file.path
        if not is_work(path.name) or _is_handout(path) or _DATA.search(path.name):
            return False
        is_archive = not file.language
        is_own = self._names.is_own(path.name)
        return is_own or (is_archive and self._is_near(path) and not self._names.is_foreign(path))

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
        if kind in (Kind.TEXT, Kind.PAGE) and (text := _text_of(file)) is not None:
            answered, has_functions = self._pasted_in(text, strict=kind is Kind.PAGE)
            if answered or kind is Kind.TEXT:
                return self._unanswered if has_functions and not self._worked else answered
        if _is_handout(file.path) or (kind is Kind.TEXT and not file.problem):
            is_doubtful = not self._found_any and not _DATA.search(file.path.name)
        else:
            is_doubtful = not self._worked  # beside real code, a Word file is the report
        return self._unanswered if is_doubtful else ()

    def _pasted_in(self, text: bytes, *, strict: bool) -> tuple[set[str], bool]:
        """The graded functions that are worked in the text, and whether any function is."""
        answered: set[str] = set()
        has_functions = False
        for language in LANGUAGES.values():
            for suffix in language.SUFFIXES:
                file = in_memory(f"pasted{suffix}", text)
                search = Search(self._exercise, [file])
                worked = [each for each in search.candidates([file]) if each.is_worked]
                # A page that only shows a signature is followed by prose, with nothing assigned.
                answered |= functions_of(
                    each for each in worked if not strict or _computes(each.definition.code)
                )
                has_functions = has_functions or bool(answered or search.ungraded(file))
        return answered, has_functions


def _computes(code: str) -> bool:
    return bool(re.search(r"^[ \t]*(?:return |\w+ = ).*[(@*]", code, re.MULTILINE))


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
    return content
