"""Compile a student's code, so that it does today what it did when it was written."""

import ast
import copy
from collections.abc import Collection
from types import CodeType
from typing import Any

from grader.languages.python import old_libraries, python2
from grader.languages.python.effects import only_shows
from grader.languages.python.statements import BLOCKS, COMPOUND, Position, position_of

_NO_DEFAULT = sentinel("NO_DEFAULT")
_LEAVES = (ast.Name, ast.Constant, ast.expr_context, ast.operator)


def compile_tree(statements: list[ast.stmt], label: str) -> CodeType:
    """The code of statements that `adapt` has been through."""
    return compile(ast.Module(statements), label, "exec", dont_inherit=True)


def adapt(statement: ast.stmt, *, is_python2: bool, classic_division: bool) -> ast.stmt:
    """Rewrite a statement, largely in place. The result looks up HOOKS among its builtins."""
    holder = ast.Module([statement])
    for parent, field, index, node in reversed(_branches(holder)):  # from the leaves up
        new = _adapted(node, is_python2, classic_division)
        if index is None:
            setattr(parent, field, new)
        else:
            getattr(parent, field)[index] = new
    return holder.body[0]


def _branches(root: ast.AST) -> list[tuple[ast.AST, str, int | None, ast.AST]]:
    """Each node that has others in it, after its parent and its place there. No recursion."""
    found: list[tuple[ast.AST, str, int | None, ast.AST]] = []
    parents = [root]
    for parent in parents:
        for field in parent._fields:
            value = getattr(parent, field, None)
            for index, node in enumerate(value) if type(value) is list else [(None, value)]:
                if isinstance(node, ast.AST) and not isinstance(node, _LEAVES):
                    found.append((parent, field, index, node))
                    parents.append(node)
    return found


def cut_down(statement: ast.stmt, kept: Collection[Position]) -> ast.stmt:
    """A copy of a top-level statement with only the steps at these positions."""
    if isinstance(statement, ast.Import | ast.ImportFrom):
        names = [alias for alias in statement.names if position_of(alias) in kept]
        if names and names[0].name == "*" and isinstance(statement, ast.ImportFrom):
            module = ast.Constant("." * statement.level + (statement.module or ""))
            return _at(statement, ast.Expr(_hook("__star__", module)))
        if names:
            return copy.replace(statement, names=names)
    elif position_of(statement) in kept:
        return _cut_blocks(statement, kept) if isinstance(statement, COMPOUND) else statement
    return _at(statement, ast.Pass())


def _cut_blocks[T: ast.AST](node: T, kept: Collection[Position]) -> T:
    node = copy.copy(node)
    for field in BLOCKS:
        if block := getattr(node, field, None):
            cut = _cut_blocks if field in ("handlers", "cases") else cut_down
            setattr(node, field, [cut(inner, kept) for inner in block])
    if isinstance(node, ast.ExceptHandler):
        node.body.insert(0, _at(node, ast.Expr(_hook("__handling__"))))
    return node


