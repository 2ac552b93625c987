import os
import stat
import zipfile
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.classroom import lms
from grader.classroom.handins import read_class
from grader.errors import InputError

fuzz = settings(derandomize=True, deadline=None, max_examples=150, database=None)
UUID = "0b1c2d3e-aaaa-4bbb-8ccc-0123456789ab"


def write_zip(path, names):
    with zipfile.ZipFile(path, "w") as out:
        for name in names:
            out.writestr(*((name, name) if isinstance(name, str) else name))
    return path


def write_folder(root, names):
    for name, content in (
        (name, name.encode()) if isinstance(name, str) else name for name in names
    ):
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).mkdir() if name.endswith("/") else (root / name).write_bytes(content)
    return root


@pytest.fixture(params=["folder", "zip", "wrapped zip"])
def read(request, tmp_path):
    def read(*names):
        if request.param == "folder":
            return read_class(write_folder(tmp_path / "class", names))
        if request.param == "wrapped zip":
            pairs = ((name, name) if isinstance(name, str) else name for name in names)
            names = ["__MACOSX/class/._a", *((f"class/{name}", data) for name, data in pairs)]
        return read_class(write_zip(tmp_path / "class.zip", names))

    return read


def layout(found):
    return {h.student: [str(file.path) for file in h.files()] for h in found.handins}


def left_over(found):
    return [item.path for item in found.unassigned]


def test_a_file_folder_or_zip_per_student(read, tmp_path):
    inner = write_zip(tmp_path / "inner.zip", ["ex1/a.m"]).read_bytes()
    found = read("张三.py", "b.ob/x/a.m", ("cy.zip", inner), "empty/", "dee.pdf", ".DS_Store")
    expected = {"b.ob": ["x/a.m"], "cy": ["ex1/a.m"], "empty": [], "张三": ["张三.py"]}
    assert list(layout(found).items()) == list(expected.items())
    assert left_over(found) == ["dee.pdf"]


def test_lookalikes_are_not_merged(read):
    found = read("al.py", "al/a.m", "al.ipynb", "al.py.py", "bob/a.m", "#1/a.m")
    assert list(layout(found)) == ["#1", "al", "al.ipynb", "al.py", "al.py.py", "bob"]


def test_letter_case_tells_students_apart(tmp_path):
    found = read_class(write_zip(tmp_path / "c.zip", ["Al/a.m", "al/b.m"]))
    assert layout(found) == {"Al": ["a.m"], "al": ["b.m"]}


@pytest.mark.parametrize("write", [write_zip, write_folder])
def test_a_class_of_one(write, tmp_path):
    assert layout(read_class(write(tmp_path / "c", ["al/a.m", "al/b.m"]))) == {"al": ["a.m", "b.m"]}


def test_canvas(read, tmp_path):
    found = read(
        "doejane_LATE_12_901_computeCost-1.m",
        f"doejane_LATE_12_902_normalEqn-{UUID}.m",
        ("doejane_13_903_ex1-2.zip", write_zip(tmp_path / "z", ["a.m"]).read_bytes()),
        "张三_14_904_ex1.py",
        "张三_14_1005_ex1-1.py",
        "li_15_906_part-1.py",
        "li_15_907_part-2.py",
        "wu_16_text.html",
        "LATE_anon_12345_908_1_2_a.m",
        "notes.py",
    )
    assert layout(found) == {
        "12": ["computeCost.m", "normalEqn.m"],
        "13": ["ex1/a.m"],
        "14": ["ex1.py"],
        "15": ["part-1.py", "part-2.py"],
        "16": ["text.html"],
        "anon_12345": ["1_2_a.m"],
    }
    assert [h.student for h in found.handins if h.late] == ["12", "anon_12345"]
    assert found.handins[2].name == "张三"
    assert found.handins[2].files()[0].read().endswith(b"ex1-1.py")
    assert left_over(found) == ["notes.py", "张三_14_904_ex1.py"]


def test_a_name_that_ends_in_a_neighbours_id(read):
    found = read("al_12_901_a.m", "eve_12_13_902_b.m")
    assert layout(found) == {"12 (al)": ["a.m"], "12 (eve)": ["902_b.m"]}


