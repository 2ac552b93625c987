"""List the functions, loops and recursion that a graded function uses."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import PurePosixPath
from typing import NamedTuple

from grader.languages.program import Program, Source, Use
from grader.languages.python.effects import effects_of, imported_by, path_of
from grader.languages.python.repair import UNPARSABLE, parse, repair
from grader.languages.python.statements import simple_statements
from grader.languages.python.variables import closure

type _Name = tuple[str, str]  # a file, and a top-level name in it
_LOOPS = {ast.For: "for", ast.AsyncFor: "for", ast.comprehension: "for", ast.While: "while"}
_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


class _Unit(NamedTuple):
    """A top-level statement, or a method."""

    source: Source
    node: ast.AST


def usage(program: Program, name: str) -> list[Use]:
    """All that the student's code uses, from the graded function of this name on."""
    found = program.definitions[name]
    work = _Work(program)
    file = found.location.file
    start = work.statements[file] if found.script else work.defining(file, (found.name,))
    uses = [use for unit in closure(start, work.called_from) for use in work.uses_in(unit)]
    return sorted(set(uses), key=_in_reading_order)


def _in_reading_order(use: Use) -> tuple[str, int, int, str]:
    return use.location.file, use.location.cell or 0, use.location.line, use.name


class _Work:
    def __init__(self, program: Program) -> None:
        self.statements: dict[str, list[_Unit]] = defaultdict(list)
        self._setters: dict[_Name, list[_Unit]] = defaultdict(list)
        self._imports: dict[_Name, set[str]] = defaultdict(set)
        self._methods: dict[str, list[_Unit]] = defaultdict(list)
        self._scanned: dict[_Unit, _Scan] = {}
        for source in program.sources.values():
            tree = repair(source.text).tree
            for node in ast.walk(tree):
                self._index(source, node)
            for statement in tree.body:
                self._add(source, statement)

    def _index(self, source: Source, node: ast.AST) -> None:
        if isinstance(node, ast.Import | ast.ImportFrom):
            for name, dotted in (imported_by(node, alias) for alias in node.names):
                self._imports[source.file, name].add(dotted.lstrip("."))
        elif isinstance(node, ast.ClassDef):
            for method in node.body:
                if isinstance(method, ast.FunctionDef):
                    self._methods[method.name].append(_Unit(source, method))

    def _add(self, source: Source, statement: ast.stmt) -> None:
        self.statements[source.file].append(_Unit(source, statement))
        for node in simple_statements([statement]):
            effects = effects_of([node])
            for name in effects.binds:
                if node is statement and (name,) not in effects.reads and effects.functions:
                    self._setters[source.file, name].clear()  # an earlier draft
                if not any(call.callee == (name,) for call in effects.calls):
                    self._setters[source.file, name].append(_Unit(source, node))
            for path in effects.changes:
                self._setters[source.file, path[0]].append(_Unit(source, node))
        if not isinstance(statement, ast.Import | ast.ImportFrom | ast.Expr):
            for name in effects_of([statement]).binds:  # a loop's variable, say
                self._setters.setdefault((source.file, name), [])

    def dotted_names(self, file: str, path: tuple[str, ...]) -> set[str]:
        """What a path is called with its import written out."""
        whole = self._imports.get((file, path[0]))
        if whole:
            return {".".join((dotted, *path[1:])) for dotted in whole}
        if (file, path[0]) in self._setters:
            return set()
        stars = self._imports.get((file, "*"), ())
        return {".".join((dotted.removesuffix(".*"), *path)) for dotted in stars}

    def defining(self, file: str, path: tuple[str, ...]) -> list[_Unit]:
        """The student's own statements that set what a path begins with."""
        places = closure([(file, path)], self._imported_from)
        return [unit for home, inner in places for unit in self._setters.get((home, inner[0]), ())]

    def _imported_from(
        self, place: tuple[str, tuple[str, ...]]
    ) -> Iterator[tuple[str, tuple[str, ...]]]:
        for dotted in self.dotted_names(*place):
            words = dotted.split(".")
            for file in self.statements:
                path = PurePosixPath(file)
                module = path.parent.name if path.stem == "__init__" else path.stem
                if module in words[:-1]:
                    yield file, tuple(words[words.index(module) + 1 :][: len(place[1])])

    def is_variable(self, file: str, name: str) -> bool:
        """Whether the file sets this name itself, other than by an import."""
        return (file, name) in self._setters and (file, name) not in self._imports

    def called_from(self, unit: _Unit) -> list[_Unit]:
        """The student's own code that this code refers to."""
        scan = self._scan(unit)
        methods = [method for name in scan.methods for method in self._methods.get(name, ())]
        return [*scan.own, *methods]

    def has_method(self, name: str) -> bool:
        """Whether one of the student's classes defines it."""
        return name in self._methods

    def uses_in(self, unit: _Unit) -> Iterator[Use]:
        """What this code uses directly."""
        scan = self._scan(unit)
        yield from scan.uses
        if isinstance(unit.node, ast.ClassDef):
            return
        calls = dict(scan.own)
        for name, line in scan.methods.items():
            calls |= dict.fromkeys(self._methods.get(name, ()), line)
        for callee, line in calls.items():
            is_function = isinstance(getattr(callee.node, "value", callee.node), _FUNCTIONS)
            if is_function and unit in closure([callee], self._functions_called_from):
                yield Use("recursion", unit.source.locate(line))

    def _functions_called_from(self, unit: _Unit) -> list[_Unit]:
        return [each for each in self.called_from(unit) if not isinstance(each.node, ast.ClassDef)]

    def _scan(self, unit: _Unit) -> _Scan:
        if unit not in self._scanned:
            self._scanned[unit] = _Scan(self, unit)
        return self._scanned[unit]


