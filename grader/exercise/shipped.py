"""Where the built-in exercises and their answers lie."""

import os
import sys
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType

BUILT_IN = "exercises"
_ANSWERS = ("reference", BUILT_IN)
_ROOT = Path(__file__).resolve().parents[2]


@cache
def built_in_names() -> list[str]:
    """The module `c3w1_kmeans.py` is the exercise `c3w1-kmeans`."""
    return sorted(path.stem.replace("_", "-") for path in (_ROOT / BUILT_IN).glob("[!_]*.py"))


def import_built_in(name: str) -> ModuleType:
    """Import our own packages by their place, as the caller's folder may hold a namesake."""
    theirs = {package: sys.modules.pop(package) for package in _ANSWERS if _is_foreign(package)}
    is_shadowed = bool(theirs) or any(map(_finds_another, _ANSWERS))
    if is_shadowed:
        sys.path.insert(0, str(_ROOT))
    try:
        return import_module(f"{BUILT_IN}.{name.replace('-', '_')}")
    finally:
        if is_shadowed:  # the caller's own imports mean what they meant
            sys.path.remove(str(_ROOT))
            for module in [each for each in sys.modules if each.partition(".")[0] in _ANSWERS]:
                del sys.modules[module]
            sys.modules.update(theirs)


def _is_foreign(package: str) -> bool:
    return package in sys.modules and _finds_another(package)


def _finds_another(package: str) -> bool:
    spec = (
        getattr(sys.modules[package], "__spec__", None)
        if package in sys.modules
        else find_spec(package)
    )
    return not spec or Path(spec.origin or "").resolve().parent != _ROOT / package


def own_packages() -> list[Path]:
    return [_ROOT / package for package in ("grader", *_ANSWERS)]


def secret_paths(name: str | os.PathLike[str]) -> list[Path]:
    """Where the answers lie. Neither the sandbox nor a student's import may reach them."""
    paths = [_ROOT / package for package in _ANSWERS]
    if name not in built_in_names():
        source = Path(name).resolve()
        if source.name == "exercise.toml":
            source = source.parent
        paths += [source, source.parent / "__pycache__"]
    return paths
