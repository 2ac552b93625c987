"""Turn an archive into files, and refuse one that is unsafe or past the limits."""

import io
import posixpath
import re
from collections.abc import Iterable
from pathlib import Path, PurePosixPath

from grader.errors import InputError
from grader.submission.files import MAX_ARCHIVE_BYTES, MAX_FOLDER_DEPTH, File, unfollowed_link
from grader.submission.kinds import COMPRESSIONS, is_clutter, is_code, is_work, split_suffix
from grader.submission.member import MAX_NAME_LENGTH, Budget, Member
from grader.submission.zips import MEMBER_SIGNATURE, zip_members
lazy from grader.submission.tars import decompressed_file, tar_members

_ESCAPES = re.compile(r"^/|^[A-Za-z]:/|(?:^|/)\.\.(?:/|$)|\0")
_TAR_SIGNATURE = slice(257, 262)
_HEAD_BYTES = _TAR_SIGNATURE.stop


def unpack(file: File, budget: Budget | None = None) -> list[File]:
    """The files in one student's archive. Archives among them stay shut."""
    label = str(file.path)
    budget = budget or Budget()
    budget.spend(label, size=file.size)
    content = file.read(limit=MAX_ARCHIVE_BYTES)
    stem, suffix = split_suffix(file.path.name)
    if suffix in COMPRESSIONS and is_code(stem):
        members = [decompressed_file(io.BytesIO(content), stem, label, budget)]
    elif not _is_zip(file.path.name, content[:_HEAD_BYTES]):
        members = tar_members(io.BytesIO(content), label, budget)
    else:
        budget.spend(label, members=content.count(MEMBER_SIGNATURE))  # before each is an object
        members = zip_members(io.BytesIO(content), label)
    return files_of(members, label)


def open_download(path: Path) -> list[Member]:
    """A zip or tar of any size. Its members are unchecked, so a bad one costs only its owner."""
    try:
        with path.open("rb") as stream:
            if _is_zip(path.name, stream.read(_HEAD_BYTES)):
                return zip_members(path, str(path))
            stream.seek(0)
            return tar_members(stream, str(path), budget=None)
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from error


def files_of(members: Iterable[Member], label: str) -> list[File]:
    """Check one student's members, and give them as files."""
    files: dict[str, File] = {}
    links: dict[str, File] = {}
    for name, file, is_link in members:
        if _ESCAPES.search(name):
            raise InputError(f"{label} holds a path that leads outside it: {name!r}.")
        if not name or name.endswith("/") or any(map(is_clutter, name.split("/"))):
            continue
        if name.count("/") > MAX_FOLDER_DEPTH:
            raise InputError(f"{label} has folders nested more than {MAX_FOLDER_DEPTH} deep.")
        if name in files and is_work(name):
            raise InputError(f"{label} holds two files called {name}.")
        (links if is_link else files)[name] = file._replace(path=PurePosixPath(name))
    files = {name: _followed(link, files) for name, link in links.items()} | files
    return [files[name] for name in sorted(files)]


def _is_zip(name: str, head: bytes) -> bool:
    """People rename archives to suit an upload form, so the content comes before the name."""
    if head[_TAR_SIGNATURE] == b"ustar" or head.startswith(b"\x1f\x8b"):
        return head.startswith(b"PK\x03\x04")
    is_named_as_tar = split_suffix(name)[1].startswith((".t", *COMPRESSIONS))
    return head.startswith(b"PK") or not is_named_as_tar


def _followed(link: File, files: dict[str, File]) -> File:
    """The file that a link leads to, if that is among these and of the link's own kind."""
    try:
        written = link.read(limit=MAX_NAME_LENGTH).decode(errors="replace").replace("\\", "/")
    except InputError:
        return unfollowed_link(link.path)
    target = files.get(posixpath.normpath(posixpath.join(link.path.parent, written)))
    if target and target.path.suffix == link.path.suffix:
        return target._replace(path=link.path)
    return unfollowed_link(link.path)