@pytest.mark.parametrize(
    "pattern",
    [
        "hw_1_2024_{name}.py",
        "hw_1_2023000{number}_{name}.py",
        "hw_2023000{number}_1_{name}.py",
        "{name}_2023000{number}_1_ex1.py",
        "ml_1_2023000{number}_{name}.py",
        "ml_1_2023000{number}_{name}_ex1.ipynb",
        "作业_1_2023000{number}_{name}.m",
        "cs229_1_2023000{number}_{name}.zip",
        "ml_2023000{number}_10{number}_{name}.py",
    ],
)
def test_numbered_files_are_not_taken_for_canvas(read, pattern):
    code = {
        ".py": b"import numpy\ndef cost(X):\n  pass",
        ".ipynb": b'{"source": ["import numpy\\n", "def cost(X):\\n"]}',
        ".m": b"function [J, g] = cost(X)",
        ".zip": b"",
    }[os.path.splitext(pattern)[1]]
    names = [pattern.format(name=name, number=n) for n, name in enumerate(["ann", "bob", "cy"], 1)]
    found = read(*((name, code) for name in names))
    assert (len(found.handins), found.lms) == (3, "")


@pytest.mark.parametrize(
    "files",
    [
        {"cost.m": b"function J = cost(X)", "descent.m": b"function t = descent(X)\ncost(X)"},
        {"work.py": b"def cost(X): pass", "work.ipynb": b'"def cost(X): pass"'},
        {"work.py": b"def cost(X): pass\ndef main(): pass", "plots.py": b"def main(): pass"},
    ],
)
def test_a_canvas_download_of_one_student(read, files):
    found = read(*((f"doe_11_90{n}_{name}", files[name]) for n, name in enumerate(files)))
    assert layout(found) == {"11": sorted(files)}


def test_canvas_students_who_each_hand_in_two_versions(read):
    names = ["al_11_1_ex1.py", "al_11_2_multi.py", "bo_12_3_ex1.py", "bo_12_4_multi.py"]
    assert list(layout(read(*((name, b"def cost(X): pass") for name in names)))) == ["11", "12"]


@pytest.mark.parametrize(
    ("name", "feedback"),
    [
        ("doe_LATE_12_901_a_7_b-1.m", "doe_LATE_12_901_feedback.html"),
        ("doe_12_text.html", ""),
        ("Jo Doe_7_assignsubmission_file/a.m", "Jo Doe_7_assignsubmission_file_feedback.html"),
        (". Jo_jd1_7_assignsubmission_file_a.m", "Jo jd1_7_assignsubmission_file_feedback.html"),
        ("1-5 - Jo - Oct 2, 2026 115 PM/a.m", "1-5 - Jo - Oct 2, 2026 115 PM/feedback.html"),
        ("ex1_jo_attempt_2026-01-02-10-00-00_a.m", ""),
    ],
)
def test_feedback_names(tmp_path, name, feedback):
    (handin,) = read_class(write_zip(tmp_path / "class.zip", [name])).handins
    assert handin.feedback == feedback


def test_a_new_lms_is_one_file(tmp_path, monkeypatch):
    module = """
from grader.classroom.lms import Lms, Upload
def read(entries):
    return [Upload(e, e.name[1:3], "Jo", e.name[4:]) for e in entries if e.name[0] == "@"]
LMS = Lms("Trial", read)
"""
    write_folder(tmp_path, [("lms/trial.py", module.encode())])
    monkeypatch.setattr(lms, "__path__", [*lms.__path__, str(tmp_path / "lms")])
    monkeypatch.setattr(lms, "known", lms.known.__wrapped__)
    found = read_class(write_zip(tmp_path / "class.zip", ["@11@a.m", "@11@b.m"]))
    assert (found.lms, layout(found)) == ("Trial", {"11": ["a.m", "b.m"]})


def test_moodle(read):
    found = read(
        "Jo Doe_7_assignsubmission_file/lib/a-1.m",
        "Jo Doe_7_assignsubmission_onlinetext/onlinetext.html",
        "Jo Doe_8_assignsubmission_file_/a.m",
        ". Kumar_9_assignsubmission_file_a_b.py",
    )
    assert layout(found) == {"7": ["lib/a-1.m", "onlinetext.html"], "8": ["a.m"], "9": ["a_b.py"]}
    assert [h.name for h in found.handins] == ["Jo Doe", "Jo Doe", ". Kumar"]


def test_blackboard(read):
    old = "ex_1_j_doe_attempt_2026-01-02-09-00-00_old.m"
    found = read(
        old,
        "ex_1_j_doe_attempt_2026-01-02-10-00-00_a.m",
        "ex_1_j_doe_attempt_2026-01-02-10-00-00.txt",
        "ex_1_4711_attempt_2026-01-01-10-00-00.txt",
    )
    assert layout(found) == {"4711": [], "j_doe": ["a.m"]}
    assert left_over(found) == [old]