def _adapted(node: Any, is_python2: bool, classic_division: bool) -> Any:
    match node:
        case ast.Call(
            ast.Name("float" | "int" | "complex") | ast.Attribute(attr="float" | "int"), [value]
        ):
            if not isinstance(value, ast.Constant | ast.Starred):
                node.args = [_at(value, _hook("__number__", value))]
        case ast.Subscript(ctx=ast.Store()) if not _is_slice(node.slice):
            node.value = _at(node, _hook("__entries__", node.value))
        case ast.Assign([ast.Subscript() as target], ast.List() | ast.Tuple()):
            if _is_slice(target.slice):
                target.value = _at(target, _hook("__entries__", target.value))
        case ast.Call(ast.Name("map"), [ast.Name("float" | "int"), values]):
            node.args[1] = _at(values, _hook("map", ast.Name("__number__"), values))
        case ast.ExceptHandler(ast.Tuple([kind, ast.Name(name)]) as pair, None) if name.islower():
            # Python 2's `except KeyError, e` parses again since 3.14, as two kinds of error.
            if (pair.lineno, pair.col_offset) == (kind.lineno, kind.col_offset):
                node.type, node.name = kind, name
        case ast.Call(ast.Attribute(text, "translate"), [table, unwanted]):
            return _at(node, _hook("__translated__", text, table, unwanted))
        case ast.BinOp(ast.Constant(str()), ast.Mod(), values):
            return _at(node, _hook("__formatted__", node.left, values))
        case ast.Attribute(owner, name, ast.Load()) if name in old_libraries.REMOVED_METHODS:
            return _at(node, _hook("__method__", owner, ast.Constant(name)))
        case ast.Call(ast.Attribute(attr="keys" | "values" | "items"), []) if is_python2:
            return _at(node, _hook("__listed__", node))
        case ast.BinOp(op=ast.Div()) if classic_division:
            return _at(node, _hook("__divide__", node.left, node.right))
        case ast.AugAssign(op=ast.Div()) if classic_division:
            current = copy.copy(node.target)
            current.ctx = ast.Load()
            quotient = _hook("__divide_in_place__", current, node.value)
            return _at(node, ast.Assign([node.target], quotient))
        case ast.FunctionDef() | ast.Lambda():
            _forgive_defaults(node)
        case ast.Expr() if only_shows(node):
            # It may assume the course's data, as `print(X[96])` does, and must cost nothing.
            handler = ast.ExceptHandler(ast.Name("Exception"), body=[ast.Pass()])
            return _at(node, ast.Try([node], [handler]))
    return node


def _forgive_defaults(function: ast.FunctionDef | ast.Lambda) -> None:
    """A default made of data, as in `theta=initial_theta`, matters only where it is used."""
    signature = function.args
    positional = signature.posonlyargs + signature.args
    pairs: list[tuple[list[ast.arg], list[Any]]] = [
        (positional[len(positional) - len(signature.defaults) :], signature.defaults),
        (signature.kwonlyargs, signature.kw_defaults),
    ]
    for parameters, defaults in pairs:
        for index, (parameter, default) in enumerate(zip(parameters, defaults, strict=True)):
            if default is None or isinstance(default, ast.Constant):
                continue
            later = ast.Lambda(ast.arguments(), default)
            defaults[index] = _at(default, _hook("__default__", later))
            if isinstance(function, ast.FunctionDef):
                absent = ast.Compare(ast.Name(parameter.arg), [ast.Is()], [ast.Name("__absent__")])
                unset = ast.If(absent, [ast.Delete([ast.Name(parameter.arg, ast.Del())])])
                function.body.insert(ast.get_docstring(function) is not None, _at(default, unset))


def _default(work_out: Any) -> object:
    try:
        return work_out()
    except Exception:
        return _NO_DEFAULT


def _is_slice(index: ast.expr) -> bool:
    return any(isinstance(each, ast.Slice) for each in getattr(index, "elts", [index]))


def _hook(name: str, *arguments: ast.expr) -> ast.Call:
    return ast.Call(ast.Name(name), list(arguments))


def _at[T: ast.AST](place: ast.AST, new: T) -> T:
    """Give the new nodes the place of an old one."""
    pending: list[ast.AST] = [new]
    while pending:
        node = ast.copy_location(pending.pop(), place)
        pending += [each for each in ast.iter_child_nodes(node) if not hasattr(each, "lineno")]
    return new


HOOKS: frozendict[str, object] = frozendict(
    __absent__=_NO_DEFAULT,
    __default__=_default,
    __divide__=python2.divide,
    __divide_in_place__=python2.divide_in_place,
    __listed__=python2.listed,
    __translated__=python2.translated,
    __number__=old_libraries.number,
    __entries__=old_libraries.entries,
    __formatted__=old_libraries.formatted,
    __method__=old_libraries.method,
)
