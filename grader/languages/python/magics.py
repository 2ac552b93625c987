"""Turn IPython's input into the Python that it runs, line for line.

IPython's own transformer renumbers the lines, and reads the whole cell again for each magic.
"""

import re
import textwrap

from grader.languages.python.lines import IPYTHON_LINE, statement_lines

# The cell magics that run their body in the notebook's own namespace.
_RUNS_ITS_CELL = {"time", "capture", "prun", "debug", "memit", "px_local", "ipytest"}
_CELL_MAGIC = re.compile(r"\s*%%(\w+)(.*)")
_PASTED = re.compile(r"\s*(?:>>>|In \[\d+\]: )")
_PROMPT = re.compile(r"^(?:[ \t]*(?:>>>|\.{3,}:|\.\.\.(?= |$))|In \[\d+\]:) ?", re.MULTILINE)
_PYTHON_FILE = re.compile(r"(\w+)\.(?:py|ipynb)\b")


def cell_code(cell: str) -> str:
    """The Python that runs when this cell does."""
    if _PASTED.match(cell) or ("\n>>>" in cell and '"""' not in cell and "'''" not in cell):
        cell = _PROMPT.sub("", cell)
    if magic := _CELL_MAGIC.match(cell):
        if magic[1] not in _RUNS_ITS_CELL:
            return ""
        cell = _body(cell, magic)
    return without_magics(_dedented(cell))


def written_module(cell: str) -> tuple[str, str] | None:
    """The name and the text of the Python file that a `%%writefile` cell writes."""
    magic = _CELL_MAGIC.match(cell)
    if magic and magic[1] in ("writefile", "file") and (file := _PYTHON_FILE.search(magic[2])):
        return file[1], _body(cell, magic)
    return None


def without_magics(text: str) -> str:
    """Put in place of each magic or shell command what it does to the variables."""
    if not any(mark in text for mark in "%!?"):
        return text
    lines = text.split("\n")
    for index in statement_lines(text):
        if command := IPYTHON_LINE.match(lines[index]):
            lines[index] = command["indent"] + _as_python(command)
    return "\n".join(lines)


def _as_python(command: re.Match[str]) -> str:
    target, magic, rest = command["target"] or "", command["magic"], command["rest"]
    if magic == "time" and rest.strip():
        return target + rest.strip()
    if target:
        return f"{target}get_ipython().run_line_magic({magic!r})"
    if magic == "pylab":
        return "from pylab import *"
    if magic == "run" and (words := [word for word in rest.split() if word[0] != "-"]):
        file = _PYTHON_FILE.search(rest)
        module = file[1] if file else words[0]
        if module.isidentifier():
            return f"from {module} import *"
    return "pass"


def _body(cell: str, magic: re.Match[str]) -> str:
    return "\n" * magic[0].count("\n") + cell[magic.end() :]


def _dedented(cell: str) -> str:
    """Older IPythons take the first line's indent off each line that has it."""
    cell = textwrap.dedent(cell)
    first = next((line for line in cell.split("\n") if line.strip()[:1] not in ("", "#")), "")
    indent = first[: len(first) - len(first.lstrip(" \t"))]
    return "\n".join(line.removeprefix(indent) for line in cell.split("\n")) if indent else cell
