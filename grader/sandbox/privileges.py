"""Which user student code runs as, and how much of the machine it may take."""

import ctypes
import os
import resource
from collections.abc import Iterable

from grader.sandbox.syscalls import call_libc

_PR_SET_KEEPCAPS, _PR_CAP_AMBIENT, _AMBIENT_RAISE, _PR_SET_NO_NEW_PRIVS = 8, 47, 2, 38
_PR_SET_PDEATHSIG, _SIGKILL = 1, 9
_CAP_DAC_OVERRIDE, _CAP_DAC_READ_SEARCH = 1, 2
_CAPABILITIES_VERSION = 0x20080522
_OPEN_FILES = 32  # with the size of one file, this caps what deleted but open files can hold


def is_private(paths: Iterable[str]) -> bool:
    """Whether another user could not reach some of `paths`, as with a Python in root's home."""
    for path in filter(os.path.exists, paths):
        while path != os.sep:
            if os.path.isdir(path) and not os.stat(path).st_mode & 0o001:
                return True
            path = os.path.dirname(path)
    return False


def drop_privileges(user: int | None, *, keep_reading: bool) -> None:
    """Become `user` with no capability, or just the one that reaches a private runtime."""
    header = (ctypes.c_uint32 * 2)(_CAPABILITIES_VERSION, 0)
    sets = (ctypes.c_uint32 * 6)()
    call_libc("capget", header, sets)
    held = [c for c in (_CAP_DAC_READ_SEARCH, _CAP_DAC_OVERRIDE) if sets[1] >> c & 1]
    kept = held[:1] if keep_reading else []
    if user is not None:
        call_libc("prctl", _PR_SET_KEEPCAPS, 1, 0, 0, 0)
        os.setgroups([])
        os.setresgid(user, user, user)
        os.setresuid(user, user, user)
    mask = sum(1 << capability for capability in kept)
    call_libc("capset", header, (ctypes.c_uint32 * 6)(mask, mask, mask))
    for capability in kept:
        call_libc("prctl", _PR_CAP_AMBIENT, _AMBIENT_RAISE, capability, 0, 0)
    call_libc("prctl", _PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)
    call_libc("prctl", _PR_SET_PDEATHSIG, _SIGKILL, 0, 0, 0)  # last: a change of user clears it


def limit_resources(pid: int, user: int | None, memory: int, disk: int) -> None:
    """Cap a process, which has not run student code yet, from outside."""
    with open(f"/proc/{pid}/statm") as sizes:
        mapped = int(sizes.read().split()[0]) * resource.getpagesize()
    limits = {
        resource.RLIMIT_AS: mapped + memory,
        resource.RLIMIT_FSIZE: disk // 4,
        resource.RLIMIT_NOFILE: _OPEN_FILES,
        resource.RLIMIT_NPROC: 0,
        resource.RLIMIT_CORE: 0,
    }
    # Root in a container may set the limits of its own real user only.
    own = os.getuid(), os.getgid()
    try:
        if user is not None:
            os.setresgid(user, -1, -1)
            os.setresuid(user, -1, -1)
        for kind, most in limits.items():
            hard = resource.prlimit(pid, kind)[1]
            lowest = most if hard == resource.RLIM_INFINITY else min(most, hard)
            resource.prlimit(pid, kind, (lowest, lowest))
    finally:
        if user is not None:
            os.setresuid(own[0], -1, -1)
            os.setresgid(own[1], -1, -1)
