"""Read an instructor's Python, and write the scripts that run it."""

import ast
import re
import textwrap
from collections.abc import Sequence

from grader.languages.authoring import (
    ARGUMENTS,
    SEED,
    VARIABLES,
    VERDICT,
    Authoring,
    CallText,
    Described,
    Sample,
)
from grader.languages.python.handles import SOURCE

_PRELUDE = "import math, random; import numpy as np"
_SEEDING = f"random.seed({SEED}); np.random.seed({SEED}); rng = np.random.default_rng({SEED})"
_SOURCED = f"grade_sourced = lambda code: lambda f: setattr(f, {SOURCE!r}, code) or f"
_ONE_CALL = "it must be one call with positional arguments, such as `f(x)` or `a, b = f(x, 2)`"


def _describe(text: str) -> list[Described]:
    module = _parse(text)
    functions = [node for node in module.body if isinstance(node, ast.FunctionDef)]
    script = Described(None, (), (), ast.get_docstring(module) or _first_comment(text))
    return [*map(_described, functions), script]


def _described(node: ast.FunctionDef) -> Described:
    inputs = [argument.arg for argument in (*node.args.posonlyargs, *node.args.args)]
    if node.args.vararg:
        inputs.append("varargin")
    returned = [each.value for each in ast.walk(node) if isinstance(each, ast.Return)]
    last = returned[-1] if returned else None
    items = last.elts if isinstance(last, ast.Tuple) else [last]
    outputs = [item.id for item in items if isinstance(item, ast.Name)]
    help_text = ast.get_docstring(node) or ""
    named = outputs if len(outputs) == len(items) else []
    return Described(node.name, inputs, named, help_text, len(node.args.defaults))


def _parse(code: str) -> ast.Module:
    try:
        return ast.parse(textwrap.dedent(code))
    except SyntaxError as error:
        raise ValueError(f"its line {error.lineno} does not parse: {error.msg}") from None


def _parse_call(text: str) -> CallText:
    match _parse(text.strip()).body:
        case [
            ast.Assign(targets=[target], value=ast.Call(func=ast.Name(name), keywords=[]) as call)
        ]:
            items = target.elts if isinstance(target, ast.Tuple | ast.List) else [target]
            outputs = [ast.unparse(item) for item in items]
        case [ast.Expr(value=ast.Call(func=ast.Name(name), keywords=[]) as call)]:
            outputs = []
        case _:
            raise ValueError(_ONE_CALL)
    if not all(output.isidentifier() for output in outputs):
        raise ValueError(_ONE_CALL)
    outputs = ["" if output == "_" else output for output in outputs]
    return CallText(outputs, name, ", ".join(map(ast.unparse, call.args)))


class _WithSources(ast.NodeTransformer):
    """Give each function its own code to carry, so that it can be passed as an argument."""

    def visit_Lambda(self, node: ast.Lambda) -> ast.expr:
        carrier = self._carrier(ast.unparse(node))
        return ast.Call(carrier, [ast.Lambda(node.args, self.visit(node.body))])

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.stmt:
        carrier = self._carrier(f"{ast.unparse(node)}\n{node.name}")
        self.generic_visit(node)
        node.decorator_list.insert(0, carrier)
        return node

    def _carrier(self, code: str) -> ast.expr:
        return ast.Call(ast.Name("grade_sourced"), [ast.Constant(code)])


def _setup_script(setup: str, arguments: str, keep: Sequence[str]) -> str:
    module = _parse(setup)
    module.body += _parse(f"{ARGUMENTS} = [{arguments}]").body
    names = [name for name in keep if name != "rng"]
    is_data = "not isinstance(v, __import__('types').ModuleType)"
    kept = f"{{k: v for k, v in globals().items() if k in {names} and {is_data}}}"
    code = ast.unparse(ast.fix_missing_locations(_WithSources().visit(module)))
    return "\n".join([_PRELUDE, _SEEDING, _SOURCED, code, f"{VARIABLES} = {kept}", ""])


def _test_script(test: str, modules: Sequence[str]) -> str:
    *steps, verdict = _parse(test).body or [ast.Pass()]
    if not isinstance(verdict, ast.Expr):
        raise ValueError("it must end in an expression that is true for a right answer")
    imports = [f"from {module} import *" for module in modules]
    lines = [_PRELUDE, *imports, *map(ast.unparse, steps), f"{VERDICT} = {ast.unparse(verdict)}"]
    return "\n".join(lines) + "\n"


def _first_comment(text: str) -> str:
    comment = re.search(r'(?:^[ \t]*#.*\n?)+|(?<=\s)#.*|"""(?s:.*?)"""', text, re.MULTILINE)
    return " ".join(re.sub(r'(?m)^[ \t]*#+|"""', "", comment[0]).split()) if comment else ""


AUTHORING = Authoring(
    describe=_describe,
    parse_call=_parse_call,
    setup_script=_setup_script,
    test_script=_test_script,
    first_comment=_first_comment,
    samples={
        Sample.NUMBER: "random.uniform(1, 6)",
        Sample.COUNT: "random.randint(3, 11)",
        Sample.SMALL: "1e-9",
        Sample.LOW: "random.random()",
        Sample.HIGH: "3 + random.random()",
        Sample.VECTOR: "rng.normal(size=2 + case_number)",
        Sample.LIST: "random.choices(range(20), k=4 + case_number)",
        Sample.MATRIX: "rng.normal(size=(2 + case_number, 2 + case_number))",
        Sample.TEXT: '"".join(random.choices("abcdefgh", k=4 + case_number))',
        Sample.FUNCTION: "lambda x: x**2 - level",
    },
    assignment="{name} = {value}",
)
