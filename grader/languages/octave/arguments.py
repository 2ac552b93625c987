"""Turn MATLAB's `arguments` blocks into code. Octave 6 refuses them, and later ones skip them."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from grader.languages.octave.edits import Edit, replace
from grader.languages.octave.outline import Routine
from grader.languages.octave.statements import Statement, arguments_of, closing, text_at
from grader.languages.octave.tokens import Kind, Token

type Spelling = Callable[[Token, Token], str]  # the code from one token through another

_REPEATING = 'error ("grade:unavailable", "arguments (Repeating)");'


class _Declaration(NamedTuple):
    """`name.field (sizes) kind {checks} = default`, of which only the name is required."""

    name: str
    field: str
    sizes: list[str]
    kind: str
    checks: list[str]
    default: str

    @property
    def target(self) -> str:
        return f"{self.name}.{self.field}" if self.field else self.name


def argument_blocks(routine: Routine, spell: Spelling) -> Iterator[Edit]:
    """Each line becomes its default, its conversions and its checks."""
    declared: list[tuple[Statement, _Declaration]] = []
    block: str | None = None  # what its brackets say, as `Output`
    for statement in routine.statements:
        if statement.keyword == "arguments":
            block = text_at(statement.tokens, 2)
            yield replace(statement, _REPEATING if block == "Repeating" else "")
        elif block in ("", "Input") and not statement.keyword:
            declared.append((statement, _read(statement.tokens, spell)))
        elif block is not None:
            yield replace(statement, "")
            if statement.keyword:
                block = None

    options = [each for _, each in declared if each.field]
    for statement, declaration in declared:
        code = _code(declaration)
        if options and declaration is options[0]:
            names = ", ".join(f'"{each.field}"' for each in options)
            code = f"{declaration.name} = grade_options (varargin, {{{names}}}); {code}"
            header = routine.statements[0].tokens
            for last in [token for token in header if token.text == declaration.name][-1:]:
                yield replace(last, "varargin")
        yield replace(statement, code)


def _read(tokens: list[Token], spell: Spelling) -> _Declaration:
    name, field, kind, default = tokens[0].text, "", "", ""
    sizes: list[str] = []
    checks: list[tuple[Token, Token]] = []
    for index, token in enumerate(tokens[1:], start=1):
        if token.depth == 0 and token.text == "=":
            default = spell(tokens[index + 1], tokens[-1]) if index + 1 < len(tokens) else ""
            break
        if token.depth == 0 and token.text == "(":
            sizes = [each[0].text.replace(":", "NaN") for each in arguments_of(tokens, index - 1)]
        elif index == 1 and token.kind is Kind.FIELD:
            field = token.text
        elif token.depth == 0 and token.kind is Kind.NAME:
            kind = token.text
        elif token.depth == 1 and token.kind is Kind.NAME:
            has_arguments = text_at(tokens, index + 1) == "("
            checks.append((token, tokens[closing(tokens, index + 1)] if has_arguments else token))
    declaration = _Declaration(name, field, sizes, kind, [], default)
    for first, last in checks:
        call = f"{first.text} ({declaration.target})" if first is last else spell(first, last)
        declaration.checks.append(call)
    return declaration


def _code(declaration: _Declaration) -> str:
    name, field, sizes, kind, checks, default = declaration
    target = declaration.target
    is_given = f'isfield ({name}, "{field}")' if field else f'exist ("{name}", "var")'
    steps = [f"{check};" for check in checks]
    if name == "~":
        return ""
    if sizes or kind:
        steps.insert(
            0, f'{target} = grade_argument ({target}, "{target}", [{", ".join(sizes)}], "{kind}");'
        )
    if default:
        steps.insert(0, f"if (! {is_given}) {target} = {default}; end;")
    elif field:
        steps = [f"if ({is_given})", *steps, "end;"]
    return " ".join(steps)
