"""Turn IPython's input into the Python that it runs, line for line.

IPython's own transformer renumbers the lines, and reads the whole cell again for each magic.
"""

import re
import textwrap
from pathlib import PureWindowsPath

from grader.languages.python.lines import IPYTHON_LINE, statement_lines

# The cell magics that run their body in the notebook's own namespace.
_RUNS_ITS_CELL = {"time", "capture", "prun", "debug", "memit", "px_local", "ipytest"}
_CELL_MAGIC = re.compile(r"(?:\s|#.*+)*+%%(\w+)(.*)")
_PASTED = re.compile(r"\s*(?:>>>|In \[\d+\]: )")
_PROMPT = re.compile(r"^(?:[ \t]*(?:>>>|\.{3,}:|\.\.\.(?= |$))|In \[\d+\]:) ?", re.MULTILINE)
_ARGUMENT = re.compile(r""""([^"]+)"|'([^']+)'|((?:\\ |\S)+)""")
RUN = "__run__."  # before a module's name: it is run as a script, as `%run` does


def cell_code(cell: str) -> str:
    """The Python that runs when this cell does."""
    if _PASTED.match(cell) or ("\n>>>" in cell and '"""' not in cell and "'''" not in cell):
        cell = _PROMPT.sub("", cell)
    if magic := _CELL_MAGIC.match(cell):
        if magic[1] not in _RUNS_ITS_CELL:
            return ""
        cell = _body(cell, magic)
    return without_magics(_dedented(cell))


def written_module(cell: str) -> tuple[str, str, bool] | None:
    """The Python file that a `%%writefile` cell writes: its name, text and whether it appends."""
    magic = _CELL_MAGIC.match(cell)
    if magic and magic[1] in ("writefile", "file") and (file := _file_in(magic[2])).suffix == ".py":
        appends = not {"-a", "--append"}.isdisjoint(magic[2].split())
        return module_name(file.stem), _body(cell, magic), appends
    return None


def module_name(stem: str) -> str:
    """A name to import a file by, even if it is called `2 my-tools.py`."""
    return re.sub(r"\W|^(?=\d)", "_", stem)


def _file_in(arguments: str) -> PureWindowsPath:
    """The first of a magic's arguments that is no option. Either slash may part its folders."""
    words = ("".join(groups).replace("\\ ", " ") for groups in _ARGUMENT.findall(arguments))
    return PureWindowsPath(next((word for word in words if word[0] != "-"), ""))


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
    if magic == "run" and (module := module_name(_file_in(rest).stem)).isidentifier():
        return f"from {RUN}{module} import *"
    return "pass"


def _body(cell: str, magic: re.Match[str]) -> str:
    return "\n" * magic[0].count("\n") + cell[magic.end() :]


def _dedented(cell: str) -> str:
    """Older IPythons take the first line's indent off each line that has it."""
    cell = textwrap.dedent(cell)
    first = next((line for line in cell.split("\n") if line.strip()[:1] not in ("", "#")), "")
    indent = first[: len(first) - len(first.lstrip(" \t"))]
    return "\n".join(line.removeprefix(indent) for line in cell.split("\n")) if indent else cell
