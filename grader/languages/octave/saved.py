"""Get the code out of the other forms in which MATLAB and Windows editors save it."""

import codecs
from collections.abc import Callable
from pathlib import PurePosixPath
lazy import zipfile
lazy import zlib
lazy from io import BytesIO
lazy from xml.etree import ElementTree

from grader.errors import InputError
from grader.languages.program import CodeFile

MAX_LIVE_SCRIPT_BYTES = 4 * 2**20  # of text and code, without pictures and outputs
_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"


class AsText:
    """A file that reads as UTF-8 text, though it be UTF-16 or a live script."""

    def __init__(self, file: CodeFile, count_xml: Callable[[int], None]) -> None:
        self.path, self.language = file.path, file.language
        self._file, self._count_xml = file, count_xml

    def read(self) -> bytes:
        data = self._file.read()
        if self.path.suffix.lower() == ".mlx":
            document = _live_script_document(self.path, data)
            self._count_xml(len(document))
            return _live_script_code(self.path, document).encode()
        if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            return data.decode("utf-16", errors="replace").encode()
        return data


def _live_script_document(path: PurePosixPath, data: bytes) -> bytes:
    """The XML inside an `.mlx` file."""
    try:
        with zipfile.ZipFile(BytesIO(data)) as archive:
            member = archive.getinfo("matlab/document.xml")
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise _damaged(path)  # MATLAB uses no other, and those unpack without a limit
            with archive.open(member) as file:
                document = file.read(MAX_LIVE_SCRIPT_BYTES + 1)
    except zipfile.BadZipFile, zlib.error, KeyError, EOFError, RuntimeError, ValueError:
        raise _damaged(path) from None
    if len(document) > MAX_LIVE_SCRIPT_BYTES:
        raise InputError(
            f"{path} is a live script with over {MAX_LIVE_SCRIPT_BYTES >> 20} MB of text. "
            f"Save its code as {path.stem}.m."
        )
    return document


def _live_script_code(path: PurePosixPath, document: bytes) -> str:
    """The code, whose lines the Live Editor numbers in one run."""
    try:
        root = ElementTree.fromstring(document)
    except ElementTree.ParseError, LookupError, ValueError:
        raise _damaged(path) from None
    paragraphs = []
    for paragraph in root.iterfind(f"{_WORD}body/{_WORD}p"):
        if paragraph.find(f"{_WORD}pPr/{_WORD}pStyle[@{_WORD}val='code']") is not None:
            paragraphs.append("".join(piece.text or "" for piece in paragraph.iter(f"{_WORD}t")))
    return "\n".join(paragraphs)


def _damaged(path: PurePosixPath) -> InputError:
    return InputError(f"{path} is a damaged MATLAB live script. Save its code as {path.stem}.m.")
