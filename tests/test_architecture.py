"""The layout that docs/contributing.md shows is the one that the code has."""

import ast
import re

from grader.exercise.load import load_exercise
from grader.exercise.shipped import built_in_names
from grader.languages import LANGUAGES
from tests.support import ROOT

GRADER = ROOT / "grader"
SOURCES = [path for path in GRADER.rglob("*.py") if path.name != "template.py"]
FOR_ONE_LANGUAGE = r"prompts/|starter/notebook"  # IPython, and Octave's own prompt


def layers():
    page = (ROOT / "docs/contributing.md").read_text()
    table = page.partition("| In `grader/` |")[2].partition("\n\n")[0]
    cells = [row.split("|")[1] for row in table.splitlines()[2:]]
    return [name for cell in cells for name in re.findall(r"`(\w+)`", cell)]


def imports(path):
    """The dotted names of ours that a file imports, lazily or not."""
    for node in ast.walk(ast.parse(path.read_text())):
        names = [alias.name for alias in getattr(node, "names", ()) if isinstance(alias, ast.alias)]
        if isinstance(node, ast.ImportFrom):
            names = [] if node.level else [f"{node.module}.{name}" for name in names]
        yield from (name for name in names if re.match(r"(grader|exercises|reference)\b", name))


def layer_of(path):
    return path.relative_to(GRADER).parts[0].removesuffix(".py")


def test_imports_run_one_way():
    order, checked = layers(), 0
    assert {layer_of(path) for path in SOURCES} - {"__init__"} == set(order)
    for path in SOURCES:
        for name in imports(path) if layer_of(path) != "__init__" else ():
            package, target, *_ = name.split(".")
            assert package == "grader", (path, name)
            assert order.index(target) <= order.index(layer_of(path)), (path, name)
            checked += 1
    assert checked > 100


def test_scoring_can_run_nothing():
    for path in (GRADER / "score").glob("*.py"):
        assert not [name for name in imports(path) if re.search(r"sandbox|session", name)], path


def test_only_its_own_folder_knows_a_language_by_name():
    names = "|".join(LANGUAGES)
    compared = re.compile(
        rf"""([=!]=|\bin\b|\bcase\b) *[(\[{{]?["']({names})["']|["']({names})["'] *[=!]="""
    )
    for path in SOURCES:
        if layer_of(path) != "languages":
            assert not compared.search(path.read_text()), path
            known = [n for n in imports(path) if re.match(rf"grader.languages.({names})\b", n)]
            assert not known or re.search(FOR_ONE_LANGUAGE, path.as_posix()), path


def test_exercises_use_the_public_api_and_the_reference_uses_nothing():
    for path in (ROOT / "exercises").glob("*.py"):
        assert not [name for name in imports(path) if re.match(r"grader\.\w+\.", name)]
    for path in (ROOT / "reference").rglob("*.py"):
        assert all(name.startswith("reference") for name in imports(path))


def test_the_grader_has_no_exercises_function_in_its_strings():
    names = {f.name for name in built_in_names() for f in load_exercise(name).functions}
    code = "".join(path.read_text() for path in SOURCES)
    assert len(names) > 10
    assert not [name for name in names if f'"{name}"' in code]
