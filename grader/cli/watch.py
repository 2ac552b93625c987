"""`--watch`"""

import os
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NoReturn

import click

from grader.cli.output import complain, say
from grader.errors import InputError
from grader.submission.paths import gather

_POLL = 0.01


def on_every_save(paths: Sequence[str], grade: Callable[[], object]) -> NoReturn:
    gather(paths, ())  # a wrong path is not worth waiting on
    graded = seen = None
    while True:
        began = time.monotonic()
        before, seen = seen, _state(paths)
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


def _state(paths: Sequence[str]) -> object:
    try:
        handed = gather(paths, ())
        inside = [handed.root / file.path for file in handed.files] if handed.root else []
        watched = [path for path in (*map(Path, paths), *inside) if path.is_file()]
        return [(path, (status := os.stat(path)).st_mtime_ns, status.st_size) for path in watched]
    except (InputError, OSError) as error:  # some editors delete a file to save it
        return str(error)
