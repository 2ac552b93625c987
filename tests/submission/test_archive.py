import io
import stat
import warnings
import zipfile
from contextlib import suppress
from pathlib import PurePosixPath

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.errors import InputError
from grader.submission import archive
from grader.submission.archive import unzip, with_zips_opened
from grader.submission.files import File

fuzz = settings(derandomize=True, deadline=None, max_examples=300, database=None)


def zipped(*members, method=zipfile.ZIP_STORED):
    """A member is a name, which is also its content, or a name and a content."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as out, warnings.catch_warnings(action="ignore"):
        for member in members:
            out.writestr(*((member, member) if isinstance(member, str) else member))
    return buffer.getvalue()


def link(name, target):
    info = zipfile.ZipInfo(name)
    info.external_attr = (stat.S_IFLNK | 0o777) << 16
    return info, target


def file(content, name="work.zip"):
    return File(PurePosixPath(name), len(content), lambda: content)


def paths(files):
    return sorted(str(file.path) for file in files)


def test_members_are_listed_without_clutter():
    content = zipped("ex1/", "./ex1//a.m", "ex1\\lib\\b.m", "__MACOSX/ex1/._a.m", ".git/c.py")
    files = unzip(file(content))
    assert paths(files) == ["ex1/a.m", "ex1/lib/b.m"]
    assert files[0].read() == b"./ex1//a.m"


def test_only_code_is_ever_unpacked(monkeypatch):
    unpacked, original = [], zipfile.ZipFile.open
    content = zipped("a.m", "token.mat", "ml_login_data.mat", "data.txt")

    def spy(self, info):
        unpacked.append(info.filename)
        return original(self, info)

    monkeypatch.setattr(zipfile.ZipFile, "open", spy)
    with_zips_opened([file(content)])
    assert unpacked == []
    with_zips_opened([file(content), file(b"", "stray.py")])
    assert unpacked == ["a.m"]


@pytest.mark.parametrize(
    "member",
    [
        *("../a.m", "/a.m", "x/../../a.m", "..\\a.m", "C:\\a.m", ".git/../../a.m"),
        *(link("a.m", "/a.m"), link("x/a.m", "../../a.m"), link("x", "..")),
    ],
)
def test_what_leads_outside_is_refused(member):
    with pytest.raises(InputError, match="leads outside"):
        unzip(file(zipped(member)))


def test_a_link_gives_a_file_of_its_own_kind_only():
    files = unzip(
        file(zipped("a.m", "token.mat", link("x/b.m", "../a.m"), link("c.m", "token.mat")))
    )
    assert paths(files) == ["a.m", "token.mat", "x/b.m"]
    assert files[-1].read() == b"a.m"


def test_duplicates_matter_only_for_code():
    assert paths(unzip(file(zipped("a.txt", "a.txt")))) == ["a.txt"]
    with pytest.raises(InputError, match="two files"):
        unzip(file(zipped("x/a.m", "x\\a.m")))


def test_encryption_is_named():
    content = bytearray(zipped("a.m"))
    content[content.index(b"PK\x01\x02") + 8] |= 1
    with pytest.raises(InputError, match="password"):
        unzip(file(bytes(content)))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (zipped(("a.m", "good")).replace(b"good", b"evil"), "damaged"),
        (zipped("a.m", method=zipfile.ZIP_BZIP2), "compression"),
    ],
    ids=["checksum", "bzip2"],
)
def test_trouble_that_shows_only_on_reading(content, cause):
    (member,) = unzip(file(content))
    with pytest.raises(InputError, match=cause):
        member.read()


def test_names_in_other_encodings_stay_apart():
    content = zipped(("AAAAAA.m", ""), ("BB.m", ""), ("CC.m", ""), ("DD.m", ""))
    for old, new in {
        b"AAAAAA": "张三".encode(),
        b"BB.m": "张.m".encode("gbk"),
        b"CC.m": "李.m".encode("gbk"),
        b"DD.m": "表.m".encode("shift_jis"),
    }.items():
        content = content.replace(old, new)
    assert paths(unzip(file(content))) == ["%95%5C.m", "%C0%EE.m", "%D5%C5.m", "张三.m"]


@pytest.mark.parametrize(
    "limit",
    [
        "submission.archive.MAX_MEMBERS",
        "submission.archive.MAX_FILES",
        "submission.archive.MAX_FOLDER_DEPTH",
        "languages.program.MAX_CODE_BYTES",
        "submission.archive.MAX_ZIP_BYTES",
    ],
)
def test_limits(monkeypatch, limit):
    monkeypatch.setattr(f"grader.{limit}", 2)
    with pytest.raises(InputError, match=r"(more|larger) than"):
        unzip(file(zipped("a.m", "b.m", "1/2/3/c.m")))


def test_zips_share_one_limit(monkeypatch):
    content = zipped("a.m")
    monkeypatch.setattr(archive, "MAX_ZIP_BYTES", len(content) + 1)
    with pytest.raises(InputError, match="in all"):
        with_zips_opened([file(content, "a.zip"), file(content, "b.zip")])


def test_zips_beside_the_work_are_not_unpacked_past_the_limit(monkeypatch):
    monkeypatch.setattr("grader.languages.program.MAX_CODE_BYTES", 5)
    files = [file(b"", "a.py"), file(zipped("b.m"), "b.zip"), file(zipped("c.m"), "c.zip")]
    assert paths(with_zips_opened(files)) == ["a.py", "b/b.m", "c.zip"]


def test_data_sets_may_be_larger_than_code():
    assert paths(unzip(file(zipped("a.m", ("x.mat", bytes(33 * 2**20)))))) == ["a.m", "x.mat"]


def test_nesting():
    content = zipped(("b.zip", zipped(("c.ZIP", zipped("a.m")))))
    assert paths(with_zips_opened([file(content)])) == ["work/b/c/a.m"]
    with pytest.raises(InputError, match="nested"):
        with_zips_opened([file(zipped(("a.zip", content)))])


def test_a_stray_file_does_not_hide_the_zip():
    files = [file(zipped("a.m", "b.m")), file(b"", "a.m")]
    assert paths(with_zips_opened(files)) == ["a.m", "work/a.m", "work/b.m"]


def test_a_zip_is_not_mixed_into_a_folder_of_its_name():
    files = [file(zipped("a.m")), file(b"", "work/a.m")]
    assert paths(with_zips_opened(files)) == ["work.zip/a.m", "work/a.m"]


@pytest.mark.parametrize(
    "content",
    [zipped("ex1/a.m", "ex1/b.m"), b"junk", zipped(("c.m", "good")).replace(b"good", b"evil")],
    ids=["course download", "not a zip", "checksum"],
)
def test_a_zip_beside_the_work_stays_shut(content):
    files = [file(b"", "a.m"), file(b"", "b.m"), file(content)]
    assert with_zips_opened(files) == files


def assert_safe_or_refused(content):
    with suppress(InputError):
        for member in with_zips_opened([file(content)]):
            assert member.path.parts[0] == "work"
            assert ".." not in member.path.parts
            assert len(member.read()) <= member.size


@fuzz
@given(st.lists(st.lists(st.sampled_from([*"/\\.a:é\n ", "..", ".m", ".zip"]), min_size=1)))
def test_any_names(names):
    assert_safe_or_refused(zipped(*(("".join(name), zipped("a.m")) for name in names)))


@fuzz
@given(st.lists(st.tuples(st.integers(0, 600), st.integers(0, 255)), max_size=6), st.booleans())
def test_any_damage(changes, truncate):
    members = ("é.m", "x" * 30), link("b.m", "é.m"), ("c.zip", zipped("d.py"))
    content = bytearray(zipped(*members, method=zipfile.ZIP_DEFLATED))
    for place, byte in changes:
        content[place % len(content)] = byte
    assert_safe_or_refused(bytes(content[7:] if truncate else content))
