"""A function sees what it would see after its file had run, and nothing else is run."""

import numpy as np
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from tests.languages.python.loading import call, load, notebook

NP = "import numpy as np\n"
DATA = "data = open('no such file').read()\n"

# Each sets H, in a way that the function `f` must see.
WHOLE_FILES = {
    "subscript": "H = [0]\nH[0] = 5",
    "view": NP + "H = np.zeros((2, 2))\nrow = H.reshape(-1)[2:]\nrow += 1",
    "attribute": "class C: x = 1\nc = C\nc.x = 2\nH = C.x",
    "method": "H = [3, 1]\nH.sort()\nlast = H.pop()",
    "own method": "class C:\n def set(self, v): self.v = v\nc = C()\nc.set(4)\nH = c.v",
    "static method": "class C:\n @staticmethod\n def put(a): a.append(1)\nH = []\nC.put(H)",
    "constructor": "H = []\nclass C:\n def __init__(self, a): a.append(1)\nc = C(H)",
    "bound method": "H = []\nadd = H.append\nadd(1)",
    "loop": "H = {}\nfor k in range(9):\n if k == 1: continue\n if k == 4: break\n H[k] = 1\nelse:\n H = 0",
    "loop over rows": "H = [[1], [2]]\nfor row in H:\n row.append(0)",
    "while": "H, n = 1, 0\nwhile n < 3:\n H *= 2\n n += 1",
    "global": "H = 1\ndef inner():\n global H\n H = 2\ndef outer(): inner()\nouter()",
    "made by global": "def make():\n global H\n H = []\nmake()\nH.append(1)",
    "argument": "def fill(a, b):\n c = b\n c[0] = a\nH = [0]\nx = fill(7, b=H)",
    "returned": "H = [0]\ndef get(): return H\nget()[0] = 1\nx = get()\nx.append(2)",
    "callback": "H = []\ndef note(x): H.append(x)\nlist(map(note, 'ab'))",
    "alias": "H = [0]\nG = H\nG[0] = 1",
    "container": "W = [0]\nH = {'w': W}\nW[0] = 1",
    "stored later": "H = [0]\nbox = []\nbox.append(H)\nbox[0][0] = 1",
    "library": NP + "H = np.zeros((2, 2))\nnp.fill_diagonal(H, 1)\nnp.add(H, 1, out=H)\nnp.multiply(H, 2, H)",
    "del": "H = {1: 1, 2: 2}\ndel H[1]",
    "del of a builtin's name": "abs = 3\ndel abs\nH = abs(-1)",
    "type": "type N = float\nH = N.__value__(1)",
    "match": "match [1, {'a': 2}]:\n case [0, _]: H = 0\n case [a, {'a': H}] if a: pass",
    "with": "import contextlib\nwith contextlib.nullcontext(3) as H: pass",
    "suppress": "from contextlib import suppress\nH = 1\nwith suppress(Exception):\n 1 / 0\n H = 2",
    "try": "H = 1\ntry:\n 1 / 0\n H = 2\nexcept ZeroDivisionError:\n pass",
    "a missing package": "try:\n import no_such\n H = 1\nexcept ImportError:\n H = 2",
    "walrus": "x = [(H := k) for k in range(3)]\ny = 0 and (H := 9)",
    "decorator": "H = []\ndef note(g):\n H.append(g.__name__)\n return g\n@note\ndef other(): pass",
    "rebinding": "a = 1\nH = a\na = 2",
    "a function's value": "def H(): return 1\nH = H()",
    "default": "a = 1\ndef g(b=a): return b\na = 2\nH = g()",
    "a default that fills up": "def g(a=[]):\n a.append(1)\n return len(a)\ng()\nH = g()",
    "closure": "def make():\n n = 0\n def up():\n  nonlocal n\n  n += 1\n  return n\n return up\nup = make()\nup()\nH = up()",
    "iterator": "it = iter([1, 2, 3])\nnext(it)\nH = list(it)",
    "a loop over an iterator": "it = iter([1, 2, 3])\nfor x in it: break\nH = list(it)",
    "a loop's own variable": "for H in range(9):\n if H > 2: break",
    "a printed generator": "g = (x for x in [1])\nprint(*g)\nH = list(g)",
    "a map under two names": "g = map(abs, [1])\nh = g\ntotal = sum(h)\nH = list(g)",
    "a generator function": "def make(): yield from [1, 2]\ng = make()\ndef use(): return 1 in g\nuse()\nH = list(g)",
    "a context manager": "class C:\n def __enter__(self): self.x = 1\n def __exit__(self, *_): pass\nc = C()\nwith c: pass\nH = c.x",
    "an output argument": NP + "H = np.ones(2)\nresult = np.divide(H, 2, H)",
    "seed": NP + "np.random.seed(1)\na = np.random.rand()\nH = np.random.rand()",
    "generator": NP + "rng = np.random.default_rng(1)\na = rng.normal()\nH = rng.normal()",
    "main": "H = 1\nif __name__ == '__main__':\n H = 2",
    "exec": "H = 1\nexec('H = 2')",
    "globals": "H = 1\nglobals()['H'] = 2",
    "locals": "H = 1\nlocals()['H'] = 2",
    "a joined tuple": "H = [0]\nG = (H,) + (1,)\nG[0][0] = 1",
    "eval": "a = 2\nH = eval('a')",
    "comprehension": "x = [1, 2]\nH = [x for x in x]",
    "dataclass": "from dataclasses import dataclass\n@dataclass\nclass C:\n a: 'int' = 1\nH = C(2).a",
    "one line": "a = 1; H = a; a = 2",
    "a star in a try": "try:\n from math import *\nexcept ImportError:\n pass\nH = pi",
}  # fmt: skip


