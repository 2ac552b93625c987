"""Read Python files and notebooks, and link their imports to the student's other files."""

import pickle
import re
import sys
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache, partial
from pathlib import PurePosixPath
from typing import NamedTuple

from grader.declaration import Exercise
from grader.errors import InputError, LimitError
from grader.languages.program import (
    MAX_CODE_CHARACTERS,
    CodeFile,
    Definition,
    Program,
    Reader,
    blind,
    data_files,
    reachable,
    require_little_code,
)
from grader.languages.python.definitions import code_only
from grader.languages.python.files import Parsed, PythonFile, decode, label
from grader.languages.python.habits import habits_of
from grader.languages.python.magics import module_name
from grader.languages.python.statements import Kind, Module, Step, Work
from grader.languages.python.variables import imports_in, with_parents
from grader.result import Location
from grader.sandbox import layout

# Parsing takes up to a kilobyte for each word or sign. A statement counts as ten more.
MAX_TOKENS_IN_A_FILE = 200_000
MAX_TOKENS = 400_000
_SUPPLIED = "<supplied>/"
_LIBRARIES = {"numpy", "scipy", "pandas", "matplotlib", "sklearn", "nltk", *sys.stdlib_module_names}
# Slow to import, so the warm worker does it once, and not on a student's time.
_PRELOADED = """scipy.integrate scipy.io scipy.linalg scipy.optimize scipy.spatial scipy.special
    scipy.stats numpy.matlib numpy.random nltk pandas sklearn sklearn.cluster sklearn.decomposition
    sklearn.linear_model sklearn.metrics sklearn.model_selection sklearn.preprocessing
    sklearn.svm"""
_NOT_VARIABLES = (Kind.IMPORT, Kind.PACKAGE_IMPORT, Kind.DEFINITION)


class _Supplied(NamedTuple):
    modules: dict[str, Module]
    homes: dict[str, str]  # the module of each function and class
    stand_ins: dict[str, str]  # the module for each name under which students import one


@lru_cache
def _supply(helpers: tuple[tuple[str, str], ...]) -> _Supplied:
    parsed = {
        _SUPPLIED + name: PythonFile.from_text(_SUPPLIED + name, text).parse()
        for name, text in helpers
    }
    homes: dict[str, str] = {}
    for path, helper in parsed.items():
        for step in _steps(helper.module):
            if step.effects.functions and step.kind in (Kind.DEFINITION, Kind.ALIAS):
                homes |= {name: path for name in step.effects.binds if not name.startswith("_")}
    # Helpers go by their file's name, and by each function's, as in ports with a file for each.
    stand_ins = {blind(name): path for name, path in homes.items()}
    stand_ins |= {blind(PurePosixPath(path).stem): path for path in parsed}
    modules = {}
    for path, helper in parsed.items():
        names = _module_names(helper)
        links = {name: stand_ins[blind(name)] for name in names if blind(name) in stand_ins}
        modules[path] = helper.module._replace(links=links)
    return _Supplied(modules, homes, stand_ins)


