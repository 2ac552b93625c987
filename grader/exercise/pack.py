"""A pack is an exercise as plain JSON: its declaration, and tables in place of its solutions."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from grader.declaration import Block, Edge, Exercise, Function, Mistake, Part, Value
from grader.errors import ExerciseError, InputError
from grader.exercise.cases import Case, Task
from grader.exercise.load import validate

FORMAT = 1
MAX_BYTES = 32 * 2**20
_KIND = "grade pack"
_NUMBER = (int, float)
# The fields that are data already, and the JSON types that each may have.
_PLAIN: dict[type, dict[str, type | tuple[type, ...]]] = {
    Exercise: {"title": str, "name": str},
    Function: {"task": str},
    Value: {"name": str, "doc": str}
    | dict.fromkeys(("labels", "up_to_sign", "diagonal", "curve"), bool),
    Part: {"title": str, "suffix": str, "required": bool}
    | dict.fromkeys(("points", "tolerance", "floor", "time"), _NUMBER),
    Mistake: {"id": str, "message": str, "hint": str, "tolerance": (*_NUMBER, type(None))},
    Block: {"name": str, "rows": int, "columns": int, "bias": bool},
}
Declared = TypeVar("Declared")


def make_pack(exercise: Exercise, seed: int) -> tuple[bytes, list[str]]:
    """Return the pack, and what could not go into it. `seed` must never be used for grading."""
    left_out = [
        f"{id_} is judged by the exercise's own code, so the pack cannot check it."
        for id_, (_, part) in exercise.parts().items()
        if part.accept
    ]
    if len(left_out) == len(exercise.parts()):
        raise InputError(f"Nothing can be packed. {' '.join(left_out)}")
    record = {
        "kind": _KIND,
        "format": FORMAT,
        **_plain(exercise),
        "notices": left_out,
        "enforced": list(exercise.enforced),
        "helpers": exercise.helper_texts(),
        "functions": [
            _function_record(exercise, function, seed) for function in exercise.functions
        ],
    }
    if len(content := json.dumps(record, separators=(",", ":")).encode()) > MAX_BYTES:
        raise InputError(f"The pack would be larger than {MAX_BYTES >> 20} MB.")
    return content, left_out


def _function_record(exercise: Exercise, function: Function, seed: int) -> dict[str, Any]:
    def value_record(value: Value) -> dict[str, Any]:
        links = {"gradient_of": value.gradient_of, "independent_of": list(value.independent_of)}
        return {**_plain(value), **links, "unrolled": bool(value.blocks)}

    def part_record(part: Part) -> dict[str, Any]:
        task, other = (Task(exercise, function, part, each) for each in (seed, seed + 1))
        # A case that is the same for every seed is a hidden case as well.
        fixed = {_key(case.arguments) for case in other.hidden}
        practice = [case for case in task.hidden if _key(case.arguments) not in fixed]
        notes = [edge.note for edge in part.edges]
        with task.blame():
            return {
                **_plain(part),
                "checks": list(part.checks),
                "example": _case_record(task, task.example),
                "cases": [_case_record(task, case) for case in practice],
                "edges": [
                    [_case_record(task, c), note] for c, note in zip(task.edges, notes, strict=True)
                ],
            }

    return {
        **_plain(function),
        "name": function.name,
        "takes": list(map(value_record, function.takes)),
        "gives": list(map(value_record, function.gives)),
        "builds_on": list(function.builds_on),
        "placeholder": function.placeholder and _arrays(function.placeholder),
        "mistakes": list(map(_plain, function.mistakes)),
        "parts": [part_record(part) for part in function.parts if not part.accept],
    }


def _case_record(task: Task, case: Case) -> dict[str, Any]:
    mistakes = task.function.mistakes if any(case is scored for scored in task.scored) else ()
    return {
        "arguments": _arrays(case.arguments),
        "answers": list(map(_arrays, case.answers)),
        "mistakes": [_arrays(task.solve(mistake.variant, case.arguments)) for mistake in mistakes],
        "blocks": {name: list(map(_plain, blocks)) for name, blocks in case.blocks.items()},
    }


def read_pack(path: Path) -> Exercise:
    """Nothing in the file is run here. Its helpers run only in the sandbox, like a submission."""
    try:
        if path.stat().st_size > MAX_BYTES:
            raise ValueError(f"it is larger than {MAX_BYTES >> 20} MB")
        record = json.loads(path.read_bytes())
        if record["kind"] != _KIND:
            raise ValueError("it is of another kind")
        if record["format"] != FORMAT:
            raise InputError(
                f"{path.name} was made by a later version of grade. Upgrade to open it."
            )
        exercise = _build(
            Exercise,
            record,
            functions=list(map(_function, record["functions"])),
            helpers=dict(
                zip(record["helpers"], _texts([*record["helpers"].values()]), strict=True)
            ),
            enforced=_texts(record["enforced"]),
            notices=_texts(record["notices"]),
            practice=True,
        )
        validate(exercise)
        for function, part in exercise.parts().values():
            task = Task(exercise, function, part, 0)
            for mistake in function.mistakes:
                list(task.mistaken(mistake))
    except (
        ValueError,
        OverflowError,
        LookupError,
        TypeError,
        AttributeError,
        RecursionError,
        ExerciseError,
    ) as error:
        detail = error.__cause__ or error
        raise InputError(f"{path.name} is not a pack, or is damaged: {detail}") from error
    return exercise


def _function(record: dict[str, Any]) -> Function:
    table: dict[str, dict[str, Any]] = {}

    def remember(case: dict[str, Any]) -> tuple[Any, ...]:
        arguments = tuple(case["arguments"])
        if case["mistakes"] or _key(arguments) not in table:
            table[_key(arguments)] = case
        return arguments

    def lookup(column: str, index: int) -> Callable[..., Any]:
        return lambda *arguments: tuple(table[_key(arguments)][column][index])

    def value(record: dict[str, Any]) -> Value:
        def blocks(*arguments: Any) -> list[Block]:
            return [
                _build(Block, each) for each in table[_key(arguments)]["blocks"][record["name"]]
            ]

        return _build(
            Value,
            record,
            blocks=blocks if record["unrolled"] else None,
            gradient_of=record["gradient_of"] and tuple(_texts(record["gradient_of"])),
            independent_of=_texts(record["independent_of"]),
        )

    def part(record: dict[str, Any]) -> Part:
        cases = list(map(remember, record["cases"]))
        return _build(
            Part,
            record,
            example=remember(record["example"]),
            cases=lambda _, index: cases[index],
            draws=len(cases),
            checks=_texts(record["checks"]),
            edges=[Edge(remember(case), *_texts([note])) for case, note in record["edges"]],
        )

    parts = list(map(part, record["parts"]))
    answers = max((len(case["answers"]) for case in table.values()), default=1)
    reference, *also_right = (lookup("answers", index) for index in range(answers))
    reference.__name__ = record["name"]
    placeholder = record["placeholder"] and tuple(
        np.array(one, float) for one in record["placeholder"]
    )
    return _build(
        Function,
        record,
        reference=reference,
        also_right=also_right,
        takes=list(map(value, record["takes"])),
        gives=list(map(value, record["gives"])),
        parts=parts,
        mistakes=[
            _build(Mistake, m, variant=lookup("mistakes", i))
            for i, m in enumerate(record["mistakes"])
        ],
        builds_on=_texts(record["builds_on"]),
        placeholder=placeholder,
    )


def _plain(declared: Any) -> dict[str, Any]:
    return {name: np.asarray(getattr(declared, name)).item() for name in _PLAIN[type(declared)]}


def _build(kind: type[Declared], record: dict[str, Any], **rest: Any) -> Declared:
    for name, types in _PLAIN[kind].items():
        if not isinstance(record[name], types):
            raise TypeError(f"'{name}' has the wrong type")
    return kind(**{name: record[name] for name in _PLAIN[kind]}, **rest)


def _texts(items: Any) -> list[str]:
    if not isinstance(items, list) or not all(isinstance(item, str) for item in items):
        raise TypeError("a list of texts holds something else")
    return items


def _arrays(values: Sequence[Any]) -> list[Any]:
    return [np.asarray(value).tolist() for value in values]


def _key(arguments: Sequence[Any]) -> str:
    return repr(_arrays(arguments))
