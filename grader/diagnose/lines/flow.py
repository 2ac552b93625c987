"""Which steps of a function feed which, as far as reading it can tell."""

from collections.abc import Callable, Iterable
from functools import cached_property

from grader.languages.editing import Does, Role, Sketch, Step
from grader.values.calls import Editable

# These say how large something is, or make room for it: no value passes through them.
_SETTING_UP = {"zeros", "zeros_like", "empty", "ones", "size", "len", "length", "numel", "rows"}
_PACKING = {
    "array",
    "concatenate",
    "hstack",
    "ravel",
    "flatten",
    "reshape",
    "copy",
    "float",
    "item",
}


class Flow:
    """Steps go by their index in the sketch."""

    def __init__(self, code: Editable, sketch: Sketch) -> None:
        self.code, self.sketch, self.steps = code, sketch, sketch.steps

    def texts(self, step: Step, role: Role) -> list[str]:
        """The text of each of a step's pieces that has this role."""
        return [self.code.text[slice(*piece.span)] for piece in step.pieces if piece.role & role]

    def setters(self, name: str, before: int | None = None) -> list[int]:
        """The steps above one, or above the end, whose value of a variable may still hold there."""
        blocks = () if before is None else self.steps[before].blocks
        found = []
        for index in reversed(range(len(self.steps) if before is None else before)):
            step = self.steps[index]
            if name in step.sets:
                found.append(index)
                if step.blocks == blocks[: len(step.blocks)]:
                    break
        return found[::-1]

    @cached_property
    def sources(self) -> list[set[int]]:
        """For each step, those above it that it takes values from, or that decide if it runs."""
        sources = []
        for index, step in enumerate(self.steps):
            names = () if self.sets_up(index) else step.reads
            sources.append(
                {*step.blocks, *(s for name in names for s in self.setters(name, index))}
            )
        return sources

    def behind(
        self, starts: Iterable[int], stop_at: Callable[[int], bool] = lambda index: False
    ) -> set[int]:
        """Those steps and all that feeds them, without looking behind those to stop at."""
        found = set(starts)
        pending = list(found)
        while pending:
            if not stop_at(index := pending.pop()):
                pending += self.sources[index] - found
                found |= self.sources[index]
        return found

    def last_work(self, name: str) -> list[int]:
        """The last steps that compute anything toward a variable's final value."""
        reached = self.behind(self.setters(name), stop_at=self.works)
        return sorted(index for index in reached if self.works(index))

    def sets_up(self, index: int) -> bool:
        """Whether a step only takes a size, or makes an array to fill in."""
        step = self.steps[index]
        whole = Role.CALL | Role.RESULT
        is_one_call = any(piece.role & whole == whole for piece in step.pieces)
        callees = self.texts(step, Role.CALLEE)
        return is_one_call and bool(callees) and _SETTING_UP.issuperset(callees)

    def works(self, index: int) -> bool:
        """Whether a step computes something, rather than setting up or passing a value on."""
        step = self.steps[index]
        if step.does in (Does.LOOP, Does.OTHER) or self.sets_up(index):
            return False
        operators = set(self.texts(step, Role.OPERATOR)) - {"=", ":"}
        return bool(operators or set(self.texts(step, Role.CALLEE)) - _PACKING - _SETTING_UP)
