"""The oracle of an exercise that is a folder: the instructor's own solution, run confined."""

import zlib
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import PurePosixPath
from typing import NamedTuple

import numpy as np

from grader.declaration import Exercise, Function, Part
from grader.exercise.manifest import Table
from grader.exercise.oracle import Case, Cases, Outputs, tidy_printed
from grader.exercise.runner import CodeTest, Files, Runner
from grader.languages.authoring import ARGUMENTS, CASE_NUMBER, SEED, VARIABLES
from grader.languages.program import WORD, Program
from grader.observe.errors import place_of
from grader.values.calls import Batch, Outcome, Raised, Returned, Stopped
from grader.values.model import Data, Grid, Handle, Holds, Unusable, leaves

_EXAMPLE_SEED = 1  # the public example is the same for everyone


class Setup(NamedTuple):
    """Code that makes one or more cases."""

    key: str  # where it stands in exercise.toml
    code: str
    draws: int = 1


class Recipe(NamedTuple):
    """How to make one part's cases."""

    table: Table
    setups: list[Setup]  # the example's, then those of the hidden cases
    arguments: str
    output_names: list[str]  # what the call and the test call the scored outputs


class _Drawn(NamedTuple):
    arguments: tuple[Data, ...]
    variables: Data


class SolutionOracle:
    def __init__(
        self,
        runner: Runner,
        solution: Files,
        mistakes: Mapping[str, Files],
        recipes: Mapping[str, Recipe],
    ) -> None:
        self.runner, self.solution, self.mistakes, self.recipes = (
            runner,
            solution,
            mistakes,
            recipes,
        )
        self.language = runner.language
        self._tests: dict[str, CodeTest] = {}

    def cases(self, exercise: Exercise, seed: int) -> dict[str, Cases]:
        parts = exercise.parts()
        drawn = self._draw(exercise, seed)
        self.runner.restart()  # like students' code, the solution finds nothing left by a set-up
        batches = {id_: self._batch(*parts[id_], drawn[id_]) for id_ in parts}
        observed = self.runner.run(self.program, list(batches.values()))
        cases = {}
        for part_id, (function, part) in parts.items():
            made = []
            for one, outcome in zip(drawn[part_id], observed[batches[part_id]], strict=True):
                answer = self._right_outputs(function, part, one, outcome)
                made.append(Case(one.arguments, (answer,), context=one.variables))
            made = _with_struct_arrays_alike(made)
            chosen = sum(setup.key == "cases" for setup in self.recipes[part_id].setups[1:])
            cases[part_id] = Cases(made[0], made[1:], edges=[], mistaken=[], chosen=chosen)
            self._require_passable(function, part, made)
        for name, program in self._wrong_programs.items():
            affected = [
                id_ for id_, (f, _) in parts.items() if any(m.id == name for m in f.mistakes)
            ]
            own = {id_: self._batch(*parts[id_], drawn[id_]) for id_ in affected}
            observed = self.runner.run(program, list(own.values()))
            for part_id, batch in own.items():
                results = [self._outputs(*parts[part_id], outcome) for outcome in observed[batch]]
                cases[part_id].mistaken.append(results)
        return cases

    def test(self, function: Function, part: Part) -> CodeTest | None:
        recipe = self.recipes[function.part_id(part)]
        if (code := recipe.table.values.get("test")) is None:
            return None
        calls_it = not self._solution_names.isdisjoint(WORD.findall(code))
        test = CodeTest(self.runner, code, recipe.output_names, self.solution if calls_it else {})
        return self._tests.setdefault(function.part_id(part), test)  # it keeps its program

    def close(self) -> None:
        self.runner.close()

    @cached_property
    def _solution_names(self) -> set[str]:
        names = {PurePosixPath(name).stem for name in self.solution}
        for content in self.solution.values():
            described = self.language.AUTHORING.describe(content.decode("utf-8-sig", "replace"))
            names.update(each.name for each in described if each.name)
        return names

    @cached_property
    def _scripts(self) -> dict[tuple[str, int], str]:
        """A script's name for each part's each set-up."""
        keys = [(id_, n) for id_, each in self.recipes.items() for n in range(len(each.setups))]
        return {key: f"grade_setup_{number}" for number, key in enumerate(keys)}

    @cached_property
    def program(self) -> Program:
        scripts = {}
        for (part_id, number), name in self._scripts.items():
            recipe = self.recipes[part_id]
            setup, values = recipe.setups[number], recipe.table.values
            # A script is given every variable of the set-up, and a test those that it names.
            words = WORD.findall(values.get("test", "") if "call" in values else setup.code)
            keep = sorted(set(words) & set(WORD.findall(setup.code)) - {CASE_NUMBER})
            try:
                scripts[name] = self.language.AUTHORING.setup_script(
                    setup.code, recipe.arguments, keep
                )
            except ValueError as error:
                raise recipe.table.error(setup.key, str(error)) from None
        return self.runner.program(self.solution, scripts)

    @cached_property
    def _wrong_programs(self) -> dict[str, Program]:
        return {name: self.runner.program(files, {}) for name, files in self.mistakes.items()}

    def _draw(self, exercise: Exercise, seed: int) -> dict[str, list[_Drawn]]:
        batches = {}
        for (part_id, number), script in self._scripts.items():
            setup = self.recipes[part_id].setups[number]
            entropy = [seed if number else _EXAMPLE_SEED, zlib.crc32(part_id.encode()), number]
            seeds = np.random.SeedSequence(entropy).generate_state(setup.draws).tolist()
            given = ({SEED: each, CASE_NUMBER: count} for count, each in enumerate(seeds, 1))
            calls = tuple((variables,) for variables in given)
            batches[part_id, number] = Batch(
                script, calls, object(), variables=(ARGUMENTS, VARIABLES)
            )
        observed = self.runner.run(self.program, list(batches.values()))
        drawn: dict[str, list[_Drawn]] = {part_id: [] for part_id in self.recipes}
        for (part_id, number), batch in batches.items():
            recipe = self.recipes[part_id]
            drawn[part_id] += (self._drawn(recipe, number, each) for each in observed[batch])
        return drawn

    def _drawn(self, recipe: Recipe, number: int, outcome: Outcome) -> _Drawn:
        table, key = recipe.table, recipe.setups[number].key
        if not isinstance(outcome, Returned):
            also = " or the call's arguments" if recipe.arguments and key != "call" else ""
            raise table.error(key, f"it{also} cannot run: {self._trouble(outcome, placed=False)}")
        arguments, variables = outcome.values
        _require_plain(table, key, "it makes", [arguments, variables], handles=True)
        if "call" not in table.values:
            return _Drawn((variables,), variables)
        assert isinstance(arguments, Grid | list)
        return _Drawn(
            tuple(arguments.items if isinstance(arguments, Grid) else arguments), variables
        )

    def _batch(self, function: Function, part: Part, drawn: Sequence[_Drawn]) -> Batch:
        return Batch(
            function.name,
            tuple(one.arguments for one in drawn),
            account=object(),
            time=part.time,
            outputs=max(function.checked_by(part), default=-1) + 1,
            variables=function.variables_of(part),
            code=part.code,
            listen=part.prints,
        )

    def _outputs(self, function: Function, part: Part, outcome: Outcome) -> Outputs | None:
        if not isinstance(outcome, Returned):
            return None
        if part.raises:
            return ()
        values, count = outcome.values, len(function.gives)
        if len(function.returns) > 1 and function.variables_of(part) is None:
            values = tuple(self.language.unpack(values, None, True))
        outputs = (*values, *[None] * count)[:count]
        return (*outputs, tidy_printed(outcome.printed)) if part.prints else outputs

    def _right_outputs(
        self, function: Function, part: Part, drawn: _Drawn, outcome: Outcome
    ) -> Outputs:
        table = self.recipes[function.part_id(part)].table
        key = next(each for each in ("call", "code", "script") if each in table.values)
        if part.raises and isinstance(outcome, Raised) and outcome.deliberate:
            return ()
        if (outputs := self._outputs(function, part, outcome)) is None or part.raises:
            given = ", ".join(self.language.literal(one, 5) for one in drawn.arguments)[:300]
            trouble = (
                "raises no error" if outputs is not None else f"fails: {self._trouble(outcome)}"
            )
            raise table.error(
                "raises" if part.raises else key, f"given ({given}), the solution {trouble}"
            )
        scored = [outputs[index] for index in function.checked_by(part)]
        _require_plain(table, key, "the solution gives", scored, handles=False)
        for index in function.checked_by(part):
            if key != "call" and outputs[index] is None:
                raise table.error(
                    "variables", f"the solution does not set {function.gives[index].name}"
                )
        return outputs

    def _require_passable(self, function: Function, part: Part, cases: list[Case]) -> None:
        """Refuse a part that the solution itself would fail, or that checks nothing."""
        table = self.recipes[function.part_id(part)].table
        checked = function.scored_by(part)
        answers = [tuple(case.answers[0][index] for index in checked) for case in cases]
        if checked and all(output is None for answer in answers for output in answer) and cases[1:]:
            raise table.error("call", "the solution returns nothing. See `code` and `prints`")
        for case, answer in zip(cases, answers, strict=True):
            if (test := self.test(function, part)) and not test(case, answer, answer):
                outcome = test.outcome(case, answer, answer)
                trouble = (
                    ""
                    if isinstance(outcome, Returned | None)
                    else self._trouble(outcome, placed=False)
                )
                raise table.error(
                    "test", f"the solution's own answer does not pass it. {trouble}".strip()
                )

    def _trouble(self, outcome: Raised | Stopped | Returned, *, placed: bool = True) -> str:
        if not isinstance(outcome, Raised):
            is_slow = outcome == Stopped("time")
            return "it ran out of time (see the key `time`)" if is_slow else "it ended the program"
        place = place_of(outcome, self.program) if placed else None
        where = f" (solution/{place.location})" if place else ""
        return (
            outcome.lacks or self.language.ERRORS.quote(outcome).partition(" near line")[0]
        ) + where


