"""List a zip. A member is unpacked only on demand, and never beyond the size that it declares."""

import lzma
import stat
import zipfile
import zlib
from functools import partial
from pathlib import Path
from typing import IO
lazy from compression import zstd

from grader.errors import InputError
from grader.submission.member import Member, member

MEMBER_SIGNATURE = b"PK\x01\x02"
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800


def damage() -> tuple[type[Exception], ...]:
    """What the standard library raises on an archive that is cut short or corrupt."""
    in_content = (zlib.error, lzma.LZMAError, zstd.ZstdError, EOFError, OSError)
    return (*in_content, zipfile.BadZipFile, OverflowError, RuntimeError, ValueError)


def zip_members(source: Path | IO[bytes], label: str) -> list[Member]:
    """Every entry of the zip, which messages call `label`."""
    try:
        archive = zipfile.ZipFile(source)
    except damage() as error:
        raise InputError(f"{label} is damaged or is not a zip ({error}).") from error
    members = []
    for info in archive.infolist():
        load = partial(_read, archive, info, label)
        is_link = stat.S_ISLNK(info.external_attr >> 16)
        members.append(member(_name(info), info.file_size, load, is_link=is_link))
    return members


def _name(info: zipfile.ZipInfo) -> str:
    if info.flag_bits & _UTF8_NAME:
        return info.orig_filename
    # macOS writes UTF-8 without saying so.
    return info.orig_filename.encode("cp437").decode(errors="surrogateescape")


def _read(archive: zipfile.ZipFile, info: zipfile.ZipInfo, label: str) -> bytes:
    if info.flag_bits & _ENCRYPTED:
        raise InputError(f"{label} is encrypted. Zip the files again without a password.")
    try:
        with archive.open(info) as stream:
            return stream.read(info.file_size + 1)
    except NotImplementedError as error:
        raise InputError(f"{label} uses an unusual compression. Zip it with Deflate.") from error
    except damage() as error:
        raise InputError(f"{label} is damaged: {info.filename} cannot be unpacked.") from error
