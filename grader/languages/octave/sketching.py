"""Lay an Octave function out as steps and pieces."""

from collections.abc import Iterator
from itertools import pairwise

from grader.languages.editing import Does, Piece, Role, Sketch, Span, Step
from grader.languages.octave.edits import apply_edits, replace
from grader.languages.octave.outline import Outline, Routine
from grader.languages.octave.statements import Statement, closing, text_at
from grader.languages.octave.tokens import CLOSERS, OPENERS, Kind, Token, words
from grader.languages.program import Definition, Program, reachable
from grader.values.calls import Editable

_MAX_CHARACTERS = 20_000  # in a function that is searched
_SUMS = words("+ -")
_LEVELS = [  # the loosest first
    words(", ; \n"), words("|| &&"), words("| &"), words("< <= == != ~= >= >"), words(":"), _SUMS,
    words(r"* .* / ./ \ .\ "), words("^ .^"),
]  # fmt: skip
_TRANSPOSES = ("'", ".'")
_ENDS_VALUE = (Kind.NAME, Kind.FIELD, Kind.NUMBER, Kind.STRING, Kind.CLOSE)


def editables(program: Program, found: Definition) -> list[Editable]:
    """The function, then those of the student's that it may call, as they are staged."""
    others = sorted(reachable(program.uses, [found.name]) - {found.name})
    codes: list[Editable] = []
    for name in (found.name, *others):
        if f"{name}.m" in program.sources and (codes or name == found.name):
            codes += _in_file(name, Outline(program.files[f"{name}.m"].decode()))
    return [code for code in codes if len(code.text) <= _MAX_CHARACTERS]


def _in_file(stem: str, outline: Outline) -> list[Editable]:
    label = f"{stem}.m"
    if not outline.is_function_file:
        return [Editable(label, "", 1, outline.text)]
    names = [stem, *(function.name for function in outline.functions[1:])]
    texts = [_alone(outline, *pair) for pair in zip(outline.functions, names, strict=True)]
    codes = []
    for function, name, text in zip(outline.functions, names, texts, strict=True):
        beside = tuple(
            (each, other) for each, other in zip(names, texts, strict=True) if each != name
        )
        codes.append(Editable(label, name, function.statements[0].line, text, beside))
    return codes


def _alone(outline: Outline, function: Routine, name: str) -> str:
    """A function that `eval` can define under that name, with no comments to slow it."""
    header, start, end = (
        function.statements[0],
        function.statements[0].offset,
        function.statements[-1].end,
    )
    own_name = header.tokens[min((header.assignment() or 0) + 1, len(header.tokens) - 1)]
    edits = [replace(own_name, name)]
    for token in outline.tokens_between(start, end):
        if token.kind is Kind.COMMENT:
            edits.append(replace(token, "%" + "\n%" * token.text.count("\n")))
    text = apply_edits(outline.text[:end], edits)[start:]
    return text if function.is_closed else f"{text};\nend"


def sketch(code: Editable) -> Sketch | None:
    """Any text has one, whether or not Octave would run it."""
    routine = Outline(code.text).main
    steps: list[Step] = []
    blocks: list[int] = []
    for statement in routine.statements[routine.is_function :]:
        if statement.keyword in CLOSERS:
            if blocks:
                opener = blocks.pop()
                steps[opener] = steps[opener]._replace(block_end=statement.end)
            continue
        steps.append(_step(statement, routine, code.line, tuple(blocks)))
        if statement.keyword in OPENERS:
            blocks.append(len(steps) - 1)
    return Sketch(tuple(steps), routine.inputs, routine.outputs)


def _step(statement: Statement, routine: Routine, first: int, blocks: tuple[int, ...]) -> Step:
    tokens, keyword, sign = statement.tokens, statement.keyword, statement.assignment()
    cut, targets = _Cutter(routine.variables).pieces, statement.targets()
    pieces = (
        []
        if keyword and keyword not in ("break", "continue", "return")
        else [Piece(Role.STATEMENT, _span(tokens))]
    )
    does, value = Does.OTHER, None
    if keyword in ("for", "parfor"):
        does = Does.LOOP
        start = next((at for at, token in enumerate(tokens) if token.text == "="), len(tokens))
        pieces += cut(
            [t for t in tokens[start + 1 :] if t.depth >= tokens[start].depth], Role.INDEX
        )
    elif keyword in ("if", "elseif", "while") and tokens[1:]:
        does, value = Does.LOOP if keyword == "while" else Does.BRANCH, _span(tokens[1:])
        pieces += cut(tokens[1:], Role.CONDITION)
    elif keyword in OPENERS:
        does = Does.BRANCH
    elif sign and not keyword:
        does = Does.ASSIGN
        left = cut(tokens[:sign], Role(0))
        pieces += [piece for piece in left if not piece.role & Role.VALUE]
        pieces += [Piece(Role.TARGET, _span([target])) for target in targets]
        pieces += [
            Piece(Role.OPERATOR, _span([tokens[sign]])),
            *cut(tokens[sign + 1 :], Role.RESULT),
        ]
    replaced = (
        []
        if sign and tokens[sign].text != "="
        else [
            t
            for at, t in enumerate(tokens)
            if t in targets and text_at(tokens, at + 1) in ("=", ",", "]")
        ]
    )
    reads = frozenset(t.text for t in tokens if t.kind is Kind.NAME and t not in replaced)
    sets = tuple(target.text for target in targets)
    line = first + statement.line - 1
    return Step(does, line, _span(tokens), sets, reads, tuple(pieces), blocks, value)


