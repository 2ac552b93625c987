"""Find people by whatever an instructor or an LMS calls them."""

from collections import defaultdict
from collections.abc import Iterable

from grader.classroom.sheet import letters, tidy


class Lookup:
    """People by id, by login and by full name. Each stands as its position in the caller's list."""

    def __init__(self) -> None:
        self._ids: dict[str, set[int]] = defaultdict(set)
        self._logins: dict[str, set[int]] = defaultdict(set)
        self._names: dict[str, set[int]] = defaultdict(set)

    def add(self, position: int, *, id: str, logins: Iterable[str], name: str) -> None:
        """Make someone known under all of these."""
        self._ids[id].add(position)
        for login in logins:
            for form in (login, login.partition("@")[0]):
                self._logins[tidy(form).casefold()].add(position)
        words = name.split("," if "," in name else None)
        for order in (words, words[-1:] + words[:-1]):
            self._names[letters("".join(order))].add(position)

    def by_id(self, text: str) -> set[int]:
        """By the exact id."""
        return self._ids.get(text, set())

    def by_login(self, text: str) -> set[int]:
        """By a login, an e-mail address or the part of one before the @."""
        return self._logins.get(tidy(text).casefold(), set())

    def by_name(self, text: str) -> set[int]:
        """By a whole name, with the family name first or last."""
        return self._names.get(letters(text), set()) if letters(text) else set()

    def find(self, text: str) -> set[int]:
        """By the most exact of the three that fits anyone."""
        return self.by_id(text) or self.by_login(text) or self.by_name(text)
