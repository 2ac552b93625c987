"""Note what a statement reads, binds, changes and calls, without running it."""

import ast
import re
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

# A name and what follows it: `a.b[0]` is ("a", "b", ITEM), and `f(x).T` is ("f", RESULT, "T").
type Path = tuple[str, ...]
ITEM, RESULT = "[]", "()"
ANY_NAME = "*"
RETURNED = "<returned>"  # what a function returns, as if it were a variable
# Past these, time and memory would grow with the square of a statement's length.
_MAX_DEPTH = 16
_MAX_HOLDERS = 8
_LAMBDA = "<lambda>"
_GENERATOR = ("iter", RESULT)  # as if it had been made that way
_SHOWS = re.compile(r"print|plt|pyplot|ax\d?|fig")
_CONTAINERS = (ast.List, ast.Tuple, ast.Set)
_HOLDERS = (*_CONTAINERS, ast.Dict)
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
type _Function = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda


class Call(NamedTuple):
    """A call, with the names whose objects each argument may be, or hold."""

    callee: Path
    arguments: list[list[Path]]
    keywords: dict[str | None, list[Path]]
    for_effect: bool = False  # its result is thrown away, and it neither prints nor plots

    def given(self) -> list[Path]:
        """The names behind all of its arguments."""
        return [path for paths in (*self.arguments, *self.keywords.values()) for path in paths]


class Effects:
    """What running a statement, or a function's body, may do."""

    def __init__(self) -> None:
        self.reads: set[Path] = set()
        self.binds: set[str] = set()
        self.assigned: set[str] = set()  # those that are given another object, as `+=` may not do
        self.binds_sometimes = False  # by a walrus, which may not be reached
        self.defined: set[str] = set()  # by `def`
        self.declared: set[str] = set()  # by `global`
        self.rebinds: list[Path] = []  # another scope's names: globals, and attributes
        self.changes: list[Path] = []  # objects changed in place
        self.shares: list[tuple[str, Path]] = []  # a name, and one whose object it may now hold
        self.calls: list[Call] = []
        self.imports: list[tuple[str, str]] = []  # a name, and the dotted name that it stands for
        self.functions: list[Code] = []  # defined here, to run when they are called

    def absorb(self, inner: Effects, hidden: set[str]) -> None:
        """Count an inner scope's doings as ours. `hidden` are that scope's own names."""
        self.reads.update(path for path in inner.reads if path[0] not in hidden)
        self.rebinds += inner.rebinds
        self.changes += inner.changes
        self.shares += inner.shares
        self.calls += inner.calls
        self.imports += inner.imports
        self.functions += inner.functions


class Code:
    """A function, a method or a lambda, with the functions inside it."""

    def __init__(self, parameters: list[str], effects: Effects) -> None:
        self.parameters, self.effects = parameters, effects
        self.method: str | None = None  # its name, if it is defined in a class
        self.makes_function = False
        self.remembers = False  # it has a list or a dict for a default


def effects_of(nodes: Iterable[ast.AST]) -> Effects:
    """The effects of these statements or expressions, taken together."""
    effects = Effects()
    pending = list(nodes)
    while pending:  # no recursion, since a long sum is a deep tree
        pending += _note(pending.pop(), effects)
    return effects


def only_shows(statement: ast.AST) -> bool:
    """Whether this is a line that prints or plots."""
    if not isinstance(statement, ast.Expr):
        return False
    value = statement.value
    first = value.elts[0] if isinstance(value, ast.Tuple) and value.elts else value
    path = path_of(first.left if isinstance(first, ast.BinOp) else first)  # `print >> log, x`
    return bool(path and _SHOWS.fullmatch(path[0]))


def path_of(node: ast.AST) -> Path:
    """The path that an expression follows from a name; empty if it starts from no name."""
    steps: list[str] = []
    while len(steps) < _MAX_DEPTH:
        if isinstance(node, ast.Name):
            return (node.id, *reversed(steps))
        if isinstance(node, ast.Attribute):
            steps.append(node.attr)
            node = node.value
        elif isinstance(node, ast.Subscript):
            steps.append(ITEM)
            node = node.value
        elif isinstance(node, ast.Call):
            steps.append(RESULT)
            node = node.func
        else:
            break
    return ()


def imported_by(statement: ast.Import | ast.ImportFrom, alias: ast.alias) -> tuple[str, str]:
    """The name that an import binds, and the dotted name that it stands for."""
    if isinstance(statement, ast.Import):
        package = alias.name.partition(".")[0]
        return (alias.asname, alias.name) if alias.asname else (package, package)
    module = "." * statement.level + (f"{statement.module}." if statement.module else "")
    return alias.asname or alias.name, module + alias.name


