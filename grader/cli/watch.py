"""`--watch`"""

import time
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NoReturn

import click

from grader.cli.output import complain, say
from grader.errors import InputError
from grader.submission.files import MAX_FILES, walk
from grader.submission.kinds import is_archive, is_code, is_work, name_as_code
from grader.submission.paths import gather

_POLL = 0.01

type _Saves = dict[Path, tuple[int, int]]  # each file's time and size


def on_every_save(
    paths: Sequence[str], hidden: Collection[Path], grade: Callable[[], object]
) -> NoReturn:
    """Grade now, and whenever the work changes, until Ctrl-C."""
    gather(paths, hidden)  # a wrong path is not worth waiting on
    graded = seen = None
    while True:
        began = time.monotonic()
        before, seen = seen, _saves(paths, hidden)
        # Looking takes at most a fifth of the time, however large the folder is.
        pause = max(_POLL, 4 * (time.monotonic() - began))
        if seen == before != graded:  # the same twice running, so the editor has finished
            graded = seen
            click.clear()
            try:
                grade()
            except InputError as error:
                complain(error)
            say("\nWatching for changes. Ctrl-C stops.", err=True)
        time.sleep(pause)


def _saves(paths: Sequence[str], hidden: Collection[Path]) -> _Saves | str:
    saves = {}
    try:
        for path in paths:
            for file in _watched(Path(path), hidden):
                status = file.stat()
                saves[file] = (status.st_mtime_ns, status.st_size)
    except (InputError, OSError) as error:  # some editors delete a file to save it
        return str(error)
    return saves


def _watched(path: Path, hidden: Collection[Path]) -> Iterator[Path]:
    """The work, by its names on disk. Data, notes and a report that is saved there are no work."""
    if path.is_dir():
        for file in walk(path, hidden):
            if is_work(file.path.name) and not file.problem:
                yield path / file.path
        return
    yield path
    if not is_archive(path.name):
        for file in islice(walk(path.parent, hidden, depth=1), MAX_FILES):
            if (is_code(file.path.name) or name_as_code(file.path.name)) and not file.problem:
                yield path.parent / file.path
