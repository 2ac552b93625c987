"""Read an exercise that is a folder: `exercise.toml`, `solution/`, `mistakes/` and `helpers/`."""

import re
import textwrap
from collections.abc import Iterator, Mapping
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from grader.declaration import Exercise, Function, Mistake, Part, Value
from grader.errors import ExerciseError
from grader.exercise.manifest import Table, read_manifest
from grader.exercise.oracle import stored
from grader.exercise.runner import Confinement, Files, Runner
from grader.exercise.solution import Recipe, Setup, SolutionOracle
from grader.exercise.validate import validate
from grader.languages import LANGUAGES, language_of
from grader.languages.authoring import CallText, Described
from grader.languages.program import WORD
from grader.languages.protocol import Language

SOLUTION, MISTAKES, HELPERS = "solution", "mistakes", "helpers"
TOLERANCE = 1e-6
_DRAWS = 8
_ASSIGNED = re.compile(r"(?m)(?:^|;)[ \t]*\[?(\w+(?:, *\w+)*)\]? *=(?!=)")


class _Asked(NamedTuple):
    """One [[part]], with the function or the script that it is about."""

    table: Table
    described: Described
    name: str
    call: CallText | None  # None for a script or for code


def read_folder(folder: Path, confinement: Confinement) -> tuple[Exercise, SolutionOracle]:
    """Nothing is run until the oracle is asked."""
    manifest = read_manifest(folder)
    solution = _code_in(folder / SOLUTION)
    language = solution_language(solution, folder / SOLUTION)
    described = dict(describe_files(language, solution, folder / SOLUTION))
    mistakes = {path.name: _code_in(path) for path in _visible(folder / MISTAKES, "*")}

    by_name: dict[str, list[_Asked]] = {}
    for table in manifest.parts:
        asked = _asked(table, language, described)
        by_name.setdefault(asked.name, []).append(asked)
    functions = []
    recipes: dict[str, Recipe] = {}
    for name, asked_of_it in by_name.items():
        known = list(_mistakes_in(name, mistakes, language, by_name, folder / MISTAKES))
        function = _function(asked_of_it, known)
        functions.append(function)
        for part, asked in zip(function.parts, asked_of_it, strict=True):
            if function.part_id(part) in recipes:
                raise asked.table.error("name", "another part of that function has this name")
            recipes[function.part_id(part)] = _recipe(asked, function, part)

    helpers = [path for path in _visible(folder / HELPERS, "**/*") if path.is_file()]
    has_code = any("code" in table.values for table in manifest.parts)
    exercise = Exercise(
        title=manifest.top.values.get("title", folder.name),
        functions=functions,
        helpers={path.relative_to(folder / HELPERS).as_posix(): path for path in helpers},
        languages=[language.NAME] if has_code else manifest.top.values.get("languages", ()),
        name=folder.name,
        source=folder,
        native=language.NAME,
    )
    try:
        validate(exercise)
    except ValueError as error:
        raise ExerciseError(f"{folder}: {error}.") from None
    wrong = {name: _in_place_of(solution, files) for name, files in mistakes.items()}
    return exercise, SolutionOracle(Runner(exercise, confinement), solution, wrong, recipes)


def assigned_names(code: str) -> list[str]:
    """The variables that plain assignments set, in either language."""
    names = (name for names in _ASSIGNED.findall(code) for name in WORD.findall(names))
    return list(dict.fromkeys(names))


def _visible(folder: Path, pattern: str) -> list[Path]:
    """What a pattern finds, less what editors and tools leave."""
    found = sorted(folder.glob(pattern))
    return [
        path
        for path in found
        if not any(name.startswith((".", "__")) for name in path.relative_to(folder).parts)
    ]


def _code_in(folder: Path) -> dict[str, bytes]:
    if folder.is_file():
        raise ExerciseError(f"{folder} must be a folder that holds a solution's files.")
    code = [path for path in _visible(folder, "**/*") if path.is_file() and language_of(path)]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in code}