def _note(node: ast.AST, effects: Effects) -> Iterable[ast.AST]:
    """Note one node's own effects, and return the nodes inside it that are left to note."""
    match node:
        case ast.Name(id=name, ctx=context):
            if isinstance(context, ast.Load):
                effects.reads.add((name,))
            else:
                effects.binds.add(name)
            return ()
        case ast.Constant():
            return ()
        case ast.BinOp():
            return node.left, node.right
        case ast.Attribute() | ast.Subscript():
            return _note_access(node, effects)
        case ast.Call():
            _note_call(node, effects, for_effect=False)
        case ast.Expr(value=ast.Call() as call):
            _note_call(call, effects, for_effect=not only_shows(node))
            return ast.iter_child_nodes(call)
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.Lambda():
            return _note_function(node, effects)
        case ast.ClassDef():
            return _note_class(node, effects)
        case ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
            first = node.generators[0]  # what it loops over is evaluated outside
            parts = [each for each in ast.iter_child_nodes(node) if each is not first]
            inner = effects_of([*parts, *first.ifs])
            _share(first.target, first.iter, inner)
            own = effects_of(loop.target for loop in node.generators).binds
            effects.absorb(inner, hidden=own)
            effects.binds |= inner.binds - own
            effects.binds_sometimes |= inner.binds_sometimes
            return [first.iter]
        case _:
            return _note_binding(node, effects)
    return ast.iter_child_nodes(node)


def _note_binding(node: ast.AST, effects: Effects) -> Iterable[ast.AST]:
    match node:
        case ast.Assign():
            for value, target in pairwise([node.value, *node.targets]):
                _share(target, value, effects)
        case ast.AnnAssign(value=None):
            return ()
        case ast.AnnAssign(value=ast.expr() as value):
            _share(node.target, value, effects)
            return node.target, value
        case ast.AugAssign():
            if isinstance(node.target, ast.Name):
                effects.reads.add((node.target.id,))
            if path := path_of(node.target):
                effects.changes.append(path)
            if isinstance(node.value, _CONTAINERS):
                _share(node.target, node.value, effects)
        case ast.NamedExpr():
            effects.binds_sometimes = True
            _share(node.target, node.value, effects)
        case ast.For() | ast.comprehension():
            _share(node.target, node.iter, effects)
        case ast.withitem():
            if path := path_of(node.context_expr):
                effects.calls += [Call((*path, name), [], {}) for name in ("__enter__", "__exit__")]
            if node.optional_vars:
                _share(node.optional_vars, node.context_expr, effects)
        case ast.Yield(value=ast.expr() as value) | ast.YieldFrom(value=value):
            effects.shares += [(RETURNED, path) for path in (_GENERATOR, *_sources(value))]
        case ast.Return(value=ast.expr() as value):
            returned = [(_LAMBDA,)] if isinstance(value, ast.Lambda) else _sources(value)
            effects.shares += [(RETURNED, path) for path in returned]
        case ast.Delete():  # there must be something to delete
            effects.reads.update(filter(None, map(path_of, node.targets)))
        case ast.Global():
            effects.declared.update(node.names)
        case ast.Import() | ast.ImportFrom():
            effects.imports += [imported_by(node, alias) for alias in node.names]
        case ast.MatchAs(name=str(name)) | ast.MatchStar(name=str(name)):
            effects.binds.add(name)
        case ast.MatchMapping(rest=str(name)) | ast.ExceptHandler(name=str(name)):
            effects.binds.add(name)
        case ast.TypeAlias():  # its value is worked out when it is asked for
            effects.functions.append(Code([], effects_of([node.value])))
            return [node.name]
    return ast.iter_child_nodes(node)


def _note_access(node: ast.Attribute | ast.Subscript, effects: Effects) -> Iterable[ast.AST]:
    path = path_of(node)
    if not isinstance(node.ctx, ast.Load):
        effects.changes += _sources(node.value)
        if path and isinstance(node, ast.Attribute):
            effects.rebinds.append(path)
    if path and ITEM not in path and RESULT not in path:
        effects.reads.add(path)
        return ()
    return ast.iter_child_nodes(node)


def _note_call(node: ast.Call, effects: Effects, for_effect: bool) -> None:
    arguments = [_sources(argument) for argument in node.args]
    keywords = {keyword.arg: _sources(keyword.value) for keyword in node.keywords}
    callees = [path_of(node.func)]
    if isinstance(node.func, ast.Attribute) and (not callees[0] or RESULT in callees[0]):
        # As in `(a or b).sort()` and `np.ravel(a).sort()`.
        callees = [(*path, node.func.attr) for path in _sources(node.func.value)]
    effects.calls += [Call(callee, arguments, keywords, for_effect) for callee in callees if callee]
    match node:
        case ast.Call(ast.Name("eval" | "exec" as name), [ast.Constant(str(text)), *_]):
            names = re.findall(r"[^\W\d]\w*", text)
        case ast.Call(ast.Name("eval" | "exec" | "globals" as name)):
            names = [ANY_NAME]
        case _:
            return
    effects.reads.update((word,) for word in names)
    if name == "exec":
        effects.rebinds += [(word,) for word in names]


