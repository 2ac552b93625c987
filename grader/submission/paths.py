"""Turn the paths on a command line into files."""

import os
from collections.abc import Collection, Iterable
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from grader.errors import InputError
from grader.submission.files import MAX_FILES, File, is_work, is_zip, on_disk, walk

_NEARBY_DEPTH = 1  # a lone file's helpers may be in `lib/`


class Handed(NamedTuple):
    files: list[File]
    named: frozenset[PurePosixPath] = frozenset()  # if any, the other files are only their helpers
    root: Path | None = None  # what the files' paths are relative to

    def languages(self) -> set[str]:
        files = [file for file in self.files if file.path in self.named or not self.named]
        return {file.language for file in files if file.language}


def gather(paths: Iterable[str | os.PathLike[str]], hidden: Collection[Path]) -> Handed:
    given = [Path(os.path.abspath(path)) for path in paths]
    for path in given:
        if not path.exists():
            raise InputError(f"There is no file or folder {os.path.relpath(path)}.")
        if not path.is_dir() and not (path.is_file() and is_work(path.name)):
            raise InputError(f"{path.name} is not a .py, .ipynb, .m or .zip file, or a folder.")
    if not given:
        raise InputError("Name a file, a folder or a zip to grade.")
    if any(path.is_dir() or is_zip(path.name) for path in given):
        if len(given) > 1:
            raise InputError(
                "Name one folder or zip, or several files. For many, use `grade class`."
            )
        return _container(given[0], hidden)
    root = Path(os.path.commonpath([path.parent for path in given]))
    named = [on_disk(path, PurePosixPath(path.relative_to(root).as_posix())) for path in given]
    files: dict[PurePosixPath, File] = {}
    for folder in {file.path.parent for file in named}:
        for file in islice(walk(root / folder, hidden, _NEARBY_DEPTH), MAX_FILES):
            if file.language:
                files[folder / file.path] = file._replace(path=folder / file.path)
    files |= {file.path: file for file in named}
    return Handed(list(files.values()), frozenset(file.path for file in named), root)


def _container(path: Path, hidden: Collection[Path]) -> Handed:
    if path.is_dir():
        work = (file for file in walk(path, hidden) if is_work(file.path.name))
        files, root = list(islice(work, MAX_FILES + 1)), path
        if len(files) > MAX_FILES:
            raise InputError(f"{path} has over {MAX_FILES:,} files. Name the exercise's folder.")
    else:
        files, root = [on_disk(path, PurePosixPath(path.name))], None
    if not all(file.language for file in files):
        from grader.submission.archive import with_zips_opened

        files = with_zips_opened(files)
    return Handed(files, root=root)
