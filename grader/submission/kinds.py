"""What a file is, as far as its name tells."""

from enum import Enum, auto
from pathlib import PurePosixPath

from grader.languages import SUFFIXES


class Kind(Enum):
    """The kinds of file that may hold a student's work. Data and figures have none."""

    CODE = auto()
    ARCHIVE = auto()  # one that we can open
    SEALED = auto()  # an archive that we cannot
    DERIVED = auto()  # made from a code file: compiled, or an editor's backup
    TEXT = auto()  # code may be pasted into it, and so may data or notes
    PAGE = auto()
    DOCUMENT = auto()
    PDF = auto()
    SHORTCUT = auto()


COMPRESSIONS = (".gz", ".bz2", ".xz", ".zst")
_SUFFIXES = {
    Kind.CODE: SUFFIXES,
    Kind.ARCHIVE: (".zip", ".tar", ".tgz", ".tbz", ".tbz2", ".txz", ".tzst"),
    Kind.SEALED: (".rar", ".7z", ".zipx", ".sitx", ".alz", ".egg", ".dmg", ".cab", ".lzh"),
    Kind.DERIVED: (".pyc", ".pyo", ".p", ".asv", ".m~", ".py~"),
    Kind.TEXT: ("", ".txt", ".text", ".md", ".json"),
    Kind.PAGE: (".html", ".htm"),
    Kind.DOCUMENT: (".docx", ".doc", ".odt", ".rtf", ".pages", ".wps", ".mht", ".webarchive"),
    Kind.PDF: (".pdf",),
    Kind.SHORTCUT: (".lnk", ".url", ".webloc", ".gdoc", ".icloud", ".crdownload", ".part"),
}
_KINDS = {suffix: kind for kind, suffixes in _SUFFIXES.items() for suffix in suffixes}
_ADDED_ON_SAVING = (".txt", ".json")  # by Notepad, and by browsers to a notebook
_TOOL_FOLDERS = {"__MACOSX", "__pycache__", "node_modules", "site-packages"}


def split_suffix(name: str) -> tuple[str, str]:
    """A name's stem, and its last suffix in lower case."""
    stem, dot, suffix = name.rpartition(".")
    return (stem, dot + suffix.lower()) if stem else (name, "")


def kind_of(name: str) -> Kind | None:
    """The kind of a file of this name, or None if it cannot hold work."""
    stem, suffix = split_suffix(name)
    if suffix in _ADDED_ON_SAVING and is_archive(stem):
        return Kind.SEALED
    if suffix not in COMPRESSIONS:
        return _KINDS.get(suffix)
    inner = split_suffix(stem)[1]
    # Browsers and LMSs number a second copy as `ex1.tar (1).gz`. `digits.csv.gz` is data.
    if inner.startswith(".tar") or is_code(stem):
        return Kind.ARCHIVE
    return None if inner else Kind.DOCUMENT


def is_code(name: str) -> bool:
    """Whether it ends in a suffix of one of the languages."""
    return split_suffix(name)[1] in SUFFIXES


def name_as_code(name: str) -> str | None:
    """`ex1.py` for `ex1.py.txt`, and None for any name that is not of that sort."""
    stem, suffix = split_suffix(name)
    return stem if suffix in _ADDED_ON_SAVING and is_code(stem) else None


def is_archive(name: str) -> bool:
    """Whether it is a zip, a tar or a compressed code file."""
    return kind_of(name) is Kind.ARCHIVE


def is_work(name: str) -> bool:
    """Whether it is code, or an archive of any sort."""
    return kind_of(name) in (Kind.CODE, Kind.ARCHIVE, Kind.SEALED) or bool(name_as_code(name))


def bare_name(name: str) -> str:
    """The name without its suffix, or without both if they are like `.tar.gz` or `.py.txt`."""
    stem = split_suffix(name.removeprefix("."))[0]
    inner_stem, inner = split_suffix(stem)
    return inner_stem if inner.startswith(".tar") or inner in SUFFIXES else stem


def is_clutter(name: str) -> bool:
    """Whether a file or folder was left by an editor or a tool."""
    is_autosave = name.startswith("#") and name.endswith("#")
    is_hidden = name.startswith((".", "~")) and not name.endswith(".icloud")  # a file's stand-in
    return is_hidden or is_autosave or name in _TOOL_FOLDERS


def why_unread(path: PurePosixPath) -> str:
    """What to tell someone whose work may be in this file, which is not code."""
    match kind_of(path.name):
        case Kind.SEALED:
            return f"{path} is a kind of archive that cannot be opened. Hand in a zip."
        case Kind.DERIVED:
            return f"{path} is compiled, or a backup. Hand in the code that it was made from."
        case Kind.SHORTCUT:
            return f"{path} is only a link, or an unfinished download. Hand in the file itself."
    return f"{path} is not a code file. If the work is in it, hand in the code itself."