def test_brightspace(read):
    found = read(
        "11-5 - Jo Doe - Oct 2, 2026 1205 PM/old.m",
        "11-5 - Jo Doe - Oct 2, 2026 115 PM/a.m",
        "11-5 - Jo Doe - Sep 30, 2026 1159 PM/older.m",
        "12-5 - Al Li-Wu- 2 October, 2026 1310 - a - b.py",
        "index.html",
    )
    assert layout(found) == {"11": ["a.m"], "12": ["a - b.py"]}
    assert len(found.unassigned) == 3


def test_a_bad_member_costs_only_its_owner(tmp_path):
    link = zipfile.ZipInfo("eve/a.m")
    link.external_attr = stat.S_IFLNK << 16
    names = ["al/a.m", (link, "../al/a.m"), "fay/../al/b.m", ("gus.zip", "junk"), "../x.m", "/y.m"]
    found = read_class(write_zip(tmp_path / "c.zip", names))
    assert [file.read() for file in found.handins[0].files()] == [b"al/a.m"]
    assert [h.student for h in found.handins] == ["al", "eve", "fay", "gus"]
    assert [file.problem != "" for file in found.handins[1].files()] == [True]
    for handin in found.handins[2:]:
        with pytest.raises(InputError):
            handin.files()
    assert left_over(found) == ["../x.m", "/y.m"]


def test_links_on_disk_give_nothing(tmp_path):
    write_folder(tmp_path, ["al/a.py", "bo/"])
    links = {"bo/a.py": "../al/a.py", "cy": "al", "di.py": "al/a.py", "ed": "gone", "fi": "fi"}
    for name, target in links.items():
        (tmp_path / name).symlink_to(target)
    _, bo, *linked = read_class(tmp_path).handins
    assert [(file.load(), "link" in file.problem) for file in bo.files()] == [(b"", True)]
    assert [h.student for h in linked] == ["cy", "di", "ed", "fi"]
    for handin in linked:
        with pytest.raises(InputError, match="link"):
            handin.files()


def test_hidden_paths_are_absent(tmp_path):
    root = write_folder(tmp_path.resolve(), ["al/a.m", "al/key.py", "ex.py", "out/ex1/r.json"])
    found = read_class(root, [root / "al/key.py", root / "ex.py", root / "out/ex1"])
    assert (layout(found), found.unassigned) == ({"al": ["a.m"]}, [])


@pytest.mark.skipif(os.uname().sysname != "Linux", reason="other systems refuse such names")
def test_names_that_are_not_utf8(tmp_path):
    for name in (b"\xd5\xc5", b"\xc0\xee"):
        (tmp_path / os.fsdecode(name)).mkdir()
    assert list(layout(read_class(tmp_path))) == [r"\xc0\xee", r"\xd5\xc5"]


def test_an_unusable_source(tmp_path):
    (tmp_path / "empty.zip").touch()
    for name in ("empty.zip", "absent"):
        with pytest.raises(InputError, match=name):
            read_class(tmp_path / name)


PREFIXES = [
    "s{0}_{0}_90{0}_",
    "S {0}_{0}_assignsubmission_file_",
    "ex1_{0}_attempt_2026-01-01-10-00-00_",
    "{0}-5 - S {0} - Jan 1, 2026 100 PM - ",
]
PIECES = st.sampled_from([*(p.format(1) for p in PREFIXES), *"_-.1é\n", "LATE_", ".m", ".zip"])


@fuzz
@given(st.sampled_from(PREFIXES), st.lists(PIECES, max_size=6))
def test_no_file_name_reaches_a_neighbour(tmp_path_factory, prefix, pieces):
    names = [prefix.format(1) + "a.m", prefix.format(2) + "".join(pieces) + "b.m"]
    found = read_class(write_zip(tmp_path_factory.getbasetemp() / "neighbour.zip", names))
    assert [h.student for h in found.handins] == ["1", "2"]
    assert [file.read().decode() for file in found.handins[0].files()] == names[:1]


@fuzz
@given(
    st.sets(st.lists(PIECES | st.sampled_from("/\\"), min_size=1, max_size=5).map("".join)),
    st.lists(st.tuples(st.integers(0, 999), st.integers(0, 255)), max_size=2),
)
def test_any_download(tmp_path_factory, names, damage):
    path = write_zip(tmp_path_factory.getbasetemp() / "any.zip", sorted(names))
    content = bytearray(path.read_bytes())
    for place, byte in damage:
        content[place % len(content)] = byte
    path.write_bytes(content)
    with suppress(InputError):
        handins = read_class(path).handins
        assert [h.student for h in handins] == sorted({h.student for h in handins})
        for handin in handins:
            with suppress(InputError):
                for file in handin.files():
                    assert not {"/", ".."} & set(file.path.parts)
                    file.read()