def at_home(text):
    variables = {"__name__": "__main__"}
    exec(text, variables)
    return variables["f"]()


@pytest.mark.parametrize("name", WHOLE_FILES)
def test_a_function_sees_what_the_whole_file_leaves(name):
    text = f"def f(): return H\n{WHOLE_FILES[name]}\n"
    np.testing.assert_equal(call(text), at_home(text))


HEAD = """a, b, c = [1], [2], [3]
box = [[0]]
n = 0
class Holder:
    def keep(self, x): self.x = x
    def grow(self): self.x.append(n)
holder = Holder()
holder.keep([0])
def push(x): x.append(n)
def same(x): return x
def get(): return a
def count():
    global n
    n += 1
def swap():
    global a, b
    a, b = b, a
def remember(x):
    global c
    c = x
"""
SIMPLE = """X = Y | X = [n] | X = Y + Z | X = list(Y) | X, Y = Y, Z | X += [n] | X[0] = n | X.append(len(Y))
    | X.reverse() | del X[1:] | n += 1 | n = sum(X) | box[0] = X | box = [X] | X = box[0] | box[0].append(n)
    | box.insert(0, X) | push(X) | X = same(Y) | same(X).append(5) | X = get() | get().append(6) | count()
    | swap() | remember(X) | holder.keep(X) | holder.grow() | X = holder.x | holder.x = X | (X := Y)
    | X = Y if n % 2 else Z | [push(x) for x in (X, Y)] | def get(): return X | print(X)"""
BLOCKS = ["if n % 2:", "for _ in range(2):", "for X in (Y, Z):", "if X[0] > 1:", "if __name__ == '__main__':"]  # fmt: skip


@st.composite
def line(draw, forms):
    text = draw(st.sampled_from(forms))
    for letter in "XYZ":
        text = text.replace(letter, draw(st.sampled_from("abc")))
    return text


SIMPLE_LINES = line([form.strip() for form in SIMPLE.split("|")])
STATEMENTS = SIMPLE_LINES | st.builds(
    lambda head, body: "\n    ".join([head, *body]),
    line(BLOCKS),
    st.lists(SIMPLE_LINES, min_size=1, max_size=3),
)
RESULTS = st.sampled_from(["a", "b", "c", "n", "box", "holder.x", "get()"])


@settings(max_examples=120, phases=[Phase.generate])  # shrinking takes minutes
@given(st.lists(STATEMENTS, min_size=3, max_size=10), RESULTS)
def test_any_file_gives_what_running_all_of_it_gives(statements, result):
    text = HEAD + "\n".join(statements) + f"\ndef f(): return {result}\n"
    assert call(text) == at_home(text)