class PythonReader(Reader):
    """Reads one submission's .py files and notebooks."""

    language = "python"
    has_modules = True

    def __init__(self, exercise: Exercise, files: Iterable[CodeFile]) -> None:
        super().__init__(exercise, files)
        self._graded = {blind(function.name): function.name for function in exercise.functions}
        self._scripts = {blind(function.name) for function in exercise.functions if function.script}
        helpers = exercise.helper_texts(".py")
        self._data = data_files(helpers)
        self._supplied = _supply(tuple(item for item in helpers.items() if item[0].endswith(".py")))
        self._opened: dict[PurePosixPath, PythonFile] = {}
        self._parsed: dict[PurePosixPath, Parsed] = {}
        self._tokens = 0
        self._by_module_name: dict[str, list[PurePosixPath]] = defaultdict(list)
        for path in self.files:
            self._by_module_name[module_name(_as_module(path).name)].append(path)

    def graded_name(self, spelling: str) -> str | None:
        return self._graded.get(blind(spelling))

    def text(self, path: PurePosixPath) -> str:
        data = self.files[path].read()
        self._bytes += len(data)
        require_little_code(self._bytes)
        return decode(str(path), data)

    def definitions(self, path: PurePosixPath, wanted: Collection[str] = ()) -> list[Definition]:
        text = self._open(path).text
        scripts = []
        if blind(path.stem) in self._scripts:
            first = next(iter(self._parse(path).sources), None)
            where = first.locate(1) if first else Location(str(path), 1)
            lines = text.count("\n") + 1
            code = code_only(text)
            scripts = [Definition(path.stem, where, (), 0, text, code, lines, script=True)]
        blinded = blind(text)
        if wanted and not any(blind(name) in blinded for name in wanted):
            return scripts
        found = self._starred(path, blinded) + self._parse(path).definitions
        return scripts + [each for each in found if blind(each.name) not in self._scripts]

    def program(self, chosen: Mapping[str, Definition]) -> Program:
        homes = [PurePosixPath(found.location.file) for found in chosen.values()]
        own = self._follow_imports(homes)
        # A file of functions may show no sign of Python 2, where the script that calls them does.
        if any(parsed.module.python2 for parsed in self._parsed.values()):
            own = {path: module._replace(python2=True) for path, module in own.items()}
        sources = {label(source): source for path in own for source in self._parsed[path].sources}
        work = Work(
            modules=self._supplied.modules | {str(path): module for path, module in own.items()},
            entries={name: (found.location.file, found.name) for name, found in chosen.items()},
            supplied=self._supplied.homes,
            enforced=list(self.exercise.enforced),
            labels=list(sources),
        )
        uses = _uses(work.modules.values())
        needed = reachable(uses, (found.name for found in chosen.values()))
        for found in chosen.values():
            if found.script:
                needed |= self._parse(PurePosixPath(found.location.file)).words
        return Program(
            self.language,
            chosen,
            files=self._data | {layout.PROGRAM: pickle.dumps(work)},
            preload=[name for name in _PRELOADED.split() if needed.issuperset(name.split("."))],
            sources=sources,
            uses=uses,
            variables=_variables(own.values()),
            notices=tuple(_hidden_libraries(own.values())),
            habits=habits_of(self._with_callers(set(homes))),
        )

    def _with_callers(self, homes: set[PurePosixPath]) -> list[Parsed]:
        """These files, and those read so far that import them, and so make their arguments."""
        found = []
        for path, parsed in self._parsed.items():
            imported = {self._resolve(name, path) for name in _module_names(parsed)}
            if path in homes or not imported.isdisjoint(map(str, homes)):
                found.append(parsed)
        return found

    def _starred(self, path: PurePosixPath, blinded: str) -> list[Definition]:
        """The graded functions that a file mentions, and takes by a star from another."""
        found = []
        parsed = self._parse(path)
        sources = {label(source): source for source in parsed.sources}
        for statement in parsed.module.statements:
            step = statement.steps[0]
            if step.kind is not Kind.STAR_IMPORT:
                continue
            dotted = step.effects.imports[0][1].removesuffix(".*")
            target = self._resolve(dotted, path)
            if target is None or target in self._supplied.modules:
                continue
            where, text = (
                sources[statement.label].locate(step.position[0]),
                f"from {dotted} import *",
            )
            for each in self._parse_import(PurePosixPath(target)).definitions:
                name = blind(each.name)
                if name in self._graded and name in blinded and not each.imported:
                    found.append(Definition(each.name, where, body=text, imported=True))
        return found

    def _follow_imports(self, paths: list[PurePosixPath]) -> dict[PurePosixPath, Module]:
        """These files and those that they import, each with the file behind each import."""
        own: dict[PurePosixPath, Module] = {}
        pending = list(paths)
        while pending:
            path = pending.pop()
            if path in own or str(path) in self._supplied.modules:
                continue
            parsed = self._parse_import(path)
            targets = {name: self._resolve(name, path) for name in _module_names(parsed)}
            links = {name: target for name, target in targets.items() if target}
            own[path] = parsed.module._replace(
                links=links,
                hides=links.keys() & _LIBRARIES,
                texts={key: self._with_our_data(text) for key, text in parsed.module.texts.items()},
            )
            pending += map(PurePosixPath, links.values())
        return own

    def _with_our_data(self, text: str) -> str:
        """Lead a path such as `"../data/vocab.txt"` to the supplied file, moving no other word."""
        for name in {PurePosixPath(path).name for path in self._data}:
            if name in text:
                quoted = rf"""(["'])(?:[^"'\n]{{0,300}}[/\\])?{re.escape(name)}\2"""
                folders = r"""(?:join\((?:[^()\n]{0,300},)? *)"""
                path = rf"({folders}|(?<![+/] )(?<![+/])){quoted}"
                text = re.sub(path, partial(_bare_path, name), text)
        return text

    def _open(self, path: PurePosixPath) -> PythonFile:
        if path not in self._opened:
            file = PythonFile.from_text(str(path), self.text(path))
            if len(file.text) > MAX_CODE_CHARACTERS:
                self.count_code(path, len(file.text))  # which refuses it, before it is kept
            self._opened[path] = file
        return self._opened[path]

    def _parse(self, path: PurePosixPath) -> Parsed:
        if path not in self._parsed:
            file = self._open(path)
            self._count(path, file)
            self._parsed[path] = file.parse()
            for name, written in file.writes().items():
                beside = path.with_name(f"{name}.py")
                if beside not in self.files:
                    self._opened[beside] = written
                    self._by_module_name[name].append(beside)
        return self._parsed[path]

    def _count(self, path: PurePosixPath, file: PythonFile) -> None:
        tokens = file.count_tokens()
        if tokens > MAX_TOKENS_IN_A_FILE:
            raise InputError(f"{path} has too much code to read: some 10,000 lines is the limit.")
        self.count_code(path, len(file.text))
        self._tokens += tokens
        if self._tokens > MAX_TOKENS:
            raise LimitError(
                "The submission has too much code to search: some 20,000 lines is the limit. "
                "Name the exercise's own folder."
            )

    def _parse_import(self, path: PurePosixPath) -> Parsed:
        try:
            return self._parse(path)
        except LimitError:
            raise
        except InputError:  # an empty __init__.py, say: it defines nothing
            return self._parsed.setdefault(path, Parsed([], python=None, text=""))

    def _resolve(self, dotted: str, importer: PurePosixPath) -> str | None:
        """The file that an import means. Students extend `sys.path`, so it may be anywhere."""
        parts = tuple(filter(None, dotted.split(".")))
        if not parts:
            return None
        candidates = [path for path in self._by_module_name.get(parts[-1], ()) if path != importer]
        if parts[0] in _LIBRARIES and not dotted.startswith("."):
            beside = importer.parent.joinpath(*parts)
            hiding = [path for path in candidates if _as_module(path) == beside]
            if parts[0] in sys.builtin_module_names:
                return None
            return next((str(path) for path in hiding if path.suffix == ".py"), None)

        def nearness(path: PurePosixPath) -> tuple[bool, bool, bool, int]:
            shared = sum(folder in importer.parents for folder in path.parents)
            spelled = _as_module(path).parts[-len(parts) :] == parts
            return path.suffix != ".ipynb", spelled, path.parent == importer.parent, shared

        stand_in = self._supplied.stand_ins.get(blind(parts[-1]))
        best = max(candidates, key=nearness, default=None)
        if best is None:
            return stand_in
        # Each exercise has a `utils` of its own, so another's is no substitute for ours.
        strays = stand_in and len(parts) == 1 and not best.is_relative_to(importer.parent)
        return stand_in if strays else str(best)


