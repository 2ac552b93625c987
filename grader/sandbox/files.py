"""Which files student code may touch, enforced by Landlock."""

import ctypes
import os
from collections.abc import Iterable, Iterator
from glob import escape, glob
from typing import Any, NamedTuple

SYSTEM_LIBRARIES = ("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib")
_SYSTEM_FILES = ("/etc/ld.so.cache", "/etc/localtime", "/usr/share/zoneinfo", "/dev/urandom")


class Access(NamedTuple):
    runtime: list[str]  # can be read and run, but for what is hidden inside
    hidden: list[str]
    listed: list[str]  # folders on the import path
    read: list[str]
    write: list[str]
    scratch: str


def landlock_works() -> bool:
    from landlock import landlock_abi_version

    ctypes.set_errno(0)  # the binding takes any errno left over for its own
    try:
        return bool(landlock_abi_version() >= 1)
    except OSError, ValueError:
        return False


def make_ruleset(access: Access) -> Any:
    """Everything that is not granted here is denied, once `apply()` is called on the result."""
    from landlock import FSAccess, Ruleset

    ctypes.set_errno(0)
    ruleset = Ruleset()
    read = FSAccess.READ_FILE | FSAccess.READ_DIR
    write = FSAccess.WRITE_FILE | FSAccess.TRUNCATE
    for_folders, for_files = FSAccess.all(), FSAccess.all_file()

    def allow(paths: Iterable[str], rights: Any) -> None:
        for path in filter(os.path.exists, paths):
            possible = for_folders if os.path.isdir(path) else for_files
            if granted := int(rights) & int(possible):
                ruleset.allow(path, rules=granted)

    roots = {os.path.realpath(root) for root in access.runtime}
    hidden = [*access.hidden, *_other_installations(roots, access.hidden)]
    for root in roots:
        allow(_without(root, hidden), read | FSAccess.EXECUTE)
    allow(access.listed, FSAccess.READ_DIR)
    allow([*access.read, *_SYSTEM_FILES, os.devnull], read)
    allow([*access.write, os.devnull], write)
    # Plain files only: with no links or subfolders, the folder is simple to measure and empty.
    allow([access.scratch], read | write | FSAccess.MAKE_REG | FSAccess.REMOVE_FILE)
    return ruleset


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