NOT_NEEDED = {
    "another variable": "other = ran()",
    "an earlier value": "H = ran()\nH = [1]",
    "a use of it": "x = len(H) + ran()\nprint(H, ran())\nplt.plot(H, ran())",
    "a reading method": "H.count(ran())",
    "the rest of a loop": "for k in range(1):\n H[k] = 1\n ran()",
    "a main function": "def main():\n ran()\n f()\nif __name__ == '__main__':\n main()",
    "a function that copies": "def g(a):\n b = list(a)\n return ran()\ng(H)",
    "its own result": "f = f(ran())",
}


@pytest.mark.parametrize("name", NOT_NEEDED)
def test_what_is_not_needed_never_runs(name, capsys):
    head = "import sys\ndef ran(): return sys.stdout.write('ran')\ndef f(): return H\nH = [1]\n"
    assert call(head + NOT_NEEDED[name]) == [1]
    assert not capsys.readouterr().out


HARMLESS = {
    "a log of its own": "log = []\ndef f():\n log.append(1)\n return 1\nprint(f(), data)",
    "a count of its own": "n = 0\ndef f(x=0):\n global n\n n += 1\n return 1\nf(data)",
    "its name reused": "def f(): return 1\nf = f(data)",
    "a helper's name reused": "def g(x=0): return 1\ndef f(): return g()\ncost, g = max(data)",
    "a default": "def f(theta=data): return 1",
    "a default that is replaced": "def f(m=len(data)):\n m = 1\n return m",
    "a library call": NP + "H = np.ones(1)\nnp.dot(H, data)\nnp.savetxt(data, H)\ndef f(): return np.sum(H)",
    "an unknown method": "import re\nH = re.compile('a')\nH.match(data)\ndef f(): return len(H.pattern)",
    "a log's file": "import logging\nH = logging.getLogger('a')\nH.addHandler(data)\ndef f(): return len(H.name)",
    "a list made of a map": "H = list(map(abs, [1]))\nx = zip(H, data)\nlist(x)\ndef f(): return H[0]",
    "a copy": NP + "H = np.ones(1)\nG = H.copy()\nG[0] = data\ndef f(): return H[0]",
    "a number": "H = 1\nG = H\nG += data\ndef f(): return H",
    "a neighbour in a list": "H = [1]\nbox = [H, 0]\nbox[1] = data\ndef f(): return H[0]",
    "an import under a condition": NP + "if data:\n import numpy as np\ndef f(): return np.sign(2)",
    "a part of a package": "import os.path\nimport os.no_such\ndef f(): return len(os.sep)",
    "a branch not taken": "import no_such\ndef f(): return no_such.x if 0 else 1",
    "a try with another package": "try:\n import no_such\n import math\nexcept ImportError:\n print(0)\ndef f(): return math.cos(0)",
}  # fmt: skip


@pytest.mark.parametrize("name", HARMLESS)
def test_data_that_is_not_needed_costs_nothing(name):
    assert call(DATA + HARMLESS[name]) == 1


SPOILT = [
    "H = data",
    "H[0] = data",
    "H.append(data)",
    "G = H\nG[0] = data",
    "box = [H]\nbox[0][0] = data",
    "G = H[data]\nG[0] = 1",
    "if data:\n H = [2]",
    "for x in data:\n H[0] += 1",
    "def g(x):\n global H\n H = x\ng(data)",
    "def g(a, x): a[0] = x\ng(H, data)",
    "class C:\n def set(self, x): self.x = x\nH = C()\nH.set(data)",
    "try:\n H = open('no such file')\nexcept OSError:\n H = [2]",
    "try:\n H = data\nexcept:\n pass",
    "H = input()",
    "import io\nH = io.BytesIO()\nH.write(data)",
    "import configparser\nH = configparser.ConfigParser()\nH.read_string(data)",
    "H = iter([1])\nlist(zip(H, data))",
]


