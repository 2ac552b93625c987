"""List a tar. It can be read only from front to back, so what may be wanted is set aside."""

import bz2
import gzip
import io
import lzma
import os
import posixpath
import shutil
import tarfile
import tempfile
import weakref
from collections.abc import Callable
from compression import zstd
from functools import partial
from typing import IO, cast

from grader.errors import InputError
from grader.submission.files import MAX_FILE_BYTES, readable_size
from grader.submission.kinds import is_clutter
from grader.submission.member import MAX_NAME_LENGTH, Budget, Member, member
from grader.submission.zips import damage

MAX_TAR_BYTES = 256 * 2**20  # unpacked, data included: there is no skipping it
_MAX_HEADER_BYTES = 2**20
_CHUNK_BYTES = 2**16
_DECOMPRESSORS: dict[bytes, Callable[[IO[bytes]], io.BufferedIOBase]] = {
    b"\x1f\x8b": lambda stream: gzip.GzipFile(fileobj=stream, mode="rb"),
    b"BZh": bz2.BZ2File,
    b"\xfd7zXZ": lzma.LZMAFile,
    b"\x28\xb5\x2f\xfd": zstd.ZstdFile,
}


def decompressed_file(source: IO[bytes], name: str, label: str, budget: Budget) -> Member:
    """The one file in something like `ex1.py.gz`."""
    stream, content = _decompressed(source), bytearray()
    try:
        while len(content) <= MAX_FILE_BYTES and (chunk := stream.read(_CHUNK_BYTES)):
            budget.spend(label, size=len(chunk))
            content += chunk
    except damage() as error:
        raise InputError(f"{label} is damaged ({error}).") from error
    return member(name, len(content), partial(bytes, content))


def tar_members(source: IO[bytes], label: str, budget: Budget | None) -> list[Member]:
    """Every entry of the tar. One student's has a `budget`, and a whole class's has none."""
    try:
        return _listed(_Metered(_decompressed(source)), label, budget)
    except _damage() as error:
        raise InputError(f"{label} is damaged or is not a tar ({error}).") from error


def _damage() -> tuple[type[Exception], ...]:
    return tarfile.TarError, *damage()


def _decompressed(source: IO[bytes]) -> IO[bytes]:
    start = source.read(8)
    source.seek(0)
    for signature, decompressor in _DECOMPRESSORS.items():
        if start.startswith(signature):
            return cast("IO[bytes]", decompressor(source))
    return source


def _listed(stream: _Metered, label: str, budget: Budget | None) -> list[Member]:
    members: list[Member] = []
    shelf = _Shelf()
    unpacked = 0
    with tarfile.TarFile(fileobj=cast("IO[bytes]", stream), encoding="utf-8", stream=True) as tar:
        while info := tar.next():
            if budget:
                size = max(
                    tar.offset - unpacked, info.size
                )  # a sparse file is larger than its data
                unpacked += size
                if unpacked > MAX_TAR_BYTES:
                    raise InputError(f"{label} is larger than {MAX_TAR_BYTES >> 20} MB, unpacked.")
                budget.spend(label, size=size, members=1)
            if max(len(info.name), len(info.linkname)) > MAX_NAME_LENGTH:
                raise tarfile.ReadError("a name is too long")
            stream.allowance = info.size + _MAX_HEADER_BYTES
            members.append(_member(tar, info, shelf))
            stream.allowance = _MAX_HEADER_BYTES
            tar.pax_headers = {}  # they would pile up, and hold nothing that we use
    # `tarfile` takes a cut or a corrupt header for the end, and would lose the rest in silence.
    if not stream.read_end_mark:
        raise tarfile.ReadError("it is cut short")
    stream.allowance = _MAX_HEADER_BYTES
    stream.read(_MAX_HEADER_BYTES)  # past the padding lies the checksum
    return members


def _member(tar: tarfile.TarFile, info: tarfile.TarInfo, shelf: _Shelf) -> Member:
    if info.issym() or info.islnk():
        target = info.linkname
        if info.islnk():  # these count from the archive's top
            target = posixpath.relpath(f"/{target}", f"/{posixpath.dirname(info.name)}")
        content = target.encode(errors="surrogateescape")
        return member(info.name, len(content), partial(bytes, content), is_link=True)
    if not info.isfile():
        return member(f"{info.name}/", 0, bytes)
    *folders, name = info.name.replace("\\", "/").split("/")
    is_wanted = info.size <= readable_size(name) and not (".git" in folders or is_clutter(name))
    stream = tar.extractfile(info) if is_wanted else None
    return member(info.name, info.size, shelf.put(stream) if stream else _not_kept)


def _not_kept() -> bytes:
    raise InputError("Only code is unpacked from a tar.")


class _Metered:
    """A stream that gives only so much, since `tarfile` would read a header of any size whole."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._stream = stream
        self.seek, self.tell, self.seekable = stream.seek, stream.tell, stream.seekable
        self.allowance = _MAX_HEADER_BYTES
        self.read_end_mark = False

    def read(self, size: int) -> bytes:
        if not 0 <= size <= self.allowance:
            raise tarfile.ReadError("a header is too long")
        self.allowance -= size
        content = self._stream.read(size)
        self.read_end_mark = content == bytes(tarfile.BLOCKSIZE)
        return content


class _Shelf:
    """Members' contents: in memory while they are few, then in a temporary file with no name."""

    def __init__(self) -> None:
        self._file = tempfile.SpooledTemporaryFile(max_size=MAX_FILE_BYTES)  # noqa: SIM115
        weakref.finalize(self, self._file.close)

    def put(self, stream: IO[bytes]) -> Callable[[], bytes]:
        start = self._file.seek(0, os.SEEK_END)
        shutil.copyfileobj(stream, self._file)
        return partial(self._get, start, self._file.tell() - start)

    def _get(self, start: int, size: int) -> bytes:
        self._file.seek(start)
        return self._file.read(size)
