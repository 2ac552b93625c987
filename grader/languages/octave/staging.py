"""Lay out the scratch folder: the graded code, and all that it may call, as Octave will find it."""

import re
from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path

from grader.declaration import Exercise
from grader.languages.octave.edits import Edit, apply_edits, insert
from grader.languages.octave.outline import Outline, Routine
from grader.languages.octave.rewriting import rewrite
from grader.languages.octave.scope import Code, Scope
from grader.languages.octave.supplied import supplied_names, supply
from grader.languages.program import WORD, Source, data_files

DRIVER = Path(__file__).with_name("driver")
# A file's first function is the one that its name calls. Where the wanted one comes later and
# needs those above it, this goes in front, so that no line has to move.
_ENTRY = (
    "function varargout = grade_entry (varargin), [varargout{{1:nargout}}] = {} (varargin{{:}}); "
)

type Callees = Mapping[str, Code]  # the student's code that one routine names


class Stage:
    """The files for one submission. Their lines keep the numbers that the student gave them."""

    def __init__(self, exercise: Exercise, scope: Scope) -> None:
        self.exercise, self.scope = exercise, scope
        self.helpers = exercise.helper_texts()
        self.texts: dict[str, str] = {}
        self.sources: dict[str, Source] = {}
        self.uses: dict[str, set[str]] = {}
        self.notices: list[str] = []
        self._scripts = {f"{each.name}.m": each for each in exercise.functions if each.script}
        self._called: set[str] = set()  # names that may be MATLAB's
        self._pending = list(scope.graded.values())
        self._done: set[str] = set()
        while self._pending:
            self._add(self._pending.pop(0))

    def files(self) -> dict[str, bytes]:
        """The content of each file, by its place in the folder."""
        texts = supply(self._called) | self.texts
        code = {place: text.encode() for place, text in texts.items()}
        if self.exercise.native:  # a case's handle or code may call a helper that the work does not
            code = {name: text.encode() for name, text in self.helpers.items()} | code
        return data_files(self.helpers) | code

    def _add(self, code: Code) -> None:
        if code.place in self._done:
            return
        self._done.add(code.place)
        name = code.place.removesuffix(".m")
        place = code.place
        if name not in self.scope.graded and "/" not in name and name in driver_calls():
            place = f"private/{place}"  # where the student's code finds it, and the driver does not
        edits = {each: self._edits(code, each, own) for each, own in self._gather(code).items()}
        functions = [routine for routine in edits if routine.is_function]
        top_edits = edits.pop(code.outline.top, [])
        function_edits = [edit for each in edits.values() for edit in each]
        if code.routine.is_function:
            self._write(place, code, top_edits + function_edits + _function_file(code, functions))
        elif functions:
            self._write(place, code, self._define_first(code, function_edits) + top_edits)
        else:
            self._write(place, code, top_edits)
        self._pending += self.scope.methods(code)

    def _define_first(self, script: Code, function_edits: list[Edit]) -> list[Edit]:
        """MATLAB lets a script end with its functions, but Octave must meet them before the calls.

        They move to a script of their own, and the edits that are returned run it.
        """
        outline, definer = script.outline, f"grade_functions_{len(self.texts)}"
        as_script = insert(outline.functions[0].statements[0].offset, "1; ")
        kept = _keep_only(outline, outline.functions)
        self._write(f"{definer}.m", script, [as_script, *function_edits, *kept])
        return [insert(outline.statements[0].offset, f"{definer}; "), *_remove(outline.functions)]

    def _write(self, place: str, code: Code, edits: list[Edit]) -> None:
        self.texts[place] = apply_edits(code.outline.text, edits)
        self.sources[place] = Source(str(code.path), code.outline.text)

    def _gather(self, code: Code) -> dict[Routine, Callees]:
        """The routines that go into one file, in its order. What else they call is queued."""
        uses = self.uses.setdefault(_called_as(code.place), set())
        gathered: dict[Routine, Callees] = {}
        pending = [code.routine]
        if _runs_whole(code):
            apart = [each.routine for each in self.scope.graded.values()]
            pending += [each for each in code.outline.routines if each not in apart]
        while pending:
            routine = pending.pop()
            if routine in gathered:
                continue
            gathered[routine] = callees = {}
            for name in sorted(routine.mentions):
                callee = self.scope.resolve(name, code)
                if callee:
                    callees[name] = callee
                if self._add_helper(name, callee):
                    uses.add(name)
                elif callee and callee.place:
                    uses.add(_called_as(callee.place))
                    self._pending.append(callee)
                elif callee:
                    pending.append(callee.routine)
                else:
                    uses.add(name)
        return {each: gathered[each] for each in code.outline.routines if each in gathered}

    def _add_helper(self, name: str, own: Code | None) -> bool:
        """Add the exercise's helper of that name, unless the student's own is to be used."""
        place = f"{name}.m"
        if place not in self.helpers or (own and name not in self.exercise.enforced):
            return False
        if place not in self._done:
            self._done.add(place)
            self.texts[place] = self.helpers[place]
            if own and own.outline.text.split() != self.helpers[place].split():
                self.notices.append(
                    f"Graded with the exercise's {name}, not with the one in {own.path}."
                )
            self.uses[name] = set(_names_in(self.helpers[place]))
            for mention in sorted(self.uses[name]):
                callee = self.scope.on_path(mention)
                if not self._add_helper(mention, callee) and callee:
                    self._pending.append(callee)
        return True

    def _edits(self, code: Code, routine: Routine, own: Callees) -> list[Edit]:
        graded_script = None if routine.is_function else self._scripts.get(code.place)
        edits = rewrite(code.outline, routine, own, graded_script)
        called = [name for name in routine.mentions & supplied_names() if routine.calls(name)]
        self._called.update(set(called).difference(own), *(WORD.findall(e.text) for e in edits))
        return edits


