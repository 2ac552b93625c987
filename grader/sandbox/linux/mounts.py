"""Where there is no Landlock: a view of the files in which only one folder can be changed."""

import os
import re

from grader.sandbox.linux import libc

_CLONE_NEWNS, _CLONE_NEWUSER = 0x20000, 0x10000000
_MS_RDONLY, _MS_REMOUNT, _MS_BIND, _MS_REC, _MS_PRIVATE = 1, 32, 0x1000, 0x4000, 0x40000
# A user namespace may not drop these, and `statvfs` numbers them as `mount` does.
_LOCKED = os.ST_NOSUID | os.ST_NODEV | os.ST_NOEXEC


def read_only_works(scratch: str) -> bool:
    """Try it in a fork. Containers, and some distributions, refuse a process its own mounts."""
    pid = os.fork()
    if pid == 0:
        try:
            make_read_only(scratch)
            os._exit(0)
        finally:
            os._exit(1)
    return os.waitpid(pid, 0)[1] == 0


def make_read_only(scratch: str) -> None:
    """Make every file system read-only, for this process and its children, but for `scratch`."""
    _take_own_mounts()
    # First, so that nothing done here reaches the rest of the machine.
    libc.call("mount", None, b"/", None, _MS_REC | _MS_PRIVATE, None)
    folders = _mount_points()
    writable = os.fsencode(scratch)
    libc.call("mount", writable, writable, None, _MS_BIND, None)
    for folder in folders:
        try:
            locked = os.statvfs(folder).f_flag & _LOCKED
        except FileNotFoundError, PermissionError:  # student code cannot reach it either
            continue
        libc.call("mount", None, folder, None, _MS_REMOUNT | _MS_BIND | _MS_RDONLY | locked, None)
    if not os.statvfs(os.path.dirname(scratch)).f_flag & os.ST_RDONLY:
        raise OSError("the kernel accepted read-only mounts, but did not make them")


def _take_own_mounts() -> None:
    user, group = os.geteuid(), os.getegid()
    if user == 0:
        libc.call("unshare", _CLONE_NEWNS)
        return
    libc.call("unshare", _CLONE_NEWUSER | _CLONE_NEWNS)
    maps = {"setgroups": "deny", "uid_map": f"{user} {user} 1", "gid_map": f"{group} {group} 1"}
    for name, text in maps.items():
        with open(f"/proc/self/{name}", "w") as file:
            file.write(text)


def _mount_points() -> list[bytes]:
    with open("/proc/self/mountinfo", "rb") as table:
        return [_unescaped(line.split(b" ")[4]) for line in table]


def _unescaped(path: bytes) -> bytes:
    r"""The table spells a space as `\040`."""
    return re.sub(rb"\\([0-7]{3})", lambda octal: bytes([int(octal[1], 8)]), path)
