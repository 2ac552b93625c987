"""Pick the top-level statements that a function depends on, by going through them backward."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from grader.languages.python.changes import Change, Changes
from grader.languages.python.effects import ANY_NAME, Code, Effects
from grader.languages.python.statements import Kind, Statement, Step
from grader.languages.python.variables import IMPORTS, Variable, Variables, closure

_GIVES_FUNCTION = (*IMPORTS, Kind.DEFINITION, Kind.ALIAS, Kind.DELETE)
_SETTINGS = {"setrecursionlimit", "set_int_max_str_digits", "getcontext", "setcontext"}
_RANDOM: Variable = ("", "the state of the random generators")


class Needed(NamedTuple):
    """A statement to run, cut down to the steps that matter."""

    module: str
    statement: Statement
    steps: list[Step]
    wanted: set[str]  # for a star import: the names to take from it
    spoils: list[tuple[Variable, Change]]  # what cannot be trusted if it fails
    overwrites: set[str]  # functions that it replaces with a result, as `cost = cost(X, y)` does


class Needs:
    """What the functions of one file need."""

    def __init__(self, variables: Variables) -> None:
        self.variables, self.changes = variables, Changes(variables)
        self._changes: dict[Effects, list[tuple[Variable, Change]]] = {}
        self.seeded = False
        for module, statement in variables.timeline:
            for step in statement.steps:
                self.seeded = self.seeded or "seed" in self.called_names(module, step)
                self._note_what_calls_store(module, step)

    def of_function(self, name: str) -> list[Needed]:
        """The statements to run, in order, before this function is called."""
        return _Search(self, name).run()

    def of_script(self) -> list[Needed]:
        """All of the file's own statements, and what they need of other files."""
        return _Search(self, None).run()

    def changed_by(self, module: str, step: Step) -> list[tuple[Variable, Change]]:
        """Each variable that a step changes, apart from those that it plainly binds."""
        if step.effects not in self._changes:
            self._changes[step.effects] = [
                (variable, change)
                for change in self.changes.made_by(module, step.effects)
                for variable in self.changes.targets(change)
            ]
        return self._changes[step.effects]

    def called_names(self, module: str, step: Step) -> set[str]:
        """The words in the names of all that a step calls, however indirectly."""
        calls = list(step.effects.calls)
        direct = [code for call in calls for code in self.changes.called_by(module, call)]
        for code in self.changes.run_by(direct):
            calls += code.effects.calls
        return {word for call in calls for word in call.callee}

    def _note_what_calls_store(self, module: str, step: Step) -> None:
        """After `box.append(W)`, `box` holds W."""
        given = [path for call in step.effects.calls for path in call.given()]
        for variable, change in self.changed_by(module, step):
            if change.certain:
                self.variables.stored[variable] |= self.variables.read_by(module, given)
                self.variables.changers[variable].append(step)


