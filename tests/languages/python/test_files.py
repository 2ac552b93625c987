"""Files and notebooks as people save them, and as IPython reads them."""

import time

import pytest

from grader.errors import InputError
from tests.languages.python.loading import call, notebook, read
from tests.support import parts, write

F = "def f():\n    return H\n"
CELLS = {
    "a disabled cell": ["H = 1", "%%script false\nH = 2"],
    "a written file": ["H = 1", "%%writefile old.txt\nH = 2"],
    "a written module": ["%%writefile tools.py\nH = 1", "from tools import H"],
    "a cell that is only timed": ["H = 1", "%%timeit\nH = 2", "%timeit H = 3"],
    "a timed cell": ["\n%%time\nH = 1"],
    "a timed line": ["%time G = 1", "H = %time G"],
    "prompts": [">>> if True:\n...     H = 1"],
    "IPython's prompts": ["In [1]: if True:\n   ...:     H = 1"],
    "shell and help": ["!echo it's (\nfiles = !ls\nlen?\nif True:\n    !ls\n    H = 1"],
    "a remainder on a line of its own": ["%matplotlib inline\nG = 2\nH = (3\n%G)"],
    "a magic in a text": ["%matplotlib inline\nH = len('''\n%a''') - 2"],
    "an indented cell": ["    G = 1\n# note\n    H = G"],
    "a broken cell": ["oops(\nH = 1", "print('''"],
    "the Specialization's imports": ["import numpy as np\nimport tensorflow as tf\nfrom tensorflow.keras.models import Sequential\n"
        "from public_tests import *\nfrom utils import *\n%matplotlib inline\ntf.autograph.set_verbosity(0)", "H = abs(np.sign(2))", "f_test(f)"],
}  # fmt: skip


@pytest.mark.parametrize("name", CELLS)
def test_a_notebook_is_read_as_ipython_reads_it(name):
    assert call({"a.ipynb": notebook("def f(): return 0", *CELLS[name], F)}) == 1


def test_a_slip_is_not_put_down_to_a_missing_star_import():
    with pytest.raises(NameError):
        call("from public_tests import *\n" + F)


TEXT = "H = 'é'\n" + F


@pytest.mark.parametrize(
    "content",
    [
        ("# -*- coding: latin-1 -*-\n" + TEXT).encode("latin-1"),
        ("#!/bin/python\r\n# coding=gbk\r\n" + TEXT).encode("gbk"),
        "# 代价\n".encode("gbk") + TEXT.encode(),
        "# coding: hex\n" + TEXT,
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        ("\ufeff" + TEXT).encode("utf-16-be"),
        TEXT.replace("\n", "\r"),
        notebook(TEXT),
    ],
)
def test_a_file_is_read_however_it_was_saved(content):
    assert call({"a.py": content}) == "é"


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"a.ipynb": notebook(F)[:-1] + ', "x": [' + "[]," * 1_100_000 + "[]]}"}, "Clear its outputs"),
        ({"a.py": F + "a;" * 150_000}, "too much code"),
    ],
    ids=["bloated", "dense"],
)  # fmt: skip
def test_what_cannot_be_read_is_refused(files, words):
    with pytest.raises(InputError, match=words):
        read(files)


NESTED = "".join(f"{' ' * n}try: pass\n{' ' * n}finally:\n" for n in range(19)) + " " * 19 + "x = 1"
SLOW = {
    "errors": "x = )\n" * 5000,
    "finally": NESTED,
    "quotes": "\\'''" * 10_000,
    "a chain": "a" + ".b()" * 2000,
    "calls in calls": ("f(" * 150 + ")" * 150 + "\n") * 10,
    "one line": "a = b; " * 3000,
    "a long import": "import a" + ".a" * 20_000,
    "many names": "".join(f"a{n}, " for n in range(4000)) + "= " + "b, " * 3000,
}


@pytest.mark.parametrize("name", SLOW)
def test_reading_takes_little_time(name):
    began = time.process_time()
    read(F + SLOW[name])
    assert time.process_time() - began < 3


@pytest.mark.parametrize(
    ("cells", "beside"),
    [
        (["%run -i ./lib/my-tools.py"], {"lib/my-tools.py": "H = 1"}),
        (['%run "2 tools.ipynb"'], {"2 tools.ipynb": notebook("H = 1")}),
        (["%run tools"], {"tools.py": "H = 0\nif __name__ == '__main__':\n H = 1"}),
        (["%%writefile t.py\nA = 1", "%%writefile -a t.py\nH = A", "from t import H"], {}),
        (["H = 1", "# an old try\n%%script false\nH = 0"], {}),
    ],
)
def test_magics_run_and_write_files_as_in_ipython(cells, beside):
    assert call({"a.ipynb": notebook(*cells, "def f(): return H"), **beside}) == 1


@pytest.mark.parametrize(
    "path", ["'../data/vocab.txt'", r"r'D:\ML é\vocab.txt'", "os.path.join('..', 'x', 'vocab.txt')"]
)
def test_a_supplied_data_file_is_found_wherever_the_student_kept_it(graders, tmp_path, path):
    text = f"""import os, numpy as np
file = {path}; n = len(open(file).readlines())
def emailFeatures(indices): return np.isin(np.arange(n), indices) * 1.0"""
    result = graders("ex6").grade(write(tmp_path, {"a.py": text}))
    assert parts(result)["emailFeatures"].passed
