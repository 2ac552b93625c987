"""Which of the student's functions a name means, by Octave's own rules of scope."""

from collections.abc import Callable, Collection, Iterable, Iterator
from pathlib import PurePosixPath
from typing import NamedTuple

from grader.languages.octave.outline import Outline, Routine
from grader.languages.program import Definition

_MAX_NAME_BYTES = 200  # each name becomes a file's


class Code(NamedTuple):
    """One of the student's functions or scripts."""

    path: PurePosixPath
    outline: Outline
    routine: Routine
    place: str  # the file that Octave must find it in; empty if only its own file sees it


class Scope:
    """The graded functions' folders are on the path, and so are the plain folders below them."""

    def __init__(
        self,
        chosen: Iterable[Definition],
        paths: Collection[PurePosixPath],
        read: Callable[[PurePosixPath], Outline | None],
    ) -> None:
        self.read = read
        self.graded = {found.name: self._graded(found) for found in chosen}
        homes = {code.path.parent for code in self.graded.values()}
        self.files: dict[str, PurePosixPath] = {}  # by place, nearest first
        self.private: dict[tuple[PurePosixPath, str], PurePosixPath] = {}  # by owner and name
        for path in sorted(paths, key=lambda path: (len(path.parts), path.suffix.lower(), path)):
            if path.parent.name == "private":
                self.private.setdefault((path.parent.parent, path.stem), path)
            if place := _place_on_path(path, homes):
                self.files.setdefault(place, path)

    def resolve(self, name: str, caller: Code) -> Code | None:
        """What `name` calls from there; None if it is not the student's."""
        if len(name.encode()) > _MAX_NAME_BYTES:
            return None
        if "." in name:
            return self._in_package(name.split("."))
        if name in caller.outline.by_name and not self._is_renamed(name, caller):
            return self._in_same_file(name, caller)
        folder = caller.path.parent
        owner = folder.parent if caller.place.startswith("private/") else folder
        private = self._whole_file(self.private.get((owner, name)), f"private/{name}.m")
        return private or self.on_path(name)

    def on_path(self, name: str) -> Code | None:
        """The student's function that `name` calls from any file at all."""
        return (
            self.graded.get(name)
            or self._file_at(f"{name}.m")
            or self._file_at(f"@{name}/{name}.m")
            or self._in_script(name)
        )

    def methods(self, constructor: Code) -> Iterator[Code]:
        """The files of an `@class` folder, which no name in the caller points to."""
        folder, _, _ = constructor.place.partition("/")
        if folder.startswith("@"):
            places = [place for place in self.files if place.startswith(f"{folder}/")]
            yield from filter(None, map(self._file_at, places))

    def _graded(self, definition: Definition) -> Code:
        path = PurePosixPath(definition.location.file)
        outline = self.read(path)
        assert outline, "a definition comes from a file that could be read"
        routine = outline.main
        if not definition.script:
            routine = outline.by_name.get(definition.name, routine)
        return Code(path, outline, routine, f"{definition.name}.m")

    def _is_renamed(self, name: str, caller: Code) -> bool:
        """A file's first function goes by the file's name, whatever its header says."""
        graded = self.graded.get(name)
        is_main = caller.outline.by_name[name] is caller.outline.main
        return is_main and name != caller.path.stem and not (graded and graded.path == caller.path)

    def _in_same_file(self, name: str, caller: Code) -> Code:
        routine = caller.outline.by_name[name]
        graded = self.graded.get(name)
        if graded and graded.routine is routine:
            return graded
        return Code(caller.path, caller.outline, routine, place="")

    def _in_package(self, names: list[str]) -> Code | None:
        """In `a.b.c`, the function may be `b`, and `c` a field of its result."""
        for count in range(1, len(names)):
            folders = "".join(f"+{name}/" for name in names[:count])
            if code := self._file_at(f"{folders}{names[count]}.m"):
                return code
        return None

    def _in_script(self, name: str) -> Code | None:
        """A script that defines a graded function defines its other functions for everyone."""
        for code in self.graded.values():
            outline = code.outline
            defines = code.routine.is_function and not outline.is_function_file
            if defines and name in outline.by_name:
                return Code(code.path, outline, outline.by_name[name], f"{name}.m")
        return None

    def _file_at(self, place: str) -> Code | None:
        return self._whole_file(self.files.get(place), place)

    def _whole_file(self, path: PurePosixPath | None, place: str) -> Code | None:
        if path and (outline := self.read(path)):
            return Code(path, outline, outline.main, place)
        return None


def _place_on_path(path: PurePosixPath, homes: Collection[PurePosixPath]) -> str | None:
    """Where a file goes in a flat copy of the path; None if the path does not show it."""
    folders: list[str] = []
    for parent in path.parents:
        if parent in homes:
            break
        folders.insert(0, parent.name)
    else:
        return None
    while folders and not folders[0].startswith(("+", "@")) and folders[0] != "private":
        del folders[0]
    if all(folder.startswith(("+", "@")) for folder in folders):
        return "/".join([*folders, f"{path.stem}.m"])
    return None
