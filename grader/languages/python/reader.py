"""Read Python files and notebooks, and link their imports to the student's other files."""

import marshal
import sys
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from grader.declaration import Exercise
from grader.errors import InputError, LimitError
from grader.languages.program import (
    CodeFile,
    Definition,
    Program,
    Reader,
    Source,
    blind,
    data_files,
    reachable,
)
from grader.languages.python.syntax import Parsed, label, notebook_cells, parse
from grader.sandbox import layout

_SUPPLIED = "<supplied>/"
_LIBRARIES = {"numpy", "scipy", "pandas", "matplotlib", "sklearn", *sys.stdlib_module_names}
# Slow to import, so the warm worker does it once, and not on a student's time.
_PRELOADED = """scipy.io scipy.linalg scipy.optimize scipy.spatial scipy.special scipy.stats
    numpy.matlib numpy.random pandas sklearn.metrics sklearn.svm"""


class _Supplied(NamedTuple):
    parsed: list[Parsed]
    modules: dict[str, Any]  # as the loader takes them
    homes: dict[str, str]  # the module of each function and class
    stand_ins: dict[str, str]  # the module for each name under which students import one


@lru_cache
def _supply(helpers: tuple[tuple[str, str], ...]) -> _Supplied:
    parsed = {_SUPPLIED + name: parse((Source(_SUPPLIED + name, text),)) for name, text in helpers}
    homes = {
        name: module
        for module, helper in parsed.items()
        for names, code in helper.bindings
        for name in names
        if getattr(code, "co_name", "") == layout.DEFINITION and not name.startswith("_")
    }
    # Helpers go by their file's name, and by each function's, as in ports with a file for each.
    stand_ins = {blind(name): module for name, module in homes.items()}
    stand_ins |= {blind(PurePosixPath(module).stem): module for module in parsed}
    modules = {
        module: (
            each.bindings,
            {n: stand_ins[blind(n)] for n in each.imports if blind(n) in stand_ins},
        )
        for module, each in parsed.items()
    }
    return _Supplied(list(parsed.values()), modules, homes, stand_ins)


class PythonReader(Reader):
    language = "python"

    def __init__(self, exercise: Exercise, files: Iterable[CodeFile]) -> None:
        super().__init__(exercise, files)
        self._graded = {blind(function.name): function.name for function in exercise.functions}
        self._sources: dict[PurePosixPath, tuple[Source, ...]] = {}
        self._parsed: dict[PurePosixPath, Parsed] = {}
        self._modules: dict[str, list[PurePosixPath]] = {}
        for path in self.files:
            if path.suffix == ".py":
                self._modules.setdefault(_as_module(path).name, []).append(path)

    def graded_name(self, spelling: str) -> str | None:
        return self._graded.get(blind(spelling))

    def definitions(self, path: PurePosixPath, wanted: Collection[str] = ()) -> list[Definition]:
        code = blind("".join(source.text for source in self._read(path)))
        if wanted and not any(blind(name) in code for name in wanted):
            return []
        return self._parse(path).definitions

    def program(self, chosen: Mapping[str, Definition]) -> Program:
        helpers = self.exercise.helper_texts()
        supplied = _supply(tuple(item for item in helpers.items() if item[0].endswith(".py")))
        own, links = self._follow_imports(chosen.values(), supplied.stand_ins)
        sources = {
            label(source): source
            for module in own
            for source in self._sources.get(PurePosixPath(module), ())
        }
        modules = supplied.modules | {name: (own[name].bindings, links[name]) for name in own}
        entries = {name: (found.location.file, found.name) for name, found in chosen.items()}
        payload = (modules, entries, supplied.homes, list(self.exercise.enforced), list(sources))
        files = data_files(helpers) | {layout.PROGRAM: marshal.dumps(payload)}

        uses: dict[str, set[str]] = {}
        for parsed in (*supplied.parsed, *own.values()):
            for name, mentioned in parsed.uses.items():
                uses.setdefault(name, set()).update(mentioned)
        preload = _to_preload(reachable(uses, (found.name for found in chosen.values())))
        variables = {name for parsed in own.values() for name in parsed.variables}
        return Program(self.language, chosen, files, preload, sources, uses, variables)

    def _follow_imports(
        self, chosen: Iterable[Definition], stand_ins: dict[str, str]
    ) -> tuple[dict[str, Parsed], dict[str, dict[str, str]]]:
        """The student's modules that are needed, and the module behind each of their imports."""
        own: dict[str, Parsed] = {}
        links: dict[str, dict[str, str]] = {}
        pending = [found.location.file for found in chosen if not found.problem]
        while pending:
            module = pending.pop()
            if module not in own and module not in stand_ins.values():
                path = PurePosixPath(module)
                own[module] = self._parse_import(path)
                targets = {
                    name: self._resolve(name, path, stand_ins) for name in own[module].imports
                }
                links[module] = {name: target for name, target in targets.items() if target}
                pending += links[module].values()
        return own, links

    def _read(self, path: PurePosixPath) -> tuple[Source, ...]:
        if path not in self._sources:
            file, text = str(path), self.text(path)
            is_notebook = path.suffix.lower() == ".ipynb"
            self._sources[path] = tuple(
                notebook_cells(file, text) if is_notebook else [Source(file, text)]
            )
            del self._texts[path]  # a notebook is mostly plots
        return self._sources[path]

    def _parse(self, path: PurePosixPath) -> Parsed:
        if path not in self._parsed:
            self.count_code(path, sum(len(source.text) for source in self._read(path)))
            self._parsed[path] = parse(self._read(path))
        return self._parsed[path]

    def _parse_import(self, path: PurePosixPath) -> Parsed:
        try:
            return self._parse(path)
        except LimitError:
            raise
        except InputError:  # an empty __init__.py, say: it defines nothing
            return parse(())

    def _resolve(
        self, dotted: str, importer: PurePosixPath, stand_ins: dict[str, str]
    ) -> str | None:
        """The file that an import means. Students extend `sys.path`, so it may be anywhere."""
        parts = tuple(filter(None, dotted.split(".")))
        if not parts:
            return None
        candidates = [path for path in self._modules.get(parts[-1], []) if path != importer]
        if parts[0] in _LIBRARIES and not dotted.startswith("."):
            beside = importer.parent.joinpath(*parts)
            return next((str(path) for path in candidates if _as_module(path) == beside), None)

        def nearness(path: PurePosixPath) -> tuple[bool, bool, int]:
            shared = sum(folder in importer.parents for folder in path.parents)
            spelled = _as_module(path).parts[-len(parts) :] == parts
            return spelled, path.parent == importer.parent, shared

        stand_in = stand_ins.get(blind(parts[-1]))
        best = max(candidates, key=nearness, default=None)
        if best is None:
            return stand_in
        # Each exercise has a `utils` of its own, so another's is no substitute for ours.
        strays = stand_in and len(parts) == 1 and not best.is_relative_to(importer.parent)
        return stand_in if strays else str(best)


def _as_module(path: PurePosixPath) -> PurePosixPath:
    return path.parent if path.stem == "__init__" else path.with_suffix("")


def _to_preload(names: set[str]) -> list[str]:
    words = {word for name in names for word in name.split(".")}
    return [module for module in _PRELOADED.split() if words.issuperset(module.split("."))]