def solution_language(files: Files, folder: Path) -> Language:
    """The one language of a solution's files."""
    suffixes = {PurePosixPath(name).suffix for name in files}
    usual = {language.SUFFIXES[0]: language for language in LANGUAGES.values()}
    if len(suffixes) != 1 or not suffixes <= usual.keys():
        raise ExerciseError(f"{folder} must hold the solution, as {' or as '.join(usual)} files.")
    return usual[suffixes.pop()]


def describe_files(
    language: Language, files: Files, folder: Path
) -> Iterator[tuple[str, Described]]:
    """Each function by its name, and each script by its file's."""
    for file, content in files.items():
        try:
            found = language.AUTHORING.describe(_text(content))
        except ValueError as error:
            raise ExerciseError(f"{folder / file}: {error}.") from None
        yield from ((each.name or file, each) for each in found)


def _text(content: bytes) -> str:
    return content.decode("utf-8-sig", errors="replace").replace("\r\n", "\n")


def _asked(table: Table, language: Language, described: Mapping[str, Described]) -> _Asked:
    values = table.values
    if len({"call", "code", "script"} & values.keys()) != 1:
        raise table.error("", "a part needs one of `call`, `code` and `script`")
    if "points" not in values:
        raise table.error("", "a part needs `points`")
    if values.get("raises") and (clash := {"test", "prints", "variables"} & values.keys()):
        raise table.error(min(clash), "a part that asks for an error checks nothing else")
    if "call" not in values and not {"variables", "prints", "raises"} & values.keys():
        raise table.error("", "say what to check, with `variables` or `prints`")
    if "code" in values:
        used = [word for word in WORD.findall(values["code"]) if word in described]
        if len(set(used)) != 1:
            raise table.error("code", "it must use one function of the solution")
        return _Asked(table, described[used[0]], used[0], None)
    if "script" in values:
        file = values["script"].removesuffix(language.SUFFIXES[0]) + language.SUFFIXES[0]
        if file not in described:
            raise table.error("script", f"{SOLUTION}/ has no script {file}")
        return _Asked(table, described[file], PurePosixPath(file).stem, None)
    if "variables" in values:
        raise table.error(
            "variables", "it goes with `code` or `script`. A `call` names its own outputs"
        )
    try:
        call = language.AUTHORING.parse_call(values["call"])
    except ValueError as error:
        raise table.error("call", f"{error}. For anything else, use `code`") from None
    if call.function not in described:
        names = ", ".join(name for name, each in described.items() if each.name) or "none"
        raise table.error("call", f"the solution has no function {call.function}. It has {names}")
    return _Asked(table, described[call.function], call.function, call)


def _function(asked: list[_Asked], mistakes: list[Mistake]) -> Function:
    described, name, is_script = asked[0].described, asked[0].name, not asked[0].described.name
    variables = [name for each in asked for name in each.table.values.get("variables", ())]
    if is_script:
        setups = "\n".join(each.table.values.get("setup", "") for each in asked)
        takes = [Value(name, "already set") for name in assigned_names(setups)]
        outputs = variables
    else:
        required = len(described.inputs) - described.optional
        takes = [Value(name, optional=at >= required) for at, name in enumerate(described.inputs)]
        outputs = _output_names(asked)
    gives = [
        Value(name, of_code=name not in outputs) for name in dict.fromkeys(outputs + variables)
    ]
    parts = [_part(each, gives, str(n) if asked[1:] else "") for n, each in enumerate(asked, 1)]
    task = described.help or f"Write {name}."
    return Function(name, task, takes, gives, parts, mistakes, script=is_script)