def _runs_whole(code: Code) -> bool:
    """Whether Octave would run its file as it is, so that a fault anywhere in it counts."""
    is_named = _called_as(code.place).rpartition(".")[2] == code.path.stem
    return code.routine is code.outline.main and is_named


def _function_file(code: Code, functions: list[Routine]) -> list[Edit]:
    """Edits that leave a file of these functions, whose name calls `code`."""
    outline, first = code.outline, functions[0]
    if _runs_whole(code):
        return _remove([function for function in outline.functions if function not in functions])
    edits = _keep_only(outline, functions)
    if first is not code.routine:
        entry = _ENTRY.format(code.routine.name) + ("end, " if first.is_closed else "")
        edits.insert(0, insert(first.statements[0].offset, entry))
    return edits


def _keep_only(outline: Outline, functions: list[Routine]) -> list[Edit]:
    edits = []
    position = 0
    for function in functions:
        edits.append(Edit(position, function.statements[0].offset, " "))
        position = function.statements[-1].end
        if function.statements[-1].silent:
            edits.append(insert(position, ";"))
    return [*edits, Edit(position, len(outline.text), "")]


def _remove(functions: list[Routine]) -> list[Edit]:
    return [Edit(each.statements[0].offset, each.statements[-1].end, "") for each in functions]


def _called_as(place: str) -> str:
    """`+tools/half.m` is called as `tools.half`, and `private/half.m` as `half`."""
    return re.sub(r"^private/|^@\w+/|\+|\.m$", "", place).replace("/", ".")


@lru_cache(maxsize=64)  # a whole class has the same helpers
def _names_in(text: str) -> frozenset[str]:
    """What a file of ours may call outside itself."""
    outline = Outline(text)
    names: set[str] = set()
    for routine in outline.routines:
        names |= routine.mentions - routine.variables
    return frozenset(names.difference(outline.by_name))


@cache
def driver_calls() -> frozenset[str]:
    """A student's file by one of these names would take over a step of the driver."""
    in_child = [DRIVER / f"grade_{name}.m" for name in ("fork", "driver", "encode")]
    return frozenset().union(*(_names_in(path.read_text("utf-8")) for path in in_child))
