"""Inside the sandbox: run a submission's definitions, each when its name is first needed.

So a broken import or cell, or a package that is not installed, matters only to a function that
uses it. The hook is `__builtins__`, where Python looks for a name that a module lacks.
"""

import builtins
import sys
from opcode import opname
from types import CodeType, ModuleType
from typing import Any

from grader.sandbox import layout

# A file's bindings in order, and the student's module behind each dotted name that it imports.
Module = tuple[list[layout.Binding], dict[str, str]]

_PLOTTING = ("matplotlib", "mpl_toolkits", "pylab", "seaborn")
_BUILTINS = dict(vars(builtins))
_ABSENT = object()


class Program:
    def __init__(
        self,
        modules: dict[str, Module],
        entries: dict[str, tuple[str, str]],
        supplied: dict[str, str],
        enforced: list[str],
        labels: list[str],
    ) -> None:
        self.entries, self.supplied, self.enforced = entries, supplied, enforced
        self.labels = set(labels)
        self.scopes = {path: _Scope(self, path, *module) for path, module in modules.items()}

    def helper(self, name: str) -> Any:
        return self.scopes[self.supplied[name]].defined(name) if name in self.supplied else _ABSENT

    def function(self, name: str) -> Any:
        path, spelling = self.entries[name]
        if not callable(function := self.scopes[path].defined(spelling)):
            raise NameError(f"name '{spelling}' is not defined as a function")
        return function


class _Scope(dict[str, Any]):
    def __init__(
        self, program: Program, path: str, bindings: list[layout.Binding], links: dict[str, str]
    ) -> None:
        super().__init__({name: _BUILTINS[name] for name in _BUILTINS if name.startswith("__")})
        self.update(__import__=self.import_, __default__=_value_or_none)
        self.update(input=_no_prompt, breakpoint=_no_prompt, exit=_no_exit, quit=_no_exit)
        self.program, self.path, self.links = program, path, links
        self.globals = {"__builtins__": self, "__name__": __name__, "__file__": path}
        self.bindings: dict[str, list[tuple[int, Any]]] = {}
        for order, (names, code) in enumerate(bindings):
            for name in names:
                self.bindings.setdefault(name, []).append((order, code))
        for name in self.bindings:
            self.pop(name, None)
        self.loading: set[str] = set()
        self.broken_star: ImportError | None = None

    def __missing__(self, name: str) -> Any:
        value = self.own(name)
        if value is _ABSENT:
            value = _BUILTINS.get(name, _ABSENT)
        if value is _ABSENT:
            raise self.broken_star or KeyError(name)
        self[name] = value
        return value

    def own(self, name: str) -> Any:
        """What this module calls `name`; failing that, the exercise's helper of that name."""
        supplier = self.program.scopes.get(self.program.supplied.get(name, ""), self)
        if supplier is self:
            return self.defined(name)
        try:
            value = _ABSENT if name in self.program.enforced else self.defined(name)
        except ImportError:
            value = _ABSENT
        return supplier.defined(name) if value is _ABSENT else value

    def defined(self, name: str) -> Any:
        if name in self.globals or name in self.loading:
            return self.globals.get(name, _ABSENT)
        self.loading.add(name)
        try:
            self._bind(name)
        finally:
            self.loading.remove(name)
        return self.globals.get(name, _ABSENT)

    def _bind(self, name: str) -> None:
        """Run what binds `name`, in order."""
        statements = self.bindings.get(name, []) + self.bindings.get("*", [])
        failure: Exception | None = None
        for _, code in sorted(statements, key=lambda statement: statement[0]):
            before = self.globals.get(name)
            try:
                self._run(name, code)
            except Exception as error:
                if isinstance(code, tuple) or getattr(code, "co_name", "") == layout.DEFINITION:
                    self.globals.pop(name, None)  # an earlier draft does not stand in for it
                    failure = error
                elif not isinstance(error, NameError):  # else it is made of data that we left out
                    failure = error
            else:
                if callable(before) and not callable(self.globals.get(name)):
                    self.globals[name] = before  # as after `cost = cost(X, y)`
        if failure and name not in self.globals:
            raise failure

    def _run(self, name: str, code: Any) -> None:
        if isinstance(code, CodeType):
            exec(code, self.globals)
        elif isinstance(code, tuple):
            message, label, line = code
            raise SyntaxError(message, (label, line, 1, None))
        elif not name.startswith("_"):
            try:
                module = self.import_(code, fromlist=("*",))
            except ImportError as error:
                self.broken_star = error
                return
            # Every module seems to have the supplied helpers, but they replace none of its own.
            value = _exported(module, name)
            if value is not _ABSENT and value is not self.program.helper(name):
                self.globals[name] = value

    def import_(
        self,
        name: str,
        _globals: Any = None,
        _locals: Any = None,
        fromlist: Any = (),
        level: int = 0,
    ) -> Any:
        dotted = "." * level + name
        if self.is_linked(dotted):
            return _Sibling(dotted if fromlist else dotted.partition(".")[0], self)
        if dotted.partition(".")[0] in _PLOTTING:
            return _Pylab() if dotted.endswith("pylab") else _Inert()
        if dotted.startswith("."):
            raise ModuleNotFoundError(f"No module named '{dotted}'")
        return _BUILTINS["__import__"](name, None, None, fromlist, 0)

    def is_linked(self, dotted: str) -> bool:
        prefix = dotted if dotted.endswith(".") else dotted + "."
        return any(link == dotted or link.startswith(prefix) for link in self.links)