def _output_names(asked: list[_Asked]) -> list[str]:
    """The solution's own names where it has them; otherwise those of the calls."""
    described = asked[0].described
    calls = [each.call for each in asked if each.call]
    count = max((len(call.outputs) for call in calls), default=0)
    wants_a_value = any(
        not {"raises", "prints"} & _switched_on(each.table) for each in asked if each.call
    )
    if not count and (wants_a_value or not (calls or described.names_outputs)):
        count = 1
    names = list(described.outputs)
    if len(names) != count and not described.names_outputs:
        names = []
    for position in range(len(names), count):
        called = (call.outputs[position] for call in calls if call.outputs[position:])
        name = next(filter(None, called), "result" if count == 1 else "")
        names.append(name if name and name not in names else f"out{position + 1}")
    return names


def _switched_on(table: Table) -> set[str]:
    return {key for key, value in table.values.items() if value is True}


def _part(asked: _Asked, gives: list[Value], number: str) -> Part:
    values = asked.table.values
    if asked.call is None:
        checks = values.get("variables", [])
    elif asked.call.outputs and (len(asked.call.outputs) > 1 or asked.described.names_outputs):
        checks = [
            value.name for value, name in zip(gives, asked.call.outputs, strict=False) if name
        ]
    elif not asked.call.outputs and values.get("prints"):
        checks = []
    else:  # Octave gives its first output; Python gives all that the function returns
        own = [value.name for value in gives if not value.of_code]
        checks = own[:1] if asked.described.names_outputs else own
    return Part(
        points=values["points"],
        title=values.get("title", "Raises an error" if values.get("raises") else ""),
        suffix=values.get("name", number),
        checks=checks,
        required=not values.get("optional", False),
        tolerance=values.get("tolerance", TOLERANCE),
        floor=values.get("floor"),
        time=values.get("time", 1),
        raises=values.get("raises", False),
        prints=values.get("prints", False),
        share=values.get("credit") == "cases",
        forbid=values["forbid"],
        require=values["require"],
        check_shape=values.get("check_shape", False),
        check_class=values.get("check_class"),
        code=textwrap.dedent(values.get("code", "")).strip(),
    )


def _recipe(asked: _Asked, function: Function, part: Part) -> Recipe:
    values = asked.table.values
    setup = values.get("setup", "")
    drawn = [Setup("setup", setup, int(values.get("draws", _DRAWS)))] if setup else []
    chosen = [Setup("cases", f"{setup}\n{code}") for code in values.get("cases", ())]
    if "example" in values:
        example = Setup("example", f"{setup}\n{values['example']}")
    elif chosen and not drawn:
        example = chosen.pop(0)
    else:
        example = Setup("setup" if setup else "call", setup)
    names = [function.gives[index].name for index in function.checked_by(part)]
    if asked.call and len(own := list(filter(None, asked.call.outputs))) == len(names):
        names = own
    if part.prints:
        names.append("printed")
    hidden = [each for each in (*drawn, *chosen) if each.draws]
    return Recipe(
        asked.table, [example, *hidden], asked.call.arguments if asked.call else "", names
    )


def _mistakes_in(
    name: str,
    mistakes: Mapping[str, Files],
    language: Language,
    graded: Mapping[str, object],
    folder: Path,
) -> Iterator[Mistake]:
    """The wrong solutions that redefine this function, or that change only a helper."""
    for mistake, files in mistakes.items():
        if solution_language(files, folder / mistake) is not language:
            raise ExerciseError(f"{folder / mistake} must be in the solution's language.")
        defined = {
            PurePosixPath(key).stem for key, _ in describe_files(language, files, folder / mistake)
        }
        if name in defined or defined.isdisjoint(graded):
            comments = (language.AUTHORING.first_comment(_text(each)) for each in files.values())
            if not (message := next(filter(None, comments), "")):
                raise ExerciseError(f"{folder / mistake} needs a comment that says what is wrong.")
            yield Mistake(mistake, stored, message, "")


def _in_place_of(solution: Files, wrong: Files) -> Files:
    """A wrong solution's files, over the right one's. The last definition of a name counts."""
    return {name: text for name, text in solution.items() if name not in wrong} | dict(wrong)