def _bare_path(name: str, match: re.Match[str]) -> str:
    start = "join(" if match[1] else ""
    return f"{start}{match[2]}{name}{match[2]}".ljust(len(match[0].encode()))


def _as_module(path: PurePosixPath) -> PurePosixPath:
    return path.parent if path.stem == "__init__" else path.with_suffix("")


def _module_names(parsed: Parsed) -> set[str]:
    """The dotted names in its imports that may be files: `from a.b import c` has three."""
    return {name for dotted in parsed.imports for name in with_parents(dotted.rstrip("."))}


def _steps(module: Module) -> list[Step]:
    return [step for statement in module.statements for step in statement.steps]


def _uses(modules: Iterable[Module]) -> dict[str, set[str]]:
    """For each top-level name, the words that its definition mentions."""
    uses: dict[str, set[str]] = defaultdict(set)
    for number, step in enumerate(step for module in modules for step in _steps(module)):
        mentioned = {word for _, dotted in imports_in(step) for word in dotted.split(".")}
        for effects in (step.effects, *(code.effects for code in step.effects.functions)):
            mentioned.update(word for path in effects.reads for word in path)
        if len(step.effects.binds) > 1:  # they share one entry, or memory would be quadratic
            uses[f"#{number}"], mentioned = mentioned, {f"#{number}"}
        for name in step.effects.binds:
            uses[name] |= mentioned
    return dict(uses)


def _variables(modules: Iterable[Module]) -> set[str]:
    names: set[str] = set()
    for step in (step for module in modules for step in _steps(module)):
        if step.kind not in _NOT_VARIABLES and not (
            step.kind is Kind.ALIAS and step.effects.functions
        ):
            names |= step.effects.binds
        for code in step.effects.functions:
            names.update(path[0] for path in code.effects.rebinds if len(path) == 1)
    return names


def _hidden_libraries(modules: Iterable[Module]) -> list[str]:
    hidden = {name: module.links[name] for module in modules for name in module.hides}
    return [
        f"Your file {path} is imported in place of the library {name}. Give it another name."
        for name, path in sorted(hidden.items())
    ]
