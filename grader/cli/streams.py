"""Make the locale and the standard streams harmless, before anything is read or printed."""

import errno
import io
import os
import sys
from collections.abc import Buffer
from typing import TextIO


def use_utf8() -> None:
    """Start again in UTF-8 mode if it was turned off, or file names would depend on the locale."""
    if sys.getfilesystemencoding() != "utf-8" and os.environ.get("PYTHONUTF8") != "1":
        os.execve(sys.executable, sys.orig_argv, {**os.environ, "PYTHONUTF8": "1"})


def outlive_readers() -> None:
    """Let a command finish its work, and give its status, though nobody reads what it prints."""
    # A closed stream's number would go to the next file opened, and what is printed into that.
    while (spare := os.open(os.devnull, os.O_RDWR)) <= 2:
        os.set_inheritable(spare, True)
    os.close(spare)
    sys.stdout = _forgiving(sys.stdout, 1)
    sys.stderr = _forgiving(sys.stderr, 2)


def _forgiving(stream: TextIO | None, number: int) -> TextIO:
    if stream is not None and stream.isatty():
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
        return stream
    buffered = io.BufferedWriter(_Pipe(number, "w", closefd=False))
    return io.TextIOWrapper(buffered, "utf-8", errors="backslashreplace", line_buffering=True)


class _Pipe(io.FileIO):
    """It drops what is written after its reader has left, as `head` does."""

    def write(self, content: Buffer, /) -> int:
        try:
            return super().write(content)
        except OSError as error:
            if error.errno not in (errno.EPIPE, errno.EINVAL):  # the second is Windows's word
                raise
            return memoryview(content).nbytes
