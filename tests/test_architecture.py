import re

from grader.exercise.load import load_exercise
from grader.exercise.shipped import built_in_names
from tests.support import ROOT

LAYERS = ["errors", "result", "values", "declaration", "settings", "sandbox", "languages", "submission", "locate", "observe", "exercise", "readings", "score", "interview", "diagnose", "render", "grading", "classroom", "api", "prompts", "starter", "authoring", "cli"]  # fmt: skip


def imports(path):
    return re.findall(
        r"^\s*(?:from|import) ((?:grader|exercises|reference)\S*(?: import \w+)?)",
        path.read_text(),
        re.MULTILINE,
    )


def test_imports_run_one_way():
    checked = 0
    for path in (ROOT / "grader").rglob("*.py"):
        layer = path.relative_to(ROOT / "grader").parts[0].removesuffix(".py")
        for name in imports(path) if layer != "__init__" and path.name != "template.py" else ():
            package, target, *rest = name.replace(" import ", ".").split(".")
            assert package == "grader", (path, name)
            assert LAYERS.index(target) <= LAYERS.index(layer) or rest[0] == "layout", (path, name)
            checked += 1
    assert checked > 100


def test_exercises_use_the_public_api_and_the_reference_uses_nothing():
    for path in (ROOT / "exercises").glob("*.py"):
        assert not [name for name in imports(path) if name.startswith("grader.")]
    for path in (ROOT / "reference").glob("*.py"):
        assert all(name.startswith("reference") for name in imports(path))


def test_the_grader_has_no_exercises_function_in_its_strings():
    names = {f.name for name in built_in_names() for f in load_exercise(name).functions}
    code = "".join(path.read_text() for path in (ROOT / "grader").rglob("*.py"))
    assert len(names) > 10
    assert not [name for name in names if f'"{name}"' in code]
