"""Work as students really hand it in."""

import json
import shutil
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.errors import InputError
from grader.locate.choose import choose
from grader.submission.files import in_memory
from tests.support import (
    SOLUTIONS,
    failing,
    octave_with,
    parts,
    python_solution,
    run,
    snapshot,
    write,
)

COST = "def computeCost(X, y, theta):\n    return np.mean((X @ theta - y) ** 2) / 2\n"
NUMPY = "import numpy as np\n"
SQUARES = NUMPY + "def squares(e):\n    return np.mean(e ** 2)\n"
OCTAVE_COST = "function J = computeCost(X, y, theta)\n  J = mean((X * theta - y) .^ 2) / 2;\nend\n"


def notebook(*cells):
    code = [{"cell_type": "code", "source": cell.splitlines(True)} for cell in cells]
    return json.dumps({"cells": [{"cell_type": "markdown", "source": ["# def x("]}, *code]})


def calling(imports, function):
    return f"{imports}\ndef computeCost(X, y, theta):\n    return {function}(X @ theta - y) / 2\n"


RIGHT_COSTS = {
    "a script that does work": {"ex1.py": NUMPY + "import pandas as pd, no_such\nimport matplotlib.pyplot as plt\n"
        "data = pd.read_csv('x')\nm = len(data)\ninput('Go?')\n" + COST + "while True: plt.show()"},
    "constants": {"a.py": NUMPY + "HALF, TWO = 0.5, 2\nW = np.float64(HALF)\n"
        "def computeCost(X, y, theta):\n    return W * np.mean((X @ theta - y) ** TWO)"},
    "an updated constant": {"a.py": NUMPY + "HALF = 1\nHALF /= 2\n" + COST.replace("/ 2", "* HALF")},
    "a quiet import": {"a.py": "import warnings\nwith warnings.catch_warnings():\n " + NUMPY + COST},
    "a huge number": {"a.py": NUMPY + COST + f"if x == 0x{'f' * 5000}: pass"},
    "a long block": {"a.py": "try:\n " + NUMPY + "".join(f" a{n} = b{n}\n" for n in range(3000)) + "except: 0\n" + COST},
    "a long name": {"computeCost.m": OCTAVE_COST.replace("end", f"if false, {'f' * 300}(); end\nend"),
        "all.m": f"1;\nfunction A = warmUpExercise()\n {'f' * 300}();\nend\nfunction {'f' * 300}()\nend"},
    "a print that assumes the course's data": {"a.py": NUMPY + COST.replace("    return", "    print(X[96])\n    plt.imshow(y.reshape(20, 20))\n    return")},
    "a display that assumes it": {"computeCost.m": OCTAVE_COST.replace("  J = m", "  X(1:97, :) % peek\n  fprintf('%d; %%', y(97));\n  J = m")},
    "a call in a longer statement": {"computeCost.m": OCTAVE_COST.replace("  J = m", "  a = [\n y(1)\n] + ...\n % and\n y(2);\n  J = m")},
    "dots that continue nothing": {"computeCost.m": OCTAVE_COST.replace("  J = m", "  disp('rows...')\n  disp (X(y(1:97) == 1, :))\n  J = m")},
    "a spaced transpose": {"computeCost.m": OCTAVE_COST.replace("  J = m", "  h = theta ' * [\n X(:,1)'\n X(:,2)'\n];\n  J = m")},
    "a file numbered otherwise": {"exercise2.py": NUMPY + COST},
    "a folder numbered otherwise": {"ex2/computeCost.m": OCTAVE_COST},
    "a leftover pass": {"a.py": NUMPY + COST + "    pass", "ex1_old.py": NUMPY + COST.replace("/ 2", "")},
    "a backup folder": {"ml2024/a.py": NUMPY + COST, "backup/a.py": NUMPY + COST.replace("/ 2", "")},
    "numbered parts": {"part1/a.py": NUMPY + "def warmUpExercise(): return np.eye(5)", "part2/a.py": NUMPY + COST},
    "snake case": {"a.py": NUMPY + COST.replace("computeCost", "compute_cost")},
    "a lambda": {"a.py": "computeCost = lambda X, y, t: ((X @ t - y) ** 2).mean() / 2"},
    "its name reused": {"a.py": NUMPY + COST + "computeCost = computeCost(np.eye(2), 1, np.ones(2))"},
    "redefined": {"a.py": NUMPY + "def computeCost(X, y, theta): return 1\n" + COST},
    "hints and defaults": {"a.py": NUMPY + "import no_such as pd\nstart = np.loadtxt('x')\n"
        + COST.replace("X, y, theta", "X: pd.DataFrame, y, theta=start")},
    "a star import": {"a.py": "from no_such import *\nfrom numpy import *\n" + COST.replace("np.", "")},
    "a guarded import": {"a.py": "try:\n import numpy as np\nexcept ImportError:\n np = None\n" + COST},
    "an import under main": {"a.py": COST + "if __name__ == '__main__':\n " + NUMPY + " exit(1)"},
    "Python 2 elsewhere": {"a.py": NUMPY + "print 'a'\n" + COST + "def show():\n print 'b'\nprint 1"},
    "a sibling": {"a.py": calling("from util import squares", "squares"), "util.py": SQUARES + "1/0"},
    "a package": {"a.py": calling("import lib.util", "lib.util.squares"), "lib/util.py": SQUARES},
    "its parent package": {"a.py": calling("from ex1.util import *", "squares"), "util.py": SQUARES},
    "a relative import": {"a.py": calling("from . import util", "util.squares"), "util.py": SQUARES},
    "a class": {"a.py": calling(SQUARES + "class M:\n f = staticmethod(squares)", "M.f")},
    "a notebook": {"a.ipynb": notebook("%matplotlib inline\n!ls\n" + NUMPY, "oops(", "%%time\n" + COST, "np.mean?")},
    "a worked copy": {"a.ipynb": notebook("def computeCost(X, y, theta):\n pass"), "b.py": NUMPY + COST},
    "Python in GBK with CRLF": {"a.py": ("# 代价函数\n" + NUMPY + COST).replace("\n", "\r\n").encode("gbk")},
    "Python with a BOM": {"a.py": "\ufeff" + NUMPY + COST},
    "Octave in GBK with CRLF": {"computeCost.m": ("% 代价\n" + OCTAVE_COST).replace("\n", "\r\n").encode("gbk")},
    "Octave in Latin-1": {"computeCost.m": ("% coût\n" + OCTAVE_COST).encode("latin-1")},
    "Octave with a BOM and CR": {"computeCost.m": "\ufeff% c\r" + OCTAVE_COST.replace("\n", "\r")},
    "backups": {"computeCost.m": OCTAVE_COST, "computeCost.m~": "x", "cópia de computeCost.m": OCTAVE_COST.replace("2;", "3;")},
    "a helper in lib": {"computeCost.m": OCTAVE_COST.replace("mean", "average"),
        "lib/average.m": "function a = average(x)\n a = sum(x) / numel(x);"},
    "a subfunction": {"computeCost.m": OCTAVE_COST.replace("mean", "average") + "function a = average(x)\n a = mean(x);\nend"},
    "another name inside": {"computeCost.m": OCTAVE_COST.replace("computeCost", "cost")},
    "a script of functions": {"all.m": "1;\nfunction a = average(x)\n if true, a = mean(x(1:end)); end\nend\n"
        "x = load('gone');\n" + OCTAVE_COST.replace("mean", "average") + "pause\n"},
    "odd paths": {"it's \"我的\" work $(x)/ex1/computeCost.m": OCTAVE_COST},
}  # fmt: skip


