"""Split Python source into its definitions, keeping those that parse when others do not."""

import __future__

import ast
import json
import re
import textwrap
import warnings
from collections.abc import Iterator
from types import CodeType
from typing import NamedTuple

from grader.errors import InputError
from grader.languages.program import Definition, Source, blank_out
from grader.sandbox import layout

_MAX_SYNTAX_ERRORS = 120  # in one file or cell; past that, what is left stays unsplit
_STARTS_STATEMENT = re.compile(r"(?!(?:else|elif|except|finally)\b)[A-Za-z_@]")
_DEFINES = re.compile(r"^(?:def|class)\s+(\w+)", re.MULTILINE)
_MAGIC = re.compile(r"^([ \t]*)(?:%%?[A-Za-z]|![^=\n]).*", re.MULTILINE)
_PYLAB = re.compile(r"^%pylab\b.*", re.MULTILINE)
_NOT_CODE = re.compile(
    r"""#.*|("{3}|'{3})(?:[^\\]|\\[\s\S])*?(?:\1|\Z)|(["'])(?:[^\\\n]|\\[\s\S])*?(?:\2|$)""",
    re.MULTILINE,
)
# An assignment that mentions one of these loads data, draws or prompts, so it is no constant.
_HAS_EFFECTS = re.compile(
    r"load\w*|read\w*|genfromtxt|fromfile|imread|open|(raw_)?input|plt|pyplot"
)
_SHOWS = re.compile(r"print|plt|pyplot|\b(?:ax\d?|fig)\b")
_IMPORTS = (ast.Import, ast.ImportFrom)
_BLOCKS = (ast.FunctionDef, ast.ClassDef)
_ASSIGNMENTS = (ast.Assign, ast.AnnAssign, ast.AugAssign)


class Parsed(NamedTuple):
    bindings: list[layout.Binding]
    definitions: list[Definition]
    imports: list[str]  # dotted names that may be the student's own modules
    uses: dict[str, set[str]]
    variables: set[str]


def label(source: Source) -> str:
    return source.file if source.cell is None else f"{source.file}#{source.cell}"


def notebook_cells(file: str, text: str) -> list[Source]:
    """The code cells, numbered among all cells from 1."""
    try:
        notebook = json.loads(text)
        cells = notebook["cells"] if "cells" in notebook else notebook["worksheets"][0]["cells"]
        return [
            Source(file, _cell_text("".join(cell.get("source") or cell.get("input") or "")), number)
            for number, cell in enumerate(cells, 1)
            if cell["cell_type"] == "code"
        ]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        merged = " It holds merge markers (<<<<<<<)." if "\n<<<<<<< " in text else ""
        raise InputError(f"{file} is not a notebook that Jupyter could open.{merged}") from error


def _cell_text(text: str) -> str:
    lines = text.encode(errors="replace").decode().replace("\r\n", "\n").replace("\r", "\n")
    return textwrap.dedent(_PYLAB.sub("from pylab import *", lines.replace("\0", "")))


def parse(sources: tuple[Source, ...]) -> Parsed:
    parsed = Parsed([], [], [], {}, set())
    with warnings.catch_warnings(action="ignore"):
        for source in sources:
            _Collector(source, parsed).collect()
    return parsed


