"""Work out which variables a statement changes, through the functions that it calls as well."""

import re
from collections.abc import Collection, Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from grader.languages.python.effects import ANY_NAME, ITEM, RESULT, Call, Code, Effects, Path
from grader.languages.python.statements import Kind
from grader.languages.python.variables import IMPORTS, Variable, Variables, behind, closure

# Of any library's objects, as far as a name tells. Any other method is run, but may fail freely.
_CHANGING_METHOD = re.compile(
    r"(add|append|extend|fit|insert|load|pop|push|put|read|register|remove|set|train|write)\w*"
    r"|\w*(update|_fit)|clear|discard|fill|itemset|partition|reset|resize|reverse|rotate|seek"
    r"|send|sort|subtract|__(setitem|delitem|setattr|iadd|next)__"
)
_READING_METHODS = frozenset(dir(np.ndarray) + dir(str) + dir(dict) + dir(list) + dir(set))
_CHANGE_FIRST_ARGUMENT = frozenset(
    """at copyto delattr delitem fill_diagonal heapify heappop heappush insort next place put
    put_along_axis putmask setattr setitem shuffle""".split()  # noqa: SIM905
)


class Change(NamedTuple):
    """A change that running some code makes to what a path leads to."""

    module: str
    path: Path
    rebinds: bool = False  # the name is given another object
    certain: bool = True  # else it is worth running, but its failure proves nothing
    by: Code | None = None  # the function that does it, if it is done to a global


