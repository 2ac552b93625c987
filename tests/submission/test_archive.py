import bz2
import gzip
import lzma
import pickle
import stat
import tarfile
import tracemalloc
import zipfile
from contextlib import suppress
from pathlib import PurePosixPath

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.errors import InputError
from grader.submission.archive import files_of, open_download, unpack
from grader.submission.files import File
from grader.submission.handin import digest, hand_in, loaded
from tests.submission.packing import encrypted, tarred, zipped

fuzz = settings(derandomize=True, deadline=None, max_examples=300, database=None)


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
    files = unpack(file(content))
    assert paths(files) == ["ex1/a.m", "ex1/lib/b.m"]
    assert files[0].read() == b"./ex1//a.m"


def test_only_code_is_ever_unpacked(monkeypatch):
    unpacked, original = [], zipfile.ZipFile.open
    content = zipped("a.m", "token.mat", "ml_login_data.mat", "data.csv")

    def spy(self, info):
        unpacked.append(info.filename)
        return original(self, info)

    monkeypatch.setattr(zipfile.ZipFile, "open", spy)
    hand_in([file(content)])
    assert unpacked == []
    loaded(hand_in([file(content)]))
    assert unpacked == ["a.m"]


@pytest.mark.parametrize("pack", [zipped, tarred])
@pytest.mark.parametrize(
    "name", ["../a.m", "/a.m", "x/../../a.m", "..\\a.m", "C:\\a.m", ".git/../../a.m"]
)
def test_what_leads_outside_is_refused(pack, name):
    with pytest.raises(InputError, match="leads outside"):
        unpack(file(pack(name)))


@pytest.mark.parametrize("target", ["/a.m", "../../a.m", "gone.m", "../token.mat", "b.m"])
def test_a_link_to_anything_but_a_file_of_its_kind_is_unreadable(target):
    files = unpack(file(zipped("a.m", "token.mat", link("x/b.m", target))))
    assert files[0].read() == b"a.m"
    with pytest.raises(InputError, match=r"x/b\.m is only a link"):
        files[-1].read()


def test_a_link_inside_is_followed():
    assert unpack(file(zipped("a.m", link("x/b.m", "../a.m"))))[-1].read() == b"a.m"


@pytest.mark.parametrize(
    ("kind", "target"), [(tarfile.SYMTYPE, "../y/a.m"), (tarfile.LNKTYPE, "./y/a.m")]
)
def test_a_link_inside_a_tar_is_followed(kind, target):
    info = tarfile.TarInfo("./x/b.m")
    info.type, info.linkname = kind, target
    files = unpack(file(tarred(("./y/a.m", "code"), (info, "")), "work.tgz"))
    assert [(str(each.path), each.read()) for each in files] == [
        ("x/b.m", b"code"),
        ("y/a.m", b"code"),
    ]


def test_duplicates_matter_only_for_code():
    assert paths(unpack(file(zipped("a.txt", "a.txt")))) == ["a.txt"]
    with pytest.raises(InputError, match="two files"):
        unpack(file(zipped("x/a.m", "x\\a.m")))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (zipped(("a.m", "good")).replace(b"good", b"evil"), "damaged"),
        (encrypted("a.m"), "password"),
    ],
    ids=["checksum", "encrypted"],
)
def test_trouble_that_shows_only_on_reading(content, cause):
    (member,) = hand_in([file(content)])
    for copy in (member, *pickle.loads(pickle.dumps(loaded([member])))):
        with pytest.raises(InputError, match=cause):
            copy.read()


METHODS = [zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA, zipfile.ZIP_ZSTANDARD]
ARCHIVES = {
    **{f"w{method}.zip": zipped("a.m", method=method) for method in METHODS},
    **{f"w.tar.{kind}": tarred("a.m", kind=kind) for kind in ("gz", "bz2", "xz", "zst")},
    "w.tar": tarred("a.m", kind=""),
    "W.TGZ": tarred("a.m"),
    "w.tar (1).gz": tarred("a.m"),
    "a tar.zip": tarred("a.m"),
    "a zip.tar.gz": zipped("a.m"),
    "a.m.gz": gzip.compress(b"a.m"),
    "a.m.bz2": bz2.compress(b"a.m"),
    "a.m.xz": lzma.compress(b"a.m"),
    "text.zip": zipped(("a.m.txt", "a.m")),
    "nested.tar.gz": tarred(("in.zip", zipped("a.m"))),
}


@pytest.mark.parametrize("name", ARCHIVES)
def test_every_format_gives_the_same_file(name):
    (member,) = hand_in([file(ARCHIVES[name], name)])
    assert (member.path.name, member.read()) == ("a.m", b"a.m")


def peak_memory(action):
    tracemalloc.start()
    try:
        with pytest.raises(InputError) as caught:
            action()
        return tracemalloc.get_traced_memory()[1], str(caught.value)
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("method", METHODS)
def test_a_member_that_lies_about_its_size_is_not_unpacked(method):
    size = 24 * 2**20
    content = zipped(("a.m", bytes(size)), method=method)
    (member,) = unpack(file(content.replace(size.to_bytes(4, "little"), (9).to_bytes(4, "little"))))
    peak, message = peak_memory(member.read)
    assert "damaged" in message
    assert peak < size / 2


def test_a_huge_header_in_a_tar_is_not_unpacked():
    content = tarred(("a" * 2**24, ""))
    peak, message = peak_memory(lambda: unpack(file(content, "w.tgz")))
    assert "too long" in message
    assert peak < 2**23


