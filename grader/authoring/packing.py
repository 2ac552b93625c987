"""Write a pack: all that students need to check their work, and no solution."""

import base64
import json
from collections.abc import Iterable
from typing import Any

import numpy as np

from grader.declaration import Exercise, Function, Value
from grader.errors import InputError
from grader.exercise.oracle import Case, Oracle, Outputs
from grader.exercise.pack import FORMAT, KIND, MAX_BYTES, PLAIN, Record
from grader.exercise.question import Question, make_questions
from grader.exercise.reference import authors_fault
from grader.exercise.runner import CodeTest
from grader.values.encode import encode


def make_pack(exercise: Exercise, oracle: Oracle, seed: int) -> tuple[bytes, list[str]]:
    """Return the pack, and what could not go into it. `seed` must never be used for grading."""
    if exercise.practice:
        raise InputError(f"{exercise.name} is a pack already.")
    questions = make_questions(exercise, oracle.cases(exercise, seed), oracle)
    others = oracle.cases(exercise, seed + 1)
    parts, left_out = {}, []
    for part_id, question in questions.items():
        if reason := _why_not(question):
            left_out.append(f"{part_id} cannot be checked by the pack: {reason}.")
        else:
            with authors_fault(exercise.source, f" in {part_id}"):
                parts[part_id] = _part(question, others[part_id].hidden)
    if not parts:
        raise InputError(f"Nothing can be packed. {' '.join(left_out)}")
    record = {
        "kind": KIND,
        "format": FORMAT,
        **_plain(exercise),
        "notices": left_out,
        "helpers": exercise.helper_texts(),
        "functions": [_function(function, parts) for function in exercise.functions],
    }
    if len(content := json.dumps(record, separators=(",", ":")).encode()) > MAX_BYTES:
        raise InputError(f"The pack would be larger than {MAX_BYTES >> 20} MB.")
    return content, left_out


def _why_not(question: Question) -> str | None:
    if isinstance(question.test, CodeTest):
        return "its test calls the solution" if question.test.solution else None
    if question.test and not question.part.regions:
        return "its `accept` is code that may give the solution away, and it has no `regions`"
    return None


def _function(function: Function, parts: dict[str, Record]) -> Record:
    placeholder = function.placeholder
    ids = map(function.part_id, function.parts)
    return {
        **_plain(function),
        "name": function.name,
        "takes": list(map(_value, function.takes)),
        "gives": list(map(_value, function.gives)),
        "placeholder": _encoded(placeholder) if isinstance(placeholder, tuple) else placeholder,
        "mistakes": list(map(_plain, function.mistakes)),
        "parts": [parts[part_id] for part_id in ids if part_id in parts],
    }


def _value(value: Value) -> Record:
    return {**_plain(value), "gradient_of": value.gradient_of, "unrolled": bool(value.blocks)}


def _part(question: Question, other_seeds: list[Case]) -> Record:
    mistaken = [list(question.mistaken(mistake)) for mistake in question.function.mistakes]
    example, *hidden = (
        _case(question, case, [results[number] for results in mistaken])
        for number, case in enumerate(question.scored)
    )
    # A case that is the same for every seed is a hidden case of the real grading too.
    fixed = [_encoded(case.arguments) for case in other_seeds]
    drawn = hidden[: len(hidden) - question.chosen]
    edges = zip(question.edges, question.part.edges, strict=True)
    record = {
        **_plain(question.part),
        "example": example,
        "cases": [case for case in drawn if case["arguments"] not in fixed],
        "edges": [[_case(question, case, []), edge.note] for case, edge in edges],
    }
    if isinstance(question.test, CodeTest):
        record["test"] = {"code": question.test.code, "names": question.test.names}
    elif question.test:
        record["test"] = {"regions": True}
    return record


def _case(question: Question, case: Case, mistaken: list[Outputs | None]) -> Record:
    context: object = case.context
    if question.part.regions:
        expected = tuple(case.answers[0][index] for index in question.checked)
        context = list(question.part.regions(case.arguments, expected))
    return {
        "arguments": _encoded(case.arguments),
        "answers": list(map(_encoded, case.answers)),
        "mistakes": [None if result is None else _encoded(result) for result in mistaken],
        "blocks": {name: list(map(_plain, blocks)) for name, blocks in case.blocks.items()},
        "context": _encoded([context if question.test else None])[0],
    }


def _encoded(values: Iterable[object]) -> list[str]:
    return [base64.b64encode(encode(value)).decode() for value in values]


def _plain(declared: Any) -> Record:
    return {name: np.asarray(getattr(declared, name)).tolist() for name in PLAIN[type(declared)]}