class _Collector:
    def __init__(self, source: Source, parsed: Parsed) -> None:
        self.source, self.parsed = source, parsed
        self.lines = source.text.split("\n")
        self.errors = 0

    def collect(self) -> None:
        spans = [(0, len(self.lines))]
        while spans:
            start, end = spans.pop()
            try:
                statements = self._parse(start, end)
            except (SyntaxError, RecursionError, MemoryError) as error:
                spans += self._around(error, start, end)
                continue
            for statement in statements:
                try:
                    self._add(statement)
                except (SyntaxError, RecursionError, MemoryError) as error:
                    self._add_broken(error, statement.lineno - 1, statement.end_lineno or end)

    def _parse(self, start: int, end: int) -> list[ast.stmt]:
        text = "\n" * start + "\n".join(self.lines[start:end])
        try:
            return ast.parse(text).body
        except SyntaxError:
            return ast.parse(_MAGIC.sub(r"\1pass", text)).body

    def _around(self, error: Exception, start: int, end: int) -> list[tuple[int, int]]:
        """Split off the top-level statement that holds the error, to be parsed by itself."""
        self.errors += 1
        line = min(max((getattr(error, "lineno", None) or 0) - 1, start), end - 1)
        starts = [i for i in range(start + 1, end) if self._starts_statement(i)]
        if not starts or self.errors > _MAX_SYNTAX_ERRORS:
            self._add_broken(error, start, end)
            return []
        first = max((i for i in starts if i <= line), default=start)
        last = min((i for i in starts if i > line), default=end)
        return [span for span in ((last, end), (first, last), (start, first)) if span[0] < span[1]]

    def _starts_statement(self, index: int) -> bool:
        decorated = self.lines[index - 1].startswith("@")
        return bool(_STARTS_STATEMENT.match(self.lines[index])) and not decorated

    def _add_broken(self, error: Exception, start: int, end: int) -> None:
        message = getattr(error, "msg", "the code is nested too deeply")
        line = getattr(error, "lineno", None) or start + 1
        body = "\n".join(self.lines[start:end])
        for name in _DEFINES.findall(body):
            self.parsed.bindings.append(((name,), (message, label(self.source), line)))
            self.parsed.definitions.append(
                Definition(name, self.source.locate(start + 1), body=body, last_line=end)
            )

    def _add(self, statement: ast.stmt) -> None:
        if isinstance(statement, ast.With) or (
            isinstance(statement, ast.If) and "__name__" in _read_by(statement.test)
        ):
            for inner in statement.body:
                names = _names(inner)
                self.parsed.variables.update(() if isinstance(inner, _IMPORTS + _BLOCKS) else names)
                if isinstance(inner, _IMPORTS + _BLOCKS) and not names & self.parsed.uses.keys():
                    self._add(inner)
        elif isinstance(statement, _IMPORTS):
            self._add_import(statement)
        elif isinstance(statement, ast.If | ast.Try):
            if kept := list(self._prune(statement)):
                self._bind(statement, set().union(*map(_names, kept)))
        elif isinstance(statement, _BLOCKS):
            self._describe(statement)
            self._bind(statement, {statement.name}, layout.DEFINITION)
        elif isinstance(statement, _ASSIGNMENTS) and self._is_constant(statement):
            self._describe(statement)
            self._bind(statement, _names(statement))

    def _add_import(self, statement: ast.Import | ast.ImportFrom) -> None:
        self._describe(statement)
        for alias in list(statement.names):
            if alias.name == "*" and isinstance(statement, ast.ImportFrom):
                self.parsed.bindings.append((("*",), _module_of(statement)))
            elif getattr(statement, "module", "") != "__future__":
                statement.names = [alias]  # each name stands or falls alone
                self._bind(statement, _names(statement))

    def _prune(self, statement: ast.If | ast.Try) -> Iterator[ast.stmt]:
        """Strip a conditional down to its definitions, and yield them."""
        for holder in (statement, *getattr(statement, "handlers", ())):
            for field in ("body", "orelse", "finalbody"):
                block = getattr(holder, field, [])
                for index, inner in enumerate(block):
                    if isinstance(inner, ast.If | ast.Try):
                        yield from self._prune(inner)
                    elif isinstance(inner, _IMPORTS + _BLOCKS) or (
                        isinstance(inner, _ASSIGNMENTS) and self._is_constant(inner)
                    ):
                        self._describe(inner)
                        yield inner
                    else:
                        block[index] = ast.copy_location(ast.Pass(), inner)

    def _is_constant(self, statement: ast.Assign | ast.AnnAssign | ast.AugAssign) -> bool:
        names, value = _names(statement), statement.value
        if isinstance(value, ast.Lambda):
            return bool(names)
        self.parsed.variables.update(names)
        if not names or value is None:
            return False
        return not any(map(_HAS_EFFECTS.fullmatch, _read_by(value)))

    def _bind(self, statement: ast.stmt, names: set[str], kind: str = "<module>") -> None:
        flags = __future__.annotations.compiler_flag  # so that a type hint imports nothing
        code = compile(ast.Module([statement], []), label(self.source), "exec", flags, True)
        self.parsed.bindings.append((tuple(names), code.replace(co_name=kind)))
        mentioned = _mentioned(code)
        if len(names) > 1:  # they share one entry, or a long block would take quadratic memory
            block = f"#{len(self.parsed.bindings)} {label(self.source)}"
            self.parsed.uses[block], mentioned = mentioned, {block}
        for name in names:
            self.parsed.uses.setdefault(name, set()).update(mentioned)

    def _describe(self, statement: ast.stmt) -> None:
        """Note what a definition imports, and what functions it may define."""
        where = self.source.locate(statement.lineno)
        text = "\n".join(self.lines[statement.lineno - 1 : statement.end_lineno])
        if not isinstance(statement, _ASSIGNMENTS) and "import" in text:
            for node in ast.walk(statement):
                self.parsed.imports.extend(_imported(node))
        if isinstance(statement, ast.FunctionDef):
            self.parsed.definitions.append(self._function(statement))
        elif not isinstance(statement, ast.ClassDef):
            imported = not isinstance(getattr(statement, "value", None), ast.Lambda)
            self.parsed.definitions.extend(
                Definition(name, where, body=text, code=text, imported=imported)
                for name in _names(statement)
                if isinstance(statement, ast.ImportFrom) or _may_be_function(statement)
            )

    def _function(self, node: ast.FunctionDef) -> Definition:
        arguments = node.args
        names = tuple(argument.arg for argument in arguments.posonlyargs + arguments.args)
        arguments.defaults = list(map(_forgiving, arguments.defaults))
        # From below the signature, since the comments above the first statement mark the blanks.
        first = node.body[0].lineno - 1
        while first > node.lineno and self.lines[first - 1].lstrip()[:1] in ("", "#"):
            first -= 1
        body = "\n".join(self.lines[first : node.end_lineno])
        if _SHOWS.search(body):
            _ForgiveShowing().visit(node)
        return Definition(
            node.name,
            self.source.locate(node.lineno),
            None if arguments.vararg else names,
            len(arguments.defaults),
            body,
            _NOT_CODE.sub(blank_out, body),
            node.end_lineno or 0,
        )


