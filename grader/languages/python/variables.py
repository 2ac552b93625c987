"""Relate the top-level variables of a student's files: who sets each, and what it may hold."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import cache

from grader.languages.python.effects import ANY_NAME, RESULT, RETURNED, Code, Path
from grader.languages.python.magics import RUN
from grader.languages.python.statements import Kind, Module, Statement, Step

type Variable = tuple[str, str]  # a module, and a name in it
IMPORTS = (Kind.IMPORT, Kind.PACKAGE_IMPORT)
_MAX_MODULE_NAME = 200
_UNCHANGING = (*IMPORTS, Kind.DEFINITION, Kind.CONSTANT)
_ITERATORS = frozenset(
    """accumulate chain combinations count cycle enumerate filter finditer islice iter map nditer
    open permutations product reader repeat reversed StringIO zip zip_longest""".split()  # noqa: SIM905
)


def closure[T](start: Iterable[T], follow: Callable[[T], Iterable[T]]) -> set[T]:
    """All that can be reached from `start`, itself included."""
    found = set(start)
    pending = list(found)
    while pending:
        new = set(follow(pending.pop())) - found
        found |= new
        pending += new
    return found


def imports_in(step: Step) -> list[tuple[str, str]]:
    """What a step imports, and what the functions that it defines do."""
    inner = [pair for code in step.effects.functions for pair in code.effects.imports]
    return step.effects.imports + inner


def with_parents(dotted: str) -> list[str]:
    """`a.b.c` gives `a`, `a.b` and `a.b.c`, all of which its import may load."""
    marks = enumerate(f"{dotted}."[:_MAX_MODULE_NAME])
    return [dotted[:end] for end, mark in marks if mark == "." and end]


class Variables:
    """The variables that exist when one file is run, with the files that it imports."""

    def __init__(self, modules: Mapping[str, Module], supplied: Mapping[str, str], main: str):
        self.modules, self.supplied, self.main = modules, supplied, main
        self.timeline: list[tuple[str, Statement]] = []  # in the order in which they run
        self.setters: dict[Variable, list[Step]] = defaultdict(list)
        self.sources: dict[Variable, list[Path]] = defaultdict(list)
        self.stored: dict[Variable, set[Variable]] = defaultdict(set)  # in it, by calls
        self.changers: dict[Variable, list[Step]] = defaultdict(list)
        self.home: dict[Code, str] = {}
        self.methods: dict[str, list[Code]] = defaultdict(list)
        self._imported: dict[Variable, set[str]] = defaultdict(set)
        self._rebound: set[Variable] = set()  # by `global`, in some function
        self._started: set[str] = set()
        self._running: set[str] = set()
        self.resolve = cache(self._resolve)
        self.is_iterator = cache(self._is_iterator)
        for module in (*dict.fromkeys(supplied.values()), main):
            self._run(module)

    def _run(self, module: str, *, as_main: bool = False) -> None:
        if module in self._started:
            return
        self._started.add(module)
        self._running.add(module)
        links = self.modules[module].links
        for statement in self.modules[module].statements:
            if statement.only_as_main and not (as_main or module == self.main):
                continue
            for step in statement.steps:
                self._index(module, step)
                for name, dotted in imports_in(step):
                    self._imported[module, name].add(dotted)
                    for target in filter(None, map(links.get, with_parents(dotted))):
                        # One that a function imports, and that imports us, needs all of us.
                        circular = self._running & set(self.modules[target].links.values())
                        if step.effects.imports or not circular:
                            self._run(target, as_main=dotted.startswith(RUN))
            self.timeline.append((module, statement))
        self._running.remove(module)
        for target in links.values():
            self._run(target)

    def _index(self, module: str, step: Step) -> None:
        for name in step.effects.binds:
            self.setters[module, name].append(step)
        for name, path in step.effects.shares:
            self.sources[module, name].append(path)
        for code in step.effects.functions:
            self.home[code] = module
            self._rebound.update((module, path[0]) for path in code.effects.rebinds if not path[1:])
            if code.method:
                self.methods[code.method].append(code)

    def _resolve(self, module: str, path: Path) -> set[tuple[Variable, Path]]:
        """Each variable that a path leads through, with the rest of the path."""
        places = closure([(module, path)], self._through_imports)
        return {((module, path[0]), path[1:]) for module, path in places}

    def _through_imports(self, place: tuple[str, Path]) -> Iterator[tuple[str, Path]]:
        module, (name, *rest) = place
        links = self.modules[module].links
        if name in self.supplied:
            yield self.supplied[name], (name, *rest)
        for dotted in self._imported.get((module, "*"), ()):
            if target := links.get(dotted.removesuffix(".*")):
                yield target, (name, *rest)
        for dotted in self._imported.get((module, name), ()):
            whole = ".".join((dotted, *rest))
            for prefix in with_parents(whole):
                if target := links.get(prefix):
                    inner = tuple(whole[len(prefix) :].split(".")[1:]) or (ANY_NAME,)
                    yield target, inner[: len(rest) + 1]
                    if (target, inner[0]) in self.setters:
                        break

    def read_by(self, module: str, paths: Iterable[Path]) -> set[Variable]:
        """The variables that must be set for these paths to be followed."""
        found = {variable for path in paths for variable, _ in self.resolve(module, path)}
        for whole in [module for module, name in found if name == ANY_NAME]:
            found.update(variable for variable in self.setters if variable[0] == whole)
        return found

    def is_only(self, variable: Variable, kinds: Collection[Kind]) -> bool:
        """Whether every statement that sets it is of one of these kinds."""
        steps = self.setters.get(variable, ())
        return variable not in self._rebound and all(step.kind in kinds for step in steps)

    def is_unchanging(self, variable: Variable) -> bool:
        """Whether it is a function, a module or a number, which nothing changes on the quiet."""
        return variable in self.setters and self.is_only(variable, _UNCHANGING)

    def _is_iterator(self, variable: Variable) -> bool:
        """Whether merely to go through it may use it up."""

        def aliases(each: Variable) -> set[Variable]:
            return self.read_by(each[0], (p for p in self.sources.get(each, ()) if len(p) == 1))

        for each in closure([variable], aliases):
            made_by = [path for path in self.sources.get(each, ()) if path[-1] == RESULT]
            for maker in self.read_by(each[0], made_by):
                for code in self.functions_named(maker):
                    made_by += [path for name, path in code.effects.shares if name == RETURNED]
            if any(path[-1] == RESULT and path[-2] in _ITERATORS for path in made_by):
                return True
        return False

    def functions_named(self, variable: Variable) -> list[Code]:
        """The functions, or the methods of a class, that are defined under this name."""
        return [code for step in self.setters.get(variable, ()) for code in step.effects.functions]

    def origins(self, variables: Iterable[Variable]) -> set[Variable]:
        """These, and the variables whose objects they may hold."""
        return closure(variables, self._shared_with)

    def _shared_with(self, variable: Variable) -> set[Variable]:
        module = variable[0]
        found = set(self.stored.get(variable, ()))
        for path in self.sources.get(variable, ()):
            for source, rest in self.resolve(module, path):
                found |= {source, *self.returned_by(source, rest)}
        known = {each for each in found if each in self.setters or each in self.changers}
        return {each for each in known if not self.is_unchanging(each)}

    def returned_by(self, variable: Variable, rest: Path) -> set[Variable]:
        """If the path calls a function of the student's, the globals that it may return."""
        found: set[Variable] = set()
        for code in self.functions_named(variable) if RESULT in rest else ():
            returned = {path[0] for path in behind(code, (RETURNED,))}
            found |= self.read_by(variable[0], (p for p in code.effects.reads if p[0] in returned))
        return found

    def functions_in(self, variables: Iterable[Variable]) -> set[Code]:
        """The functions that these may be, or hold, or have been made from."""
        holders = closure(variables, self._made_from)
        steps = [step for variable in holders for step in self._makers(variable)]
        return {code for step in steps for code in step.effects.functions}

    def _makers(self, variable: Variable) -> list[Step]:
        return [*self.setters.get(variable, ()), *self.changers.get(variable, ())]

    def _made_from(self, variable: Variable) -> set[Variable]:
        paths = list(self.sources.get(variable, ()))
        for step in self._makers(variable):
            paths += step.effects.reads
        return self.read_by(variable[0], paths) | self.stored.get(variable, set())


def behind(code: Code, path: Path) -> set[Path]:
    """A path inside a function, and the paths that its local variables may stand for."""

    def sources(each: Path) -> list[Path]:
        return [source for name, source in code.effects.shares if name == each[0]]

    direct = closure([path], lambda each: [p for p in sources(each) if RESULT not in p])
    loose = closure([path], sources) - direct
    return direct | {(*each, RESULT) for each in loose}
