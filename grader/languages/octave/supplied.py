"""The functions of MATLAB and of older Octaves that we supply to the work that calls them."""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from grader.languages.octave.tokens import words

_FOLDER = Path(__file__).with_name("matlab")
_FUNCTION = re.compile(r"^function [^(\n]*?(\w+) \((?s:.*?)^endfunction\n", re.MULTILINE)
_CALL = re.compile(r"(\w+) ?\(")
_STRING = "string"
# These take strings wherever they take characters.
_ON_STRINGS = words("""append contains count deblank endsWith erase error extractAfter extractBefore
    extractBetween fliplr flip flipud insertAfter insertBefore intersect isfield isletter ismember
    isspace isstrprop join lower mat2str matches mustBeMember num2str pad regexp regexpi regexprep
    replace reverse setdiff sort split splitlines sscanf startsWith str2double str2func str2num
    strcat strcmp strcmpi strfind strip strjoin strlength strncmp strncmpi strrep strsplit strtok
    strtrim union unique upper validatestring warning MException""")
_METHOD = """function varargout = NAME (varargin)
  [varargout{1:nargout}] = grade_on_strings ("NAME", varargin{:});
endfunction
"""


@cache
def supplied_names() -> frozenset[str]:
    """What can be asked of `supply`."""
    return frozenset([*_functions(), _STRING])


def supply(names: Iterable[str]) -> dict[str, str]:
    """The files, by their places, of those of these functions that we have, and all they call."""
    files: dict[str, str] = {}
    pending = [name for name in names if name in supplied_names()]
    seen = set(pending)
    while pending:
        name = pending.pop()
        added = _string_type() if name == _STRING else {f"{name}.m": _functions()[name]}
        files |= added
        for text in added.values():
            called = supplied_names().intersection(_CALL.findall(text)) - seen
            seen |= called
            pending += called
    return files


@cache
def _functions() -> dict[str, str]:
    functions: dict[str, str] = {}
    for group in ("arrays", "calls", "errors", "text"):
        functions |= _read(group)
    return functions


@cache
def _string_type() -> dict[str, str]:
    methods = {name: _METHOD.replace("NAME", name) for name in _ON_STRINGS} | _read(_STRING)
    return {f"@{_STRING}/{name}.m": text for name, text in methods.items()}


def _read(group: str) -> dict[str, str]:
    text = (_FOLDER / f"{group}.m").read_text("utf-8")
    return {match[1]: match[0] for match in _FUNCTION.finditer(text)}