class _ForgiveShowing(ast.NodeTransformer):
    """A line that only prints or plots may assume the course's data, and must cost nothing."""

    def visit_Expr(self, node: ast.Expr) -> ast.stmt:
        called = node.value.left if isinstance(node.value, ast.BinOp) else node.value
        while isinstance(called, ast.Call | ast.Attribute):
            called = called.func if isinstance(called, ast.Call) else called.value
        if not _SHOWS.fullmatch(getattr(called, "id", "")):
            return node
        handler = ast.ExceptHandler(ast.Name("Exception", ast.Load()), None, [ast.Pass()])
        return ast.fix_missing_locations(
            ast.copy_location(ast.Try([node], [handler], [], []), node)
        )


def _forgiving(default: ast.expr) -> ast.expr:
    """Make a default such as `theta=initial_theta` None if it needs data that we did not load."""
    if isinstance(default, ast.Constant):
        return default
    thunk = ast.Lambda(ast.arguments([], [], None, [], [], None, []), default)
    call = ast.Call(ast.Name("__default__", ast.Load()), [thunk], [])
    return ast.fix_missing_locations(ast.copy_location(call, default))


def _may_be_function(statement: ast.stmt) -> bool:
    value = getattr(statement, "value", None)
    return isinstance(value, ast.Lambda | ast.Call | ast.Name | ast.Attribute)


def _names(statement: ast.stmt) -> set[str]:
    if isinstance(statement, _BLOCKS):
        return {statement.name}
    if isinstance(statement, _IMPORTS):
        return {alias.asname or alias.name.partition(".")[0] for alias in statement.names} - {"*"}
    targets = getattr(statement, "targets", None) or [getattr(statement, "target", None)]
    flat = [inner for target in targets for inner in getattr(target, "elts", [target])]
    plain = [target.id for target in flat if isinstance(target, ast.Name)]
    return set(plain) if len(plain) == len(flat) else set()


def _module_of(statement: ast.ImportFrom) -> str:
    return "." * statement.level + (statement.module or "")


def _imported(node: ast.AST) -> list[str]:
    if isinstance(node, ast.Import):
        return [alias.name for alias in node.names]
    if isinstance(node, ast.ImportFrom):
        module = _module_of(node)
        return [module, *(module + "." * bool(node.module) + alias.name for alias in node.names)]
    return []


def _read_by(expression: ast.expr) -> set[str]:
    return _mentioned(compile(ast.Expression(expression), "", "eval"))


def _mentioned(code: CodeType) -> set[str]:
    nested = (constant for constant in code.co_consts if isinstance(constant, CodeType))
    return set(code.co_names).union(*map(_mentioned, nested))
