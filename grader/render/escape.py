"""Keep students' text as text, wherever it ends up.

A CI runner obeys `::command::` at the start of a line and `##[command]` anywhere in one. Any
format can be printed to its log, so each has a way here to spell those two differently.
"""

import json
import re

_UNPRINTABLE = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029"  # controls and line separators
    r"\u061c\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff"  # direction and invisible marks
    r"\ud800-\udfff\ufffe\uffff]"  # not valid in UTF-8 or XML
)
_STYLE = r"\x1b\[[0-9;]*m"
_LINE_COMMAND = re.compile(rf"^((?:[^\S\n]|{_STYLE})*)::", re.MULTILINE)
_MARKDOWN_SYNTAX = re.compile(r"[\\`*_\[\]<>|~&#$@]|:(?=\S)|(?<=www)\.", re.IGNORECASE)
# Where the list separator is a semicolon, Excel starts a new cell after one.
_FORMULA_START = re.compile(r'(^|;)(?=[\s"]*[=+\-@＝＋－＠])')


def printable(text: str) -> str:
    r"""Spell out control characters, as in `\x1b`. Line breaks stay, and tabs become spaces."""
    if text.isprintable():
        return text
    text = text.replace("\r\n", "\n").expandtabs(4)
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def one_line(text: str) -> str:
    return printable(text).replace("\n", " ")


def unstyled(text: str) -> str:
    return re.sub(_STYLE, "", text)


def for_log(text: str, colon: str = r"\:", bracket: str = r"\[") -> str:
    """Disarm CI commands in finished lines: wrapping can bring `::` to the start of one."""
    if "::" in text:
        text = _LINE_COMMAND.sub(lambda match: f"{match[1]}{colon}:", text)
    return text.replace("##[", f"##{bracket}")


def markup_document(document: str) -> str:
    """Finished XML or HTML, fit for a log. It reads the same once parsed."""
    return for_log(document, colon="&#58;", bracket="&#91;")


def json_document(value: object) -> str:
    """ASCII JSON that keeps every value, but for lone surrogates, which strict parsers refuse."""
    valid = json.loads(json.dumps(value, ensure_ascii=False).encode(errors="replace"))
    return for_log(json.dumps(valid, indent=2), bracket=r"\u005b") + "\n"


def markdown(text: str) -> str:
    """Text for a table cell, or for any line that it does not begin."""
    return _MARKDOWN_SYNTAX.sub(r"\\\g<0>", printable(text)).replace("\n", "<br>")


def markdown_code(text: str) -> str:
    fence = "`" * max([2, *map(len, re.findall("`+", text))]) + "`"
    return f"{fence}text\n{for_log(printable(text))}\n{fence}"


def spreadsheet_cell(text: str) -> str:
    return _FORMULA_START.sub(r"\1'", for_log(one_line(text)))


def command_message(text: str) -> str:
    return for_log(printable(text)).replace("%", "%25").replace("\n", "%0A")


def command_property(text: str) -> str:
    return command_message(text).replace(":", "%3A").replace(",", "%2C")
