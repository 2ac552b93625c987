"""Calls to the kernel that Python's `os` lacks, or lacks in conda's build."""

import ctypes
import os

type Argument = int | bytes | ctypes.Array[ctypes.c_uint32] | None

_libc = ctypes.CDLL(None, use_errno=True)


def call(name: str, *arguments: Argument) -> int:
    """Call a function of the C library, and raise its error."""
    words = [ctypes.c_ulong(word) if isinstance(word, int) else word for word in arguments]
    result: int = getattr(_libc, name)(*words)
    if result == -1:
        code = ctypes.get_errno()
        raise OSError(code, f"{name}: {os.strerror(code)}")
    return result


def prctl(option: int, first: Argument = 0, second: Argument = 0) -> None:
    """Change a setting of this process."""
    call("prctl", option, first, second, 0, 0)


def try_prctl(option: int, first: Argument = 0, second: Argument = 0) -> bool:
    """The same, for a setting that not every kernel has. Say whether this one took it."""
    try:
        prctl(option, first, second)
    except OSError:
        return False
    return True
