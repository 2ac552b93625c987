"""Find where statements begin in text that may not be Python."""

import re
from collections.abc import Iterator

# A magic, a shell command or a request for help, none of which Python can read.
IPYTHON_LINE = re.compile(
    r"(?P<indent>[ \t]*+)(?:(?P<target>\w[\w, ]*+=[ \t]*+)?"
    r"(?:%%?(?P<magic>[A-Za-z]\w*+)|!(?!=))(?P<rest>.*)|\?.*|[\w.]++\?\??[ \t]*+$)",
    re.MULTILINE,
)
_MARK = re.compile(r"""#.*|"{3}|'{3}|\\\n|[][(){}"'\n]""")
_REST_OF_STRING = {
    '"""': re.compile(r'(?:[^"\\]++|\\[\s\S]|"(?!""))*+"""'),
    "'''": re.compile(r"(?:[^'\\]++|\\[\s\S]|'(?!''))*+'''"),
    '"': re.compile(r'(?:[^"\\\n]++|\\[\s\S])*+"?'),
    "'": re.compile(r"(?:[^'\\\n]++|\\[\s\S])*+'?"),
}
_NEVER_IN_BRACKETS = re.compile(r"(?:def|class|import)\s")


def statement_lines(text: str, *, trust_brackets: bool = True) -> Iterator[int]:
    """The index of each line that does not go on from the line above it."""
    line = depth = position = 0
    at_start = True
    never_closed: set[str] = set()
    while True:
        if at_start and (not depth or _NEVER_IN_BRACKETS.match(text, position)):
            depth = 0
            yield line
            if command := IPYTHON_LINE.match(text, position):
                position = command.end()  # its quotes and brackets need not pair up
        if not (found := _MARK.search(text, position)):
            return
        mark, position = found[0], found.end()
        if mark in _REST_OF_STRING and mark not in never_closed:
            if rest := _REST_OF_STRING[mark].match(text, position):
                position = rest.end()
            else:
                never_closed.add(mark)
        elif mark in "([{" and trust_brackets:
            depth += 1
        elif mark in ")]}":
            depth = max(depth - 1, 0)
        line += text.count("\n", found.start(), position)
        at_start = mark == "\n"