@pytest.mark.parametrize("name", RIGHT_COSTS)
def test_right_work_passes_and_is_left_alone(graders, tmp_path, name):
    before = snapshot(write(tmp_path, RIGHT_COSTS[name]))
    part = parts(graders("ex1").grade(tmp_path))["computeCost"]
    assert part.passed, part
    assert snapshot(tmp_path) == before


@pytest.mark.parametrize(
    "imports",
    ["from sigmoid import sigmoid", "from ex2.gone import sigmoid", "from utils import *", ""],
)
def test_a_supplied_helper_is_found_however_it_is_imported(graders, tmp_path, imports):
    write(
        tmp_path, {"a.py": f"{imports}\ndef sigmoidGradient(z):\n return sigmoid(z) * sigmoid(-z)"}
    )
    assert parts(graders("ex4").grade(tmp_path))["sigmoidGradient"].passed


def test_a_supplied_helper_does_not_replace_the_students_own(graders, tmp_path):
    code = "def sigmoid(z): return z + 1\nfrom other import *\ndef sigmoidGradient(z):\n return sigmoid(z) * sigmoid(-z)"
    write(tmp_path, {"a.py": code, "other.py": "x = 1"})
    assert parts(graders("ex4").grade(tmp_path))["sigmoidGradient"].status == "wrong"


