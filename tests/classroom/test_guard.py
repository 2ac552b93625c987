import subprocess
import sys

import pytest

from grader.classroom.guard import refuse_class
from grader.errors import InputError
from tests.classroom.support import RIGHT, zipped
from tests.support import write

DOWNLOADS = {
    "Canvas": ["aa_11_1_ex1.py", "bb_12_2_ex1.py"],
    "Moodle": ["A A_21_assignsubmission_file/ex1.py", "B_22_assignsubmission_file/ex1.py"],
    "Blackboard": [f"ex1_{who}_attempt_2026-01-02-10-00-00_ex1.py" for who in ("al", "bo")],
    "Brightspace": [f"{id_}-5 - Jo - Oct 2, 2026 115 PM/ex1.py" for id_ in (1, 2)],
}


@pytest.mark.parametrize("lms", DOWNLOADS)
@pytest.mark.parametrize("wrapper", ["", "submissions/"])
@pytest.mark.parametrize("save", [zipped, write])
def test_a_download_is_refused_with_the_right_command(tmp_path, lms, wrapper, save):
    path = save(tmp_path / "my class.zip", {wrapper + name: RIGHT for name in DOWNLOADS[lms]})
    with pytest.raises(InputError, match=f"(?s){lms}.* 2 students.*grade class ex1 '.*my class"):
        refuse_class("ex1", [path])


def test_a_download_spelled_out_by_the_shell(tmp_path):
    write(tmp_path, dict.fromkeys(DOWNLOADS["Canvas"], RIGHT))
    with pytest.raises(InputError, match="grade class"):
        refuse_class("ex1", sorted(tmp_path.iterdir()))


@pytest.mark.parametrize(
    "names",
    [
        ["doe_11_1_cost.m", "doe_11_2_descent.m"],
        ["ex_1_2_cost.py", "ex_2_3_descent.py"],
        ["ex1.py", "data_1_2_a.txt", "data_2_3_b.txt"],
        ["ex1.py", "train_1_2_a.csv", "test_2_3_b.csv"],
        ["ex1_1/a.py", "ex1_2/a.py"],
    ],
)
@pytest.mark.parametrize("save", [zipped, write])
def test_one_students_work_goes_through(tmp_path, names, save):
    assert refuse_class("ex1", [save(tmp_path / "work.zip", dict.fromkeys(names, ""))]) is None


def test_plain_work_loads_nothing_more(tmp_path):
    write(tmp_path, {"a.m": "", "b.m": ""})
    code = f"""import sys
from grader.classroom.guard import refuse_class
refuse_class("ex1", [{str(tmp_path)!r}])
print([name for name in sys.modules if "classroom." in name or name == "zipfile"])"""
    printed = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert printed == "['grader.classroom.guard']\n"
