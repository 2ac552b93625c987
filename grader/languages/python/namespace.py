"""The globals of one of the student's files, and what its code finds when a name is not there."""

import builtins
import re
import sys
from collections.abc import Collection, Mapping
from contextlib import suppress
from types import ModuleType, TracebackType
from typing import Any, NoReturn

from grader.languages.python import old_libraries, plots, python2
from grader.languages.python.compiler import HOOKS
from grader.languages.python.statements import Module

_BUILTINS = dict(vars(builtins))
ABSENT = sentinel("ABSENT")


class Namespaces(dict[str, "Namespace"]):
    """The namespace of each file, in one run of the student's work."""

    def __init__(
        self,
        modules: Mapping[str, Module],
        supplied: Mapping[str, str],
        enforced: Collection[str],
        main: str,
    ) -> None:
        self.modules, self.supplied, self.enforced, self.main = modules, supplied, enforced, main

    def __missing__(self, module: str) -> Namespace:
        self[module] = Namespace(self, module)
        return self[module]

    def helper(self, name: str) -> Any:
        """The exercise's own function of this name, or ABSENT."""
        return self[self.supplied[name]].defined(name) if name in self.supplied else ABSENT


class Namespace(dict[str, Any]):
    """A file's `__builtins__`, which is where Python looks for a name that its globals lack.

    So a name whose statement could not run raises that statement's error, if it is ever read.
    """

    def __init__(self, others: Namespaces, path: str) -> None:
        super().__init__({name: _BUILTINS[name] for name in _BUILTINS if name.startswith("__")})
        self.update(HOOKS, __import__=self.import_, __handling__=self._check_handling)
        self.others, self.path, self.module = others, path, others.modules[path]
        title = "__main__" if path == others.main else f"<{path}>"
        sys.modules.setdefault(title, ModuleType(title))  # dataclasses look a class's module up
        self.globals: dict[str, Any] = {"__builtins__": self, "__name__": title, "__file__": path}
        self.lost: dict[str, BaseException] = {}
        self._tracebacks: dict[str, TracebackType | None] = {}  # each raising would add to them
        self.broken_star: ImportError | None = None

    def __missing__(self, name: str) -> Any:
        value = self.own(name)
        if value is ABSENT and self.module.python2:
            value = python2.CHANGED_BUILTINS.get(name, ABSENT)
        if value is ABSENT:
            value = _STAND_INS.get(name, _BUILTINS.get(name, ABSENT))
        if value is ABSENT:
            if self.broken_star and self._calls(name):
                raise self.broken_star.with_traceback(None)
            raise KeyError(name)
        self[name] = value
        return value

    def lose(self, name: str, error: BaseException) -> None:
        """Reading this name raises that error, until it is set again."""
        self.globals.pop(name, None)
        self.pop(name, None)
        self.lost[name] = error
        self._tracebacks[name] = error.__traceback__

    def defined(self, name: str) -> Any:
        """What this file's own statements set a name to, or ABSENT."""
        if name not in self.globals and name in self.lost:
            raise self.lost[name].with_traceback(self._tracebacks[name])
        return self.globals.get(name, ABSENT)

    def own(self, name: str) -> Any:
        """What this file calls `name`; failing that, the exercise's helper of that name."""
        if self.others.supplied.get(name, self.path) == self.path:
            return self.defined(name)
        value = ABSENT
        if name not in self.others.enforced:
            with suppress(ImportError):
                value = self.defined(name)
        return self.others.helper(name) if value is ABSENT else value

    def import_(
        self,
        name: str,
        globals: object = None,
        locals: object = None,
        fromlist: Collection[str] | None = (),
        level: int = 0,
    ) -> Any:
        """The student's `__import__`."""
        dotted = "." * level + name
        if self.is_linked(dotted):
            return Sibling(dotted if fromlist else dotted.partition(".")[0], self)
        if dotted.partition(".")[0] in plots.LIBRARIES:
            return plots.Pylab() if dotted.endswith("pylab") else plots.Inert()
        if dotted.startswith("."):
            raise ModuleNotFoundError(f"No module named '{dotted}'")
        name = old_libraries.module_now(name, takes_names=bool(fromlist))
        return old_libraries.as_it_was(_BUILTINS["__import__"](name, None, None, fromlist, 0))

    def import_star(self, dotted: str, wanted: Collection[str]) -> None:
        """Do `from dotted import *`, for the names that will be read."""
        try:
            module = self.import_(dotted, fromlist=("*",))
        except ImportError as error:
            self.broken_star = error
            raise
        for name in wanted:
            try:
                if isinstance(module, Sibling | plots.Inert):
                    self.globals[name] = module.__star__(name)
                else:
                    self.globals[name] = old_libraries.star_import(module, name)
            except AttributeError:
                continue
            except Exception as error:
                # Their `np` or their `pd` would be ours, which is there or fails in its own way.
                if not (isinstance(error, ImportError) and name in self.globals):
                    self.lose(name, error)

    def is_linked(self, dotted: str) -> bool:
        """Whether an import means one of the student's files, or a folder of them."""
        prefix = dotted if dotted.endswith(".") else dotted + "."
        return any(link == dotted or link.startswith(prefix) for link in self.module.links)

    def _calls(self, name: str) -> bool:
        """A missing function may be a star import's; a missing variable is the student's slip."""
        call = re.compile(rf"(?<![\w.]){re.escape(name)}\s*\(")
        return any(map(call.search, self.module.texts.values()))

    def _check_handling(self) -> None:
        """A top-level `except` must not make up for what only the sandbox lacks."""
        error = sys.exception()
        if isinstance(error, OSError | EOFError) or error in self.lost.values():
            raise


