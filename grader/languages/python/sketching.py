"""Lay a Python function out as steps and pieces."""

import ast
import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from grader.languages.editing import Does, Piece, Role, Sketch, Span, Step
from grader.languages.program import Definition, Program, reachable
from grader.languages.python.effects import only_shows
from grader.languages.python.repair import UNPARSABLE, parse, repair
from grader.values.calls import Editable

_OPERATOR = re.compile(r"#.*|(not in|is not|[-+*/@%^&|<>=!]+|\w+)")
_MAX_CHARACTERS = 20_000  # in a function that is searched
_LITERALS = (ast.Constant, ast.JoinedStr, ast.Lambda, ast.Starred, ast.Slice)


def editables(program: Program, found: Definition) -> list[Editable]:
    """The function, then those of the student's that it may call."""
    wanted = reachable(program.uses, [found.name])
    defines = re.compile(rf"def +({'|'.join(map(re.escape, wanted))})\b")
    functions: dict[str, Editable] = {}
    own: list[Editable] = []
    # The last of a name is kept, so the function's own file goes last.
    for label, source in sorted(
        program.sources.items(), key=lambda pair: pair[1].locate(1).file == found.location.file
    ):
        if found.script and source.locate(1) == found.location:
            own = [Editable(label, "", 1, repair(source.text).text)]
        if found.script or not defines.search(source.text):
            continue
        repaired = repair(source.text)
        lines = repaired.text.split("\n")
        for node in repaired.tree.body:
            if isinstance(node, ast.FunctionDef) and node.name in wanted:
                text = "\n".join(lines[node.lineno - 1 : node.end_lineno])
                functions[node.name] = Editable(label, node.name, node.lineno, text)
                if found.holds(source.locate(node.lineno)):
                    own = [functions[node.name]]
    if found.imported and found.name in functions:
        own = [functions[found.name]]
    helpers = [code for name, code in functions.items() if name != found.name]
    return [code for code in own + helpers if own and len(code.text) <= _MAX_CHARACTERS]


def sketch(code: Editable) -> Sketch | None:
    """None if the text does not parse."""
    try:
        return _Sketcher(code).sketch()
    except UNPARSABLE:
        return None


