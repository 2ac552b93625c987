"""Read `exercise.toml`. Each error names its key and its line."""

import re
import tomllib
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple
lazy from difflib import get_close_matches

from grader.errors import ExerciseError
from grader.languages import LANGUAGES

NAME = "exercise.toml"
MAX_DRAWS = 200


class _Kind(NamedTuple):
    description: str
    holds: Callable[[Any], bool]


def _number(description: str, holds: Callable[[float], bool]) -> _Kind:
    return _Kind(description, lambda value: type(value) in (int, float) and holds(value))


def _is_texts(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(item, str) for item in value)


_TEXT = _Kind("text in quotes", lambda value: isinstance(value, str))
_TEXTS = _Kind('a list of texts, such as ["a", "b"]', _is_texts)
_FLAG = _Kind("true or false", lambda value: isinstance(value, bool))

# Given at the top, these hold for every part that does not set its own.
_INHERITED = {
    "tolerance": _number("a number from 0 up to, but not, 1", lambda n: 0 <= n < 1),
    "floor": _number("a number from 0 up", lambda n: 0 <= n < 1e9),
    "draws": _number(f"a whole number up to {MAX_DRAWS}", lambda n: n in range(MAX_DRAWS + 1)),
    "time": _number("a number above 0, up to 100", lambda n: 0 < n <= 100),
    "credit": _Kind('"all" or "cases"', lambda value: value in ("all", "cases")),
    "check_shape": _FLAG,
    "check_class": _FLAG,
    "forbid": _TEXTS,
    "require": _TEXTS,
}
_TOP = _INHERITED | {
    "title": _TEXT,
    "languages": _Kind(
        f"a list of {' or '.join(LANGUAGES)}",
        lambda value: _is_texts(value) and set(value) <= LANGUAGES.keys(),
    ),
    "part": _Kind(
        "tables that each start with [[part]]",
        lambda value: isinstance(value, list) and all(isinstance(item, dict) for item in value),
    ),
}
_PART = _INHERITED | {
    "points": _number("a number from 0 up", lambda n: 0 <= n < 1e9),
    "name": _Kind(
        "a word", lambda value: isinstance(value, str) and bool(re.fullmatch(r"[\w-]+", value))
    ),
    **dict.fromkeys(("title", "call", "code", "script", "setup", "example", "test"), _TEXT),
    **dict.fromkeys(("cases", "variables"), _TEXTS),
    **dict.fromkeys(("raises", "prints", "optional"), _FLAG),
}


class Table(NamedTuple):
    """The top of the file, or one [[part]]. Its values have been checked."""

    path: Path
    values: Mapping[str, Any]
    lines: Mapping[str, int]  # of each key; "" is the table's own

    def error(self, key: str, complaint: str) -> ExerciseError:
        line = self.lines.get(key, self.lines[""])
        subject = f"`{key}`: " if key else ""
        return ExerciseError(f"{self.path}, line {line}: {subject}{complaint.rstrip('.')}.")


class Manifest(NamedTuple):
    top: Table
    parts: list[Table]  # each with what it inherits from the top


def read_manifest(folder: Path) -> Manifest:
    path = folder / NAME
    try:
        text = path.read_text("utf-8-sig", errors="replace")
        values = tomllib.loads(text)
    except OSError as error:
        raise ExerciseError(f"{path} cannot be read: {error.strerror}.") from error
    except tomllib.TOMLDecodeError as error:
        line = text.split("\n")[error.lineno - 1].strip()[:80]
        advice = (
            " Code with a \\ or a \" goes in single quotes, or in '''."
            if re.search(r'\\|".*".*"', line)
            else ""
        )
        raise ExerciseError(
            f"{path}, line {error.lineno}: {error.msg}, in: {line}\n{advice}".strip()
        ) from error
    top_lines, *part_lines = _key_lines(text)
    top = _checked(Table(path, values, top_lines), _TOP)
    if not values.get("part"):
        raise top.error("", "it needs at least one [[part]]")
    parts = []
    for number, own in enumerate(values["part"]):
        lines = part_lines[number] if number < len(part_lines) else {"": top_lines.get("part", 1)}
        _checked(Table(path, own, lines), _PART)
        merged = {key: values[key] for key in _INHERITED if key in values} | own
        for key in ("forbid", "require"):
            merged[key] = [*values.get(key, ()), *own.get(key, ())]
        parts.append(Table(path, merged, lines))
    return Manifest(top, parts)


def _checked(table: Table, kinds: Mapping[str, _Kind]) -> Table:
    for key, value in table.values.items():
        if key not in kinds:
            raise table.error(key, _unknown(key, kinds))
        if not kinds[key].holds(value):
            raise table.error(key, f"it must be {kinds[key].description}, not {value!r:.60}")
    return table


def _unknown(key: str, kinds: Mapping[str, _Kind]) -> str:
    if key in _PART:
        return "it belongs below a [[part]] line"
    if key in _TOP:
        return "it belongs above the first [[part]] line"
    if close := get_close_matches(key.lower(), kinds, n=2, cutoff=0.7):
        return f"there is no such key. Write `{'` or `'.join(sorted(close))}`"
    return f"there is no such key. There are {', '.join(sorted(kinds))}"


def _key_lines(text: str) -> list[dict[str, int]]:
    """Where each table's keys are, which tomllib does not say."""
    bare = re.sub(r"(?s)('''|\"\"\").*?\1", lambda long: "\n" * long[0].count("\n"), text)
    tables = [{"": 1}]
    for number, line in enumerate(bare.split("\n"), 1):
        if re.match(r"\s*\[\[\s*part\s*\]\]", line):
            tables.append({"": number})
        elif table := re.match(r"\s*\[+\s*(\w+)\s*\]+\s*(#|$)", line):
            tables[0].setdefault(table[1], number)
        elif key := re.match(r"""\s*["']?([\w-]+)["']?\s*=""", line):
            tables[-1].setdefault(key[1], number)
    return tables
