"""What counts as a use, for bans and requirements."""

import pytest

from grader.languages.python.usage import usage
from tests.languages.python.loading import notebook, read

NP = "import numpy as np\n"
USES = [
    ("sorted", 2, "def f(x):\n return sorted(x)"),
    ("sort", 2, "def f(x):\n x.sort()"),
    ("sort", 2, "def f(x):\n list(x).sort()"),
    ("numpy.linalg.solve", 3, NP + "def f(x):\n return np.linalg.solve(x, x).T"),
    ("solve", 3, "from numpy.linalg import solve as s\ndef f(x):\n return s(x, x)"),
    ("numpy.sort", 3, "from numpy import *\ndef f(x):\n return sort(x)"),
    ("numpy.sort", 3, "def f(x):\n import numpy as n\n return map(n.sort, x)"),
    ("numpy.sort", 3, NP + "def f(x):\n return getattr(np, 'sort')(x)"),
    ("sorted", 2, "def f(x):\n return eval('sorted(x)')"),
    ("sorted", 1, "order = sorted\ndef f(x): return order(x)"),
    ("sorted", 1, "def f(x, g=sorted): return g(x)"),
    ("sorted", 1, "def g(x): return sorted(x)\ndef f(x): return g(x)"),
    ("sorted", 2, "class C:\n def go(self, x): return sorted(x)\ndef f(x): return C().go(x)"),
    ("sorted", 2, "def f(x):\n print x; return sorted(x)"),
    ("for", 2, "def f(x):\n return [a for a in x]"),
    ("for", 2, "def f(x):\n for a in x: pass"),
    ("while", 2, "def f(x):\n while x: pass"),
    ("recursion", 2, "def f(x):\n return f(x)"),
    ("recursion", 2, "def g(x): return f(x)\ndef f(x): return g(x)"),
    ("recursion", 2, "def f(x):\n def g(): return g()\n return g()"),
    ("recursion", 1, "f = lambda x: f(x)"),
]
NOT_USES = [
    ("sorted", "def f(x):\n # sorted(x)\n return 'sorted(x)'"),
    ("sorted", "def f(x):\n sorted = x\n return sorted"),
    ("sorted", "def f(x): return [sorted for sorted in x]"),
    ("sum", "sum = 3\ndef f(x): return sum"),
    ("sort", "def sort(x): return x\ndef f(x): return sort(x)"),
    ("sorted", "def f(x): return x\ndef other(x): return sorted(x)\nprint(sorted(f([])))"),
    ("sorted", "def f(x): return sorted(x)\ndef f(x): return x"),
    ("for", "def f(x): return x\nfor k in range(3):\n print(f(k))"),
    ("recursion", "def g(x): return x\ndef f(x): return g(g(x))\nf = f(1)"),
    ("recursion", "def f(x):\n f = x\n return f"),
]


def uses(files):
    return {(use.name, use.location.line) for use in usage(read(files), "f")}


@pytest.mark.parametrize(("name", "line", "text"), USES)
def test_a_use_is_found_with_its_line(name, line, text):
    assert (name, line) in uses(text)


@pytest.mark.parametrize(("name", "text"), NOT_USES)
def test_what_only_looks_like_a_use_is_none(name, text):
    assert name not in {found for found, _ in uses(text)}


@pytest.mark.parametrize(
    ("imports", "call"),
    [("import util as u", "u.sort"), ("from util import sort", "sort"), ("%run util.py", "sort")],
)
def test_the_students_other_file_is_followed(imports, call):
    work = notebook(imports, f"def f(x): return {call}(x)")
    found = usage(read({"a.ipynb": work, "util.py": "def sort(x):\n return sorted(x)"}), "f")
    assert [(use.name, str(use.location)) for use in found] == [("sorted", "util.py:2")]
