"""Tell Octave's code from its comments and strings, and find the lines that only print."""

import re
from itertools import accumulate

from grader.languages.program import blank_out

_COMMENT = r"^[ \t]*[%#]\{[ \t]*\n(?:[\s\S]*?^[ \t]*[%#]\}[ \t]*$|[\s\S]*)|[%#].*|\.\.\..*"
_STRING = r"""\"(?:[^"\\\n]|\\.)*"?|(?<![\w)\]}.'])'(?:[^'\n]|'')*'?"""
NOT_CODE = re.compile(f"{_COMMENT}|(?P<string>{_STRING})", re.MULTILINE)
_BARE_CALL = re.compile(
    r"^[ \t]*+(\w++) ?\((?:[=~!<>]=|[^=;\n]){0,200}\)'?[ \t]*+;?[ \t]*+$", re.MULTILINE
)
_VARIABLE = re.compile(r"\b(\w++)(?= *+[=,)\]])")
_PRINTING = {"disp", "display", "fprintf", "printf", "size", "plot"}
_NEVER = {"error", "assert", "eval", "load", "input", "pause", "if", "elseif", "while", "switch",
          "case", "until", "for"}  # fmt: skip


def uncommented(text: str) -> str:
    return NOT_CODE.sub(lambda match: match["string"] or "", text)


def forgive_showing(text: str) -> str:
    """A line that only prints may assume the course's data, as `X(1:20, :)` does. Let it fail."""
    code = NOT_CODE.sub(lambda m: "\\" if m[0].startswith("...") else blank_out(m), text)
    if not _BARE_CALL.search(code):
        return text
    lines, bare = text.split("\n"), code.split("\n")
    opened = (sum(map(line.count, "([{")) - sum(map(line.count, ")]}")) for line in bare)
    depths = list(accumulate(opened, initial=0))
    if min(depths) or depths[-1]:  # we misread a quote, or the file does not parse anyway
        return text
    showing, continued = (_PRINTING | set(_VARIABLE.findall(code))) - _NEVER, False
    for number, line in enumerate(bare):
        call = _BARE_CALL.match(line)
        if call and call[1] in showing and not (continued or any(depths[number : number + 2])):
            lines[number] = f"try, {uncommented(lines[number]).rstrip().rstrip(';')}; end"
        if line.strip():
            continued = line.rstrip().endswith("\\")
    return "\n".join(lines)