class _Sibling(ModuleType):
    """Another of the student's modules, or a folder of them."""

    def __init__(self, dotted: str, importer: _Scope) -> None:
        super().__init__(dotted)
        self.__importer = importer

    def __getattr__(self, name: str) -> Any:
        importer, dotted = self.__importer, self.__name__
        scope = importer.program.scopes.get(importer.links.get(dotted, ""))
        value = _ABSENT if scope is None or name.startswith("__") else scope.own(name)
        if value is not _ABSENT:
            return value
        inner = dotted + name if dotted.endswith(".") else f"{dotted}.{name}"
        if importer.links.get(inner, "") == importer.program.supplied.get(name):
            return importer.program.helper(name)  # from a module that was not handed in
        if importer.is_linked(inner):
            return _Sibling(inner, importer)
        raise AttributeError(f"module '{dotted}' has no attribute '{name}'")


class _Inert:
    """Stands in for a plotting library, since drawing neither earns nor costs points."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __call__(self, *arguments: Any, **options: Any) -> _Inert:
        return self

    __getitem__ = __enter__ = __call__

    def __setitem__(self, *_: Any) -> None: ...
    def __exit__(self, *_: Any) -> None: ...

    def __iter__(self) -> Any:
        """As many as the caller unpacks: `line, = plt.plot(y)`, `fig, (a, b, c) = ...`."""
        caller = sys._getframe(1)
        operation, count = caller.f_code.co_code[caller.f_lasti : caller.f_lasti + 2]
        return iter([self] * (count if opname[operation] == "UNPACK_SEQUENCE" else 2))


class _Pylab(_Inert):
    def __getattr__(self, name: str) -> Any:
        value = _exported(self, name)
        return super().__getattr__(name) if value is _ABSENT else value


def _exported(module: Any, name: str) -> Any:
    """What `from module import *` would bind to `name`."""
    if isinstance(module, _Inert):
        import numpy

        if isinstance(module, _Pylab) and name not in ("max", "min", "round", "bool", "abs", "pow"):
            for source in (numpy, numpy.linalg):
                if name in source.__all__:
                    return getattr(source, name)
            if name == "np":
                return numpy
        drawing = "plot figure show scatter xlabel ylabel title legend axis grid subplot hold plt"
        return module if name in drawing.split() else _ABSENT
    if name in getattr(module, "__all__", (name,)):
        return getattr(module, name, _ABSENT)
    return _ABSENT


def _value_or_none(default: Any) -> Any:
    try:
        return default()
    except Exception:
        return None


def _no_prompt(*_: Any) -> None:
    raise EOFError("it waits for the keyboard")


def _no_exit(*_: Any) -> None:
    raise SystemExit
