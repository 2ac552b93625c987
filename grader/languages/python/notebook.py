"""Take the code out of a Jupyter notebook."""

import json
import re
from typing import NamedTuple

from grader.errors import InputError
from grader.languages.program import Source

# Each costs a hundred bytes or so to read. The largest of 113 real notebooks has 62,000.
MAX_ENTRIES = 2_000_000
_DEFINES = re.compile(r"^(def|function) +[\w\[]", re.MULTILINE)


class Notebook(NamedTuple):
    """A notebook's code cells, numbered among all cells from 1, and the Python that ran them."""

    cells: list[Source]
    python: int | None  # the major version, if the notebook records it


def read_notebook(file: str, text: str) -> Notebook:
    """Raises InputError if Jupyter could not open it, or if it is too large to read."""
    if sum(map(text.count, "[{,")) > MAX_ENTRIES:
        raise InputError(
            f"{file} holds over {MAX_ENTRIES:,} values. Clear its outputs, and save it again."
        )
    try:
        notebook = json.loads(text)
        cells = notebook["cells"] if "cells" in notebook else notebook["worksheets"][0]["cells"]
        code = []
        for number, cell in enumerate(cells, 1):
            if cell["cell_type"] == "code" and (lines := cell.get("source") or cell.get("input")):
                code.append(Source(file, _plain("".join(lines)), number))
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        problem = f"{file} is not a notebook that Jupyter could open."
        if "\n<<<<<<< " in text:
            problem += " It holds merge markers (<<<<<<<)."
        raise InputError(problem) from error
    keywords = {word for cell in code for word in _DEFINES.findall(cell.text)}
    if keywords == {"function"}:
        raise InputError(f"{file} is not in Python. Save each of its functions as a file.")
    match notebook:
        case {"metadata": {"language_info": {"version": str(version)}}} if version[:2] == "2.":
            return Notebook(code, python=2)
        case {"metadata": {"language_info": {"version": str(version)}}} if version[:2] == "3.":
            return Notebook(code, python=3)
    return Notebook(code, python=None)


def _plain(text: str) -> str:
    """JSON can hold what no source file can: half a surrogate pair, or a null."""
    text = text.encode(errors="replace").decode().replace("\0", "")
    return text.replace("\r\n", "\n").replace("\r", "\n")
