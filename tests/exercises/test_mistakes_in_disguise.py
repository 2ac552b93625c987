"""No known mistake passes when it is handed in under another name, with its values in reverse.

By default every twelfth mistake is tried; with `--seeds`, all of them.
"""

import keyword
from importlib import import_module

import pytest

from tests.support import ROOT, write

MODULES = sorted(path.stem for path in (ROOT / "exercises").glob("[!_]*.py"))
RIGHT_IN_DISGUISE = {
    # Swapped outputs that are returned in reverse are the right answer.
    "The rows whose feature is 1 go right.",
    "C and sigma have changed places.",
    # Python work may write the digit 0 either way.
    "Label 10 is turned into 0.",
    "Label 0 is turned into 10.",
}
# The sandbox hides the exercises, so the submission carries their text, and imports from that.
CARRIER = """
import types

SOURCES = {sources!r}
MODULES = {{}}


def load(name):
    if name not in MODULES:
        module = MODULES[name] = types.ModuleType(name)
        module.__file__ = "none"
        module.__builtins__ = vars(__import__("builtins")) | {{"__import__": import_carried}}
        exec(SOURCES[name], vars(module))
    return MODULES[name]


def import_carried(name, globals=None, locals=None, fromlist=(), level=0):
    if name not in SOURCES:
        return __import__(name, globals, locals, fromlist, level)
    for member in fromlist or ():
        if f"{{name}}.{{member}}" in SOURCES:
            setattr(load(name), member, load(f"{{name}}.{{member}}"))
    return load(name)
"""
DISGUISE = """
def {name}({reversed_arguments}):
    function = load("exercises.{module}").exercise.functions[{position}]
    {outputs} = function.{solution}({arguments})
    return {reversed_outputs}
"""


def carried_sources():
    sources = {"exercises": "", "reference": "", "reference.specialization": ""}
    for path in [*(ROOT / "exercises").glob("*.py"), *(ROOT / "reference").rglob("*.py")]:
        if path.stem != "__init__":
            sources[".".join(path.relative_to(ROOT).with_suffix("").parts)] = path.read_text()
    handle = "\ndef Handle(function, **code):\n    return function\n"
    return sources | {"grader": (ROOT / "grader" / "declaration.py").read_text() + handle}


def names(values):
    return [f"{value.name}_" if keyword.iskeyword(value.name) else value.name for value in values]


def disguised(module, position, function, solution):
    arguments, outputs = names(function.takes), names(function.gives)
    return DISGUISE.format(
        name=f"my_{function.name}",
        module=module,
        position=position,
        solution=solution,
        arguments=", ".join(arguments),
        outputs=", ".join(outputs),
        reversed_arguments=", ".join(reversed(arguments)),
        reversed_outputs=", ".join(reversed(outputs)),
    )


@pytest.mark.parametrize("module", MODULES)
def test_only_the_reference_passes_in_disguise(graders, tmp_path, request, module):
    functions = import_module(f"exercises.{module}").exercise.functions
    carrier = CARRIER.format(sources=carried_sources())

    def passing(solutions):
        """Those functions that pass, each being the solution given for its position."""
        code = [disguised(module, at, functions[at], each) for at, each in solutions.items()]
        folder = write(tmp_path, {"submission.py": carrier + "\n".join(code)})
        result = graders(module.replace("_", "-")).grade(folder)
        failed = {part.function for part in result.parts if not part.passed}
        return [at for at in solutions if functions[at].name not in failed]

    everything = list(range(len(functions)))
    assert passing(dict.fromkeys(everything, "reference")) == everything
    stride = 1 if request.config.getoption("--seeds") else 12
    for number in range(0, max(len(function.mistakes) for function in functions), stride):
        positions = [at for at in everything if number < len(functions[at].mistakes)]
        passed = passing(dict.fromkeys(positions, f"mistakes[{number}].variant"))
        messages = {functions[at].mistakes[number].message for at in passed}
        assert messages <= RIGHT_IN_DISGUISE
