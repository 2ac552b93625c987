"""The functions and the top-level statements of one Octave file."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from operator import attrgetter

from grader.languages.octave.statements import (
    Statement,
    arguments_of,
    dotted_name,
    split_statements,
)
from grader.languages.octave.tokens import CLOSERS, Kind, Token, tokenize

_NAME_IN_TEXT = re.compile(r"[^\W\d][\w.]*")
_TEXT = (Kind.STRING, Kind.WORDS)


class Routine:
    """A function from its header to its `end`, or the statements of a file that are in none."""

    def __init__(self, statements: list[Statement], *, is_function: bool) -> None:
        self.statements, self.is_function = statements, is_function
        self.name, self.inputs, self.outputs = (
            read_header(statements[0]) if is_function else ("", (), ())
        )

    @property
    def is_closed(self) -> bool:
        """Whether it is a function that has an `end`, which Octave does not require."""
        first, last = self.statements[0], self.statements[-1]
        return self.is_function and last.keyword in CLOSERS and last.depth == first.depth

    @property
    def has_argument_block(self) -> bool:
        return any(statement.keyword == "arguments" for statement in self.statements)

    def calls(self, name: str) -> bool:
        """Whether `name` is no variable, and stands before a bracket, in a handle or in quotes."""
        if name in self.variables:
            return False
        for statement in self.statements:
            for before, token in pairwise(statement.tokens):
                is_quoted = token.kind is Kind.STRING and name in token.text
                if is_quoted or (before.text, token.text) in ((name, "("), ("@", name)):
                    return True
        return False

    @cached_property
    def variables(self) -> frozenset[str]:
        """The names that it is given or sets anywhere."""
        names = {*self.inputs, *self.outputs}
        for statement in self.statements:
            if statement.keyword == "function":
                names.update(read_header(statement)[1])
            names.update(target.text for target in statement.targets())
        return frozenset(names)

    @cached_property
    def mentions(self) -> frozenset[str]:
        """Every name that may be a function's. Text counts, since `feval` takes a name."""
        names: set[str] = set()
        for statement in self.statements[self.is_function :]:
            for index, token in enumerate(statement.tokens):
                if token.kind is Kind.NAME:
                    names.add(token.text)
                elif token.kind is Kind.FIELD and statement.tokens[index - 1].kind is Kind.NAME:
                    names.add(dotted_name(statement.tokens, index - 1))
                elif token.kind in _TEXT:
                    names.update(n.removesuffix(".m") for n in _NAME_IN_TEXT.findall(token.text))
        return frozenset(names)


class Outline:
    """A file, cut into tokens once, for everything that reads or rewrites it."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens = tokenize(text)
        self.statements = split_statements(self.tokens)
        self.is_class = bool(self.statements) and self.statements[0].tokens[0].text == "classdef"
        self.functions: list[Routine] = []
        outside: list[Statement] = []
        position = 0
        for first, after in () if self.is_class else _function_spans(self.statements):
            outside += self.statements[position:first]
            self.functions.append(Routine(self.statements[first:after], is_function=True))
            position = after
        self.top = Routine(outside + self.statements[position:], is_function=False)
        self.routines = [self.top, *self.functions]
        self.by_name = {function.name: function for function in self.functions}
        if self.is_function_file:  # elsewhere, the last of a name counts
            self.by_name[self.main.name] = self.main

    @property
    def is_function_file(self) -> bool:
        """Whether Octave takes it for a function, as it does when nothing comes before one."""
        return bool(self.functions) and self.functions[0].statements[0] is self.statements[0]

    @property
    def main(self) -> Routine:
        """What runs when the file's name is called."""
        return self.functions[0] if self.is_function_file else self.top

    def tokens_between(self, start: int, end: int) -> list[Token]:
        """The tokens that start within those offsets, with comments and continuations."""
        first = bisect_left(self.tokens, start, key=attrgetter("offset"))
        return self.tokens[first : bisect_left(self.tokens, end, key=attrgetter("offset"))]

    def bare_code(self, start: int, end: int) -> str:
        """The text between those offsets, line for line, without its comments and strings."""
        pieces = []
        for token in self.tokens_between(start, end):
            if token.kind in (Kind.COMMENT, Kind.STRING, Kind.CONTINUATION):
                pieces += [self.text[start : token.offset], "\n" * token.text.count("\n")]
                start = token.end
        return "".join([*pieces, self.text[start:end]])


def read_header(header: Statement) -> tuple[str, tuple[str, ...], tuple[str, ...]]:
    """The name, the inputs and the outputs on a `function` line."""
    tokens = header.tokens
    at = (header.assignment() or 0) + 1
    if at >= len(tokens) or tokens[at].kind is not Kind.NAME:
        return "", (), ()
    outputs = tuple(token.text for token in tokens[:at] if token.kind is Kind.NAME)
    inputs = tuple(argument[0].text for argument in arguments_of(tokens, at))
    return tokens[at].text, inputs, outputs


def _function_spans(statements: Sequence[Statement]) -> Iterator[tuple[int, int]]:
    """For each function, the indices of its header and of the first statement after it."""
    headers = [index for index, each in enumerate(statements) if each.keyword == "function"]
    if headers and statements[-1].depth == 0:
        # Every block is closed, so a function inside another is nested in it, and is part of it.
        headers = list(_outermost(statements, headers))
    for first, following in pairwise([*headers, len(statements)]):
        yield first, _after_block(statements, first, following)


def _outermost(statements: Sequence[Statement], headers: list[int]) -> Iterator[int]:
    after = 0
    for header in headers:
        if header >= after:
            after = _after_block(statements, header, len(statements))
            yield header


def _after_block(statements: Sequence[Statement], first: int, limit: int) -> int:
    for index in range(first + 1, limit):
        if statements[index].depth <= statements[first].depth:
            return index + 1
    return limit
