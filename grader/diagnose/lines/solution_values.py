"""The numbers that the solution passes through on a case. They stay in the grader."""

import ast
import inspect
import textwrap
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from types import FunctionType
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from grader.diagnose.lines.flow import Flow
from grader.diagnose.lines.trace import Tracer
from grader.exercise.oracle import Case, Oracle
from grader.exercise.question import Question
from grader.exercise.reference import solve
from grader.values.calls import Batch
from grader.values.model import NUMBER_TYPES, Array, numbers_in, shape_of
lazy from grader.exercise.solution import SolutionOracle

_PRECISION = 1e-8
_MAX_VALUES = 3000
_WATCHED = (ast.BinOp, ast.UnaryOp, ast.Call, ast.Subscript, ast.Compare)
# A whole class has the same cases, which live as long as their question.
_KNOWN: WeakKeyDictionary[Question, dict[int, Numbers | None]] = WeakKeyDictionary()


class Numbers:
    """A set of magnitudes. Signs, shapes and order do not count, as right work differs in them."""

    def __init__(self, numbers: Array, sizes: Collection[int] = ()) -> None:
        self.sizes = {0, 1, *sizes}  # of the arrays that they came from
        self.sorted = np.unique(abs(np.append(numbers, [0, 1, np.inf])))

    def hold(self, entries: Array) -> bool:
        sizes = abs(entries)
        above = np.searchsorted(self.sorted, sizes * (1 - _PRECISION) - 1e-14)
        nearest = self.sorted[np.minimum(above, len(self.sorted) - 1)]
        return bool(
            np.isfinite(sizes).all() and (nearest <= sizes * (1 + _PRECISION) + 1e-14).all()
        )


def solution_values(question: Question, case: Case, oracle: Oracle) -> Numbers | None:
    """For the example or a spare case. None where there is no solution to watch, as in a pack."""
    known = _KNOWN.setdefault(question, {})
    if id(case) not in known:
        known[id(case)] = _of_case(question, case, oracle)
    return known[id(case)]


def _of_case(question: Question, case: Case, oracle: Oracle) -> Numbers | None:
    if isinstance(reference := question.function.reference, FunctionType):
        values = _of_reference(question, case, reference)
    elif isinstance(oracle, SolutionOracle):
        values = _of_folder(question, oracle)
    else:
        return None
    values += [numbers_in(answer) * 1.0 for answer in case.answers]
    numbers = np.concatenate([part.ravel() for value in values for part in _with_sums(value)])
    # Right work may divide by the number of examples, or by two, sooner or later than we do.
    rows = {shape[0] for shape in map(shape_of, case.arguments) if shape}
    factors = [
        half * size**power
        for half in (0.5, 1, 2)
        for size in rows | {1}
        if size
        for power in (-1, 1)
    ]
    shapes = [*(value.shape for value in values), *map(shape_of, case.arguments)]
    sizes = {size for shape in shapes for size in shape}
    return Numbers(np.outer(np.unique(abs(numbers)), factors).ravel(), sizes)


def _with_sums(value: Array) -> Iterator[Array]:
    """Right work may square and add up in other steps than ours, or squash what we only rank."""
    yield 1 / (1 + np.exp(-value))
    for each in (value, value**2):
        yield from (each, np.asarray(each.sum()))
        if each.ndim == 2:
            yield from (each.sum(axis=0), each.sum(axis=1))


def _of_folder(question: Question, oracle: SolutionOracle) -> list[Array]:
    function, editing, program = question.function, oracle.language.EDITING, oracle.program
    variables = function.variables_of(question.part)
    outputs = max(function.checked_by(question.part), default=-1) + 1
    calls = (question.example.arguments,)
    plain = Batch(function.name, calls, None, 1, outputs, variables, code=question.part.code)
    values = []
    for code in editing.editables(program, program.definitions[function.name]):
        if sketch := editing.sketch(code):
            tracer = Tracer(Flow(code, sketch), editing.note)
            batch = tracer.batch(plain)
            [outcome] = oracle.runner.run(program, [batch])[batch]
            values += [note.array for note in tracer.notes(outcome)]
    return values


def _of_reference(question: Question, case: Case, reference: FunctionType) -> list[Array]:
    values: list[Array] = []

    def note[T](value: T) -> T:
        is_number = isinstance(value, (np.ndarray, *NUMBER_TYPES))
        if is_number and len(values) < _MAX_VALUES and np.asarray(value).dtype.kind in "biuf":
            values.append(np.array(value, float))
        return value

    with suppress(Exception):  # a reference that cannot be watched still gives its answers
        watched = _watched(reference, note, {})
        solve(question.function, question.part, watched, case.arguments)
    return values


def _watched(
    function: FunctionType, note: Callable[[object], object], done: dict[FunctionType, FunctionType]
) -> FunctionType:
    """A copy that notes every value that it works out, as do its author's functions below it."""
    if function in done or function.__closure__ or function.__name__ == "<lambda>":
        return done.get(function, function)
    names: dict[str, Any] = function.__globals__ | {"__note__": note}
    tree = ast.parse(textwrap.dedent(inspect.getsource(function)))
    _Noting().visit(tree)
    module = compile(ast.fix_missing_locations(tree), function.__name__, "exec")
    exec(module, names)
    done[function] = names[function.__name__]
    package = function.__module__.partition(".")[0]
    for name in function.__code__.co_names:
        called = function.__globals__.get(name)
        if isinstance(called, FunctionType) and called.__module__.partition(".")[0] == package:
            names[name] = _watched(called, note, done)
    return done[function]


class _Noting(ast.NodeTransformer):
    def visit(self, node: ast.AST) -> ast.AST | list[ast.AST]:
        if isinstance(node, ast.pattern):
            return node
        if isinstance(node, ast.AugAssign):  # its result is the value of no expression
            noting = ast.parse(f"__note__({ast.unparse(node.target)})").body[0]
            return [self.generic_visit(node), noting]
        node = self.generic_visit(node)
        if isinstance(node, _WATCHED) and isinstance(getattr(node, "ctx", ast.Load()), ast.Load):
            return ast.Call(ast.Name("__note__"), [node])
        return node
