"""What the names of files and folders say about the work in them."""

import re
from collections.abc import Collection
from pathlib import PurePosixPath

from grader.declaration import Exercise

MAX_LISTED = 6
HAND_IN = re.compile(r"submission|homework|assignment|answers?", re.IGNORECASE)
_WORD_OR_NUMBER = re.compile(r"\d+|[^\W\d_]+")
_STARTS_WORD = r"(?:(?<![^\W_])|(?<=\d)(?=\D)|(?-i:(?<=[a-z])(?=[A-Z])))"
_ENDS_WORD = r"(?![^\W_]|\.\d)"
_GAP = r"[\W_]{0,3}"
_LONG_FORMS = {"ex": "ex(?:[a-z]{0,3}cise)?", "hw": "(?:hw|home ?work)"}  # with their misspellings
_LESSON = re.compile(rf"{_GAP}lab{_GAP}\d", re.IGNORECASE)
_BACKUP = re.compile(r"(?<![a-z])(old|backup|bak|draft)(?![a-z])", re.IGNORECASE)


def means_exercise(text: str, exercise: str) -> bool:
    """Whether a title names it: `ex1` is in "Exercise 01", but not in "ex10" or "Index 1"."""
    pattern = _spelling(_WORD_OR_NUMBER.findall(exercise), any_number=False)
    return bool(re.search(pattern + _ENDS_WORD, text, re.IGNORECASE))


def is_backup(name: object) -> bool:
    """Whether it is named as an earlier version."""
    return bool(_BACKUP.search(str(name)))


def listed(things: Collection[object], conjunction: str = "and") -> str:
    """The first few, as a sentence has them: "a, b and c"."""
    names = [str(thing) for thing in things]
    if len(names) > MAX_LISTED:
        names[MAX_LISTED:] = [f"{len(names) - MAX_LISTED} more"]
    *first, last = names
    return f"{', '.join(first)} {conjunction} {last}" if first else last


class Names:
    """Tells the paths that are named for an exercise from those named for another of its series."""

    def __init__(self, exercise: Exercise) -> None:
        words = _WORD_OR_NUMBER.findall(exercise.name)
        self._numbers = tuple(int(word) for word in words if word.isdecimal())
        while self._numbers and not words[-1].isdecimal():
            words.pop()  # people shorten or reword what follows the last number
        is_series = not all(word.isdecimal() for word in words)
        self._pattern = re.compile(_spelling(words, any_number=is_series), re.IGNORECASE)
        self._title = _letters(exercise.title.partition("(")[0])
        # `exercise2.py` may be the second task of ex1, but nobody writes `C1_W3` for c1w2.
        self.are_certain = is_series and len(self._numbers) > 1

    def is_own(self, path: object) -> bool:
        """Whether it is named for this exercise."""
        return self._verdict(str(path)) is True

    def is_foreign(self, path: object) -> bool:
        """Whether it is named for another exercise of the series."""
        return self._verdict(str(path)) is False

    def is_surely_foreign(self, path: PurePosixPath) -> bool:
        """Whether its name alone rules it out."""
        return self.are_certain and self.is_foreign(path)

    def has_title(self, name: str) -> bool:
        """Whether a file's name spells out the exercise's title."""
        return self._title in _letters(name)

    def is_assignment(self, name: str) -> bool:
        """Whether a file is named as the work itself, rather than for some topic of its week."""
        topic = _letters(self._pattern.sub("", PurePosixPath(name).stem))
        return topic in ("", "copy") or bool(HAND_IN.search(name)) or self.has_title(name)

    def _verdict(self, text: str) -> bool | None:
        matches = list(self._pattern.finditer(text))
        if not matches:
            return None
        if self.are_certain:
            # The innermost name counts. `C1_W2_Lab02` is a lesson of that week, not its exercise.
            last = matches[-1]
            is_lesson = _LESSON.match(text, last.end()) and "/" not in text[last.end() :]
            return self._has_own_numbers(last) and not is_lesson
        return any(map(self._has_own_numbers, matches))

    def _has_own_numbers(self, match: re.Match[str]) -> bool:
        return not match.groups() or tuple(map(int, match.groups())) == self._numbers


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, text.casefold()))


def _spelling(words: list[str], *, any_number: bool) -> str:
    """A pattern for the ways in which people write a name made of these words and numbers."""
    has_initials = sum(word.isdecimal() for word in words) > 1
    parts = []
    for word in words:
        if word.isdecimal():
            # Room for one more digit than usual, but not for a student's id or a year.
            digits = max(2, len(word))
            number = rf"(\d{{1,{digits}}})" if any_number else str(int(word))
            parts.append(rf"0*{number}(?!\d)")
        elif len(word) == 1 and has_initials:
            parts.append(f"{word}[a-z]{{0,8}}")  # c1w2 is "Course 1/Week 2"
        else:
            parts.append(_LONG_FORMS.get(word.lower(), re.escape(word)))
    return _STARTS_WORD + _GAP.join(parts) if parts else "(?!)"
