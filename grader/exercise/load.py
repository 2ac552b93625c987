"""Find an exercise by name or path, and blame its author, with a line, for errors in it."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path, PurePosixPath

from grader.declaration import Exercise, Function
from grader.errors import ExerciseError, GradeError, InputError
from grader.sandbox.layout import MAX_OUTPUTS

BUILT_IN = "exercises"
_SIGNS_OF_AN_EXERCISE = (rb"\b(from|import) +(grader|exercises)\b", rb"[\r\n][ \t]*exercise\b.*=")


def built_in_names() -> list[str]:
    return sorted(path.stem for path in _folder_of(BUILT_IN).glob("[!_]*.py"))


def answer_folders() -> list[Path]:
    return [_folder_of(package) for package in (BUILT_IN, "reference")]


def own_packages() -> list[Path]:
    return [_folder_of("grader"), *answer_folders()]


def secret_paths(name: str | os.PathLike[str]) -> list[Path]:
    """Where the answers lie. Neither the sandbox nor a student's import may reach them."""
    paths = answer_folders()
    if name not in built_in_names():
        source = Path(name).resolve()
        paths += [source, source.parent / "__pycache__"]
    return paths


def load_exercise(name: str | os.PathLike[str]) -> Exercise:
    """Load a built-in exercise by its name, or an instructor's module or a pack by its path."""
    if name in built_in_names():
        module = import_module(f"{BUILT_IN}.{name}")
        return _checked(vars(module), Path(str(module.__file__)))
    path = Path(name).resolve()
    if not path.is_file():
        raise InputError(
            f"There is no exercise '{name}'. Name one of {', '.join(built_in_names())}, "
            "or give the path of an exercise or a pack."
        )
    if path.suffix.lower() != ".py":
        from grader.exercise.pack import read_pack

        return read_pack(path)
    source = path.read_bytes()
    if not all(re.search(sign, source) for sign in _SIGNS_OF_AN_EXERCISE):
        # Most likely a submission given in the wrong place, which must not run unconfined.
        raise InputError(
            f"{name} is not an exercise: one imports grader and sets `exercise`. "
            "The exercise comes first, as in `grade ex1 submission.py`."
        )
    namespace: dict[str, object] = {"__name__": __name__, "__file__": str(path)}
    with authors_fault(path):
        exec(compile(source, path, "exec"), namespace)  # not imported: that would leave bytecode
    return _checked(namespace, path)


@contextmanager
def authors_fault(source: Path | None, doing: str = "") -> Iterator[None]:
    """Report an exception raised by an exercise's own code with its place in that code."""
    try:
        yield
    except GradeError:
        raise
    except (Exception, SystemExit) as error:
        import traceback

        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == str(source)]
        if isinstance(error, SyntaxError):
            lines.append(error.lineno)
        where = f"{source}, line {lines[-1]}" if lines else str(source)
        raise ExerciseError(
            f"The exercise has an error, for its author to mend ({where}){doing}: "
            f"{type(error).__name__}: {error}"
        ) from error


def validate(exercise: Exercise) -> None:
    """Raise ValueError for a declaration that cannot be graded."""
    ids = [f.part_id(part) for f in exercise.functions for part in f.parts]
    _require(ids, "it has no parts")
    _require(len(set(ids)) == len(ids), "two parts have the same id; give each a suffix")
    names = [function.name for function in exercise.functions]
    _require(len(set(names)) == len(names), "two functions have the same name")
    for function in exercise.functions:
        # A pack keeps the starter of a function that it cannot check.
        _require(function.parts or exercise.practice, f"{function.name} needs a part")
        _validate_function(function, names)
    for name in exercise.helpers:
        path = PurePosixPath(name)
        inside = path.parts and all(_is_name(p, extra="-.") and p[0] != "." for p in path.parts)
        _require(inside, f"the helper '{name}' needs a plain relative name")
        _require(path.stem not in names, f"the helper '{name}' would answer a graded function")
    exercise.helper_texts()


def _validate_function(function: Function, names: list[str]) -> None:
    name, outputs = function.name, [value.name for value in function.gives]
    inputs = [value.name for value in function.takes]
    for word in (name, *inputs, *outputs):
        _require(_is_name(word) and word[0].isalpha(), f"'{word}' is not a name in both languages")
    _require(0 < len(outputs) <= MAX_OUTPUTS, f"{name} needs 1 to {MAX_OUTPUTS} outputs")
    placeholder = function.placeholder or outputs
    _require(len(placeholder) == len(outputs), f"{name} needs a placeholder for each output")
    _require(set(function.builds_on) <= set(names), f"{name} builds on an unknown function")
    for value in function.gives:
        cost, argument = value.gradient_of or (outputs[0], None)
        _require(cost in outputs and argument in (*inputs, None), f"{name}: unknown gradient_of")
    for mistake in function.mistakes:
        _require(0 <= (mistake.tolerance or 0) < 1, f"'{mistake.id}' has an absurd tolerance")
    for part in function.parts:
        _require(set(part.checks) <= set(outputs), f"{name} checks an output that it does not give")
        _require(0 <= part.points < 1e9, f"{name} needs points from 0 up")
        _require(
            0 <= part.tolerance < 1 and 0 <= part.floor < 10, f"{name} has an absurd tolerance"
        )
        _require(0 < part.time <= 100, f"{name} needs a time above 0, up to 100")
        _require(part.cases or not inputs, f"{name} takes arguments, so it needs cases")


def _checked(namespace: dict[str, object], path: Path) -> Exercise:
    with authors_fault(path):
        exercise = namespace.get("exercise")
        if not isinstance(exercise, Exercise):
            raise ValueError("it must set `exercise = Exercise(...)`")
        validate(exercise)
    return exercise._replace(name=path.stem, source=path)


def _is_name(word: str, extra: str = "") -> bool:
    return bool(word) and word.isascii() and all(c.isalnum() or c in "_" + extra for c in word)


def _require(condition: object, complaint: str) -> None:
    if not condition:
        raise ValueError(complaint)


def _folder_of(package: str) -> Path:
    spec = find_spec(package)
    assert spec and spec.submodule_search_locations
    return Path(next(iter(spec.submodule_search_locations))).resolve()