class _Search:
    def __init__(self, needs: Needs, function: str | None) -> None:
        self.needs, self.variables, self.is_script = needs, needs.variables, function is None
        self.live: set[Variable] = set()  # what is read from here on, before it is set again
        self.watched: set[Variable] = set()  # those, and whatever may share an object with them
        self.called: set[Variable] = set()
        self.own_code: set[Code] = set()
        if function is not None:
            self._start_from(self.variables.read_by(self.variables.main, [(function,)]))

    def _start_from(self, entry: set[Variable]) -> None:
        self.called |= entry
        named = [code for variable in entry for code in self.variables.functions_named(variable)]
        self.own_code = self.needs.changes.run_by(named)
        for code in self.own_code:
            plain = [call.callee for call in code.effects.calls if len(call.callee) == 1]
            plain = [path for path in plain if path[0] not in code.effects.binds]
            self.called |= self.variables.read_by(self.variables.home[code], plain)
        self.called = {each for each in self.called if self.variables.functions_named(each)}
        self._read(entry)

    def run(self) -> list[Needed]:
        found = []
        for module, statement in reversed(self.variables.timeline):
            if steps := self._steps_that_matter(module, statement):
                found.append(self._describe(module, statement, steps))
        return found[::-1]

    def _steps_that_matter(self, module: str, statement: Statement) -> list[Step]:
        steps = statement.steps
        kept: set[int] = set()
        while True:  # in a loop, a step may depend on a later one
            count = len(kept)
            for index in reversed(range(len(steps))):
                if index not in kept and self._matters(module, steps[index]):
                    kept.add(index)
                    if len(steps) == 1:
                        self._forget_what_it_sets(module, steps[0])
                    self._keep(module, steps[index])
            for index in set(_steering(steps, kept)) - kept:
                kept.add(index)
                self._keep(module, steps[index])
            if len(kept) in (count, len(steps)):
                return [steps[index] for index in sorted(kept)]

    def _matters(self, module: str, step: Step) -> bool:
        effects = step.effects
        if self.is_script and module == self.variables.main:
            return True
        if step.kind is Kind.STAR_IMPORT:
            return bool(self._wanted(module))
        if self._stores_own_result(module, step):
            return False
        if any((module, name) in self.live for name in effects.binds):
            return True
        if any(not _SETTINGS.isdisjoint(call.callee) for call in effects.calls):
            return True
        if _RANDOM in self.live and self._draws(module, step):
            return True
        for variable, change in self.needs.changed_by(module, step):
            if variable[1] == ANY_NAME and self._wanted(variable[0]):
                return True
            if variable in self.live:
                return True
            if not change.rebinds and self.watched & self.variables.origins([variable]):
                return True
        return False

    def _keep(self, module: str, step: Step) -> None:
        read = self.variables.read_by(module, step.effects.reads)
        if step.kind is Kind.STAR_IMPORT:
            read |= self.variables.read_by(module, [("__all__",)])
        if step.kind is Kind.IMPORT and step.parent is not None:  # it must not fail for our sake
            taken = [(name,) for name, dotted in step.effects.imports if "." in dotted]
            read |= self.variables.read_by(module, taken)
        if step.kind in (Kind.DEFINITION, Kind.ALIAS) and not step.effects.calls:
            self.live |= read  # it runs none of the functions that it names
            self.watched |= self.variables.origins(read)
        else:
            self._read(read, step.effects.functions)
        if self.needs.seeded and self._draws(module, step):
            if not any(call.callee[-1] == "seed" for call in step.effects.calls):
                self.live.add(_RANDOM)
            elif step.parent is None:
                self.live.discard(_RANDOM)

    def _read(self, read: set[Variable], functions: Iterable[Code] = ()) -> None:
        """To read a function is to read the globals that it will look for."""

        def needed_by(code: Code) -> set[Code]:
            looked_up = self.variables.read_by(self.variables.home[code], code.effects.reads)
            read.update(looked_up)
            return self.variables.functions_in(looked_up)

        read = set(read)
        closure({*self.variables.functions_in(read), *functions}, needed_by)
        self.live |= read
        self.watched |= self.variables.origins(read)

    def _forget_what_it_sets(self, module: str, step: Step) -> None:
        """Nothing above this step can matter to those names, unless this step reads them."""
        if step.kind is not Kind.PACKAGE_IMPORT and not step.effects.binds_sometimes:
            replaced = step.effects.binds - self._overwritten(module, step)
            self.live -= {(module, name) for name in replaced}
            self.watched = self.variables.origins(self.live)

    def _overwritten(self, module: str, step: Step) -> set[str]:
        """The functions that we call, and for which this step stores what is likely no function."""
        effects = step.effects
        names = {name for name in effects.binds if (module, name) in self.called}
        if not names or step.kind in _GIVES_FUNCTION:
            return set()
        for call in effects.calls:
            wraps = call.arguments == [[(name,)] for name in names] or "partial" in call.callee
            makers = self.needs.changes.called_by(module, call)
            if wraps or any(code.makes_function for code in makers):
                return set()
        return names

    def _stores_own_result(self, module: str, step: Step) -> bool:
        """`cost = cost(X, y)` is not even worth running, if nothing else that it sets is read."""
        live = {name for name in step.effects.binds if (module, name) in self.live}
        called = {call.callee[0] for call in step.effects.calls}
        return bool(live) and live <= called & self._overwritten(module, step)

    def _draws(self, module: str, step: Step) -> bool:
        return not self.needs.called_names(module, step).isdisjoint(("random", "seed"))

    def _wanted(self, module: str) -> set[str]:
        return {name for home, name in self.live if home == module}

    def _describe(self, module: str, statement: Statement, steps: list[Step]) -> Needed:
        spoils = [
            (variable, change)
            for step in steps
            for variable, change in self.needs.changed_by(module, step)
            # A log or a cache that the function keeps itself: our own calls fill it just as well.
            if change.certain and change.by not in self.own_code
        ]
        has_star = any(step.kind is Kind.STAR_IMPORT for step in steps)
        wanted = self._wanted(module) if has_star else set()
        overwrites = {name for step in steps for name in self._overwritten(module, step)}
        return Needed(module, statement, steps, wanted, spoils, overwrites)


def _steering(steps: list[Step], kept: set[int]) -> Iterator[int]:
    """The steps that decide whether the kept ones run: headings, jumps, and what may raise."""
    headings = {above for index in kept for above in _above(steps, index)}
    yield from headings
    headings |= kept  # a loop's own variable, and its iterator, depend on where it breaks
    # A failed import of another package does not make a `try` skip the imports that we need.
    plain = (*IMPORTS, Kind.STAR_IMPORT, Kind.DEFINITION)
    sensitive = {
        above
        for index in kept
        if steps[index].kind not in plain or steps[index].block != "body"
        for above in _above(steps, index)
        if steps[above].kind is Kind.TRY
    }
    for index, step in enumerate(steps):
        chain = [index, *_above(steps, index)]
        if step.kind is Kind.JUMP:
            loops = (steps[each].parent for each in chain if _in_body_of(steps, each, Kind.LOOP))
            if next(loops, None) in headings:
                yield index
        elif step.kind is not Kind.SHOWING and any(
            steps[each].parent in sensitive and steps[each].block == "body" for each in chain
        ):
            yield index


def _in_body_of(steps: list[Step], index: int, kind: Kind) -> bool:
    parent = steps[index].parent
    return parent is not None and steps[parent].kind is kind and steps[index].block == "body"


def _above(steps: list[Step], index: int) -> Iterator[int]:
    parent = steps[index].parent
    while parent is not None:
        yield parent
        parent = steps[parent].parent
