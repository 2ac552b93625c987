"""Put the grader, an exercise and its settings in a zip that Gradescope can build an image from."""

import io
import re
import stat
import tempfile
import zipfile
from collections.abc import Iterator, Mapping
from importlib import metadata
from pathlib import Path

from grader.authoring.gradescope import EXERCISE_NAME, SETTINGS
from grader.declaration import Exercise
from grader.errors import ExerciseError
from grader.exercise.load import load_exercise
from grader.exercise.shipped import built_in_names, own_packages
from grader.render import gradescope
from grader.settings import Settings, read_settings

_SCRIPTS = ("setup.sh", "conda_install.sh", "run_autograder")
_ROOM_MB = 500  # what the grader and Octave leave of Gradescope's default 768 MB, with a margin
_CARRIED = (
    "The zip carries the module, and those of its `helpers` that lie in its folder or below. "
    "Of an exercise that is a folder, it carries all but the hidden files."
)


def make_autograder(name: str, config: Path | None) -> tuple[bytes, list[str]]:
    """Return the zip, and what its author should be warned of."""
    settings = read_settings(config)
    exercise = settings.apply(load_exercise(name))
    stopped = gradescope.failure(
        "It stopped before it had a result.",
        "Python did not start, or was killed. See the autograder's output, and its memory limit.",
    )
    files = {
        **{script: _script(script) for script in _SCRIPTS},
        **dict(_package_files()),
        **_exercise_files(name, exercise),
        SETTINGS: config.read_bytes() if config else b"",
        "requirements.txt": _requirements().encode(),
        "stopped.json": stopped.encode(),
    }
    return _zipped(files), list(_warnings(exercise, settings))


def _script(name: str) -> bytes:
    return Path(__file__).with_name(name).read_text("utf-8").encode()  # with Unix line ends


def _package_files() -> Iterator[tuple[str, bytes]]:
    for package in own_packages():
        for path in _visible_files(package):
            yield f"packages/{path.relative_to(package.parent).as_posix()}", path.read_bytes()


def _requirements() -> str:
    """The grader's libraries, with the extras, which students there cannot install."""
    lines = []
    for requirement in metadata.requires("grade-numerics") or []:
        line = re.sub("; extra == '(octave|packages)'", "", requirement)
        if "extra ==" not in line:
            lines.append(f"{line}\n")
    return "".join(lines)


def _exercise_files(name: str, exercise: Exercise) -> dict[str, bytes]:
    if name in built_in_names():
        return {EXERCISE_NAME: name.encode()}
    source = exercise.source or Path(name).resolve()
    paths = _visible_files(source) if source.is_dir() else [source, *_helpers(exercise, source)]
    files = {}
    for path in paths:
        files[f"exercise/{path.relative_to(source.parent).as_posix()}"] = path.read_bytes()
    main = f"exercise/{source.name}"
    _require_complete(main, files)
    return {EXERCISE_NAME: main.encode(), **files}


def _visible_files(top: Path) -> Iterator[Path]:
    """The files in and below a folder, less hidden ones and bytecode."""
    for folder, subfolders, names in top.walk():
        subfolders[:] = filter(_is_visible, subfolders)
        for name in filter(_is_visible, names):
            if (folder / name).is_file():
                yield folder / name


def _is_visible(name: str) -> bool:
    return not name.startswith(".") and name != "__pycache__"


def _helpers(exercise: Exercise, module: Path) -> Iterator[Path]:
    """The helper files of a module, less those that come with the grader."""
    for helper in exercise.helpers.values():
        if not isinstance(helper, Path):
            continue
        path = helper.resolve()
        if any(map(path.is_relative_to, own_packages())):
            continue
        if not path.is_relative_to(module.parent):
            raise ExerciseError(f"The helper {path} would be left behind. {_CARRIED}")
        yield path


def _require_complete(main: str, files: Mapping[str, bytes]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        zipfile.ZipFile(io.BytesIO(_zipped(files))).extractall(folder)
        try:
            load_exercise(Path(folder, main))
        except ExerciseError as error:
            raise ExerciseError(
                f"The exercise does not load away from its folder. {_CARRIED}\n{error}"
            ) from error


def _warnings(exercise: Exercise, settings: Settings) -> Iterator[str]:
    if exercise.practice:
        yield (
            "A pack's cases are fixed, and whoever has the pack has their answers. "
            "For a grade that counts, use the exercise's module."
        )
    if settings.limits.memory_mb > _ROOM_MB:
        yield (
            f"A memory_mb above {_ROOM_MB} may not fit Gradescope's default 768 MB. "
            "Choose a larger container in the assignment's settings."
        )


def _zipped(files: Mapping[str, bytes]) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name in sorted(files):
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3  # Unix, or the mode is ignored
            mode = 0o755 if name in _SCRIPTS else 0o644
            entry.external_attr = (stat.S_IFREG | mode) << 16
            archive.writestr(entry, files[name], zipfile.ZIP_DEFLATED)
    return content.getvalue()
