"""A pack is an exercise as plain JSON: its declaration, and tables in place of its solutions."""

import base64
import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from grader.declaration import Block, Edge, Exercise, Function, Mistake, Part, Value
from grader.errors import InputError
from grader.exercise import oracle
from grader.exercise.oracle import Case, Cases, Outputs, Test, as_finite_arrays
from grader.exercise.question import make_questions
from grader.exercise.reference import plain_argument, plain_output
from grader.exercise.validate import validate
from grader.languages import LANGUAGES
from grader.values.decode import GarbledError, decode
from grader.values.model import Data, as_array
lazy from grader.exercise.runner import CodeTest, Confinement, Runner

KIND, FORMAT = "grade pack", 2
MAX_BYTES = 32 * 2**20

type Record = dict[str, Any]
_NUMBER = (int, float)
_TEXTS = list
# The fields that are data already, and the JSON types that each may have.
PLAIN: dict[type, dict[str, Any]] = {
    Exercise: dict.fromkeys(("title", "name", "native"), str)
    | dict.fromkeys(("enforced", "notices", "languages"), _TEXTS),
    Function: {"task": str, "script": bool, "builds_on": _TEXTS},
    Value: {"name": str, "doc": str, "independent_of": _TEXTS}
    | dict.fromkeys(
        ("labels", "up_to_sign", "diagonal", "curve", "as_is", "optional", "digits", "of_code"),
        bool,
    ),
    Part: {
        "title": str,
        "suffix": str,
        "code": str,
        "floor": (*_NUMBER, type(None)),
        "check_class": (bool, type(None)),
    }
    | dict.fromkeys(("points", "tolerance", "time"), _NUMBER)
    | dict.fromkeys(("required", "raises", "prints", "share", "check_shape"), bool)
    | dict.fromkeys(("checks", "forbid", "require"), _TEXTS),
    Mistake: {"id": str, "message": str, "hint": str, "tolerance": (*_NUMBER, type(None))},
    Block: {"name": str, "rows": int, "columns": int, "bias": bool},
}
_DAMAGE = (
    ValueError, OverflowError, LookupError, TypeError, AttributeError, RecursionError, GarbledError
)  # fmt: skip


class PackOracle:
    """The cases that were stored, whatever the seed."""

    def __init__(self) -> None:
        self.stored: dict[str, Cases] = {}
        self.tests: dict[str, Test] = {}
        self.runner: Runner | None = None

    def cases(self, exercise: Exercise, seed: int) -> dict[str, Cases]:
        return self.stored

    def test(self, function: Function, part: Part) -> Test | None:
        return self.tests.get(function.part_id(part))

    def close(self) -> None:
        if self.runner:
            self.runner.close()


def read_pack(path: Path, confinement: Confinement) -> tuple[Exercise, PackOracle]:
    """Nothing in the file is run here. Its helpers and tests run only in the sandbox."""
    try:
        if path.stat().st_size > MAX_BYTES:
            raise ValueError(f"it is larger than {MAX_BYTES >> 20} MB")
        record = json.loads(path.read_bytes())
        if record["kind"] != KIND:
            raise ValueError("it is of another kind")
        if record["format"] not in (1, FORMAT):
            raise InputError(
                f"{path.name} was made by a later version of grade. Upgrade to open it."
            )
        return _PackReader(record, confinement).read()
    except _DAMAGE as error:
        raise InputError(f"{path.name} is not a pack, or is damaged: {error}") from error


