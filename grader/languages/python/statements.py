"""List a file's top-level statements, and those inside its loops and conditions."""

import ast
import re
from collections.abc import Collection, Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from grader.languages.python.effects import Effects, effects_of, imported_by, only_shows, path_of
from grader.languages.python.repair import Broken, Repaired, broken_by

type Position = tuple[int, int]  # a line and a column
BLOCKS = ("body", "handlers", "orelse", "finalbody", "cases")
DEFINES = re.compile(r"^(?:def|class)\s+(\w+)", re.MULTILINE)
COMPOUND = (ast.If, ast.For, ast.While, ast.With, ast.Try, ast.TryStar, ast.Match)
_ASSIGNS = re.compile(r"^\s*+(\w++)(?:\[.{0,80}?\]|\.\w++)*+\s*+[-+*/]?=(?!=)", re.MULTILINE)


class Kind(Enum):
    """What sort of statement a step is."""

    IMPORT = auto()
    PACKAGE_IMPORT = auto()  # `import a.b`, which adds to what `a` was
    STAR_IMPORT = auto()
    DEFINITION = auto()  # an undecorated def, or a lambda that is given a name
    ALIAS = auto()  # it may give a name to a function: a class, a decorated def, `f = g`
    CONSTANT = auto()  # it gives a name to a number or a text
    DELETE = auto()
    JUMP = auto()  # break or continue
    LOOP = auto()
    TRY = auto()
    CONDITION = auto()
    SHOWING = auto()
    OTHER = auto()


class Step(NamedTuple):
    """A simple statement, one name of an import, or the heading of a compound statement."""

    position: Position
    kind: Kind
    effects: Effects
    parent: int | None = None  # the index of the step that it stands under
    block: str = ""  # and which of that step's BLOCKS it is in


class Statement(NamedTuple):
    """A top-level statement. The first of its steps is itself, and the rest are inside it."""

    label: str  # of its file or cell
    steps: list[Step]
    only_as_main: bool = False
    broken: Broken | None = None


class Module(NamedTuple):
    """One of the student's files, or a supplied one, as the loader takes it."""

    statements: list[Statement]
    texts: dict[str, str]  # the repaired text of each file or cell, by its label
    links: dict[str, str]  # the module behind each dotted name that it imports
    python2: bool = False
    classic_division: bool = False
    hides: Collection[str] = ()  # the libraries among those names


class Work(NamedTuple):
    """All that the sandbox is told of a submission."""

    modules: dict[str, Module]  # by path
    entries: dict[
        str, tuple[str, str]
    ]  # for each name that may be called: a path, and its name there
    supplied: dict[str, str]  # the path of each of the exercise's helper functions
    enforced: list[str]  # those that replace the student's own
    labels: list[str]  # of the student's own files and cells


def top_level(tree: ast.Module) -> Iterator[tuple[ast.stmt, bool]]:
    """Each statement, and whether it stands under `if __name__ == "__main__"`."""
    for statement in tree.body:
        match statement:
            case ast.If(ast.Compare(ast.Name("__name__"), [ast.Eq()]), orelse=[]):
                for inner in statement.body:
                    yield inner, True
            case ast.ImportFrom(module="__future__"):
                pass
            case _:
                yield statement, False


def simple_statements(statements: Sequence[ast.stmt]) -> Iterator[ast.stmt]:
    """These statements in order, with each compound one replaced by those inside it."""
    pending: list[ast.AST] = list(reversed(statements))
    while pending:
        node = pending.pop()
        if isinstance(node, (*COMPOUND, ast.ExceptHandler, ast.match_case)):
            pending += [inner for field in BLOCKS for inner in getattr(node, field, ())][::-1]
        elif isinstance(node, ast.stmt):
            yield node


def position_of(node: ast.stmt | ast.alias) -> Position:
    """Where a step begins, which is how the loader finds it again."""
    return node.lineno, node.col_offset


