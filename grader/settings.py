"""What an instructor can set in `grade.toml`, and its effect on an exercise."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from grader.declaration import Exercise, Function, Part
from grader.errors import InputError


class Limits(NamedTuple):
    seconds: float = 3  # for each part, spent computing or sleeping
    memory_mb: float = 384  # on top of what the interpreter has when it starts
    disk_mb: float = 32


class Settings(NamedTuple):
    strict: bool = False
    limits: Limits = Limits()
    points: Mapping[str, float] = {}
    required: Mapping[str, bool] = {}

    def apply(self, exercise: Exercise) -> Exercise:
        ids = list(exercise.parts())
        for name in (*self.points, *self.required):
            if name not in ids:
                raise InputError(
                    f"The settings name '{name}', but the parts of {exercise.name} are "
                    f"{', '.join(ids)}."
                )

        def adjusted(function: Function, part: Part) -> Part:
            name = function.part_id(part)
            points = self.points.get(name, part.points)
            counts = part.required or points > part.points  # given points, it is no longer optional
            return part._replace(points=points, required=self.required.get(name, counts))

        functions = [
            f._replace(parts=[adjusted(f, part) for part in f.parts]) for f in exercise.functions
        ]
        return exercise._replace(functions=functions)


def read_settings(path: str | os.PathLike[str] | None) -> Settings:
    """Read a `grade.toml`. A key that means nothing is an error, as it is likely a typo."""
    if path is None:
        return Settings()
    import tomllib

    try:
        table = tomllib.loads(Path(path).read_text("utf-8-sig", errors="replace"))
    except (OSError, tomllib.TOMLDecodeError) as error:
        raise InputError(f"{path} cannot be read as TOML: {error}") from error
    sections: dict[str, dict[str, Any]] = {"points": {}, "required": {}, "limits": {}}
    strict = False
    for key, value in _flatten(table).items():
        section, _, name = key.partition(".")
        if key == "strict" or (section == "required" and name):
            expected, valid = "true or false", isinstance(value, bool)
        elif section == "points" and name:
            expected, valid = "a number from 0 up", type(value) in (int, float) and 0 <= value < 1e9
        elif section == "limits" and name in Limits._fields:
            expected, valid = "a number above 0", type(value) in (int, float) and 0 < value < 1e6
        else:
            raise InputError(
                f"{path}: '{key}' is not a setting. There are strict, [points], [required], "
                f"and [limits] with {', '.join(Limits._fields)}."
            )
        if not valid:
            raise InputError(f"{path}: {key} must be {expected}, not {value!r}.")
        if name:
            sections[section][name] = value
        else:
            strict = value
    return Settings(strict, Limits(**sections["limits"]), sections["points"], sections["required"])


def _flatten(table: dict[str, Any], prefix: str = "") -> dict[str, Any]:
    """TOML reads an unquoted `costFunction.J` as a table within a table."""
    flat: dict[str, Any] = {}
    for key, value in table.items():
        nested = isinstance(value, dict)
        flat |= _flatten(value, f"{prefix}{key}.") if nested else {prefix + key: value}
    return flat