class _PackReader:
    def __init__(self, record: Record, confinement: Confinement) -> None:
        self.record, self.confinement = record, confinement
        self.oracle = PackOracle()

    def read(self) -> tuple[Exercise, PackOracle]:
        record = self.record
        helpers = dict(zip(record["helpers"], _texts([*record["helpers"].values()]), strict=True))
        functions = list(map(self._function, record["functions"]))
        exercise = _build(Exercise, record, functions=functions, helpers=helpers, practice=True)
        if exercise.native not in ("", *LANGUAGES):
            raise ValueError("it is in an unknown language")
        validate(exercise)
        for function, stored in zip(functions, record["functions"], strict=True):
            for part, table in zip(function.parts, stored["parts"], strict=True):
                self.oracle.stored[function.part_id(part)] = self._cases(function, part, table)
                if test := table.get("test"):
                    self.oracle.tests[function.part_id(part)] = self._test(exercise, test)
        for question in make_questions(exercise, self.oracle.stored, self.oracle).values():
            _ = question.matches  # what is damaged shows now, and not while grading
        return exercise, self.oracle

    def _function(self, record: Record) -> Function:
        def part(table: Record) -> Part:
            edges = [Edge((), *_texts([note])) for _, note in table["edges"]]
            return _build(Part, table, edges=edges)

        gives = list(map(_value, record["gives"]))
        placeholder = record["placeholder"]
        if placeholder and not isinstance(placeholder, str):
            placeholder = self._values(plain_output, gives, placeholder)
        return _build(
            Function,
            record,
            reference=_texts([record["name"]])[0],
            takes=list(map(_value, record["takes"])),
            gives=gives,
            parts=list(map(part, record["parts"])),
            mistakes=[
                _build(Mistake, mistake, variant=oracle.stored) for mistake in record["mistakes"]
            ],
            placeholder=placeholder,
        )

    def _cases(self, function: Function, part: Part, table: Record) -> Cases:
        def outputs(stored: list[Any]) -> Outputs:
            if len(stored) != (0 if part.raises else len(function.gives) + part.prints):
                raise ValueError(f"a case of {function.name} has the wrong number of outputs")
            return self._values(plain_output, function.gives, stored)

        def case(stored: Record) -> Case:
            blocks = {
                value.name: [_build(Block, block) for block in stored["blocks"][value.name]]
                for value in (*function.takes, *function.gives)
                if value.blocks
            }
            arguments = self._values(plain_argument, function.takes, stored["arguments"])
            answers = tuple(map(outputs, stored["answers"]))
            if len(answers) != len(table["example"]["answers"]):
                raise ValueError(f"a case of {function.name} lacks an answer")
            context = _decoded(stored["context"]) if "context" in stored else None
            return Case(arguments, answers, blocks, context)

        scored = [table["example"], *table["cases"]]
        mistaken = []
        for position in range(len(function.mistakes)):
            results = [stored["mistakes"][position] for stored in scored]
            mistaken.append([None if result is None else outputs(result) for result in results])
        example, *hidden = map(case, scored)
        return Cases(example, hidden, [case(stored) for stored, _ in table["edges"]], mistaken)

    def _values(
        self, plain: Callable[[Value, object], Data], declared: Sequence[Value], stored: list[Any]
    ) -> tuple[Data, ...]:
        """Format 1 has real matrices as nested lists. Later ones have any value's wire form."""
        if self.record["format"] == 1:
            return tuple(map(plain, declared, stored, strict=True))
        return tuple(map(_decoded, stored))

    def _test(self, exercise: Exercise, record: Record) -> Test:
        if "code" not in record:
            return _within_a_region
        self.oracle.runner = self.oracle.runner or Runner(exercise, self.confinement)
        return CodeTest(
            self.oracle.runner, _texts([record["code"]])[0], _texts(record["names"]), {}
        )


def _within_a_region(case: Case, got: Outputs, expected: Outputs) -> bool:
    if (arrays := as_finite_arrays(got, expected)) is None:
        return False
    regions: Any = case.context
    for lows, highs in regions:
        bounds = zip(arrays, map(as_array, lows), map(as_array, highs), strict=True)
        if all(((low <= array) & (array <= high)).all() for array, low, high in bounds):
            return True
    return False


def _value(record: Record) -> Value:
    gradient_of = record["gradient_of"] and tuple(_texts(record["gradient_of"]))
    blocks = oracle.stored if record["unrolled"] else None
    return _build(Value, record, blocks=blocks, gradient_of=gradient_of)


def _decoded(text: str) -> Data:
    return decode(base64.b64decode(text, validate=True))


def _build[Declared](kind: type[Declared], record: Record, **rest: Any) -> Declared:
    """Fields that an earlier format lacks keep their defaults."""
    fields = {name: record[name] for name in PLAIN[kind] if name in record}
    for name, value in fields.items():
        if not isinstance(value, PLAIN[kind][name]):
            raise TypeError(f"'{name}' has the wrong type")
        if isinstance(value, list):
            _texts(value)
    return kind(**fields, **rest)


def _texts(items: object) -> list[str]:
    if not isinstance(items, list) or not all(isinstance(item, str) for item in items):
        raise TypeError("a list of texts holds something else")
    return items