def list_statements(label: str, repaired: Repaired, lines: list[str]) -> list[Statement]:
    """The statements of a file or a cell, in order, the broken ones among them."""
    found = [_broken(label, broken, lines) for broken in repaired.broken]
    for node, only_as_main in top_level(repaired.tree):
        steps: list[Step] = []
        try:
            _add_steps(node, steps, parent=None, block="")
        except RecursionError as error:
            found.append(_broken(label, broken_by(error, node.lineno, node.end_lineno or 0), lines))
            continue
        if isinstance(node, ast.Import | ast.ImportFrom):  # each name stands or falls alone
            found += [Statement(label, [step], only_as_main) for step in steps]
        else:
            found.append(Statement(label, steps, only_as_main))
    return sorted(found, key=lambda statement: statement.steps[0].position)


def _broken(label: str, broken: Broken, lines: list[str]) -> Statement:
    """What it would have set is lost: an earlier draft must not stand in for it."""
    text = "\n".join(lines[broken.first - 1 : broken.last])
    effects = Effects()
    defined = DEFINES.findall(text)
    effects.binds.update(defined or _ASSIGNS.findall(text))
    step = Step((broken.first, 0), Kind.DEFINITION if defined else Kind.OTHER, effects)
    return Statement(label, [step], broken=broken)


def _add_steps(node: ast.stmt, steps: list[Step], parent: int | None, block: str) -> None:
    if isinstance(node, ast.Import | ast.ImportFrom):
        steps += [_import_step(node, alias, parent, block) for alias in node.names]
        return
    if not isinstance(node, COMPOUND):
        steps.append(Step(position_of(node), _kind(node), effects_of([node]), parent, block))
        return
    index = len(steps)
    steps.append(Step(position_of(node), _kind(node), effects_of(_heading(node)), parent, block))
    for field in BLOCKS:
        for inner in getattr(node, field, ()):
            for statement in inner.body if field in ("handlers", "cases") else [inner]:
                _add_steps(statement, steps, parent=index, block=field)


def _import_step(
    node: ast.Import | ast.ImportFrom, alias: ast.alias, parent: int | None, block: str
) -> Step:
    effects = Effects()
    name, dotted = imported_by(node, alias)
    effects.imports.append((name, dotted))
    if name == "*":
        return Step(position_of(alias), Kind.STAR_IMPORT, effects, parent, block)
    effects.binds.add(name)
    kind = Kind.PACKAGE_IMPORT if "." in alias.name and not alias.asname else Kind.IMPORT
    if kind is Kind.PACKAGE_IMPORT:
        effects.imports.append(("", alias.name))
    return Step(position_of(alias), kind, effects, parent, block)


def _heading(node: ast.stmt) -> list[ast.AST]:
    """What a compound statement does apart from the statements in it."""
    match node:
        case ast.For():
            return [ast.comprehension(node.target, node.iter, is_async=0)]
        case ast.If() | ast.While():
            return [node.test]
        case ast.With():
            return list(node.items)
        case ast.Try() | ast.TryStar():
            return [ast.ExceptHandler(handler.type, handler.name) for handler in node.handlers]
        case ast.Match():
            patterns = [case.pattern for case in node.cases]
            captured = [ast.Name(name, ast.Store()) for name in effects_of(patterns).binds]
            guards = [case.guard for case in node.cases if case.guard]
            return [ast.Assign(list(captured), node.subject), *patterns, *guards]
    return []


def _kind(node: ast.stmt) -> Kind:
    match node:
        case ast.FunctionDef(decorator_list=[]) | ast.Assign(value=ast.Lambda()):
            return Kind.DEFINITION
        case ast.FunctionDef() | ast.ClassDef() | ast.Assign(value=ast.Name()):
            return Kind.ALIAS
        case ast.Assign([ast.Name()], value) if _is_constant(value):
            return Kind.CONSTANT
        case ast.Delete():
            return Kind.DELETE
        case ast.Break() | ast.Continue():
            return Kind.JUMP
        case ast.For() | ast.While():
            return Kind.LOOP
        case ast.Try() | ast.TryStar():
            return Kind.TRY
        case ast.With() if any("suppress" in path_of(item.context_expr) for item in node.items):
            return Kind.TRY
        case ast.If() | ast.Match() | ast.With():
            return Kind.CONDITION
    return Kind.SHOWING if only_shows(node) else Kind.OTHER


def _is_constant(value: ast.expr) -> bool:
    arithmetic = (ast.Constant, ast.BinOp, ast.UnaryOp, ast.operator, ast.unaryop)
    return all(isinstance(node, arithmetic) for node in ast.walk(value))
