"""Leave out of a long session what no definition can depend on, so that checks stay quick.

This is coarse, and errs toward keeping. The sandbox's loader then picks exactly what to run.
"""

import ast
import symtable
import sys
import warnings
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from types import ModuleType
from typing import NamedTuple

from grader.languages.python.effects import only_shows, path_of
from grader.prompts.replay import Cell

_RANDOM = "the state of the random generators"
_IMPORTS = (ast.Import, ast.ImportFrom)
_LIBRARIES = {"matplotlib", "numpy", "pandas", "scipy", "sklearn", *sys.stdlib_module_names}
_ONLY_SHOW = {"grader", "plt", "pyplot", "sns"}
_HOLD_NO_STATE = {"math", "np", "numpy", "optimize", "os", "pd", "scipy"}


class _Use(NamedTuple):
    """A statement, and the global names that it sets and reads."""

    statement: ast.stmt
    sets: frozenset[str]
    reads: frozenset[str]


def drop_what_nothing_needs(cells: Sequence[Cell], variables: Mapping[str, object]) -> None:
    """Drop trial calls, data and plots, and the earlier runs of each definition."""
    runs = [
        (cell, _Use(statement, frozenset(names), _names_read(statement)))
        for cell in cells
        for statement, names in (cell.parsed.bindings if cell.parsed else [])
        if statement not in cell.dropped
    ]
    needed = _needed({use for _, use in runs}, variables)
    repeated: set[str] = set()  # what is defined again before anything could use it
    for cell, use in reversed(runs):
        defined = _defined_by(use.statement)
        if use not in needed or defined in repeated:
            cell.dropped.add(use.statement)
        elif defined:
            repeated.add(defined)
        elif use.reads:
            repeated.clear()


def _needed(uses: Collection[_Use], variables: Mapping[str, object]) -> set[_Use]:
    modules = {name for name, value in variables.items() if isinstance(value, ModuleType)}
    functions = {use.statement.name for use in uses if isinstance(use.statement, ast.FunctionDef)}
    names = functions | {name for name, value in variables.items() if callable(value)}
    changeable = {name for use in uses for name in _variables_set(use)} - modules | {_RANDOM}
    imported_together = _by_source(uses)
    state: set[str] = set()  # the names through which a statement could change what is needed
    needed = {use for use in uses if isinstance(use.statement, _IMPORTS)}
    while True:
        sizes = len(needed), len(state)
        for use in uses:
            if isinstance(use.statement, _IMPORTS):
                continue
            if use.sets & names or use.reads & state or _bears_on_modules(use, modules):
                needed.add(use)
                mentioned = use.sets | use.reads
                names |= mentioned
                state |= mentioned & changeable
                state.update(*(group for group in imported_together if group & use.reads))
                if isinstance(use.statement, ast.FunctionDef) and mentioned & state:
                    state |= use.sets  # to call such a function is to touch that state
        if sizes == (len(needed), len(state)):
            return needed


def _by_source(uses: Collection[_Use]) -> list[set[str]]:
    """The names taken from each of the student's modules, which share that module's variables."""
    taken: dict[str, set[str]] = defaultdict(set)
    for use in uses:
        if isinstance(use.statement, _IMPORTS):
            source = getattr(use.statement, "module", None) or use.statement.names[0].name
            taken[source.partition(".")[0]] |= use.sets
    return [names for source, names in taken.items() if source not in _LIBRARIES]


def _variables_set(use: _Use) -> frozenset[str]:
    if isinstance(use.statement, ast.FunctionDef):
        return use.sets - {use.statement.name}  # those that it declares global
    return frozenset() if isinstance(use.statement, _IMPORTS) else use.sets


def _bears_on_modules(use: _Use, modules: set[str]) -> bool:
    """As `utils.steps = 5` does, and `sys.setrecursionlimit(9000)`."""
    statement = use.statement
    if use.sets & modules:
        return True
    if isinstance(statement, ast.Assign) and any(map(_is_attribute, statement.targets)):
        return True  # perhaps of a function, as in `cost.scale = 2`
    if only_shows(statement) or not (used := use.reads & modules - _ONLY_SHOW):
        return False
    match statement:
        case ast.Expr(ast.Call(callee)) if used.intersection(path_of(callee)[:1]):
            return True
    return not used <= _HOLD_NO_STATE


def _is_attribute(target: ast.expr) -> bool:
    return isinstance(target, ast.Attribute)


def _defined_by(statement: ast.stmt) -> str | None:
    """What tells it from others, if it is an import or a definition that evaluates nothing."""
    match statement:
        case ast.Import() | ast.ImportFrom():
            return ast.unparse(statement)
        case ast.FunctionDef(name, arguments, decorator_list=[]):
            defaults = filter(None, (*arguments.defaults, *arguments.kw_defaults))
            return name if all(isinstance(each, ast.Constant) for each in defaults) else None
    return None


@lru_cache(maxsize=2**14)
def _names_read(statement: ast.stmt) -> frozenset[str]:
    words = {node.attr for node in ast.walk(statement) if isinstance(node, ast.Attribute)}
    names = {node.id for node in ast.walk(statement) if isinstance(node, ast.Name)}
    draws = {_RANDOM} if {"random", "seed"} & (words | names) else set()
    if not isinstance(statement, ast.FunctionDef):
        return frozenset(names | draws)
    try:
        with warnings.catch_warnings(action="ignore"):
            tables = [symtable.symtable(ast.unparse(statement), "", "exec")]
    except SyntaxError, RecursionError:
        return frozenset(names | draws)
    global_names = set()
    for table in tables:  # which grows as it is read
        tables += table.get_children()
        global_names |= {each.get_name() for each in table.get_symbols() if each.is_global()}
    return frozenset(names & global_names | draws)