class _Sketcher:
    def __init__(self, code: Editable) -> None:
        self.code, self.lines = code, code.text.split("\n")
        self.starts = [0, *accumulate(len(line) + 1 for line in self.lines)]
        self.steps: list[Step] = []
        self.outputs: list[str] = []

    def sketch(self) -> Sketch:
        body, parameters = parse(self.code.text).body, []
        if self.code.name and isinstance(function := body[0], ast.FunctionDef):
            body = function.body
            parameters = [each.arg for each in function.args.posonlyargs + function.args.args]
        self._block(body, ())
        return Sketch(tuple(self.steps), tuple(parameters), tuple(self.outputs))

    def _block(self, body: list[ast.stmt], blocks: tuple[int, ...]) -> None:
        for node in body:
            inner = (*blocks, len(self.steps))
            match node:
                case ast.For(target, values):
                    pieces = list(self._pieces(values, Role(0)))
                    self._add(Does.LOOP, node, blocks, pieces, [target], [values])
                case ast.While(test) | ast.If(test):
                    does = Does.LOOP if isinstance(node, ast.While) else Does.BRANCH
                    pieces = list(self._pieces(test, Role.CONDITION))
                    self._add(does, node, blocks, pieces, [], [test], self._span(test))
                case ast.FunctionDef() | ast.With() | ast.Try():
                    name = [ast.Name(node.name, ast.Store())] if hasattr(node, "name") else []
                    self._add(Does.BRANCH, node, blocks, [], name, [node] if name else [])
                case _:
                    self._simple(node, blocks)
                    continue
            self._block(node.body + getattr(node, "orelse", []), inner)

    def _simple(self, node: ast.stmt, blocks: tuple[int, ...]) -> None:
        whole = Piece(Role.STATEMENT, self._span(node))
        match node:
            case ast.Assign(targets, value):
                pieces = [piece for each in targets for piece in self._pieces(each, Role(0))]
                pieces += self._pieces(value, Role.RESULT)
                self._add(Does.ASSIGN, node, blocks, [whole, *pieces], targets, [node])
            case ast.AugAssign(target, _, value):
                pieces = [*self._pieces(target, Role(0)), *self._operator(target, value)]
                pieces += self._pieces(value, Role.RESULT | Role.TERM)
                self._add(Does.ASSIGN, node, blocks, [whole, *pieces], [target], [node])
            case ast.Return(ast.expr() as value):
                for position, each in enumerate(
                    value.elts if isinstance(value, ast.Tuple) else [value]
                ):
                    output = ast.Name(f"output {position}", ast.Store())
                    self.outputs += [output.id] if position == len(self.outputs) else []
                    pieces = [*([] if position else [whole]), *self._pieces(each, Role.RESULT)]
                    self._add(Does.RETURN, node, blocks, pieces, [output], [each], self._span(each))
            case ast.Expr(ast.Constant()) | ast.Pass() | ast.Global() | ast.Import():
                pass
            case ast.Expr() if only_shows(node):
                self._add(Does.OTHER, node, blocks, [whole], [], [])
            case ast.Expr(ast.Call(ast.Attribute(ast.Name() as owner) as method) as call):
                pieces = [whole, *self._pieces(call, Role(0))]
                changes = owner.id not in ("np", "numpy")
                does = Does.ASSIGN if changes else Does.OTHER
                self._add(does, node, blocks, pieces, [method] if changes else [], [node])
            case ast.Expr(value):
                self._add(
                    Does.OTHER, node, blocks, [whole, *self._pieces(value, Role(0))], [], [node]
                )
            case ast.Break() | ast.Continue() | ast.Raise() | ast.Assert() | ast.Return():
                self._add(Does.OTHER, node, blocks, [whole], [], [node])

    def _add(
        self,
        does: Does,
        node: ast.stmt,
        blocks: tuple[int, ...],
        pieces: list[Piece],
        targets: Sequence[ast.expr],
        read: list[ast.AST],
        value: Span | None = None,
    ) -> None:
        sets = tuple(name for target in targets for name in _names_set(target))
        names = [each for tree in read for each in ast.walk(tree) if isinstance(each, ast.Name)]
        reads = {name.id for name in names if isinstance(name.ctx, ast.Load)}
        if isinstance(node, ast.AugAssign):
            reads.update(sets)
        line, span = self.code.line + node.lineno - 1, self._span(node)
        self.steps.append(
            Step(does, line, span, sets, frozenset(reads), tuple(pieces), blocks, value, span[1])
        )

    def _pieces(self, node: ast.AST, role: Role) -> Iterator[Piece]:
        """The pieces of an expression, which has `role` by its place."""
        inner = role & Role.INDEX  # the terms of an index are no values to sum or transpose
        children = [(child, inner) for child in ast.iter_child_nodes(node)]
        match node:
            case ast.Name(ctx=ast.Store()):
                role = Role.TARGET
            case ast.Name():
                role |= Role.VARIABLE
            case ast.Constant(int() | float()):
                role |= Role.NUMBER
            case ast.BinOp(left, operator, right):
                yield from self._operator(left, right)
                term = Role.TERM if isinstance(operator, ast.Add | ast.Sub) else Role(0)
                children = [(left, inner or term), (right, inner or term)]
            case ast.Compare(left, _, operands):
                for pair in pairwise([left, *operands]):
                    yield from self._operator(*pair)
            case ast.BoolOp(_, operands):
                yield from self._operator(operands[0], operands[1])
            case ast.Call(callee, arguments, keywords):
                role |= Role.CALL
                end, name = (
                    self._span(callee)[1],
                    getattr(callee, "attr", getattr(callee, "id", "")),
                )
                yield Piece(Role.CALLEE, (end - len(name), end))
                each = Role.INDEX if name == "range" else Role(0)
                children = [(argument, each) for argument in (*arguments, *keywords)]
                if isinstance(callee, ast.Attribute) and not _is_library(callee.value):
                    children.append((callee.value, Role(0)))
            case ast.Subscript(owner, index):
                indices = index.elts if isinstance(index, ast.Tuple) else [index]
                children = [(owner, Role.INDEXED), *((each, Role.INDEX) for each in indices)]
            case ast.Attribute() if _is_library(node):
                children = []
            case ast.JoinedStr():
                children = []
        if isinstance(node, ast.expr):
            is_read = isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
            if is_read and not inner and not isinstance(node, _LITERALS):
                role |= Role.VALUE
            yield Piece(role, self._span(node))
        for child, its_role in children:
            yield from self._pieces(child, its_role)

    def _operator(self, left: ast.expr, right: ast.expr) -> Iterator[Piece]:
        for found in _OPERATOR.finditer(self.code.text, self._span(left)[1], self._span(right)[0]):
            if found[1]:
                yield Piece(Role.OPERATOR, found.span())
                return

    def _span(self, node: ast.expr | ast.stmt) -> Span:
        assert node.end_lineno and node.end_col_offset is not None
        start = self._offset(node.lineno, node.col_offset)
        return start, self._offset(node.end_lineno, node.end_col_offset)

    def _offset(self, line: int, column: int) -> int:
        """Python counts columns in bytes."""
        return self.starts[line - 1] + len(self.lines[line - 1].encode()[:column].decode())


def _names_set(target: ast.expr) -> Iterator[str]:
    match target:
        case ast.Name(name):
            yield name
        case ast.Subscript(owner) | ast.Attribute(owner) | ast.Starred(owner):
            yield from _names_set(owner)
        case ast.Tuple(items) | ast.List(items):
            for item in items:
                yield from _names_set(item)


def _is_library(node: ast.expr) -> bool:
    while isinstance(node, ast.Attribute):
        node = node.value
    return isinstance(node, ast.Name) and node.id in ("np", "numpy", "math", "utils", "scipy")
