"""Python 2: convert its syntax, recognise it, and supply what Python 3 took away."""

import ast
import builtins
import functools
import re
from collections.abc import Callable, ItemsView, Iterable, KeysView, ValuesView
from numbers import Integral
from typing import Any
lazy import logging

lazy from fissix.pgen2 import driver, pgen
lazy from fissix.refactor import RefactoringTool

MAX_CHARACTERS_CONVERTED = 100_000  # in one file or cell: the converter is slow
_COST_OF_A_CALL = 50
# Only syntax. What names and methods mean is restored as the code runs, which moves no line.
_FIXERS = "except exec ne numliterals paren print raise repr tuple_params unicode"
_OLD_SYNTAX = re.compile(
    r"\b(?:print|exec)\b|<>|`|\b(?:except|raise) .{1,80},|\b0\d|\d[lL]\b|\bur['\"]"
    r"|\blambda ?\(|\bdef \w+ ?\(.{0,80}\("
)
_INDENT = re.compile(r"^[ \t]+", re.MULTILINE)
_PYTHON_3_ONLY = (ast.MatMult, ast.JoinedStr, ast.NamedExpr, ast.Nonlocal, ast.AnnAssign, ast.Match)


class Converter:
    """Converts the statements of one file or cell, and counts the lines that it changed."""

    def __init__(self) -> None:
        self.converted = 0
        self._allowance = MAX_CHARACTERS_CONVERTED

    def convert(self, text: str) -> str | None:
        """The same lines in Python 3, or None if that would change nothing."""
        spaced = _INDENT.sub(lambda indent: indent[0].expandtabs(8), text)
        new = spaced
        if _OLD_SYNTAX.search(text) and len(text) <= self._allowance:
            self._allowance -= len(text) + _COST_OF_A_CALL
            try:
                new = str(_tool().refactor_string(spaced + "\n", "<student>"))[:-1]
            except Exception:  # it is not Python 2 either, which fissix has many ways to say
                return None
            new = _unpack_on_same_line(new) if "xxx_todo_changeme" in new else new
        old_lines, new_lines = spaced.split("\n"), new.split("\n")
        if new == text or len(old_lines) != len(new_lines):
            return None
        self.converted += sum(old != line for old, line in zip(old_lines, new_lines, strict=True))
        return new


def _unpack_on_same_line(text: str) -> str:
    """For `def f((a, b))`, fissix adds a line; join it to the one below."""
    return re.sub(r"(= xxx_todo_changeme\d*)\n *", r"\1; ", text)


@functools.cache
def _tool() -> RefactoringTool:
    driver.load_grammar = pgen.generate_grammar  # else it needs a cache in the user's home
    logging.getLogger("RefactoringTool").disabled = True
    return RefactoringTool([f"fissix.fixes.fix_{name}" for name in _FIXERS.split()])


def is_plainly_python2(trees: Iterable[ast.Module], converted: int, recorded: int | None) -> bool:
    """Whether a file is Python 2 throughout, and not Python 3 with a slip in it."""
    signs, prints = converted, 0
    for tree in trees:
        for node in ast.walk(tree):
            match node:
                case ast.Name(id="xrange" | "raw_input", ctx=ast.Store()):
                    return False  # as in code that is written for both
                case ast.Name(id="xrange" | "raw_input"):
                    signs += 1
                case ast.Name(id="print"):
                    prints += 1
                case _ if isinstance(node, _PYTHON_3_ONLY):
                    return False
    print_calls = max(prints - converted, 0)
    if recorded == 2:  # a notebook records the kernel that last opened it, not the one it is for
        return signs > 0 or not print_calls
    return recorded is None and signs > print_calls


def divide(left: Any, right: Any) -> Any:
    """Python 2's `/`, which rounds down between whole numbers."""
    return left // right if _is_whole(left) and _is_whole(right) else left / right


def divide_in_place(left: Any, right: Any) -> Any:
    """Python 2's `/=`."""
    if _is_whole(left) and _is_whole(right):
        left //= right
    else:
        left /= right
    return left


def _is_whole(value: object) -> bool:
    kind = getattr(getattr(value, "dtype", None), "kind", None)
    return kind in ("i", "u", "b") or isinstance(value, Integral)


def listed(value: object) -> object:
    """What `keys()`, `values()` and `items()` gave."""
    return list(value) if isinstance(value, KeysView | ValuesView | ItemsView) else value


def translated(text: Any, table: Any, unwanted: Any) -> Any:
    """`text.translate(table, unwanted)`, which deleted the characters of its second argument."""
    if isinstance(text, str):
        return text.translate((table or {}) | dict.fromkeys(map(ord, unwanted)))
    return text.translate(table, unwanted)


def _listing(function: Callable[..., Iterable[Any]]) -> Callable[..., list[Any]]:
    return lambda *arguments: list(function(*arguments))


def _filter(keep: Callable[[Any], object] | None, items: Iterable[Any]) -> object:
    kept = list(filter(keep, items))
    if isinstance(items, tuple):
        return tuple(kept)
    return "".join(kept) if isinstance(items, str) else kept


def _sorted(items: Iterable[Any], cmp: Any = None, key: Any = None, reverse: bool = False) -> Any:
    if cmp:
        compared, first = functools.cmp_to_key(cmp), key or (lambda item: item)
        return sorted(items, key=lambda item: compared(first(item)), reverse=reverse)
    return sorted(items, key=key, reverse=reverse)


class _Text(type):
    """`unicode`, which both decodes and is the type of any text."""

    def __call__(cls, value: object = "", encoding: str = "utf-8", errors: str = "strict") -> str:
        return value.decode(encoding, errors) if isinstance(value, bytes) else str(value)

    def __instancecheck__(cls, value: object) -> bool:
        return isinstance(value, str)


# Any file may use these, since they mean nothing else.
REMOVED_BUILTINS: frozendict[str, object] = frozendict(
    xrange=builtins.range,
    reduce=functools.reduce,
    long=int,
    unicode=_Text("unicode", (), {}),
    apply=lambda function, arguments=(), options={}: function(*arguments, **options),
    reload=lambda module: module,
    basestring=str,
    unichr=chr,
    cmp=lambda left, right: (left > right) - (left < right),
    StandardError=Exception,
)
# These are only for a file that is plainly Python 2.
CHANGED_BUILTINS: frozendict[str, object] = frozendict(
    range=_listing(range), map=_listing(map), zip=_listing(zip), filter=_filter, sorted=_sorted
)
