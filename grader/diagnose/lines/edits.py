"""Every small edit to one function, the likeliest first."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache
from math import prod
from string import digits
from typing import NamedTuple

from grader.diagnose.lines.flow import Flow
from grader.languages.editing import Does, Editing, Fault, Piece, Rewrite, Role, Span, Step
from grader.languages.program import WORD, blind

type Change = tuple[Span, str]
type Shape = tuple[int, ...]

_MAX_SIZES = 6
_OF_ARRAYS = (Fault.TRANSPOSE, Fault.SUM, Fault.AXIS, Fault.FIRST_ENTRY, Fault.ELEMENTWISE)


class Edit(NamedTuple):
    """One edit. Only `fault`, `line` and `piece` may be told to a student."""

    rank: int
    fault: Fault
    step: int
    line: int
    piece: str  # the text that it is about
    changes: tuple[Change, ...]


class Setting(NamedTuple):
    """What is known of a function beside its text."""

    shapes: Mapping[str, Shape] = frozendict()  # of its variables, the arguments first
    helpers: Sequence[str] = ()  # the functions that the task builds on
    outside: Collection[str] = ()  # variables that are set outside any function


def apply(text: str, changes: Sequence[Change]) -> str:
    """The text with those changes made, none of which overlap."""
    for (start, end), new in sorted(changes, reverse=True):
        text = text[:start] + new + text[end:]
    return text


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.DOTALL)


class Editor:
    """Lists the edits to one function."""

    def __init__(self, flow: Flow, editing: Editing, setting: Setting) -> None:
        self.flow, self.editing, self.setting = flow, editing, setting
        self.text, self.steps, sketch = flow.code.text, flow.steps, flow.sketch
        self.read = {name for step in self.steps for name in step.reads}
        self.first_set = dict.fromkeys(sketch.parameters if flow.code.name else setting.shapes, -1)
        for index, step in enumerate(self.steps):
            for name in step.sets if step.does is not Does.RETURN else ():
                self.first_set.setdefault(name, index)
        self.fillings = {"<helper>": list(setting.helpers), **self._sizes()}

    def edits(self, rank: int) -> Iterator[Edit]:
        """The edits of one rank, from the top of the function down."""
        rewrites = [rewrite for rewrite in self.editing.rewrites if rewrite.rank == rank]
        fitting: dict[Role, list[Rewrite]] = {}  # comparing flags is slow
        if rank == 1:
            yield from self._renamings()
            yield from self._respelling()
        for index, step in enumerate(self.steps):
            for piece in step.pieces:
                role = piece.role
                if role & Role.INDEXED:
                    role = Role(0)
                elif role & Role.INDEX:
                    role &= ~Role.VARIABLE  # a counter is not transposed or sliced
                if role not in fitting:
                    fitting[role] = [rewrite for rewrite in rewrites if role & rewrite.role]
                for rewrite in fitting[role]:
                    if self._may_matter(rewrite.fault, step, piece):
                        yield from self._rewritten(index, piece, rewrite)
                yield from (edit for edit in self._structural(index, piece) if edit.rank == rank)

    def _may_matter(self, fault: Fault, step: Step, piece: Piece) -> bool:
        """What is done to arrays is not tried where there are only single numbers."""
        if fault not in _OF_ARRAYS:
            return True
        span = step.span if piece.role & (Role.OPERATOR | Role.CALLEE) else piece.span
        names = WORD.findall(self.text, *span)
        shapes = [self.setting.shapes.get(name) for name in names if name in self.first_set]
        return (
            any(shape is None or prod(shape) != 1 for shape in shapes)
            or "(" in self.text[slice(*span)]
        )

    def _sizes(self) -> dict[str, list[str]]:
        """Code for the sizes that the arguments have, and for the likeliest counts of examples."""
        counts, columns = [], []
        rows: dict[int, str] = {}
        for name, shape in self.setting.shapes.items():
            if self.first_set.get(name) != -1:
                continue
            if not any(size > 1 for size in shape):
                counts.append(name)
                continue
            rows.setdefault(shape[0], self.editing.rows.format(name))
            if shape[1:] > (1,):
                columns.append(self.editing.columns.format(name))
        most = [rows[size] for size in sorted(rows, reverse=True)]
        return {
            "<rows>": most[:2],
            "<argument>": counts[:_MAX_SIZES],
            "<size>": [*most, *columns, *counts][: 2 * _MAX_SIZES],
        }

    def _edit(self, rank: int, fault: Fault, index: int, span: Span, *changes: Change) -> Edit:
        line = self.flow.code.line + self.text.count("\n", 0, span[0])
        return Edit(rank, fault, index, line, self.text[slice(*span)], changes)

    def _rewritten(self, index: int, piece: Piece, rewrite: Rewrite) -> Iterator[Edit]:
        start, end = piece.span
        for found in _compiled(rewrite.pattern).finditer(self.text[start:end]):
            span = start + found.start(), start + found.end()
            about = (
                span
                if rewrite.role is Role.STATEMENT and rewrite.fault is Fault.BRACKETS
                else piece.span
            )
            for template in rewrite.templates:
                for new in map(found.expand, self._filled(template)):
                    if new != found[0]:
                        yield self._edit(rewrite.rank, rewrite.fault, index, about, (span, new))

    def _filled(self, template: str) -> list[str]:
        for blank, fillings in self.fillings.items():
            if blank in template:
                return [template.replace(blank, filling) for filling in fillings]
        return [template]

    def _structural(self, index: int, piece: Piece) -> Iterator[Edit]:
        """The edits that are the same in any language."""
        if piece.role & Role.VARIABLE:
            yield from self._other_variables(index, piece.span)
        elif piece.role & Role.TARGET:
            yield from self._other_targets(index, piece.span)
        elif piece.role & Role.STATEMENT:
            nothing = self.editing.nothing + "\n" * self.text.count("\n", *piece.span)
            step, removal = self.steps[index], (piece.span, nothing)
            if not any(self.first_set.get(name) == index for name in step.sets):
                rank = 1 if step.does is Does.OTHER else 2
                yield self._edit(rank, Fault.STRAY, index, piece.span, removal)
            yield from self._moves(index, step, removal)

    def _other_variables(self, index: int, span: Span) -> Iterator[Edit]:
        name, shapes = self.text[slice(*span)], self.setting.shapes
        for other, first in self.first_set.items():
            if other == name or first >= index or name not in self.first_set:
                continue
            rank = 4
            if blind(other) == blind(name) or other not in self.read:
                rank = 1
            elif name not in shapes or shapes.get(other, shapes[name]) == shapes[name]:
                rank = 2
            yield self._edit(rank, Fault.VARIABLE, index, span, (span, other))

    def _other_targets(self, index: int, span: Span) -> Iterator[Edit]:
        name, outputs = self.text[slice(*span)], self.flow.sketch.outputs
        is_lost = name not in self.read and name not in outputs
        for other in dict.fromkeys((*outputs, *self.first_set)):
            is_alike = blind(other) == blind(name)
            if other != name and other.isidentifier() and (is_lost or is_alike):
                rank = 1 if is_alike or other in outputs else 2
                yield self._edit(rank, Fault.TARGET, index, span, (span, other))

    def _renamings(self) -> Iterator[Edit]:
        """A name from outside, or a fixed size, is wrong wherever it stands."""
        places: dict[str, list[tuple[int, Span]]] = defaultdict(list)
        for index, step in enumerate(self.steps):
            for role, span in step.pieces:
                text = self.text[slice(*span)]
                is_foreign = role & Role.VARIABLE and text not in self.first_set
                is_misspelt = role & (Role.VARIABLE | Role.TARGET) and self._spelt_like(text)
                if (
                    is_foreign
                    or is_misspelt
                    or (role & Role.NUMBER and text.isdigit() and int(text[:9]) > 2)
                ):
                    places[text].append((index, span))
        for text, found in places.items():
            (index, first), spans = found[0], {span for _, span in found}
            fault, others = Fault.FIXED_SIZE, self.fillings["<size>"]
            if text in self.first_set:
                fault, others = Fault.VARIABLE, self._spelt_like(text)
            elif not text.isdigit():
                fault = Fault.OUTSIDE_VARIABLE if text in self.setting.outside else Fault.VARIABLE
                others = [*others, *(name for name, at in self.first_set.items() if at < index)]
            for other in others:
                yield self._edit(1, fault, index, first, *((span, other) for span in spans))

    def _respelling(self) -> Iterator[Edit]:
        """Whoever writes `w1` for `W1` also writes `w2` for `W2`."""
        fellows: dict[str, list[tuple[int, Change]]] = defaultdict(list)
        for index, step in enumerate(self.steps):
            for role, span in step.pieces:
                name = self.text[slice(*span)]
                if role & (Role.VARIABLE | Role.TARGET) and (alike := self._spelt_like(name)):
                    fellows[name.rstrip(digits)].append((index, (span, alike[0])))
        for found in fellows.values():
            changes = dict(change for _, change in found)
            if len(set(changes.values())) > 1:
                index, (first, _) = found[0]
                yield self._edit(0, Fault.VARIABLE, index, first, *changes.items())

    def _spelt_like(self, name: str) -> list[str]:
        """The variables, set before this one, whose names differ from it only in case."""
        first = self.first_set.get(name, -1)
        return [n for n, at in self.first_set.items() if at < first and blind(n) == blind(name)]

    def _moves(self, index: int, step: Step, removal: Change) -> Iterator[Edit]:
        text, editing = self.text, self.editing
        statement = text[slice(*step.span)]
        is_first_setting = any(self.first_set.get(name) == index for name in step.sets)
        for at, loop in enumerate(self.steps[:-1]):
            if loop.does is not Does.LOOP or self.steps[at + 1].blocks[-1:] != (at,):
                continue
            fault, moved = Fault.INTO_LOOP, []
            if at in step.blocks:
                fault = Fault.OUT_OF_LOOP
                # Neither move may leave a variable without a value where it is read.
                if not is_first_setting:
                    moved.append((loop.block_end, editing.put_after(text, loop, statement)))
                if all(self.first_set.get(name, -1) < at for name in step.reads):
                    moved.append((loop.span[0], editing.put_before(text, loop.span[0], statement)))
            elif at > index and loop.blocks == step.blocks and self._changes_in(at, step):
                first = self.steps[at + 1].span[0]
                moved.append((first, editing.put_before(text, first, statement)))
            for offset, new in moved:
                rank = 1 if fault is Fault.INTO_LOOP else 2
                yield self._edit(rank, fault, index, step.span, removal, ((offset, offset), new))

    def _changes_in(self, loop: int, step: Step) -> bool:
        """Whether a loop sets any variable that an assignment sets or reads."""
        inside = {name for each in self.steps if loop in each.blocks for name in each.sets}
        return bool(step.sets) and not inside.isdisjoint((*step.sets, *step.reads))
