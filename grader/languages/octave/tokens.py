"""Cut Octave code into tokens. Any text can be cut, whether or not Octave would run it."""

import re
from enum import Enum, auto
from typing import NamedTuple


class Kind(Enum):
    NAME = auto()
    FIELD = auto()  # a name after a dot, without the dot
    KEYWORD = auto()  # `end` inside brackets is a NUMBER
    NUMBER = auto()
    STRING = auto()  # with its quotes
    WORDS = auto()  # all that follows a command's name, as `on` in `hold on`
    OPERATOR = auto()  # punctuation and stray characters too
    OPEN = auto()
    CLOSE = auto()
    COMMENT = auto()
    CONTINUATION = auto()  # `...` or a backslash, through the line's end
    END = auto()  # of a statement: `;`, `,`, a new line, or nothing as in `if (a) b = 1`


class Token(NamedTuple):
    kind: Kind
    text: str
    offset: int
    line: int  # where it starts, from 1
    depth: int  # of the brackets around it; a bracket is outside itself

    @property
    def end(self) -> int:
        """The offset just after it."""
        return self.offset + len(self.text)


def words(text: str) -> frozenset[str]:
    """The set of the words in a text, for tables of names."""
    return frozenset(text.split())


OPENERS = words("function if for parfor while switch do try unwind_protect arguments")
CLOSERS = words("""end until endfunction endif endfor endparfor endwhile endswitch end_try_catch
    end_unwind_protect endarguments""")
# A new statement may follow these on the same line: at once, or after their expression.
_STAND_ALONE = words("do try else otherwise unwind_protect unwind_protect_cleanup")
_TAKE_EXPRESSION = words("function if elseif for parfor while switch case")
_KEYWORDS = OPENERS | CLOSERS | _STAND_ALONE | _TAKE_EXPRESSION
_KEYWORDS |= words("catch break continue return global persistent")
_NEVER_COMMANDS = words("e pi I i J j Inf inf NaN nan")

_TOKEN = re.compile(
    r"""[ \t]*+(?:
      (?P<name>[^\W\d]\w*+)
    | (?P<separator>[\n;,])
    | (?P<comment>[%\#].*+)
    | (?P<open>[(\[{])
    | (?P<close>[)\]}])
    | (?P<number>0[xXbB]\w++
        | (?:\d[\d_]*+(?:\.(?![*/\\^']|\.\.)[\d_]*+)?|\.\d[\d_]*+)(?:[eEdD][-+]?\d++)?[ijIJ]?)
    | (?P<continuation>\.\.\..*+\n?|\\[ \t]*+(?:[%\#].*+)?\n)
    | \.[ \t]*+(?P<field>[^\W\d]\w*+)
    | (?P<quote>')
    | (?P<string>"(?:\.\.\.\n|[^"\\\n]|\\(?s:.)|"")*+"?)
    | (?P<operator>\.'|\+\+|--|&&|\|\||\.?(?:\*\*|[-+*/\\^])=?|[<>=~!&|]=?|.)
    )""",
    re.VERBOSE,
)
_BLANK = re.compile(r"[ \t\n;,]++")
_COMMENT_LINES = re.compile(r".*+(?:\n[ \t]*+[%#](?!\{).*+)*+")
_QUOTED = re.compile(r"'(?:[^'\n]|'')*+'?")
_BLOCK_MARK = re.compile(r"^[ \t]*+[%#]([{}])[ \t]*+$", re.MULTILINE)
_ARGUMENTS_LINE = re.compile(r"[ \t]*+(?:\(\w+\)[ \t]*+)?[%#\n]")
# After a space: not an assignment, a call or an index, nor an operator with a space after it.
_COMMAND_WORDS = re.compile(
    r"""[ \t]++(?![({=]|\.\.\.|\.?[-+*/\\^|&]++=|\.?[-+*/\\^<>~!=&|:]++\s|\.'|'[ \t]*+[\n;,*])
    ((?:'[^'\n]*+'|"[^"\n]*+"|\([^()\n]*+\)|\[[^\[\]\n]*+\]|\.\.\..*+\n|[^\n;,%\#])++)""",
    re.VERBOSE,
)
_VALUES = (Kind.NAME, Kind.FIELD, Kind.NUMBER, Kind.STRING, Kind.CLOSE)
_ESCAPES = {"\\n": "\n", "\\t": "\t", '""': '"'}


def tokenize(text: str) -> list[Token]:
    """Every token of `text`. Each statement is followed by one END."""
    return _Tokenizer(text).run()


def string_value(token: Token) -> str:
    """The text that a STRING stands for."""
    inside = token.text[1:-1]
    if token.text.startswith("'"):
        return inside.replace("''", "'")
    return re.sub(r'\\.|""', lambda escape: _ESCAPES.get(escape[0], escape[0][1]), inside)


