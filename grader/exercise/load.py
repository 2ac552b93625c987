"""Find an exercise by its name or its path."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from grader.declaration import Exercise
from grader.errors import InputError
from grader.exercise.oracle import Oracle
from grader.exercise.reference import ReferenceOracle, authors_fault
from grader.exercise.shipped import built_in_names, import_built_in, secret_paths
from grader.exercise.validate import validate
from grader.settings import Limits
lazy from grader.exercise.folder import read_folder
lazy from grader.exercise.pack import read_pack
lazy from grader.exercise.runner import Confinement

_SIGNS_OF_AN_EXERCISE = (rb"\b(from|import) +(grader|exercises)\b", rb"[\r\n][ \t]*exercise\b.*=")
_ORDER = "The exercise comes first, as in `grade ex1 submission.py`."


class Loaded(NamedTuple):
    exercise: Exercise
    oracle: Oracle


def load_exercise(name: str | os.PathLike[str]) -> Exercise:
    """The declaration alone, which takes no sandbox to read."""
    return load(name).exercise


def load(
    name: str | os.PathLike[str], limits: Limits | None = None, *, sandbox: bool = True
) -> Loaded:
    """Load a built-in exercise by its name, or a module, a folder or a pack by its path."""
    if name in built_in_names():
        module = import_built_in(str(name))
        return _from_module(vars(module), Path(str(module.__file__)), str(name))
    path = Path(name).resolve()
    if not path.exists():
        raise InputError(
            f"There is no exercise '{name}'. Name one of {', '.join(built_in_names())}, "
            "or give the path of an exercise or a pack."
        )
    if path.suffix.lower() == ".py" and path.is_file():
        return _from_module(_run_module(path), path, path.stem)
    confinement = Confinement(secret_paths(name), limits or Limits(), sandbox)
    if path.is_dir() or path.name == "exercise.toml":
        folder = path if path.is_dir() else path.parent
        if not (folder / "exercise.toml").is_file():
            raise InputError(f"{name} is not an exercise: it has no exercise.toml. {_ORDER}")
        return Loaded(*read_folder(folder, confinement))
    return Loaded(*read_pack(path, confinement))


def _run_module(path: Path) -> dict[str, object]:
    source = path.read_bytes()
    if not all(re.search(sign, source) for sign in _SIGNS_OF_AN_EXERCISE):
        # Most likely a submission given in the wrong place, which must not run unconfined.
        raise InputError(
            f"{path.name} is not an exercise: one imports grader and sets `exercise`. {_ORDER}"
        )
    namespace: dict[str, object] = {"__name__": __name__, "__file__": str(path)}
    with authors_fault(path):
        exec(compile(source, path, "exec"), namespace)  # not imported: that would leave bytecode
    return namespace


def _from_module(namespace: dict[str, object], path: Path, name: str) -> Loaded:
    with authors_fault(path):
        exercise = namespace.get("exercise")
        if not isinstance(exercise, Exercise):
            raise ValueError("it must set `exercise = Exercise(...)`")
        validate(exercise)
    return Loaded(exercise._replace(name=name, source=path), ReferenceOracle(path))
