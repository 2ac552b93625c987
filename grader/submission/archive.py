"""List the files in a zip. Nothing is unpacked to disk, and a member is read only on demand."""

import io
import posixpath
import re
import stat
import zipfile
import zlib
from collections.abc import Iterable
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from urllib.parse import quote

from grader.errors import InputError
from grader.languages.program import blind, require_little_code
from grader.submission.files import (
    MAX_FILES,
    MAX_FOLDER_DEPTH,
    File,
    is_clutter,
    is_zip,
)

MAX_MEMBERS = 200_000  # clutter included: a zipped repository brings its .git along
MAX_ZIP_BYTES = 512 * 2**20
MAX_DEPTH = 3

_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OverflowError, RuntimeError, ValueError)
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
_MEMBER_SIGNATURE = b"PK\x01\x02"
_NOT_TEXT = re.compile(r"[\udc80-\udcff]\\?")  # in GBK, a backslash can be half of a letter
_ESCAPES = re.compile(r"^/|^[A-Za-z]:/|(?:^|/)\.\.(?:/|$)|\0")


class Member(NamedTuple):
    """An entry of a zip, not yet checked. A folder's name ends in a slash."""

    name: str
    info: zipfile.ZipInfo
    archive: zipfile.ZipFile


def unzip(file: File) -> list[File]:
    """The files in one student's zip. Zips among them stay shut."""
    if file.size > MAX_ZIP_BYTES:
        raise InputError(f"{file.path} is larger than {MAX_ZIP_BYTES >> 20} MB.")
    content = file._replace(size=0).read()  # data sets make a zip larger than any code file
    if content.count(_MEMBER_SIGNATURE) > MAX_MEMBERS:  # before each becomes an object
        raise InputError(f"{file.path} has more than {MAX_MEMBERS:,} members.")
    label = str(file.path)
    return within_limits(files_of(_members(io.BytesIO(content), label), label), label)


def open_download(path: Path) -> list[Member]:
    """The members of a zip of any size, unchecked, so that a bad one costs only its owner."""
    return _members(path, str(path))


def files_of(members: Iterable[Member], label: str) -> list[File]:
    """Check one student's members, and give them as files."""
    files: dict[str, File] = {}
    links = {}
    for member in members:
        name, info, _ = member
        if _ESCAPES.search(name):
            raise InputError(f"{label} holds a path that leads outside it: {name!r}.")
        if not name or name.endswith("/") or any(map(is_clutter, name.split("/"))):
            continue
        if name.count("/") > MAX_FOLDER_DEPTH:
            raise InputError(f"{label} has folders nested more than {MAX_FOLDER_DEPTH} deep.")
        file = File(PurePosixPath(name), info.file_size, partial(_read, member, label))
        if stat.S_ISLNK(info.external_attr >> 16):
            links[name] = _link_target(member, label)
        elif info.flag_bits & _ENCRYPTED and file.language:
            raise InputError(f"{label} is encrypted. Zip the files again without a password.")
        elif name in files and (file.language or is_zip(name)):
            raise InputError(f"{label} holds two files called {name}.")
        else:
            files[name] = file
    for name, target in links.items():
        path = PurePosixPath(name)
        if target in files and files[target].path.suffix == path.suffix:
            files.setdefault(name, files[target]._replace(path=path))
    return [files[name] for name in sorted(files)]


def within_limits(files: list[File], label: str) -> list[File]:
    if len(files) > MAX_FILES:
        raise InputError(f"{label} holds more than {MAX_FILES:,} files.")
    require_little_code(_code_size(files), label)
    return files


def with_zips_opened(files: list[File]) -> list[File]:
    """Replace each zip by its files, in a folder named after it.

    Beside loose code, a zip stays in the list, shut, if it is unusable or if it repeats two or
    more of that code's names, as the course's own download and an older copy do.
    """
    if not any(is_zip(file.path.name) for file in files):
        return files
    bytes_left, files_left, code = MAX_ZIP_BYTES, MAX_FILES, 0

    def contents(file: File, depth: int) -> list[File]:
        nonlocal bytes_left, files_left, code
        if depth > MAX_DEPTH:
            raise InputError(f"{file.path}: zips are nested more than {MAX_DEPTH} deep.")
        if file.size > bytes_left or files_left < 0:
            raise InputError(
                f"{file.path}: a hand-in's zips may come to {MAX_ZIP_BYTES >> 20} MB"
                f" and {MAX_FILES:,} files in all."
            )
        bytes_left -= file.size
        inner = unzip(file)
        files_left -= len(inner)
        code += _code_size(inner)
        require_little_code(code, "The hand-in")  # before any of it is unpacked
        return opened(inner, depth + 1)

    def opened(files: list[File], depth: int) -> list[File]:
        loose = _code_names(files)
        result = [file for file in files if not is_zip(file.path.name)]
        taken = {file.path.parts[:end] for file in result for end in range(len(file.path.parts))}
        for file in (file for file in files if is_zip(file.path.name)):
            try:
                inner = contents(file, depth)
                if len(loose & _code_names(inner)) > 1:
                    result.append(file)
                    continue
                for member in inner if loose else ():
                    if member.language:
                        member.read()  # damage found later would fail the loose code too
            except InputError:
                if not loose:
                    raise
                result.append(file)
                continue
            folder = file.path.with_suffix("")
            folder = file.path if folder.parts in taken else folder
            taken.add(folder.parts)
            result += [member._replace(path=folder / member.path) for member in inner]
        return result

    return within_limits(opened(files, 1), "The hand-in")


def _code_size(files: list[File]) -> int:
    return sum(file.size for file in files if file.language)


def _code_names(files: list[File]) -> set[str]:
    return {blind(file.path.stem) for file in files if file.language}


def _members(source: Path | io.BytesIO, label: str) -> list[Member]:
    try:
        archive = zipfile.ZipFile(source)
    except (*_DAMAGE, OSError) as error:
        raise InputError(f"{label} is damaged or is not a zip ({error}).") from error
    return [Member(_name(info), info, archive) for info in archive.infolist()]


def _name(info: zipfile.ZipInfo) -> str:
    name = info.orig_filename
    if not name.isascii() and not info.flag_bits & _UTF8_NAME:
        # macOS writes UTF-8 without saying so. Other bytes are spelled out, so names stay apart.
        name = name.encode("cp437").decode(errors="surrogateescape")
        name = _NOT_TEXT.sub(lambda match: quote(match[0], errors="surrogateescape"), name)
    name = name.replace("\\", "/")
    return re.sub(r"(?<=/)\.?/|^(?:\./+)+", "", name) if "./" in name or "//" in name else name


def _link_target(link: Member, label: str) -> str:
    target = _read(link, label, limit=4096).decode(errors="replace").replace("\\", "/")
    resolved = posixpath.normpath(posixpath.join(posixpath.dirname(link.name), target))
    if _ESCAPES.search(resolved):
        raise InputError(f"{label} holds a link that leads outside it: {link.name}.")
    return resolved


def _read(member: Member, label: str, limit: int = MAX_ZIP_BYTES) -> bytes:
    name, info, archive = member
    if info.flag_bits & _ENCRYPTED:
        raise InputError(f"{label} is encrypted. Zip the files again without a password.")
    # With other methods, zipfile unpacks without bound, whatever size the member declares.
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError(f"{label} uses an unusual compression for {name}. Zip it with Deflate.")
    try:
        with archive.open(info) as stream:
            return stream.read(min(info.file_size, limit) + 1)
    except (*_DAMAGE, OSError) as error:
        raise InputError(f"{label} is damaged: {name} cannot be unpacked.") from error
