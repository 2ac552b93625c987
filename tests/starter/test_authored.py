"""Starters and listings of instructors' own exercises."""

import html
import re

import pytest

from grader.errors import ExerciseError, InputError
from grader.starter.files import starter_in
from tests.folder_exercise import FOLDER_EXERCISE
from tests.support import run, snapshot, write

BANS = FOLDER_EXERCISE["exercise.toml"] + 'forbid = ["vecnorm", "for"]\n'
SCRIPT = {
    "exercise.toml": '[[part]]\nscript = "beam.py"\nsetup = "L = 2.0"\nvariables = ["area"]\npoints = 1',
    "solution/beam.py": '"""Set area to the square of L, if L < 3 & <b>."""\narea = L * L\n',
}
MODULE = """
from grader import Exercise, Function, Part, Value

def double(x):
    return 2 * x

part = Part(points=4, example=(1.0,), cases=lambda rng, i: (rng.normal(),))
function = Function(double, "Double x.", [Value("x")], [Value("y")], [part])
exercise = Exercise("Doubling", [function], handout="notes")
"""


def text_of(page):
    return html.unescape(re.sub(r"<[^>]*>", "", page))


@pytest.fixture
def norms(tmp_path):
    return write(tmp_path / "norms", FOLDER_EXERCISE | {"exercise.toml": BANS})


def test_a_folder_gets_a_handout_from_its_declaration_in_its_own_language(norms, tmp_path):
    files = starter_in(tmp_path / "work", str(norms), None)
    assert files.keys() == {"handout.html", "submit.m", "taxicab.m"}
    text = text_of(files["handout.html"])
    assert "function total = taxicab(x)" in text
    assert "Return the sum of the magnitudes" in text
    assert "taxicab, 8 points" in text and "must not use vecnorm or a for loop" in text
    assert "grade ../norms" in text
    assert "norm(x" not in "".join(files.values())


def test_a_folder_may_add_text_and_figures_but_nothing_else_of_it_leaves(norms, tmp_path):
    notes = "\ufeff## Why\r\n\r\nFor $5 or $6, $x^2$ <script>\r\n\r\n![A cab](cab.png)\r\n\r\n@task taxicab\r\n"
    extra = {"cab.png": b"\x89PNG", "datasets/marks.csv": "1", "generate.py": "raise SystemExit"}
    files = starter_in(tmp_path, str(write(norms, {"handout.md": notes} | extra)), "python")
    assert files.keys() == {"handout.html", "submission.py"}
    page = files["handout.html"]
    assert "For $5 or $6, <span" in page and "<msup>" in page and "<script>" not in page
    assert '<img alt="A cab" src="data:image/png;base64,iVBORw==">' in page
    assert page.count('id="taxicab"') == 1 and "@task" not in page


@pytest.mark.parametrize(
    ("notes", "message"),
    [
        ("@task triple", "@task triple is none of double"),
        ("![](lost.png)", "lost.png, which is not there"),
        ("![](answer.py)", "answer.py is not a picture"),
        ("```only pyton\nHello\n```", "pyton is none of python, octave"),
        ("$$x^$$", r"formula x\^ cannot be set"),
        ("caf\xe9".encode("latin-1"), "saved as UTF-8"),
    ],
)
def test_a_faulty_handout_is_named(tmp_path, notes, message):
    write(tmp_path, {"doubling.py": MODULE, "notes/handout.md": notes, "notes/answer.py": "2 * x"})
    with pytest.raises(ExerciseError, match=message):
        starter_in(tmp_path, str(tmp_path / "doubling.py"), None)


def test_a_module_brings_its_data_and_its_script(tmp_path):
    notes = '## Try it\n```explore python\nshow("Twice", double(load("x.csv")), 6)\n```\n'
    write(tmp_path, {"doubling.py": MODULE, "notes/handout.md": notes, "notes/datasets/x.csv": "x\n3\n"})  # fmt: skip
    files = starter_in(tmp_path, str(tmp_path / "doubling.py"), None)
    assert files["datasets/x.csv"] == "x\n3\n"
    assert "heading('Try it')\nneed(\"double\")\nshow(" in files["explore.py"]
    assert "explore.m" not in starter_in(tmp_path, str(tmp_path / "doubling.py"), "octave")


def test_a_pack_gets_a_handout(norms, tmp_path):
    pack = tmp_path / "norms.pack"
    assert run("pack", norms, "--out", pack).returncode == 0
    text = text_of(starter_in(tmp_path, str(pack), None)["handout.html"])
    assert "function total = taxicab(x)" in text and "must not use vecnorm" in text


def test_a_script_is_listed_and_described_but_fits_no_notebook(tmp_path):
    beam = write(tmp_path / "beam", SCRIPT)
    assert "beam, a script that is given L -> area" in run("list", beam).stdout
    text = text_of(starter_in(tmp_path, str(beam), None)["handout.html"])
    assert "Write the script beam" in text and "if L < 3 & <b>." in text
    with pytest.raises(InputError, match="cannot hold the script beam"):
        starter_in(tmp_path, str(beam), "notebook")


def test_a_language_that_the_exercise_lacks_is_refused(tmp_path):
    done = run("starter", "c1w2", "--lang", "octave", "--out", tmp_path)
    assert "c1w2 cannot be done in Octave. Use --lang python." in done.stderr
    assert (done.returncode, snapshot(tmp_path)) == (2, {})


def test_a_listing_gives_the_bans_and_names_no_language(norms):
    assert run("list", norms).stdout.splitlines()[2:] == [
        "taxicab(x) -> total",
        "  taxicab    8",
        "    It must not use vecnorm or a for loop.",
    ]
