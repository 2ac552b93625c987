"""The oracle of an exercise that is a Python module: its reference functions, called here."""

import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, redirect_stdout
from pathlib import Path
lazy import copy
lazy import traceback

import numpy as np

from grader.declaration import Arguments, Block, Exercise, Function, Part, Solution, Value
from grader.errors import ExerciseError, GradeError
from grader.exercise.oracle import Case, Cases, Outputs, Test, as_finite_arrays, tidy_printed
from grader.values.model import (
    LARGEST_EXACT,
    MAX_ENTRIES,
    Data,
    Handle,
    Unusable,
    as_array,
    leaves,
    shape_of,
)
lazy from grader.values.decode import decode
lazy from grader.values.encode import encode


@contextmanager
def authors_fault(source: Path | None, doing: str = "") -> Iterator[None]:
    """Report an exception raised by an exercise's own code with its place in that code."""
    try:
        yield
    except GradeError:
        raise
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == str(source)]
        if isinstance(error, SyntaxError):
            lines.append(error.lineno)
        where = f"{source}, line {lines[-1]}" if lines else str(source)
        raise ExerciseError(
            f"The exercise has an error, for its author to mend ({where}){doing}: "
            f"{type(error).__name__}: {error}"
        ) from error


class ReferenceOracle:
    def __init__(self, source: Path) -> None:
        self.source = source

    def cases(self, exercise: Exercise, seed: int) -> dict[str, Cases]:
        drawn = {}
        for part_id, (function, part) in exercise.parts().items():
            with authors_fault(self.source, f" in {part_id}"):
                rng = np.random.default_rng([seed, zlib.crc32(part_id.encode())])
                draws = [part.cases(rng, i) for i in range(part.draws)] if part.cases else []
                drawn[part_id] = Cases(
                    hidden=[_case(function, part, each) for each in (*draws, *part.chosen)],
                    example=_case(function, part, part.example),
                    edges=[_case(function, part, edge.arguments) for edge in part.edges],
                    mistaken=[],
                )
        return drawn

    def test(self, function: Function, part: Part) -> Test | None:
        if (accept := part.accept) is None:
            return None

        def accepts(case: Case, got: Outputs, expected: Outputs) -> bool:
            if all(isinstance(right, np.ndarray) for right in expected):
                if (arrays := as_finite_arrays(got, expected)) is None:
                    return False
                got = arrays
            elif any(
                type(one) is not type(right) for one, right in zip(got, expected, strict=True)
            ):
                return False
            with authors_fault(self.source, f" in {function.part_id(part)}"):
                return bool(accept(case.arguments, got, expected))

        return accepts

    def close(self) -> None:
        pass


def solve(
    function: Function, part: Part, solution: Solution, arguments: Arguments
) -> Outputs | None:
    """What a reference or a variant of it gives. None is an error, where the part asks for one."""
    printed = io.StringIO()
    try:
        with np.errstate(all="ignore"), redirect_stdout(printed) if part.prints else nullcontext():
            returned = solution(*map(_own_copy, arguments))
    except Exception:
        if part.raises:
            return None
        raise
    if part.raises:
        return ()
    count = len(function.gives)
    is_whole_value = count == 1 and function.gives[0].as_is
    outputs = returned if isinstance(returned, tuple) and not is_whole_value else (returned,)
    if count and len(outputs) != count:
        raise ValueError(f"{len(outputs)} outputs, but {count} declared")
    plain = tuple(map(plain_output, function.gives, outputs[:count], strict=True))
    return (*plain, tidy_printed(printed.getvalue())) if part.prints else plain


def _own_copy(argument: Data) -> object:
    if isinstance(argument, Handle):
        return argument.function
    if isinstance(argument, np.ndarray):
        return argument.copy()
    return copy.deepcopy(argument) if isinstance(argument, list | tuple | dict | set) else argument


def _case(function: Function, part: Part, raw: Arguments) -> Case:
    takes = function.takes
    required = sum(not value.optional for value in takes)
    if not isinstance(raw, tuple) or not required <= len(raw) <= len(takes):
        raise ValueError(f"a case must be a tuple of {len(takes)} arguments")
    arguments = tuple(map(plain_argument, takes, raw, strict=False))
    assert not isinstance(function.reference, str)
    answers = []
    for solution in (function.reference, *function.also_right):
        outputs = solve(function, part, solution, arguments)
        if part.raises and outputs is not None:
            raise ValueError("the part asks for an error, but the reference raises none")
        answers.append(outputs or ())
    for value, output in zip(function.gives, answers[0], strict=False):
        if not isinstance(output, np.ndarray) or value.as_is:
            continue
        if output.size > MAX_ENTRIES or not np.isfinite(output).all():
            raise ValueError(f"the reference must return at most {MAX_ENTRIES:,} finite numbers")
    return Case(arguments, tuple(answers), _blocks(function, arguments, answers[0]))


def _blocks(function: Function, arguments: Arguments, answer: Outputs) -> dict[str, list[Block]]:
    blocks = {}
    values = [
        *zip(function.takes, arguments, strict=False),
        *zip(function.gives, answer, strict=False),
    ]
    for value, array in values:
        if value.blocks:
            blocks[value.name] = list(value.blocks(*arguments))
            sizes = [max(block.rows, 0) * block.columns for block in blocks[value.name]]
            if min(sizes) < 1 or shape_of(array) != (sum(sizes),):
                raise ValueError(f"the blocks of {value.name} do not add up to it")
    return blocks


def plain_argument(value: Value, raw: object) -> Data:
    """An argument as it is passed: lists of numbers become arrays, and counts stay counts."""
    if isinstance(raw, int) or type(raw) is np.int64:
        return raw if value.as_is and isinstance(raw, bool) else int(raw)
    if value.as_is or (array := as_array(raw)) is None:  # type: ignore[arg-type]
        return _as_it_is(value, raw)
    array = array.astype(int if value.labels else _class_for(array), order="C")
    return array if array.ndim else array[()]  # a NumPy scalar is a float that has a shape


def plain_output(value: Value, raw: object) -> Data:
    """An output as it is compared."""
    is_huge = type(raw) is int and abs(raw) >= LARGEST_EXACT
    if value.as_is or is_huge or (array := as_array(raw)) is None:  # type: ignore[arg-type]
        return _as_it_is(value, raw)
    return np.asarray(array, float if array.dtype == bool else _class_for(array))


def _class_for(array: np.ndarray) -> np.dtype:
    if array.dtype == object or (array.dtype == int and (abs(array) < LARGEST_EXACT).all()):
        return np.dtype(float)
    return array.dtype


def _as_it_is(value: Value, raw: object) -> Data:
    if isinstance(raw, Handle | str):
        return raw
    plain = decode(encode(raw).tobytes())
    for leaf in leaves(plain):
        if isinstance(leaf, Unusable):
            raise ValueError(f"{value.name} holds {leaf.description}")
    return plain