class _Tokenizer:
    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens: list[Token] = []
        self.position, self.line = 0, 1
        self.brackets: list[str] = []  # "@" stands for the bracket of an anonymous function
        self.first = ""  # the first token of this statement; empty between statements
        self.first_before = ""  # and of the one before it
        self.last = ""  # the latest token of code
        self.after_value = False  # so a quote may be a transpose
        self.declaring = False  # in an `arguments` block, where `x double` is no command

    def run(self) -> list[Token]:
        while match := _TOKEN.match(self.text, self.position):
            group = match.lastgroup or ""
            found, start = match[group], match.start(group)
            spaced = start > self.position
            match group:
                case "name":
                    self._name(found, start)
                case "separator":
                    self._separator(found, start)
                case "comment":
                    self._add(Kind.COMMENT, self._whole_comment(found, start), start)
                case "open":
                    self._open(found, start)
                case "close":
                    closed = self.brackets.pop() if self.brackets else ""
                    self._add_code(Kind.CLOSE, found, start)
                    self.after_value = closed != "@"
                case "quote":
                    self._quote(start, spaced=spaced or self.text[start - 1] == "\n")
                case "operator":
                    steps_value = self.after_value and found in ("++", "--")
                    self._add_code(Kind.OPERATOR, found, start)
                    self.after_value = steps_value or found == ".'"
                case "continuation":
                    self._add(Kind.CONTINUATION, found, start)
                case _:
                    self._add_code(Kind[group.upper()], found, start)
        self._end_statement("", len(self.text))
        return self.tokens

    def _add(self, kind: Kind, text: str, start: int) -> None:
        self.tokens.append(Token(kind, text, start, self.line, len(self.brackets)))
        self.position = start + len(text)
        if "\n" in text:
            self.line += text.count("\n")

    def _add_code(self, kind: Kind, text: str, start: int) -> None:
        self._add(kind, text, start)
        self.first, self.last, self.after_value = self.first or text, text, kind in _VALUES

    def _end_statement(self, separator: str, start: int) -> None:
        self.brackets.clear()
        if self.first:
            self._add(Kind.END, separator, start)
            self.first_before, self.first, self.after_value = self.first, "", False

    def _skip_blank(self, start: int) -> None:
        if blank := _BLANK.match(self.text, start):
            self.position = blank.end()
            self.line += blank[0].count("\n")

    def _end_expression(self, start: int) -> None:
        """In `if (a) b = 1`, one value straight after another starts a statement."""
        if self.after_value and not self.brackets and self.first in _TAKE_EXPRESSION:
            self._end_statement("", start)

    def _separator(self, separator: str, start: int) -> None:
        if not self.first:
            self._skip_blank(start)
        elif separator == "\n" and self._is_comment_in_continued_line():
            self._add(Kind.CONTINUATION, separator, start)
        elif not self.brackets:
            self._end_statement(separator, start)
        elif separator == "\n" and self.brackets[-1] in "(@":
            self._add(Kind.CONTINUATION, separator, start)
        else:
            self._add_code(Kind.OPERATOR, separator, start)

    def _is_comment_in_continued_line(self) -> bool:
        return self.tokens[-1].kind is Kind.COMMENT and self.tokens[-2].kind is Kind.CONTINUATION

    def _name(self, name: str, start: int) -> None:
        if name == "end" and self.brackets:
            self._add_code(Kind.NUMBER, name, start)
        elif name in _KEYWORDS and (name != "arguments" or self._opens_arguments(start)):
            # No keyword stands inside brackets, so one that was left open spoils no more than this.
            self._end_statement("", start)
            self._add_code(Kind.KEYWORD, name, start)
            self.declaring = name == "arguments"
            if name in _STAND_ALONE:
                self._end_statement("", self.position)
        else:
            self._end_expression(start)
            may_command = not (self.first or self.declaring or name in _NEVER_COMMANDS)
            self._add_code(Kind.NAME, name, start)
            if may_command and (command := _COMMAND_WORDS.match(self.text, self.position)):
                self._add_code(Kind.WORDS, command[1].rstrip(" \t"), command.start(1))

    def _opens_arguments(self, start: int) -> bool:
        return (
            not self.first
            and self.first_before in ("function", "end", "endarguments")
            and bool(_ARGUMENTS_LINE.match(self.text, start + len("arguments")))
        )

    def _open(self, bracket: str, start: int) -> None:
        if bracket == "[":
            self._end_expression(start)
        is_anonymous = self.last == "@"
        self._add_code(Kind.OPEN, bracket, start)
        self.brackets.append("@" if is_anonymous else bracket)

    def _quote(self, start: int, *, spaced: bool) -> None:
        in_matrix = bool(self.brackets) and self.brackets[-1] in "[{"
        if self.after_value and not (spaced and in_matrix):
            self._add_code(Kind.OPERATOR, "'", start)
            self.after_value = True
        elif quoted := _QUOTED.match(self.text, start):
            self._add_code(Kind.STRING, quoted[0], start)

    def _whole_comment(self, line: str, start: int) -> str:
        """A line of just `%{` opens a block comment, and those nest."""
        line_start = self.text.rfind("\n", 0, start) + 1
        if not _BLOCK_MARK.match(self.text, line_start) or line[1] == "}":
            # Between statements, many lines make one token: most of a starter is such lines.
            lines = None if self.first else _COMMENT_LINES.match(self.text, start)
            return lines[0] if lines else line
        depth = 0
        for mark in _BLOCK_MARK.finditer(self.text, line_start):
            depth += 1 if mark[1] == "{" else -1
            if depth == 0:
                return self.text[start : mark.end()]
        return self.text[start:]