class Changes:
    """Finds the changes that statements make."""

    def __init__(self, variables: Variables) -> None:
        self.variables = variables
        self._of_function: dict[Code, set[Change]] = {}

    def made_by(self, module: str, effects: Effects, local: Collection[str] = ()) -> set[Change]:
        """The changes that code with these effects makes."""
        found = {Change(module, path, rebinds=True) for path in effects.rebinds}
        for path in effects.changes:
            if path[:2] == ("globals", RESULT) or (path[:2] == ("locals", RESULT) and not local):
                found.add(Change(module, (ANY_NAME,), rebinds=True, certain=False))
            else:
                found.add(Change(module, path, certain=(ITEM, RESULT) not in pairwise(path)))
        for path in effects.reads:
            if any(map(self.variables.is_iterator, self.variables.read_by(module, [path]))):
                found.add(Change(module, path, certain=not self.variables.modules[module].python2))
        for call in effects.calls:
            found.update(self._of_call(module, call, local))
        return found

    def called_by(self, module: str, call: Call, local: Collection[str] = ()) -> list[Code]:
        """The student's functions that a call names."""
        called: list[Code] = []
        if call.callee[0] not in local:
            for variable, rest in self.variables.resolve(module, call.callee):
                if rest in ((), (RESULT,)):
                    named = self.variables.functions_named(variable)
                    called += [code for code in named if (code.method or "__")[:2] == "__"]
        if self._is_method(module, call, local):
            called += self.variables.methods.get(call.callee[-1], ())
        return called

    def run_by(self, functions: Collection[Code]) -> set[Code]:
        """These functions, and all that they call."""

        def callees(code: Code) -> Iterator[Code]:
            for call in code.effects.calls:
                yield from self.called_by(self.variables.home[code], call, code.effects.binds)

        return closure(functions, callees)

    def targets(self, change: Change) -> set[Variable]:
        """The variables whose objects, or whose bindings, a change touches."""
        if change.path == (ANY_NAME,):
            return self.variables.read_by(change.module, [change.path]) | {(change.module, "*")}
        if change.rebinds and len(change.path) == 1:
            return {(change.module, change.path[0])}
        found: set[Variable] = set()
        for variable, rest in self.variables.resolve(change.module, change.path):
            if change.rebinds:
                found.update(() if rest else [variable])
            elif returned := self.variables.returned_by(variable, rest):
                found |= returned
            elif not self.variables.is_unchanging(variable):
                found.add(variable)
            elif change.certain and RESULT not in rest:
                found.add(variable)  # as `f.cache = {}` does
        return found

    def _is_method(self, module: str, call: Call, local: Collection[str]) -> bool:
        """Whether it is called on one of the student's objects, and not on a module."""
        if len(call.callee) == 1 or call.callee[0] in local:
            return len(call.callee) > 1
        return any(
            rest and not self.variables.is_only(variable, IMPORTS)
            for variable, rest in self.variables.resolve(module, call.callee)
        )

    def _of_call(self, module: str, call: Call, local: Collection[str]) -> Iterator[Change]:
        called = self.called_by(module, call, local)
        for code in called:
            yield from self._of_running(code, module, call)
        if not called:
            yield from self._of_library_call(module, call, local)
        named = [path for path in (call.callee, *call.given()) if path[0] not in local]
        held = self.variables.functions_in(self.variables.read_by(module, named))
        for code in held.difference(called):  # a callback, or a function under another name
            for change in self._of_body(code):
                if change.by:
                    yield change._replace(certain=False)
                elif not called:
                    yield from (Change(module, path, certain=False) for path in call.given())
        if len(call.callee) == 1 and self._has_state(module, call.callee[0], called):
            yield Change(module, call.callee, rebinds=True, certain=False)
            yield Change(module, call.callee, certain=False)

    def _has_state(self, module: str, name: str, called: list[Code]) -> bool:
        """A closure, a bound method, an object that is called, or a default that fills up."""
        if called:
            return any(code.remembers for code in called)
        return not self.variables.is_only((module, name), (*IMPORTS, Kind.DEFINITION))

    def _of_library_call(self, module: str, call: Call, local: Collection[str]) -> Iterator[Change]:
        name, receiver = call.callee[-1], call.callee[:-1]
        changed = list(call.keywords.get("out", ()))
        if isinstance(function := vars(np).get(name), np.ufunc):  # `np.add(a, b, out)`
            changed += [path for paths in call.arguments[function.nin :] for path in paths]
        if self._is_method(module, call, local):
            if _CHANGING_METHOD.fullmatch(name) or "inplace" in call.keywords:
                changed.append(receiver)
            elif name not in _READING_METHODS:
                yield Change(module, receiver, certain=False)
        elif receiver == ("globals", RESULT) and _CHANGING_METHOD.fullmatch(name):
            yield Change(module, (ANY_NAME,), rebinds=True, certain=False)
        if name in _CHANGE_FIRST_ARGUMENT and call.arguments and receiver not in changed:
            changed += call.arguments[0]
        elif call.for_effect:
            yield from (Change(module, path, certain=False) for path in call.given())
        yield from (Change(module, path, certain=RESULT not in path) for path in changed)

    def _of_running(self, code: Code, module: str, call: Call) -> Iterator[Change]:
        arguments = call.arguments
        if code.method:
            arguments = [[call.callee[:-1]] if len(call.callee) > 1 else [], *arguments]
        given = dict(zip(code.parameters, arguments, strict=False))
        for change in self._of_body(code):
            if change.by:
                yield change
                continue
            parameter = change.path[0]
            paths = given.get(parameter) or call.keywords.get(parameter) or []
            for path in paths:
                deeper = (ITEM,) if len(change.path) > 1 else ()
                certain = change.certain and RESULT not in path
                yield Change(module, (*path, *deeper), certain=certain)
            if code.method or len(arguments) > len(code.parameters) or not paths:
                # A static method, `*arguments` or `**options` may put it anywhere.
                yield from (Change(module, path, certain=False) for path in call.given())

    def _of_body(self, code: Code) -> set[Change]:
        """What a function does to its parameters and, with `by` set, to globals."""
        if code in self._of_function:
            return self._of_function[code]
        self._of_function[code] = set()  # for a function that calls itself
        module, local = self.variables.home[code], code.effects.binds
        outer = {path[0] for path in code.effects.reads}
        replaced = code.effects.assigned  # as by `theta = theta.copy()`
        found: set[Change] = set()
        for change in self.made_by(module, code.effects, local):
            if change.by or (change.rebinds and change.path[0] not in local):
                found.add(change._replace(by=change.by or code))
            elif not change.rebinds:
                for path in behind(code, change.path):
                    certain = change.certain and RESULT not in path
                    if path[0] in code.parameters:
                        found.add(Change(module, path, certain=certain and path[0] not in replaced))
                    if path[0] in outer or path[0] not in local:
                        found.add(Change(module, path, certain=certain, by=code))
        self._of_function[code] = found
        return found