@pytest.mark.parametrize("lines", ["error('no');\n error = 1;", "y = y + line;"])
def test_an_error_that_is_no_display_is_not_forgiven(graders, tmp_path, lines):
    write(tmp_path, {"computeCost.m": OCTAVE_COST.replace("  J = m", f"{lines}\n  J = m")})
    assert parts(graders("ex1").grade(tmp_path))["computeCost"].status == "error"


def test_an_error_in_a_notebook_names_its_cell(graders, tmp_path):
    write(tmp_path, {"a.ipynb": notebook("x = 1", "\n" + COST)})
    assert (
        str(parts(graders("ex1").grade(tmp_path))["computeCost"].location)
        == "a.ipynb, cell 3, line 3"
    )


def test_an_error_in_a_file_of_several_functions_keeps_its_line(graders, tmp_path):
    code = "function A = warmUpExercise()\nA = eye(5);\nend\n\n" + OCTAVE_COST.replace("y)", "z)")
    found = parts(graders("ex1").grade(write(tmp_path, {"all.m": code})))
    assert (found["warmUpExercise"].passed, str(found["computeCost"].location)) == (True, "all.m:6")


def test_a_lone_file_is_graded_alone_with_its_helpers(graders):
    result = graders("ex2").grade(SOLUTIONS / "octave" / "ex2" / "costFunctionReg.m")
    assert [part.id for part in result.parts] == ["costFunctionReg.J", "costFunctionReg.grad"]
    assert (result.score, result.max_score) == (30, 30)
    assert "Left out: sigmoid, costFunction.J" in result.notices[0]


def test_a_named_file_takes_no_part_from_its_neighbours(graders, tmp_path):
    write(tmp_path, {"submission.py": NUMPY + COST, "other.py": python_solution("ex1")})
    result = graders("ex1").grade(tmp_path / "submission.py")
    assert (result.score, result.max_score) == (40, 100)


@pytest.mark.parametrize("zipped", [False, True])
def test_the_exercise_is_found_in_a_repository(graders, tmp_path, zipped):
    repository = tmp_path / "repo"
    for exercise, folder in (("ex2", "week 3"), ("ex3", "week 4")):
        octave_with(repository / folder, exercise)
    write(repository, {"week 3/token.mat": "secret"})
    path = shutil.make_archive(repository, "zip", repository) if zipped else repository
    for exercise in ("ex2", "ex3"):
        assert failing(graders(exercise).grade(path)) == {}


def test_login_files_are_never_opened(graders, tmp_path, monkeypatch):
    write(octave_with(tmp_path, "ex1"), {"token.mat": "secret", "ml_login_data.mat": "secret"})
    opened, read = [], type(tmp_path).read_bytes
    monkeypatch.setattr(
        type(tmp_path), "read_bytes", lambda path: opened.append(path) or read(path)
    )
    assert graders("ex1").grade(tmp_path).passed
    assert {path.suffix for path in opened} == {".m"}


@pytest.mark.parametrize(("work", "starter"), [("week2", "ex1"), ("hw1", "original")])
def test_work_is_preferred_to_a_starter(graders, tmp_path, work, starter):
    octave_with(tmp_path / work, "ex1")
    run("starter", "ex1", "--lang", "octave", "--out", tmp_path / starter)
    assert graders("ex1").grade(tmp_path).score == 100