def _note_function(node: _Function, effects: Effects) -> Iterable[ast.AST]:
    signature = node.args
    named = [*signature.posonlyargs, *signature.args, signature.vararg, *signature.kwonlyargs]
    parameters = [each.arg for each in (*named, signature.kwarg) if each]
    defaults = [each for each in (*signature.defaults, *signature.kw_defaults) if each]
    body = effects_of([ast.Return(node.body)] if isinstance(node, ast.Lambda) else node.body)
    inner = {(_LAMBDA,), *((name,) for name in body.defined)}
    code = Code(parameters, _closed(body, parameters))
    code.makes_function = any(name == RETURNED and path in inner for name, path in body.shares)
    code.remembers = any(isinstance(each, _HOLDERS) for each in defaults)
    effects.functions.append(code)
    if isinstance(node, ast.Lambda):
        return defaults
    effects.binds.add(node.name)
    effects.defined.add(node.name)
    positional = reversed([*signature.posonlyargs, *signature.args])
    for parameter, default in zip(positional, reversed(signature.defaults), strict=False):
        code.effects.shares += [(parameter.arg, path) for path in _sources(default)]
    return [*defaults, *_note_decorators(node, effects)]


def _closed(body: Effects, parameters: list[str]) -> Effects:
    """A function's effects, in which only globals are read and only locals are bound."""
    for inner in body.functions:
        body.absorb(inner.effects, hidden=set())
        body.binds |= inner.effects.binds - {path[0] for path in body.reads}
    local = (body.binds | set(parameters)) - body.declared
    closed = Effects()
    closed.absorb(body, hidden=local)
    closed.functions = []
    closed.binds, closed.assigned = local, body.assigned
    closed.rebinds += [(name,) for name in body.binds & body.declared]
    closed.reads.update((name,) for name, dotted in body.imports if "." in dotted)
    return closed


def _note_class(node: ast.ClassDef, effects: Effects) -> Iterable[ast.AST]:
    for statement in node.body:
        inner = effects_of([statement])
        if isinstance(statement, ast.FunctionDef):
            inner.functions[0].method = statement.name
        inner.shares = [(node.name, path) for _, path in inner.shares]
        inner.rebinds += [(name,) for name in inner.declared]
        effects.absorb(inner, hidden=set())
    effects.binds.add(node.name)
    effects.shares += [(node.name, path) for base in node.bases for path in _sources(base)]
    return [*node.bases, *node.keywords, *_note_decorators(node, effects)]


def _note_decorators(
    node: ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef, effects: Effects
) -> list[ast.expr]:
    for path in filter(None, map(path_of, node.decorator_list)):
        effects.calls.append(Call(path, arguments=[[(node.name,)]], keywords={}))
    return node.decorator_list


def _share(target: ast.expr, value: ast.expr, effects: Effects) -> None:
    """Note that what is assigned to may hold the objects of the value."""
    match target, value:
        case ast.Tuple(left) | ast.List(left), ast.Tuple(right) if len(left) == len(right):
            for pair in zip(left, right, strict=True):
                _share(*pair, effects)
        case _:
            shared = _sources(value)
            if isinstance(target, ast.Name):
                effects.assigned.add(target.id)
            elif isinstance(target, ast.Attribute | ast.Subscript):  # it holds it, among others
                shared = [(*path, ITEM, RESULT) for path in shared]
            if shared:
                holders = [path[0] for path in _sources(target)]
                if len(holders) > _MAX_HOLDERS:  # the first stands for the value
                    effects.shares += [(holders[0], path) for path in shared]
                    shared = [(holders[0],)]
                effects.shares += [(name, path) for name in holders for path in shared]


def _sources(expression: ast.expr) -> list[Path]:
    """The names whose objects a value may be, hold, or be a part or a view of."""
    found: list[Path] = []
    pending: list[tuple[ast.AST | None, Path]] = [(expression, ())]
    while pending:
        node, after = pending.pop()
        if len(after) > _MAX_DEPTH:
            continue
        inside: Iterable[ast.AST | None] = ()
        match node:
            case ast.Name():
                found.append((node.id, *after))
            case ast.Attribute():
                inside, after = [node.value], (node.attr, *after)
            case ast.Subscript():
                inside, after = [node.value], (ITEM, *after)
            case ast.Call():
                pending.append((node.func, (RESULT, *after)))
                inside, after = [*node.args, *node.keywords], (ITEM, RESULT, *after, ITEM)
            case ast.Starred() | ast.NamedExpr() | ast.keyword():
                inside = [node.value]
            case ast.IfExp():
                inside = [node.body, node.orelse]
            case ast.BoolOp() | ast.Dict():
                inside = node.values
            case ast.List() | ast.Tuple() | ast.Set():
                inside = node.elts
            case ast.BinOp() if any(isinstance(each, _HOLDERS) for each in (node.left, node.right)):
                inside = [node.left, node.right]
            case _ if isinstance(node, _COMPREHENSIONS):
                if isinstance(node, ast.GeneratorExp):
                    found.append((*_GENERATOR, *after))
                inside, after = ast.iter_child_nodes(node), (ITEM, RESULT, *after, ITEM)
            case ast.comprehension():
                inside = [node.iter]
        pending += [(each, after) for each in inside]
    return found
