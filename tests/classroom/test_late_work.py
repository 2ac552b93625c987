import pytest

from grader import Settings, grade_class
from tests.classroom.support import RIGHT, WRONG, records, said, totals, unzipped, zipped
from tests.support import run, write

NAMES = {
    "Canvas": "s{0}_{0}_{1}{0}_ex1.py",
    "Moodle": "S {0}_{0}_assignsubmission_file/ex1.py",
    "Blackboard": "ex1_{0}_attempt_2026-01-0{1}-10-00-00_ex1.py",
    "own": "{0}/ex1.py",
}


@pytest.mark.parametrize("lms", NAMES)
def test_a_later_download_adds_and_an_earlier_one_takes_nothing_back(tmp_path, out, lms):
    name = NAMES[lms].format
    first = zipped(tmp_path / "mon/all.zip", {name(11, 1): RIGHT, name(12, 1): WRONG})
    late = zipped(tmp_path / "fri/all.zip", {name(12, 2): RIGHT, name(13, 2): WRONG})
    grade_class("ex1", first, out)
    summary = grade_class("ex1", late, out)
    assert (summary.scores, summary.regraded) == ({"11": 100, "12": 100, "13": 50}, 2)
    assert len(unzipped(out / "feedback.zip")) == 3
    late.unlink()
    summary = grade_class("ex1", first, out, settings=Settings(points={"warmUpExercise": 0}))
    assert summary.scores == {"11": 90, "12": 90, "13": 40}
    assert "Later work from another download still counts" in said(summary)
    assert grade_class("ex1", first, out, replace=True).scores == {"11": 100, "12": 50}


def test_a_download_saved_over_the_last_one_adds_too(tmp_path, out):
    grade_class("ex1", zipped(tmp_path / "all.zip", {"a.py": RIGHT, "b.py": WRONG}), out)
    grade_class("ex1", zipped(tmp_path / "all.zip", {"c.py": WRONG}), out)
    assert totals(out) == {"a": "100", "b": "50", "c": "50"}


def test_an_edit_that_is_undone_counts(source, out):
    for code, score in [(WRONG, 50), (RIGHT, 100), (WRONG, 50)]:
        assert grade_class("ex1", write(source, {"b.py": code}), out).scores["b"] == score


def test_a_stray_file_taken_out_of_an_unzipped_download(tmp_path, out):
    source = write(tmp_path / "all", {"al_11_1_a.py": RIGHT, "al_11_2_a-1.py": WRONG})
    assert grade_class("ex1", source, out).scores == {"11": 50}
    (source / "al_11_2_a-1.py").unlink()
    assert grade_class("ex1", source, out).scores == {"11": 100}


def test_moodles_late_flag_outlasts_a_filtered_worksheet(tmp_path, out, sheet):
    header = "Identifier,Full name,Status,Grade,Maximum Grade\n"
    files = {f"S {n}_{n}_assignsubmission_file/ex1.py": RIGHT for n in (1, 2)}
    download = zipped(tmp_path / "all.zip", files)
    roster = (
        "Participant 1,Slate,Submitted for grading - 3 hours late,,100\nParticipant 3,Gone,,,100"
    )
    grade_class("ex1", download, out, roster=sheet(header + roster))
    roster = "Participant 2,Late,Submitted for grading - 1 day early,,100"
    summary = grade_class("ex1", download, out, roster=sheet(header + roster))
    assert [record["late"] for record in records(out).values()] == [True, False]
    assert summary.without_submission == []


def test_a_blank_part_is_a_blank_total_everywhere(tmp_path, out, sheet):
    needy = RIGHT + "\ndef warmUpExercise():\n    import torch\n    return torch.eye(5)\n"
    source = write(tmp_path / "class", {"ann.py": needy, "bob.py": WRONG})
    roster = sheet("Student,ID,SIS Login ID,ex1 (9)\nAnn,1,ann,\nBob,2,bob,\n")
    done = run("class", "ex1", source, "--out", out, "--roster", roster)
    assert done.returncode == 1
    assert "ann: warmUpExercise:" in done.stdout
    assert "Graded 1 of 2, mean score 50.0" in done.stdout
    assert (totals(out), records(out)["ann"]["score"]) == ({"ann": "", "bob": "50"}, None)
    assert "Ann" not in (out / "upload.csv").read_text()
    for name in ("gradebook.csv", "report.html", "feedback/ann.html"):
        assert "torch" in (out / name).read_text()
    adjust = sheet("student,part,points\nann,warmUpExercise,10", "adjust.csv")
    assert run("class", "ex1", source, "--out", out, "--adjust", adjust).returncode == 0
    assert totals(out)["ann"] == "100"
