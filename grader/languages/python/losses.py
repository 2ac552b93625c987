"""When a needed statement cannot run, take away each value that it would have set or changed."""

import re
from types import BuiltinFunctionType, FunctionType, ModuleType

import numpy as np

from grader.languages.python.effects import RESULT
from grader.languages.python.namespace import Namespaces
from grader.languages.python.needs import Needed
from grader.languages.python.plots import Inert
from grader.languages.python.statements import Kind
from grader.languages.python.variables import IMPORTS, Variable

_LOADS_DATA = re.compile(r"load\w*|read\w*|genfromtxt|fromfile|imread|open|(raw_)?input")
_CANNOT_CHANGE = (
    *(int, float, complex, str, bytes, range, frozenset, type(None), np.generic),
    *(ModuleType, FunctionType, BuiltinFunctionType, Inert),
)


class Losses:
    """The values that are missing from one run of the student's work."""

    def __init__(self, namespaces: Namespaces) -> None:
        self.namespaces = namespaces
        self._for_want_of_data: list[NameError] = []
        self._would_hold: dict[Variable, list[object]] = {}  # as `row = table[i]`, with no `i`

    def record(self, needed: Needed, error: BaseException) -> None:
        """Lose what the failed statement binds, and every name for what it changes."""
        home = self.namespaces[needed.module]
        lost: set[Variable] = set()
        for step in needed.steps:
            for name, path in step.effects.shares:
                if RESULT not in path:
                    held = self._values((needed.module, path[0]))
                    self._would_hold[needed.module, name] = held
            only_adds = step.kind is Kind.PACKAGE_IMPORT or (
                step.kind in IMPORTS and step.parent is not None
            )
            for name in step.effects.binds:
                if not (only_adds and name in home.globals):
                    lost.add((needed.module, name))
        lost |= self._spoilt_by(needed)
        is_data = self._is_for_want_of_data(needed, error)
        for module, name in lost:
            self.namespaces[module].lose(name, self._undefined(name) if is_data else error)

    def _spoilt_by(self, needed: Needed) -> set[Variable]:
        spoilt = {variable for variable, change in needed.spoils if change.rebinds}
        changed: set[int] = set()
        for variable, change in needed.spoils:
            if not change.rebinds:
                for value in self._values(variable):
                    changed |= _objects_in(value) if change.path[1:] else {id(_owner(value))}
        for module, namespace in self.namespaces.items() if changed else ():
            for name, value in namespace.globals.items():
                if name != "__builtins__" and changed & _objects_in(value):
                    spoilt.add((module, name))
        return spoilt

    def _values(self, variable: Variable) -> list[object]:
        module, name = variable
        if name in self.namespaces[module].globals:
            return [self.namespaces[module].globals[name]]
        return self._would_hold.get(variable, [])

    def _is_for_want_of_data(self, needed: Needed, error: BaseException) -> bool:
        called = (call.callee[-1] for step in needed.steps for call in step.effects.calls)
        return (
            isinstance(error, OSError | EOFError)
            or error in self._for_want_of_data
            or any(map(_LOADS_DATA.fullmatch, called))
        )

    def _undefined(self, name: str) -> NameError:
        """The fault is not the script's, but that of the function which reads its data."""
        self._for_want_of_data.append(NameError(f"name '{name}' is not defined", name=name))
        return self._for_want_of_data[-1]


def _owner(value: object) -> object:
    """The array of which this one is a view."""
    while isinstance(value, np.ndarray) and isinstance(value.base, np.ndarray):
        value = value.base
    return value


def _objects_in(value: object) -> set[int]:
    """The identities of the objects that can change, at any depth."""
    found: set[int] = set()
    pending = [value]
    while pending:
        value = _owner(pending.pop())
        if id(value) in found or isinstance(value, _CANNOT_CHANGE):
            continue
        if type(value).__module__ == "logging":  # where a log goes is of no account
            continue
        found.add(id(value))
        if isinstance(value, dict):
            pending += value.values()
        elif isinstance(value, list | tuple | set):
            pending += value
        elif not isinstance(value, type):
            pending += getattr(value, "__dict__", {}).values()
    return found
