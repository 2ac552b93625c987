"""Read one Python file or notebook: its text, its definitions and its statements."""

import ast
import io
import re
import tokenize
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from functools import cached_property

from grader.errors import InputError
from grader.languages.program import WORD, Source
from grader.languages.python import python2
from grader.languages.python.definitions import code_only, find_definitions
from grader.languages.python.magics import cell_code, written_module
from grader.languages.python.notebook import read_notebook
from grader.languages.python.repair import repair
from grader.languages.python.statements import Module, Statement, list_statements
from grader.languages.python.variables import imports_in

MAX_STATEMENTS = 20_000  # at the top level of one file
_OPENS_NOTEBOOK = re.compile(r'\s*\{\s*"(?:cells|metadata|nbformat|worksheets)"\s*:')
_FOR_PYTHON_2 = re.compile(r"#!.*python2")
_TOKEN = re.compile(r"\w+|\S")
_STATEMENT = re.compile(r"^[ \t]*+[^\s#\d\[(\"'-]|;", re.MULTILINE)  # and not a row of a table
_IMPORTED = re.compile(r"\bimport\b[\s(]*+(?:[\w. ]++|,[\s\\]*+)*+")
_TOKENS_IN_A_STATEMENT = 10  # what it costs to keep even the shortest


def label(source: Source) -> str:
    """The name by which a traceback knows a file or a cell."""
    return source.file if source.cell is None else f"{source.file}#{source.cell}"


def decode(file: str, data: bytes) -> str:
    """A file's text, in the encoding that it declares by a coding line or a byte order mark."""
    try:
        encoding = tokenize.detect_encoding(io.BytesIO(data).readline)[0]
    except SyntaxError, LookupError, UnicodeError:  # most often a comment that is not UTF-8
        encoding = "utf-16" if data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)) else "utf-8-sig"
    if encoding in ("punycode", "idna"):  # which take quadratic time
        encoding = "utf-8-sig"
    text = io.TextIOWrapper(io.BytesIO(data), encoding, errors="replace").read()
    if "\0" in text:
        raise InputError(f"{file} is binary or UTF-16, not code. Save it as UTF-8 text.")
    if not text.strip():
        raise InputError(f"{file} is empty.")
    return text


class PythonFile:
    """The code of a file or a notebook, which is parsed when something asks for more."""

    def __init__(self, sources: list[Source], is_notebook: bool, python: int | None) -> None:
        self._written, self.is_notebook, self._python = sources, is_notebook, python

    @classmethod
    def from_text(cls, file: str, text: str) -> PythonFile:
        """A notebook is known by its name or, if it was saved as .py, by how it opens."""
        if file.lower().endswith(".ipynb") or _OPENS_NOTEBOOK.match(text):
            notebook = read_notebook(file, text)
            return cls(notebook.cells, is_notebook=True, python=notebook.python)
        python = 2 if _FOR_PYTHON_2.match(text) else None
        return cls([Source(file, text)], is_notebook=False, python=python)

    @cached_property
    def text(self) -> str:
        """All of its code, as it was written."""
        return "\n".join(source.text for source in self._written)

    def count_tokens(self) -> int:
        """Roughly what it would cost to read, in words and signs."""
        statements = _STATEMENT.subn("", self.text)[1] + len(self._written)
        imported = sum(names.count(",") for names in _IMPORTED.findall(self.text))
        return _TOKEN.subn("", self.text)[1] + _TOKENS_IN_A_STATEMENT * (statements + imported)

    @cached_property
    def sources(self) -> list[Source]:
        """The file, or each cell as the Python that IPython would run."""
        if not self.is_notebook:
            return self._written
        return [cell._replace(text=cell_code(cell.text)) for cell in self._written]

    def writes(self) -> dict[str, PythonFile]:
        """The modules that a notebook writes with `%%writefile`, by name."""
        files: dict[str, PythonFile] = {}
        for cell in self._written if self.is_notebook else ():
            if written := written_module(cell.text):
                name, text, appends = written
                before = files[name].sources if appends and name in files else []
                files[name] = PythonFile([*before, cell._replace(text=text)], False, self._python)
        return files

    def parse(self) -> Parsed:
        """Go through its syntax once, and keep no tree."""
        return Parsed(self.sources, self._python, self.text)


class Parsed:
    """What a file defines, imports and does."""

    def __init__(self, sources: list[Source], python: int | None, text: str) -> None:
        self.sources = sources
        repairs = [repair(source.text) for source in sources]
        self.definitions = []
        if sum(len(repaired.tree.body) for repaired in repairs) > MAX_STATEMENTS:
            raise InputError(f"{sources[0].file} has over {MAX_STATEMENTS:,} statements.")
        statements: list[Statement] = []
        texts = {}
        for source, repaired in zip(sources, repairs, strict=True):
            self.definitions += find_definitions(source, repaired)
            statements += list_statements(label(source), repaired, source.text.split("\n"))
            texts[label(source)] = repaired.text
        trees = [repaired.tree for repaired in repairs]
        converted = sum(repaired.converted for repaired in repairs)
        suspect = converted or python == 2 or "xrange" in text or "raw_input" in text
        is_python2 = bool(suspect) and python2.is_plainly_python2(trees, converted, python)
        self.module = Module(
            statements,
            texts,
            links={},
            python2=is_python2 or (converted > 0 and python != 3),
            classic_division=is_python2 and not any(map(_asks_for_true_division, trees)),
        )

    @cached_property
    def imports(self) -> set[str]:
        """The dotted names that it imports, anywhere."""
        steps = (step for statement in self.module.statements for step in statement.steps)
        return {dotted.removesuffix("*") for step in steps for _, dotted in imports_in(step)}

    @cached_property
    def words(self) -> set[str]:
        """The words of its code."""
        return {word for source in self.sources for word in WORD.findall(code_only(source.text))}


def _asks_for_true_division(tree: ast.Module) -> bool:
    return any(
        alias.name == "division"
        for node in tree.body
        if isinstance(node, ast.ImportFrom) and node.module == "__future__"
        for alias in node.names
    )
