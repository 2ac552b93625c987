"""Describe the functions that a file or a cell defines, for those who choose among them."""

import ast
import re

from grader.languages.program import Definition, Source, blank_out
from grader.languages.python.effects import imported_by
from grader.languages.python.repair import Repaired
from grader.languages.python.statements import DEFINES, simple_statements

_NOT_CODE = re.compile(
    r"""#.*|("{3}|'{3})(?:[^\\]|\\[\s\S]?)*?(?:\1|\Z)|(["'])(?:[^\\\n]|\\[\s\S]?)*?(?:\2|$)""",
    re.MULTILINE,
)
_MAY_BE_FUNCTION = (ast.Call, ast.Name, ast.Attribute)
_MAX_LINE = 2000  # of a line that may hold thousands of statements


def code_only(text: str) -> str:
    """The text without its comments and strings."""
    return _NOT_CODE.sub(blank_out, text)


def find_definitions(source: Source, repaired: Repaired) -> list[Definition]:
    """In order, each name that may be a function's: defined, imported or assigned."""
    lines = source.text.split("\n")
    found = []
    for broken in repaired.broken:
        body = "\n".join(lines[broken.first - 1 : broken.last])
        for name in DEFINES.findall(body):
            found.append(
                Definition(name, source.locate(broken.first), body=body, last_line=broken.last)
            )
    for node in simple_statements(repaired.tree.body):
        if isinstance(node, ast.FunctionDef):
            found.append(_function(node, source, lines))
        elif names := _other_names(node):
            text = "\n".join(line[:_MAX_LINE] for line in lines[node.lineno - 1 : node.end_lineno])
            for name in names:
                found.append(_named(name, node, source, text))
    return sorted(found, key=lambda definition: definition.location.line)


def _other_names(node: ast.stmt) -> list[str]:
    match node:
        case ast.ImportFrom():
            return [imported_by(node, alias)[0] for alias in node.names if alias.name != "*"]
        case ast.Assign(targets, value) if isinstance(value, (ast.Lambda, *_MAY_BE_FUNCTION)):
            return [target.id for target in targets if isinstance(target, ast.Name)]
        case ast.AnnAssign(ast.Name(name), value=value):
            return [name] if isinstance(value, (ast.Lambda, *_MAY_BE_FUNCTION)) else []
    return []


def _named(name: str, node: ast.stmt, source: Source, text: str) -> Definition:
    where, value = source.locate(node.lineno), getattr(node, "value", None)
    if not isinstance(value, ast.Lambda):
        return Definition(name, where, body=text, code=text, imported=True)
    return Definition(
        name,
        where,
        parameters=_parameters(value.args),
        optional=len(value.args.defaults),
        body=text,
        code=text,
        last_line=node.end_lineno or 0,
    )


def _function(node: ast.FunctionDef, source: Source, lines: list[str]) -> Definition:
    # From below the signature, since the comments above the first statement mark the blanks.
    first = node.body[0].lineno - 1
    while first > node.lineno and lines[first - 1].lstrip()[:1] in ("", "#"):
        first -= 1
    body = "\n".join(lines[first : node.end_lineno])
    return Definition(
        node.name,
        source.locate(node.lineno),
        parameters=_parameters(node.args),
        optional=len(node.args.defaults),
        body=body,
        code=code_only(body),
        last_line=node.end_lineno or 0,
    )


def _parameters(signature: ast.arguments) -> tuple[str, ...] | None:
    if signature.vararg:
        return None
    return tuple(parameter.arg for parameter in signature.posonlyargs + signature.args)
