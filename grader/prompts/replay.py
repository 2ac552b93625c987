"""Cut a session's cells down to the statements that took effect in its kernel."""

import ast
import inspect
import warnings
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from types import CodeType
from typing import NamedTuple

from grader.languages.python.magics import cell_code

_BRANCHES = (ast.If, ast.With, ast.Try)
_SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_PLAIN = (bool, int, float, str)


class _Parsed(NamedTuple):
    """A cell as Python."""

    code: str
    bindings: list[tuple[ast.stmt, set[str]]]  # each statement, and the names that it sets


class Cell:
    """One run of a cell. Its lines keep their numbers, whatever is dropped."""

    def __init__(self, number: int, text: str) -> None:
        self.number, self.text = number, text
        self.parsed = _parse(text)
        self.dropped: set[ast.stmt] = set()

    def stop_at(self, line: int, *, failed: bool = True) -> None:
        """Drop what comes after this line, as IPython counts, and what failed on it."""
        if not self.parsed or self.text.lstrip().startswith("%%"):
            return  # to IPython, all of a cell magic is on its first line
        line += self.text.removesuffix(self.text.lstrip()).count("\n")  # it skips blank lines
        statements = [statement for statement, _ in self.parsed.bindings]
        self.dropped.update(_not_completed(statements, line, failed=failed))

    def code(self) -> str:
        """What is left. None of a cell runs if any of it is not Python."""
        if not self.parsed:
            return ""
        if not self.dropped:
            return self.text
        if self.dropped.issuperset(statement for statement, _ in self.parsed.bindings):
            return ""
        lines = self.parsed.code.encode().split(b"\n")  # ast counts columns in bytes
        for (first, start), (last, end) in sorted(map(_span, self.dropped), reverse=True):
            kept = lines[first][:start] + b"pass" + lines[last][end:]
            lines[first : last + 1] = [kept, *[b""] * (last - first)]
        return b"\n".join(lines).decode()


def drop_what_left_no_trace(cells: Sequence[Cell], variables: Mapping[str, object]) -> None:
    """Go by the kernel's variables, for what no traceback tells: `%reset`, or an old IPython."""
    setters: dict[str, list[tuple[Cell, ast.stmt]]] = defaultdict(list)
    for cell in reversed(cells):
        for statement, names in reversed(cell.parsed.bindings if cell.parsed else []):
            for name in names if statement not in cell.dropped else ():
                setters[name].append((cell, statement))
    for name, latest_first in setters.items():
        refuted: list[tuple[Cell, ast.stmt]] = []
        for cell, statement in latest_first:
            if name not in variables and _only_sets(statement):
                cell.dropped.add(statement)
            elif name not in variables or (made := _has_made(statement, variables[name])) is None:
                break
            elif made:
                for later_cell, later in refuted:
                    later_cell.dropped.add(later)
                break
            else:
                refuted.append((cell, statement))


@lru_cache(maxsize=4096)
def _parse(text: str) -> _Parsed | None:
    code = cell_code(text)
    try:
        with warnings.catch_warnings(action="ignore"):  # the student has seen them
            tree = ast.parse(code)
    except SyntaxError, ValueError, RecursionError:
        return None
    return _Parsed(code, [(statement, _names_set(statement)) for statement in tree.body])


def _names_set(statement: ast.stmt) -> set[str]:
    if isinstance(statement, _SCOPES):
        declared = (node for node in ast.walk(statement) if isinstance(node, ast.Global))
        return {statement.name}.union(*(node.names for node in declared))
    names = set()
    for node in ast.walk(statement):
        match node:
            case (
                ast.Name(name, ast.Store() | ast.Del()) | ast.FunctionDef(name) | ast.ClassDef(name)
            ):
                names.add(name)
            case ast.alias(name, alias) if name != "*":
                names.add(alias or name.partition(".")[0])
    return names


def _only_sets(statement: ast.stmt) -> bool:
    """Whether it sets one name, and so cannot have run if that name is not set."""
    match statement:
        case ast.Assign([ast.Name()]) | ast.Import([_]) | ast.ImportFrom(names=[_]):
            return len(_names_set(statement)) == 1
    return isinstance(statement, _SCOPES) and len(_names_set(statement)) == 1


def _has_made(statement: ast.stmt, value: object) -> bool | None:
    """Whether the value is the one that this statement gives. None if there is no telling."""
    match statement:
        case ast.Assign([ast.Name()], ast.Constant(constant)) if type(value) in _PLAIN:
            return bool(constant == value)
        case ast.FunctionDef(decorator_list=[]) if inspect.isfunction(value):
            return _compiled(statement) == _essence(value.__code__)
    return None


@lru_cache(maxsize=4096)
def _compiled(definition: ast.FunctionDef) -> object:
    try:
        with warnings.catch_warnings(action="ignore"):
            module = compile(ast.Module([definition], []), "", "exec", dont_inherit=True)
    except SyntaxError:
        return None
    codes = [each for each in module.co_consts if isinstance(each, CodeType)]
    return next(_essence(code) for code in codes if code.co_name == definition.name)


def _essence(code: CodeType) -> object:
    """All of a function but where it was written."""
    constants = [_essence(each) if isinstance(each, CodeType) else each for each in code.co_consts]
    return code.co_code, code.co_names, code.co_varnames, constants


def _not_completed(
    statements: Sequence[ast.stmt], line: int, *, failed: bool
) -> Iterator[ast.stmt]:
    on_the_line = [each for each in statements if _span(each)[0][0] < line <= _last_line(each)]
    yield from (each for each in statements if each.lineno > line and each not in on_the_line)
    if len(on_the_line) != 1:
        return  # of `a; b`, only the variables can tell
    (stopped,) = on_the_line
    if isinstance(stopped, _BRANCHES):
        for block in ("body", "orelse"):
            yield from _not_completed(getattr(stopped, block, []), line, failed=failed)
    elif failed and not isinstance(stopped, ast.For | ast.While):  # a loop may have done some turns
        yield stopped


def _last_line(statement: ast.stmt) -> int:
    return statement.end_lineno or statement.lineno


def _span(statement: ast.stmt) -> tuple[tuple[int, int], tuple[int, int]]:
    """Where it starts and ends, with its decorators, as lines and columns from 0."""
    decorators: list[ast.expr] = getattr(statement, "decorator_list", [])
    first = decorators[0].lineno if decorators else statement.lineno
    start = (first - 1, statement.col_offset)
    return start, (_last_line(statement) - 1, statement.end_col_offset or 0)
