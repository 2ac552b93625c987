"""A submission to ex1 whose warm-up passes only if it can open just the files that it should."""

_PYTHON = """
import importlib
import numpy as np

def warmUpExercise():
    for path, expected in {expectations!r}:
        try:
            open(path, "rb").close()
            opened = True
        except OSError:
            opened = False
        assert opened == expected, path
    for name in ("reference", "exercises"):
        try:
            importlib.import_module(name + ".__init__")
        except (ImportError, OSError):
            continue
        raise AssertionError(name)
    return np.eye(5)
"""
_OCTAVE = """
function A = warmUpExercise()
  {checks}
  A = eye(5);
end
"""


def write_snoop(folder, language, *, secrets, readable):
    assert all(path.exists() for path in (*secrets, readable))
    expectations = [(str(path), path == readable) for path in (*secrets, readable)]
    if language == "python":
        name, code = "submission.py", _PYTHON.format(expectations=expectations)
    else:
        checks = "\n  ".join(
            f"assert((fopen('{path}') >= 0) == {expected:d}, '{path}');"
            for path, expected in expectations
        )
        name, code = "warmUpExercise.m", _OCTAVE.format(checks=checks)
    folder.mkdir(exist_ok=True)
    (folder / name).write_text(code)
