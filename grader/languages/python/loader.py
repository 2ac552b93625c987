"""Inside the sandbox: run, in order, the statements that a graded function depends on.

Each function has a run of its own, so a statement that fails costs only those that need it.
"""

import ast
import pickle
from collections.abc import Callable, Mapping
from types import CodeType
from typing import Any

from grader.languages.python.compiler import adapt, compile_tree, cut_down
from grader.languages.python.losses import Losses
from grader.languages.python.namespace import Namespace, Namespaces
from grader.languages.python.needs import Needed, Needs
from grader.languages.python.repair import Broken, parse, repair
from grader.languages.python.statements import Kind, Module, Position, Work, position_of, top_level
from grader.languages.python.variables import IMPORTS, Variable, Variables


class Program:
    """A submission's Python, ready to be run."""

    def __init__(self, pickled: bytes) -> None:
        self.work: Work = pickle.loads(pickled)  # written by the grader, before any of it ran
        self.labels = set(self.work.labels)
        self._needs: dict[str, Needs] = {}
        self._functions: dict[str, Namespace] = {}
        self._nodes: dict[str, dict[Position, ast.stmt]] = {}
        self._adapted: dict[ast.stmt, ast.stmt] = {}

    def function(self, name: str) -> Callable[..., Any]:
        """The function that was chosen under this name. Raises what kept it from being defined."""
        spelling = self.work.entries[name][1]
        function: object = self._namespace(name).defined(spelling)
        if not callable(function):
            raise NameError(f"name '{spelling}' is not defined as a function")
        return function

    def globals_of(self, name: str, label: str) -> dict[str, Any]:
        """The globals that code from this file or cell has, when that function is called."""
        return self._namespace(name).others[self._module_of(label)].globals

    def compile(self, text: str, label: str, line: int = 1) -> CodeType:
        """Code to `exec` in those globals, for text that stands at this line of a file or cell."""
        repaired = repair("\n" * (line - 1) + text)
        if repaired.broken:
            raise _syntax_error(repaired.broken[0], label)
        module = self.work.modules[self._module_of(label)]
        return compile_tree([_adapt(node, module) for node in repaired.tree.body], label)

    def adapt(self, statement: ast.stmt, label: str) -> ast.stmt:
        """A statement, rewritten as it would be in this file or cell."""
        return _adapt(statement, self.work.modules[self._module_of(label)])

    def new_globals(self, name: str) -> dict[str, Any]:
        """The globals that a script starts with."""
        path = self.work.entries[name][0]
        return self._new_run(path)[path].globals

    def run_script(self, name: str, variables: Mapping[str, object]) -> dict[str, Any]:
        """Run a whole file with these variables set, and return its globals.

        An error that stops it carries the globals so far, as its attribute `variables`.
        """
        path = self.work.entries[name][0]
        namespaces = self._new_run(path)
        script, losses = namespaces[path].globals, Losses(namespaces)
        script.update(variables)
        for needed in self._needs_of(path).of_script():
            try:
                self._run(needed, namespaces[needed.module])
            except (Exception, SystemExit) as error:
                if needed.module != path or needed.steps[0].kind in (*IMPORTS, Kind.STAR_IMPORT):
                    losses.record(needed, error)
                elif isinstance(error, SystemExit) and not error.code:
                    break
                else:
                    vars(error)["variables"] = script
                    raise
        return script

    def _namespace(self, name: str) -> Namespace:
        if name not in self._functions:
            self._functions[name] = self._load(*self.work.entries[name])
        return self._functions[name]

    def _load(self, path: str, function: str) -> Namespace:
        namespaces = self._new_run(path)
        losses = Losses(namespaces)
        overwritten: dict[Variable, object] = {}
        for needed in self._needs_of(path).of_function(function):
            namespace = namespaces[needed.module]
            for name in {name for step in needed.steps for name in step.effects.binds}:
                if name not in needed.overwrites:
                    overwritten.pop((needed.module, name), None)
                elif callable(namespace.globals.get(name)):
                    overwritten[needed.module, name] = namespace.globals[name]
            try:
                self._run(needed, namespace)
            except (Exception, SystemExit) as error:
                losses.record(needed, error)
        for (module, name), value in overwritten.items():
            if not callable(namespaces[module].globals.get(name)):
                namespaces[module].globals[name] = value
        return namespaces[path]

    def _run(self, needed: Needed, namespace: Namespace) -> None:
        label, first = needed.statement.label, needed.steps[0]
        if needed.statement.broken:
            raise _syntax_error(needed.statement.broken, label)
        try:
            node = self._node(namespace.module, label, first.position)
            kept = {step.position for step in needed.steps}
            namespace["__star__"] = lambda dotted: namespace.import_star(dotted, needed.wanted)
            exec(compile_tree([cut_down(node, kept)], label), namespace.globals)
        finally:
            for name in self.work.enforced:
                if self.work.supplied.get(name, needed.module) != needed.module:
                    namespace.globals.pop(name, None)

    def _node(self, module: Module, label: str, position: Position) -> ast.stmt:
        if label not in self._nodes:
            self._nodes[label] = {
                position_of(step): node
                for node, _ in top_level(parse(module.texts[label]))
                for step in (
                    node.names if isinstance(node, ast.Import | ast.ImportFrom) else [node]
                )
            }
        node = self._nodes[label][position]
        if node not in self._adapted:
            self._adapted[node] = _adapt(node, module)
        return self._adapted[node]

    def _needs_of(self, path: str) -> Needs:
        if path not in self._needs:
            self._needs[path] = Needs(Variables(self.work.modules, self.work.supplied, path))
        return self._needs[path]

    def _new_run(self, path: str) -> Namespaces:
        return Namespaces(self.work.modules, self.work.supplied, self.work.enforced, main=path)

    def _module_of(self, label: str) -> str:
        return next(path for path, module in self.work.modules.items() if label in module.texts)


def _adapt(node: ast.stmt, module: Module) -> ast.stmt:
    return adapt(node, is_python2=module.python2, classic_division=module.classic_division)


def _syntax_error(broken: Broken, label: str) -> SyntaxError:
    return SyntaxError(broken.message, (label, broken.line, 1, None))