class _Cutter:
    """Cuts an expression at its loosest operators, again and again."""

    def __init__(self, variables: frozenset[str]) -> None:
        self.variables = variables

    def pieces(self, tokens: list[Token], role: Role) -> Iterator[Piece]:
        if not tokens:
            return
        for level in _LEVELS:
            if cuts := _operators(tokens, level):
                yield from self._operation(tokens, cuts, role)
                return
        yield from self._operand(tokens, role)

    def _operation(self, tokens: list[Token], cuts: list[int], role: Role) -> Iterator[Piece]:
        operator, inner = tokens[cuts[0]].text, role & Role.INDEX
        if operator not in (",", ";", "\n"):
            yield Piece(role if inner else role | Role.VALUE, _span(tokens))
            yield from (Piece(Role.OPERATOR, _span([tokens[at]])) for at in cuts)
        if operator == ":":
            inner = Role.INDEX
        elif operator in _SUMS:
            inner = inner or Role.TERM
        for before, after in pairwise([-1, *cuts, len(tokens)]):
            yield from self.pieces(tokens[before + 1 : after], inner)

    def _operand(self, tokens: list[Token], role: Role) -> Iterator[Piece]:
        first, inner = tokens[0], role & Role.INDEX
        value = role if inner else role | Role.VALUE
        if first.kind is Kind.OPERATOR:
            yield Piece(value, _span(tokens))
            yield from self.pieces(tokens[1:], inner)
            return
        is_applied = first.kind is Kind.NAME and text_at(tokens, 1) in ("(", "{")
        opening = int(is_applied)
        last = closing(tokens, opening) if tokens[opening].kind is Kind.OPEN else 0
        after = last + 1
        while text_at(tokens, after) in _TRANSPOSES:
            after += 1
        if tokens[after:]:  # the next entry of a matrix, or an anonymous function's body
            yield from self._operand(tokens[:after], inner)
            yield from self.pieces(tokens[after:], inner)
        elif after > last + 1:
            yield Piece(value, _span(tokens))
            operand = self._operand(tokens[: last + 1], inner)
            yield from operand
        elif is_applied and first.text in self.variables:
            yield from (
                Piece(value, _span(tokens)),
                Piece(Role.VARIABLE | Role.INDEXED, _span([first])),
            )
            yield from self._subscripts(tokens[2:last])
        elif is_applied:
            yield from (Piece(value | Role.CALL, _span(tokens)), Piece(Role.CALLEE, _span([first])))
            yield from self.pieces(tokens[2:last], Role(0))
        elif last:
            if first.text == "[" or role:
                yield Piece(value, _span(tokens))
            yield from self.pieces(tokens[1:last], inner)
        elif first.kind is Kind.NAME:
            yield Piece(value | Role.VARIABLE, _span(tokens))
        elif first.kind is Kind.NUMBER:
            yield Piece(role | Role.NUMBER, _span(tokens))

    def _subscripts(self, tokens: list[Token]) -> Iterator[Piece]:
        commas = [at for at, t in enumerate(tokens) if t.text == "," and t.depth == tokens[0].depth]
        for before, after in pairwise([-1, *commas, len(tokens)]):
            yield from self.pieces(tokens[before + 1 : after], Role.INDEX)


def _operators(tokens: list[Token], level: frozenset[str]) -> list[int]:
    """Where those operators stand between two values, outside any bracket."""
    cuts = []
    for at, (before, token) in enumerate(pairwise(tokens), 1):
        follows_value = before.kind in _ENDS_VALUE or before.text in (*_TRANSPOSES, ":")
        if follows_value and token.text in level and token.depth == tokens[0].depth:
            cuts.append(at)
    return cuts


def _span(tokens: list[Token]) -> Span:
    return tokens[0].offset, tokens[-1].end
