"""Group Octave's tokens into statements, and read the parts of one."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from grader.languages.octave.tokens import CLOSERS, OPENERS, Kind, Token, words

_ASSIGNMENTS = words(r"= += -= *= /= \= ^= |= &= .*= ./= .\= .^= .+= .-= **= .**=")
_NOT_CODE = (Kind.COMMENT, Kind.CONTINUATION)


class Statement(NamedTuple):
    """A simple statement, or one line of a block's frame such as `if x > 0`, `else` or `end`."""

    tokens: list[Token]  # never empty, and without comments or continuations
    silent: bool  # it ends with a semicolon
    depth: int  # of the blocks around it; a block's first and last statements are outside it

    @property
    def keyword(self) -> str:
        """The keyword that it starts with, if any."""
        first = self.tokens[0]
        return first.text if first.kind is Kind.KEYWORD else ""

    @property
    def line(self) -> int:
        return self.tokens[0].line

    @property
    def offset(self) -> int:
        return self.tokens[0].offset

    @property
    def end(self) -> int:
        """The offset just after its last token, before any semicolon."""
        return self.tokens[-1].end

    def assignment(self) -> int | None:
        """The index of its `=` or `+=`, if it has one outside brackets."""
        for index, token in enumerate(self.tokens):
            if token.text in _ASSIGNMENTS and token.depth == 0:
                return index
        return None

    def targets(self) -> list[Token]:
        """The names of the variables that it sets or declares, in whole or in part."""
        names = [token for token in self.tokens if token.kind is Kind.NAME]
        if self.keyword in ("for", "parfor", "catch"):
            return names[:1]
        if self.keyword in ("global", "persistent"):
            return [name for name in names if name.depth == 0]
        targets: list[Token] = []
        for index, token in enumerate(self.tokens):
            if token.text in _ASSIGNMENTS:
                targets += self._set_by(index)
        return targets

    def _set_by(self, sign: int) -> list[Token]:
        """An assignment is an expression, as in `a = b = 0` and `while (n = n - 1)`."""
        depth = self.tokens[sign].depth
        inside: list[Token] = []
        for index in reversed(range(sign)):
            token = self.tokens[index]
            if token.depth == depth + 1 and token.kind is Kind.NAME:
                inside.append(token)
            elif token.depth == depth and token.kind is Kind.NAME:
                return [token]
            elif token.depth == depth and token.text == "[":
                return inside[::-1]
            elif token.depth < depth or token.text in _ASSIGNMENTS:
                break
        return []


def split_statements(tokens: Iterable[Token]) -> list[Statement]:
    """The statements that `tokens` make, in order."""
    statements: list[Statement] = []
    current: list[Token] = []
    depth = 0
    for token in tokens:
        if token.kind is Kind.END:
            keyword = current[0].text if current[0].kind is Kind.KEYWORD else ""
            if keyword in CLOSERS:
                depth = max(depth - 1, 0)
            statements.append(Statement(current, silent=token.text == ";", depth=depth))
            if keyword in OPENERS:
                depth += 1
            current = []
        elif token.kind not in _NOT_CODE:
            current.append(token)
    return statements


def text_at(tokens: Sequence[Token], index: int) -> str:
    """The text of a token; empty beyond either end."""
    return tokens[index].text if 0 <= index < len(tokens) else ""


def closing(tokens: Sequence[Token], opening: int) -> int:
    """The index of the bracket that closes the one at `opening`; the last token's if none does."""
    for index in range(opening + 1, len(tokens)):
        if tokens[index].depth <= tokens[opening].depth:
            return index
    return len(tokens) - 1


def arguments_of(tokens: Sequence[Token], name: int) -> list[list[Token]]:
    """The tokens of each argument in the brackets that follow the token at index `name`."""
    if text_at(tokens, name + 1) not in ("(", "{"):
        return []
    arguments: list[list[Token]] = [[]]
    for token in tokens[name + 2 : closing(tokens, name + 1)]:
        if token.text == "," and token.depth == tokens[name].depth + 1:
            arguments.append([])
        else:
            arguments[-1].append(token)
    return [argument for argument in arguments if argument]


def dotted_name(tokens: Sequence[Token], index: int) -> str:
    """The name at `index` with the fields that follow it, as a package's function is written."""
    last = index + 1
    while last < len(tokens) and tokens[last].kind is Kind.FIELD:
        last += 1
    return ".".join(token.text for token in tokens[index:last])
