"""Empty and remove a worker's folders, whatever student code did to them."""

import os
import stat
import time
from contextlib import suppress
lazy import shutil

_TRIES, _PAUSE = 20, 0.05  # seconds


def remove(folder: str) -> None:
    """Windows holds a file for a moment after its process has ended, so this tries for a second."""
    if not os.path.lexists(folder):  # as usual, its host has removed it
        return
    for _ in range(_TRIES):
        shutil.rmtree(folder, ignore_errors=True)
        if not os.path.lexists(folder):
            return
        _make_writable(folder)
        time.sleep(_PAUSE)


def empty(folder: str) -> None:
    """Remove all that is inside. The folder stays, as the confinement is tied to it."""
    for entry in list(os.scandir(folder)):
        if entry.is_dir(follow_symlinks=False):
            remove(entry.path)
            continue
        try:
            os.unlink(entry.path)
        except PermissionError:  # on Windows, a read-only file
            _make_writable(folder)
            os.unlink(entry.path)


def _make_writable(top: str) -> None:
    for folder, subfolders, files in os.walk(top):
        for name in (*subfolders, *files):
            path = os.path.join(folder, name)
            if not os.path.islink(path):
                with suppress(OSError):
                    os.chmod(path, stat.S_IRWXU)