@pytest.mark.parametrize("text", SPOILT)
def test_no_other_value_stands_in_for_one_made_of_data(text):
    with pytest.raises(NameError, match="name 'H' is not defined"):
        call(f"{DATA}H = [[1]]\ndef f(): return H\n{text}")


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("H[0] = 1 / 0", ZeroDivisionError),
        ("H[0] = 1 +", SyntaxError),
        ("from no_such import H", ModuleNotFoundError),
        ("def f(): return (", SyntaxError),
        ("from no_such import jit\nf = jit(f)", ModuleNotFoundError),
        (DATA + "def f(theta=data): return theta", UnboundLocalError),
    ],
)
def test_a_needed_statement_that_fails_says_why(text, error):
    with pytest.raises(error):
        call(f"H = [1]\ndef f(): return H\n{text}")


UTIL = "T = {}\nH = 1\ndef get(): return H, T\ndef setup():\n global H\n H = 2\nif __name__ == '__main__':\n H = 9\n1 / 0"  # fmt: skip


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("from util import get as f", (1, {})),
        ("from util import T, get\nT[1] = 1\ndef f(): return get()", (1, {1: 1})),
        ("from util import *\nT[1] = 1\nsetup()\ndef f(): return get()", (2, {1: 1})),
        ("import util\nutil.H = 3\nutil.T[1] = 1\ndef f(): return util.get()", (3, {1: 1})),
        ("import util as u\nu.setup()\nu.plot(data)\ndef f(): return u.H", 2),
        ("def f():\n from util import H, T\n return H", 1),
        ("from util import H, setup\nsetup()\ndef f(): return H", 1),
    ],
)
def test_another_file_is_changed_as_it_would_be_at_home(text, expected):
    assert call({"work.py": text, "util.py": UTIL}) == expected


def test_a_function_that_reads_data_is_the_place_of_the_error():
    with pytest.raises(NameError) as raised:
        call(f"def f(): return data\n{DATA}data.show()")
    assert [entry.lineno + 1 for entry in raised.traceback if entry.path == "work.py"] == [1]


def test_a_star_import_keeps_to_the_listed_names():
    files = {"a.py": "H = 1\nfrom b import *\ndef f(): return H", "b.py": "__all__ = []\nH = 2"}
    assert call(files) == 1


def test_files_may_import_each_other():
    work = "def f():\n from other import g\n return g()\ndef h(): return 1"
    assert call({"work.py": work, "other.py": "from work import h\ndef g(): return h()"}) == 1


def test_a_function_that_a_star_takes_from_an_earlier_exercise_is_found():
    assert call({"ex2/a.py": "from first import *\nf()", "ex1/first.py": "def f(): return 1"}) == 1


def test_a_students_own_numpy_is_named():
    with pytest.raises(ImportError, match=r"your own file numpy\.py"):
        call({"work.py": NP + "def f(): return np.eye(1)", "numpy.py": "x = 1"})


def test_a_no_break_space_is_named():
    with pytest.raises(SyntaxError, match="no-break space") as raised:
        call("x = 1\ndef f():\n\xa0\xa0return 1")
    assert raised.value.lineno == 3


def test_an_edited_function_can_take_the_place_of_the_loaded_one():
    program = load(
        {"a.ipynb": notebook("H = 7\nprint 1", "def g(): return H\ndef f(): return g()")}
    )
    assert program.function("f")() == 7
    edit = program.compile("def g():\n print H\n return H / 2", "a.ipynb#2")
    exec(edit, program.globals_of("f", "a.ipynb#2"))
    assert program.function("f")() == 3


def test_a_script_runs_whole_on_the_variables_that_it_is_given():
    script = "import no_such, matplotlib.pyplot as plt\nfrom util import half\nplt.plot(L)\nif __name__ == '__main__':\n moment = half(L)\nexit()"
    program = load({"f.py": script, "util.py": "def half(x): return x / 2\ninput()"}, script=True)
    assert [program.run_script("f", {"L": L})["moment"] for L in (1, 4)] == [0.5, 2]


def test_a_script_that_fails_gives_its_variables_so_far():
    with pytest.raises(ZeroDivisionError) as raised:
        load({"f.py": "a = L\nb = 1 / 0"}, script=True).run_script("f", {"L": 1})
    assert raised.value.variables["a"] == 1
