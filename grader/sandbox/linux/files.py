"""Which files student code may touch, enforced by Landlock."""

import ctypes
import errno
import os
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple
lazy from glob import escape, glob

lazy from landlock import FSAccess, Ruleset, landlock_abi_version

SYSTEM_LIBRARIES = ("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib")
_SYSTEM_FILES = ("/etc/ld.so.cache", "/etc/localtime", "/usr/share/zoneinfo", "/dev/urandom")


class Access(NamedTuple):
    """The paths that a confined process needs."""

    runtime: list[str]  # can be read and run, but for what is hidden inside
    hidden: list[str]
    listed: list[str]  # folders on the import path
    read: list[str]
    write: list[str]
    scratch: str


def why_no_landlock() -> str:
    """What keeps Landlock from working here, or nothing."""
    ctypes.set_errno(0)  # the binding takes any errno left over for its own
    try:
        landlock_abi_version()
    except ImportError:
        return "The `landlock` package is missing. Install grade again with pip."
    except OSError, ValueError:  # the binding trips over some kernels' names as it explains
        if ctypes.get_errno() == errno.EOPNOTSUPP:
            return "The kernel has it, but it is off. Add `landlock` to `lsm=` at boot."
        return (
            "The kernel does not offer it. That takes Linux 5.13 or later, and in a container "
            "Docker 23 or later. gVisor has none."
        )
    return ""


def prepare_rules(access: Access) -> Callable[[], None]:
    """Return a function that denies its process everything that `access` does not grant."""
    ctypes.set_errno(0)
    ruleset = Ruleset()
    read = int(FSAccess.READ_FILE | FSAccess.READ_DIR)
    write = int(FSAccess.WRITE_FILE | FSAccess.TRUNCATE)
    for_folders, for_files = int(FSAccess.all()), int(FSAccess.all_file())

    def allow(paths: Iterable[str], rights: int) -> None:
        for path in filter(os.path.exists, paths):
            possible = for_folders if os.path.isdir(path) else for_files
            if granted := int(rights) & possible:
                ruleset.allow(path, rules=granted)

    def apply() -> None:
        ctypes.set_errno(0)
        ruleset.apply()

    roots = {os.path.realpath(root) for root in access.runtime}
    hidden = [*access.hidden, *_other_installations(roots, access.hidden)]
    for root in roots:
        allow(_without(root, hidden), read | FSAccess.EXECUTE)
    allow(access.listed, FSAccess.READ_DIR)
    allow([*access.read, *_SYSTEM_FILES, os.devnull], read)
    allow([*access.write, os.devnull], write)
    # Plain files only: with no new links or subfolders, the folder is simple to measure and empty.
    allow([access.scratch], read | write | FSAccess.MAKE_REG | FSAccess.REMOVE_FILE)
    return apply


def _without(root: str, hidden: list[str]) -> Iterator[str]:
    """Landlock can only grant, so a folder with a secret in it is granted piece by piece."""
    inside = [path for path in hidden if path.startswith(root + os.sep)]
    if not inside:
        yield root
        return
    with os.scandir(root) as entries:
        for entry in entries:
            if entry.path not in inside and not entry.is_symlink():
                yield from _without(entry.path, inside)


def _other_installations(roots: Iterable[str], hidden: list[str]) -> Iterator[str]:
    """The answers may also be installed for another Python on this machine."""
    names = {os.path.basename(path) for path in hidden if os.path.isfile(f"{path}/__init__.py")}
    for root in roots:
        for site in ("", "/*-packages", "/python3*/*-packages"):
            for folder in glob(escape(root) + site):
                yield from filter(os.path.isdir, (f"{folder}/{name}" for name in names))
