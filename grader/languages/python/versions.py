"""Inside the sandbox: run edited versions of one function, and keep the values that they note."""

import ast
import inspect
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from types import CodeType
from typing import Any

import numpy as np

from grader.languages.python.compiler import compile_tree
from grader.languages.python.loader import Program
from grader.values.calls import MAX_NOTED, MAX_NOTES, OVERRUN, Editable


class Overrun(BaseException):
    """An edit has made a loop endless, or nearly. No `except Exception` catches this."""


class Meter:
    """Counts the rounds of loops, and keeps notes in the form that `Versions` describes."""

    def __init__(self, rounds: int) -> None:
        self.rounds = rounds
        self.hooks = {"__tick__": self.tick, "__ticking__": self.ticking, "__note__": self.note}
        self.reset()

    def reset(self) -> None:
        self.left, self.count = self.rounds, 0
        self.notes: dict[int, list[list[float]]] = {}

    def tick(self) -> bool:
        self.left -= 1
        if self.left < 0:
            raise Overrun(OVERRUN)
        return True

    def ticking[T](self, items: Iterable[T]) -> Iterator[T]:
        for item in items:
            self.tick()
            yield item

    def note[T](self, number: int, value: T) -> T:
        self.count += 1
        shape: tuple[int, ...] = ()
        entries: list[float] = []
        with suppress(Exception):  # what is not numbers has neither
            array = np.asarray(value, float)
            shape, entries = array.shape, array.ravel("F")[:MAX_NOTED].tolist()
        kept = self.notes.setdefault(number, [])
        del kept[MAX_NOTES - 1 :]
        kept.append([number, self.count, len(shape), len(entries), *shape, *entries])
        return value

    def written(self) -> object:
        return np.array([each for kept in self.notes.values() for note in kept for each in note])


class Rebinder:
    """Puts versions of a function in its place, for every name that it goes by."""

    def __init__(self, program: Program, entry: str, code: Editable, rounds: int) -> None:
        self.program, self.entry, self.code, self.meter = program, entry, code, Meter(rounds)
        self._adapted: dict[tuple[int, int, str], ast.stmt] = {}

    @contextmanager
    def bound(self, text: str) -> Iterator[None]:
        names = self.program.globals_of(self.entry, self.code.label)
        names["__builtins__"].update(self.meter.hooks)
        function = inspect.unwrap(names[self.code.name])
        original, function.__code__ = function.__code__, self._compiled(text)
        try:
            yield
        finally:
            function.__code__ = original

    def run_script(self, text: str, variables: Mapping[str, object]) -> dict[str, Any]:
        names = self.program.new_globals(self.entry)
        names["__builtins__"].update(self.meter.hooks)
        names.update(variables)
        exec(compile_tree(self._statements(text, ast.parse(text).body), self.code.label), names)
        return names

    def _compiled(self, text: str) -> CodeType:
        text = "\n" * (self.code.line - 1) + text
        function = ast.parse(text).body[0]
        assert isinstance(function, ast.FunctionDef)
        function.body = self._statements(text, function.body)
        constants = compile_tree([function], self.code.label).co_consts
        return next(c for c in constants if isinstance(c, CodeType) and c.co_name == function.name)

    def _statements(self, text: str, body: list[ast.stmt]) -> list[ast.stmt]:
        """Adapting takes longer than all else, so it is done only to what an edit has changed."""
        lines, statements = text.split("\n"), []
        for node in body:
            key = node.lineno, node.col_offset, "\n".join(lines[node.lineno - 1 : node.end_lineno])
            if key not in self._adapted:
                self._adapted[key] = self.program.adapt(metered(node), self.code.label)
            statements.append(self._adapted[key])
        return statements


def metered(statement: ast.stmt) -> ast.stmt:
    """Make each loop in a statement count its rounds."""
    if hasattr(statement, "body"):
        for node in ast.walk(statement):
            if isinstance(node, ast.For):
                node.iter = ast.Call(ast.Name("__ticking__"), [node.iter])
            elif isinstance(node, ast.While):
                node.test = ast.BoolOp(ast.And(), [ast.Call(ast.Name("__tick__")), node.test])
        ast.fix_missing_locations(statement)
    return statement
