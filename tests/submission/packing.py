"""Archives for tests. A member is a name, which is also its content, or a name and a content."""

import io
import tarfile
import warnings
import zipfile


def _pairs(members):
    for member in members:
        name, content = (member, member) if isinstance(member, str) else member
        yield name, content.encode() if isinstance(content, str) else content


def zipped(*members, method=zipfile.ZIP_STORED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as out, warnings.catch_warnings(action="ignore"):
        for name, content in _pairs(members):
            out.writestr(name, content)
    return buffer.getvalue()


def encrypted(member):
    content = bytearray(zipped(member))
    content[content.index(b"PK\x01\x02") + 8] |= 1
    return bytes(content)


def tarred(*members, kind="gz"):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode=f"w:{kind}") as out:
        for name, content in _pairs(members):
            info = tarfile.TarInfo(name) if isinstance(name, str) else name
            info.size = len(content)
            out.addfile(info, io.BytesIO(content))
    return buffer.getvalue()