def test_another_exercises_namesake_earns_nothing(graders, tmp_path):
    write(
        octave_with(tmp_path / "ex3", "ex3"),
        {"sigmoid.m": (SOLUTIONS / "octave/ex2/sigmoid.m").read_text()},
    )
    result = graders("ex2").grade(tmp_path)
    assert {(part.status, part.cause) for part in result.parts} == {("missing", None)}
    assert "another exercise's: ex3/predict.m and ex3/sigmoid.m" in result.notices[0]
    # Named, it is graded: its sigmoid, and lrCostFunction as costFunctionReg by another name.
    assert graders("ex2").grade(tmp_path / "ex3").score == 35


def test_python_work_may_be_spread_over_folders(graders, tmp_path):
    whole = python_solution("ex2")
    write(
        tmp_path,
        {
            "ex2/plain/a.py": whole.replace("costFunctionReg", "b"),
            "ex2/penalized/a.py": whole.replace("predict", "b").replace("costFunction(", "c("),
        },
    )
    assert failing(graders("ex2").grade(tmp_path)) == {}


def test_rival_folders_are_named_not_guessed(graders, tmp_path):
    octave_with(tmp_path / "ex1", "ex1")
    octave_with(tmp_path / "ex1 copy", "ex1")
    assert "passed over ex1 copy/" in graders("ex1").grade(tmp_path).notices[0]
    octave_with(tmp_path / "ex1 copy", "ex1", computeCost=OCTAVE_COST)
    with pytest.raises(InputError, match=r"ex1/ \(Octave\) and ex1 copy/ \(Octave\). Name the one"):
        graders("ex1").grade(tmp_path)


def test_rival_languages_and_files_are_named_not_guessed(graders, tmp_path):
    write(octave_with(tmp_path, "ex1"), {"a.py": python_solution("ex1")})
    with pytest.raises(InputError, match="Choose with --lang"):
        graders("ex1").grade(tmp_path)
    assert graders("ex1").grade(tmp_path, language="python").language == "python"
    write(tmp_path, {"b.py": python_solution("ex1-loops")})
    with pytest.raises(InputError, match=r"a\.py and b\.py\. Name one file"):
        graders("ex1").grade(tmp_path, language="python")


def test_oversized_code_is_refused(graders, tmp_path):
    with pytest.raises(InputError, match="over 500,000 characters"):
        graders("ex1").grade(write(tmp_path, {"a.py": COST + "x = 1\n" * 100_000}))


PIECES = {
    "a.py": ["def computeCost(X):", "\n", "    ", "(", "'''", "@d", "import ", "a.b", "*", "from . ", "if x:", "try:", "except:",
             "= ", "lambda: ", "return", "class A:", "\\", "%m", "\x0c", "é", "await ", "x: int", "(" * 300, "1+" * 3000],
    "computeCost.m": ["function ", "J = computeCost(X)", "[a, b] = f", "\n", "end", "%{", "%}", "'", '"', "...", "(", "]", "if "],
}  # fmt: skip
SOURCES = st.sampled_from(list(PIECES)).flatmap(
    lambda name: st.tuples(st.just(name), st.lists(st.sampled_from(PIECES[name])).map("".join))
)
JSON = st.recursive(
    st.none() | st.integers() | st.sampled_from(["code", COST, "\ud800\0"]),
    lambda inner: (
        st.lists(inner) | st.dictionaries(st.sampled_from(["cells", "cell_type", "source"]), inner)
    ),
    max_leaves=8,
)


@settings(max_examples=400)
@given(SOURCES | st.tuples(st.just("a.ipynb"), JSON.map(json.dumps)))
def test_any_source_is_read_or_refused_with_a_message(graders, file):
    with suppress(InputError):
        submission = choose(
            graders("ex1").exercise, [in_memory(file[0], file[1].encode())], (), None
        )
        assert set(submission.program.definitions) <= {"computeCost"}
        assert all(found.name for found in submission.others())