class Sibling(ModuleType):
    """Another of the student's files, or a folder of them, as a module."""

    __importer: Namespace
    __namespace: Namespace | None

    def __init__(self, dotted: str, importer: Namespace) -> None:
        super().__init__(dotted)
        path = importer.module.links.get(dotted)
        namespace = None if path is None else importer.others[path]
        vars(self).update(_Sibling__importer=importer, _Sibling__namespace=namespace)

    def __getattr__(self, name: str) -> Any:
        importer, namespace, dotted = self.__importer, self.__namespace, self.__name__
        value = ABSENT if namespace is None or name.startswith("__") else namespace.own(name)
        if value is not ABSENT:
            return value
        inner = dotted + name if dotted.endswith(".") else f"{dotted}.{name}"
        if importer.module.links.get(inner, "") == importer.others.supplied.get(name):
            return importer.others.helper(name)  # from a module that was not handed in
        if importer.is_linked(inner):
            return Sibling(inner, importer)
        if namespace is not None and dotted in importer.module.hides and name[:2] != "__":
            raise ImportError(hides_library(namespace.path, dotted))
        raise AttributeError(f"module '{dotted}' has no attribute '{name}'")

    def __setattr__(self, name: str, value: object) -> None:
        if self.__namespace is not None:
            self.__namespace.globals[name] = value

    def __star__(self, name: str) -> object:
        """What `from ... import *` binds to a name. Supplied helpers replace nothing that way."""
        namespace = self.__namespace
        if namespace is None:
            raise AttributeError(name)
        listed = namespace.globals.get("__all__")
        is_private = name.startswith("_") if listed is None else name not in listed
        if is_private and name in self.__importer.globals:  # else it may be that `%run` brought it
            raise AttributeError(name)
        value = namespace.defined(name)
        if value is ABSENT or value is self.__importer.others.helper(name):
            raise AttributeError(name)
        return value


def hides_library(path: str, library: str) -> str:
    """The words for a student's file that is imported in place of a library."""
    return f"your own file {path} is imported in place of the library {library}; rename it"


def _no_prompt(*_: object) -> NoReturn:
    raise EOFError("it waits for the keyboard")


def _no_exit(code: object = None) -> NoReturn:
    raise SystemExit(code)


_STAND_INS: dict[str, object] = {
    **python2.REMOVED_BUILTINS,
    **dict.fromkeys(("input", "raw_input", "breakpoint"), _no_prompt),
    **dict.fromkeys(("exit", "quit"), _no_exit),
    "display": plots.Inert(),
}