class _Scope(NamedTuple):
    local: frozenset[str]
    inside: tuple[str, ...]  # the names of the inner functions that the code stands in


class _Scan:
    """One unit's uses, and its references to the student's own code, each with a line."""

    def __init__(self, work: _Work, unit: _Unit) -> None:
        self.work, self.source = work, unit.source
        self.uses: list[Use] = []
        self.own: dict[_Unit, int] = {}
        self.methods: dict[str, int] = {}
        self._inner_calls: dict[str, dict[str, int]] = defaultdict(dict)
        pending = [(unit.node, _Scope(frozenset(), ()))]
        while pending:
            pending += self._visit(*pending.pop())
        self._note_inner_recursion()

    def _visit(self, node: ast.AST, scope: _Scope) -> list[tuple[ast.AST, _Scope]]:
        inside = list(ast.iter_child_nodes(node))
        if type(node) in _LOOPS:
            self._use(_LOOPS[type(node)], getattr(node, "target", node))
        match node:
            case ast.Name(ctx=ast.Load()) | ast.Attribute(ctx=ast.Load()):
                inside = self._refer(node, scope)
            case ast.Call(ast.Name("getattr"), [owner, ast.Constant(str(name)), *_]):
                inside.append(ast.copy_location(ast.Attribute(owner, name), node))
            case ast.Call(ast.Name("eval" | "exec"), [ast.Constant(str(text)), *_]):
                with suppress(*UNPARSABLE):
                    inside += _all_at(parse(text.strip()), node).body
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.Lambda():
                return self._enter(node, scope)
            case ast.Assign([ast.Name(name)], ast.Lambda() as function) if scope.local:
                return [(function, scope._replace(inside=(*scope.inside, name)))]
            case ast.AnnAssign():
                inside.remove(node.annotation)
            case _ if isinstance(node, _COMPREHENSIONS):
                own = effects_of(loop.target for loop in node.generators).binds
                scope = scope._replace(local=scope.local | own)
        return [(each, scope) for each in inside]

    def _enter(
        self, node: ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda, scope: _Scope
    ) -> list[tuple[ast.AST, _Scope]]:
        effects = effects_of([node]).functions[0].effects
        read = {path[0] for path in effects.reads}
        inner = scope._replace(local=scope.local | (effects.binds - read))
        outside = [*node.args.defaults, *filter(None, node.args.kw_defaults)]
        if isinstance(node, ast.Lambda):
            return [(node.body, inner), *((each, scope) for each in outside)]
        if node.name in scope.local:
            inner = inner._replace(inside=(*scope.inside, node.name))
        outside += node.decorator_list
        return [*((each, inner) for each in node.body), *((each, scope) for each in outside)]

    def _refer(self, node: ast.Name | ast.Attribute, scope: _Scope) -> list[ast.AST]:
        """Note a name or an attribute, and return what is left to visit."""
        file, path = self.source.file, path_of(node)
        is_dotted = bool(path) and all(word.isidentifier() for word in path)
        is_global = is_dotted and path[0] not in scope.local
        own = self.work.defining(file, path) if is_global else []
        self.own |= dict.fromkeys(own, node.lineno)
        is_library = is_global and not own and not self.work.is_variable(file, path[0])
        if is_library:
            for name in {path[-1], *self.work.dotted_names(file, path)}:
                self._use(name, node)
                self._use(name.rpartition(".")[2], node)
            return []
        if isinstance(node, ast.Name):
            if scope.inside and not is_global:
                self._inner_calls[scope.inside[-1]][node.id] = node.lineno
            return []
        if any(getattr(unit.node, "name", None) == node.attr for unit in own):
            return []  # a function of the student's other file
        if self.work.has_method(node.attr):
            self.methods[node.attr] = node.lineno
        else:
            self._use(node.attr, node)
        return [] if is_global and len(path) == 2 else [node.value]

    def _note_inner_recursion(self) -> None:
        calls = self._inner_calls
        for caller, callees in calls.items():
            for callee, line in callees.items():
                if caller in closure([callee], lambda name: calls.get(name, ())):
                    self.uses.append(Use("recursion", self.source.locate(line)))

    def _use(self, name: str, node: ast.AST) -> None:
        self.uses.append(Use(name, self.source.locate(getattr(node, "lineno", 1))))


def _all_at(tree: ast.Module, place: ast.AST) -> ast.Module:
    for node in ast.walk(tree):
        ast.copy_location(node, place)
    return tree
