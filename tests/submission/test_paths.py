import ntpath

import pytest

from grader.errors import InputError
from grader.submission.paths import gather
from tests.support import write


def test_files_on_two_drives_are_refused(tmp_path, monkeypatch):
    write(tmp_path, {"a.py": "", "b.py": ""})
    monkeypatch.setattr("os.path.commonpath", lambda _: ntpath.commonpath(["C:/a", "D:/b"]))
    with pytest.raises(InputError, match="one drive"):
        gather([tmp_path / "a.py", tmp_path / "b.py"], ())


def test_a_missing_path_is_named_as_it_was_typed(tmp_path):
    with pytest.raises(InputError) as caught:
        gather([tmp_path / "none.py"], ())
    assert str(caught.value) == f"There is no file or folder {tmp_path / 'none.py'}."


def test_a_hidden_folder_is_as_if_absent(tmp_path):
    write(tmp_path, {"roots/solution/bisect.m": "answer", "mine/other.m": "x"})
    (tmp_path / "mine" / "bisect.m").symlink_to("../roots/solution/bisect.m")
    link, other = gather([tmp_path], [tmp_path / "roots"]).files
    assert other.read() == b"x"
    with pytest.raises(InputError, match="only a link"):
        link.read()
