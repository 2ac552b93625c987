"""Load Python work in this process. Only for code that the tests themselves wrote."""

import json

from grader import Exercise, Function
from grader.languages.python import Reader
from grader.languages.python.loader import Program
from grader.sandbox import layout
from grader.submission.files import in_memory


def notebook(*cells, python=None):
    code = [{"cell_type": "code", "source": cell.splitlines(True)} for cell in cells]
    metadata = {"language_info": {"version": python}} if python else {}
    return json.dumps({"cells": code, "metadata": metadata})


def f(): ...


def read(files, script=False):
    """The program for the function `f` of the first file."""
    if isinstance(files, str):
        files = {"work.py": files}
    handed = [in_memory(n, c.encode() if isinstance(c, str) else c) for n, c in files.items()]
    function = Function(f, task="", takes=[], gives=[], parts=[], script=script)
    reader = Reader(Exercise("Test", [function]), handed)
    found = [each for each in reader.definitions(handed[0].path, ["f"]) if each.name == "f"]
    return reader.program({"f": found[-1]})


def load(files, script=False):
    return Program(read(files, script).files[layout.PROGRAM])


def call(files, *arguments):
    return load(files).function("f")(*arguments)
