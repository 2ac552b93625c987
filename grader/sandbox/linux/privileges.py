"""Which user student code runs as, and how much of the machine it may take."""

import ctypes
import os
import resource
import signal
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from grader.sandbox.linux import libc

_PR_SET_PDEATHSIG, _PR_SET_KEEPCAPS, _PR_SET_NO_NEW_PRIVS, _PR_CAP_AMBIENT = 1, 8, 38, 47
_AMBIENT_IS_SET, _AMBIENT_RAISE = 1, 2
_CAP_DAC_OVERRIDE, _CAP_DAC_READ_SEARCH = 1, 2
_CAPABILITIES_VERSION = 0x20080522
_OPEN_FILES = 32  # with the size of one file, this caps what deleted but open files can hold


class Identity(NamedTuple):
    """Who student code is."""

    user: int | None  # None to stay who we are
    capability: int | None  # the only one kept, to reach a runtime that is closed to that user

    @property
    def writes_anywhere(self) -> bool:
        return self.capability == _CAP_DAC_OVERRIDE


def forbid_new_privileges() -> bool:
    """Bar this process and its children from gaining rights, which Landlock and seccomp require."""
    return libc.try_prctl(_PR_SET_NO_NEW_PRIVS, 1)


def choose_identity(user: int | None, needed: Iterable[str], *, starts_program: bool) -> Identity:
    """The least that can still reach the `needed` paths on this kernel."""
    capability = _reading_capability() if any(map(_is_private, needed)) else None
    if capability is None:
        return Identity(user=user, capability=None)
    survives = libc.try_prctl(_PR_SET_KEEPCAPS, 0)
    if starts_program:  # only an ambient capability outlives that, and gVisor long had none
        survives = survives and libc.try_prctl(_PR_CAP_AMBIENT, _AMBIENT_IS_SET, capability)
    # As another user without it, right work would fail for want of its libraries.
    return Identity(user=user if survives else None, capability=capability)


def drop_privileges(identity: Identity) -> None:
    """Take on `identity` for good. What would leave more rights than that raises an error."""
    user, capability = identity
    if user is not None:
        if capability is not None:
            libc.prctl(_PR_SET_KEEPCAPS, 1)
        os.setgroups([])
        os.setresgid(user, user, user)
        os.setresuid(user, user, user)
    mask = 0 if capability is None else 1 << capability
    libc.call("capset", _header(), (ctypes.c_uint32 * 6)(mask, mask, mask))
    if capability is not None:
        libc.try_prctl(_PR_CAP_AMBIENT, _AMBIENT_RAISE, capability)
    # Last, as a change of user clears it. The grader also ends what a killed host leaves.
    libc.try_prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)


def limit_resources(pid: int, user: int | None, *, memory: int, disk: int) -> None:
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
    with _as_real_user(user):
        for kind, most in limits.items():
            hard = resource.prlimit(pid, kind)[1]
            lowest = most if hard == resource.RLIM_INFINITY else min(most, hard)
            resource.prlimit(pid, kind, (lowest, lowest))


@contextmanager
def _as_real_user(user: int | None) -> Iterator[None]:
    """Root in a container may set the limits of its own real user only."""
    if user is None:
        yield
        return
    own_user, own_group = os.getuid(), os.getgid()
    try:
        os.setresgid(user, -1, -1)
        os.setresuid(user, -1, -1)
        yield
    finally:
        os.setresuid(own_user, -1, -1)
        os.setresgid(own_group, -1, -1)


def _is_private(path: str) -> bool:
    """Whether another user could not reach `path`, as with a Python in root's home."""
    if not os.path.exists(path):
        return False
    while path != os.sep:
        if os.path.isdir(path) and not os.stat(path).st_mode & stat.S_IXOTH:
            return True
        path = os.path.dirname(path)
    return False


def _reading_capability() -> int | None:
    """The weakest capability of ours that passes closed folders. Docker grants only the second."""
    sets = (ctypes.c_uint32 * 6)()
    libc.call("capget", _header(), sets)
    permitted = sets[1]
    for capability in (_CAP_DAC_READ_SEARCH, _CAP_DAC_OVERRIDE):
        if permitted & (1 << capability):
            return capability
    return None


def _header() -> ctypes.Array[ctypes.c_uint32]:
    return (ctypes.c_uint32 * 2)(_CAPABILITIES_VERSION, 0)
