"""Read an instructor's Octave, and write the scripts that run it."""

import re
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
from grader.languages.octave.reader import describe
from grader.languages.octave.tokens import tokenize

_CALL = re.compile(
    r"\s*(?:(\[[\w\s,~]*\]|\w+)\s*=\s*)?([A-Za-z]\w*)\s*(?:\((.*)\))?\s*;?\s*", re.DOTALL
)
_GENERATORS = ("rand", "randn", "rande", "randg", "randp")


def _describe(text: str) -> list[Described]:
    name, inputs, outputs, help_text = describe(text)
    named = [each for each in outputs if each != "varargout"]
    return [Described(name, inputs, named, help_text, names_outputs=True)]


def _parse_call(text: str) -> CallText:
    match = _CALL.fullmatch(text)
    if not match or not _is_balanced(match[3] or ""):
        raise ValueError("it must be one call, such as `y = f(x)` or `[a, b] = f(x, 2)`")
    outputs = [name.replace("~", "") for name in re.findall(r"\w+|~", match[1] or "")]
    return CallText(outputs, match[2], match[3] or "")


def _is_balanced(code: str) -> bool:
    """In `f(x) + g(y)`, the first bracket is not closed by the last."""
    depth = 0
    for token in tokenize(f"f({code})")[1:-1]:
        depth += (token.text == "(") - (token.text == ")")
        if depth < 1 and token.offset < len(code) + 2:
            return False
    return True


def _setup_script(setup: str, arguments: str, keep: Sequence[str]) -> str:
    # On the set-up's own first line, so that its lines keep their numbers.
    seeding = " ".join(f'{name}("state", {SEED});' for name in _GENERATORS)
    lines = [
        f"{seeding} {setup}",
        f"{ARGUMENTS} = feval(@(varargin) varargin{', ' if arguments.strip() else ''}{arguments});",
        f"{VARIABLES} = struct();",
    ]
    lines += (
        f'if exist("{name}", "var"), {VARIABLES}.("{name}") = eval("{name}"); end' for name in keep
    )
    return "\n".join(lines) + "\n"


def _test_script(test: str, modules: Sequence[str]) -> str:
    *steps, verdict = test.strip().split("\n")
    return "\n".join([*steps, f"{VERDICT} = {verdict.rstrip('; ')};"]) + "\n"


def _first_comment(text: str) -> str:
    comment = re.search(r"(?:^[ \t]*[%#].*\n?)+|(?<=[;\s])[%#].*", text, re.MULTILINE)
    return " ".join(re.sub(r"(?m)^[ \t]*[%#]+[{}]?", "", comment[0]).split()) if comment else ""


AUTHORING = Authoring(
    describe=_describe,
    parse_call=_parse_call,
    setup_script=_setup_script,
    test_script=_test_script,
    first_comment=_first_comment,
    samples={
        Sample.NUMBER: "1 + 5 * rand",
        Sample.COUNT: "2 + randi(9)",
        Sample.SMALL: "1e-9",
        Sample.LOW: "rand",
        Sample.HIGH: "3 + rand",
        Sample.VECTOR: "randn(2 + case_number, 1)",
        Sample.LIST: "randi(20, 1, 4 + case_number)",
        Sample.MATRIX: "randn(2 + case_number)",
        Sample.TEXT: "char(96 + randi(26, 1, 4 + case_number))",
        Sample.FUNCTION: "@(x) x .^ 2 - level",
    },
    assignment="{name} = {value};",
)