@pytest.mark.parametrize("length", [100, 512, 1024, 1100, 1537, 2048])
def test_a_cut_tar_loses_nothing_in_silence(length):
    with pytest.raises(InputError, match="damaged"):
        unpack(file(tarred("a.m", "b.m", kind="")[:length], "w.tar"))


def test_a_tars_checksum_is_checked():
    content = gzip.compress(tarred(("a.m", "good"), kind=""), compresslevel=0)
    with pytest.raises(InputError, match="damaged"):
        unpack(file(content.replace(b"good", b"evil"), "w.tgz"))


def test_a_class_may_come_as_a_tar(tmp_path, monkeypatch):
    monkeypatch.setattr("grader.submission.tars.MAX_TAR_BYTES", 2)
    monkeypatch.setattr("grader.submission.tars.MAX_FILE_BYTES", 2)  # so that it goes to disk
    (tmp_path / "all.tgz").write_bytes(tarred("bob/b.m", "ann/a.m"))
    files = files_of(open_download(tmp_path / "all.tgz"), "all")
    assert [each.read() for each in files] == [b"ann/a.m", b"bob/b.m"]


def test_the_digest_follows_content_and_names():
    hand_ins = [
        [file(b"1", "a.m")],
        [file(b"2", "a.m")],
        [file(b"1", "b.m")],
        [file(b"1", "a.m"), file(b"1", "ex1.docx")],
        [file(b"1", "a.m"), file(b"1", "ex1.txt")],
        [file(b"1", "a.m"), file(b"2", "ex1.txt")],
    ]
    assert len({digest(loaded(hand_in(files))) for files in hand_ins * 2}) == len(hand_ins)


def test_names_in_other_encodings_stay_apart():
    content = zipped(("AAAAAA.m", ""), ("BB.m", ""), ("CC.m", ""), ("DD.m", ""))
    for old, new in {
        b"AAAAAA": "张三".encode(),
        b"BB.m": "张.m".encode("gbk"),
        b"CC.m": "李.m".encode("gbk"),
        b"DD.m": "表.m".encode("shift_jis"),
    }.items():
        content = content.replace(old, new)
    assert paths(unpack(file(content))) == ["%95%5C.m", "%C0%EE.m", "%D5%C5.m", "张三.m"]


@pytest.mark.parametrize("pack", [zipped, tarred])
@pytest.mark.parametrize(
    ("limit", "words"),
    [
        ("submission.member.MAX_MEMBERS", "2 members"),
        ("submission.member.MAX_ARCHIVE_BYTES", "MB in all"),
        ("submission.handin.MAX_FILES", "more than 2 files"),
        ("submission.archive.MAX_FOLDER_DEPTH", "more than 2 deep"),
        ("languages.program.MAX_CODE_BYTES", "MB of code"),
    ],
)
def test_limits(monkeypatch, pack, limit, words):
    monkeypatch.setattr(f"grader.{limit}", 2)
    with pytest.raises(InputError, match=words):
        hand_in([file(pack("a.m", "b.m", "1/2/3/c.m"))])


def test_a_tar_is_limited_by_its_unpacked_size(monkeypatch):
    monkeypatch.setattr("grader.submission.tars.MAX_TAR_BYTES", 2**20)
    with pytest.raises(InputError, match="larger than 1 MB, unpacked"):
        hand_in([file(tarred("a.m", ("x.mat", bytes(2**21))), "w.tgz")])


def test_archives_share_one_limit(monkeypatch):
    content = zipped("a.m")
    monkeypatch.setattr("grader.submission.member.MAX_ARCHIVE_BYTES", len(content) + 1)
    opened, shut = hand_in([file(content, "a.zip"), file(content, "b.zip")])
    assert str(opened.path) == "a/a.m"
    assert "in all" in shut.problem


def test_zips_beside_the_work_are_not_unpacked_past_the_limit(monkeypatch):
    monkeypatch.setattr("grader.languages.program.MAX_CODE_BYTES", 5)
    files = [file(b"", "a.py"), file(zipped("b.m"), "b.zip"), file(zipped("c.m"), "c.zip")]
    assert paths(hand_in(files)) == ["a.py", "b/b.m", "c.zip"]


def test_data_sets_may_be_larger_than_code():
    assert paths(unpack(file(zipped("a.m", ("x.mat", bytes(33 * 2**20)))))) == ["a.m", "x.mat"]


def test_nesting():
    content = zipped(("b.zip", zipped(("c.ZIP", zipped("a.m")))))
    assert paths(hand_in([file(content)])) == ["work/b/c/a.m"]
    with pytest.raises(InputError, match="nested"):
        hand_in([file(zipped(("a.zip", content)))])


def test_a_stray_file_does_not_hide_the_zip():
    files = [file(zipped("a.m", "b.m")), file(b"", "a.m")]
    assert paths(hand_in(files)) == ["a.m", "work/a.m", "work/b.m"]


def test_a_zip_is_not_mixed_into_a_folder_of_its_name():
    files = [file(zipped("a.m")), file(b"", "work/a.m")]
    assert paths(hand_in(files)) == ["work.zip/a.m", "work/a.m"]


def assert_safe_or_refused(content):
    with suppress(InputError):
        for member in hand_in([file(content)]):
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


@fuzz
@given(
    st.lists(st.tuples(st.integers(0, 3000), st.integers(0, 255)), max_size=4),
    st.sampled_from(list(ARCHIVES)),
)
def test_any_damage_in_any_format(changes, name):
    content = bytearray(ARCHIVES[name])
    for place, byte in changes:
        content[place % len(content)] = byte
    with suppress(InputError):
        assert all(len(each.read()) <= each.size for each in hand_in([file(bytes(content), name)]))