def _with_struct_arrays_alike(cases: list[Case]) -> list[Case]:
    """A struct is an array of one wherever another case has a struct array in its place."""

    def alike(rows: list[tuple[Data, ...]]) -> list[tuple[Data, ...]]:
        places = set()
        for row in rows:
            places |= {
                at for at, one in enumerate(row) if getattr(one, "holds", None) is Holds.STRUCTS
            }
        return [
            tuple(_as_grid(one) if at in places else one for at, one in enumerate(row))
            for row in rows
        ]

    arguments = alike([case.arguments for case in cases])
    answers = alike([case.answers[0] for case in cases])
    changed = zip(cases, arguments, answers, strict=True)
    return [case._replace(arguments=given, answers=(answer,)) for case, given, answer in changed]


def _as_grid(value: Data) -> Data:
    return Grid(Holds.STRUCTS, (1, 1), (value,)) if isinstance(value, dict) else value


def _require_plain(table: Table, key: str, verb: str, values: list[Data], *, handles: bool) -> None:
    for leaf in leaves(values):
        if isinstance(leaf, Unusable):
            raise table.error(key, f"{verb} {leaf.description}")
        if isinstance(leaf, Handle) and not handles:
            raise table.error(
                key, f"{verb} a function, which cannot be compared. Call it in `code`"
            )
        if isinstance(leaf, Handle):
            _require_plain(table, key, verb, list(leaf.captured.values()), handles=True)
