"""`grader.check`, in a real kernel."""

import ast
import subprocess
import sys
from contextlib import contextmanager

import psutil
import pytest
from jupyter_client.manager import start_new_kernel

import grader
from tests.support import environment, processes_in, python_solution, run, wait_until, write

RIGHT = "def computeCost(X, y, theta):\n    return ((X @ theta - y) ** 2).mean() / 2"
WRONG = "def computeCost(X, y, theta):\n    return ((X @ theta - y) ** 2).mean()"
HALVED = "def computeCost(X, y, theta):\n    return ((X @ theta - y) ** 2).mean() * half"
BOXED = HALVED.replace("half", "box[0]")
HELPERS = "half = 0.5\nbox = [1]\ndef put(value): box[0] = value\ndef get(): return box[0]"
CHECK = "import grader; result = grader.check('ex1', parts=['computeCost'])"


class Notebook:
    def __init__(self, manager, client):
        self.manager, self.client = manager, client

    def run(self, code):
        """The cell's number, and the content of each of its outputs."""
        messages = []
        reply = self.client.execute_interactive(
            code, output_hook=messages.append, stop_on_error=False, timeout=60
        )
        shown = [each for each in messages if each["msg_type"] not in ("status", "execute_input")]
        return reply["content"]["execution_count"], [each["content"] for each in shown]

    def value(self, expression):
        (output,) = self.run(expression)[1]
        return ast.literal_eval(output["data"]["text/plain"])

    def status(self):
        (output,) = self.run(CHECK)[1]
        assert "data" in output, output
        return self.value("result.parts[0].status.value")


@contextmanager
def kernel_in(folder, **variables):
    variables = environment(IPYTHONDIR=folder / ".ipython", **variables)
    manager, client = start_new_kernel(cwd=str(folder), env=variables)
    try:
        yield Notebook(manager, client)
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    folder = write(tmp_path_factory.mktemp("notebook"), {"mine.py": HELPERS})
    with kernel_in(folder) as notebook:
        notebook.folder = folder
        yield notebook


@pytest.fixture
def notebook(shared):
    shared.run("%reset -f")
    return shared


@pytest.mark.parametrize(
    ("cells", "status"),
    [
        ([], "missing"),
        ([WRONG, RIGHT], "passed"),
        ([RIGHT, WRONG], "wrong"),
        ([RIGHT, WRONG, RIGHT], "passed"),
        ([RIGHT, f"{WRONG}\nnot python ("], "passed"),
        ([RIGHT, f"1 / 0\n{WRONG}"], "passed"),
        ([WRONG, f"{RIGHT}\n1 / 0"], "passed"),
        ([WRONG, f"\n\n\n1 / 0\n{RIGHT}"], "wrong"),
        ([f"import absent_package\n{RIGHT}"], "missing"),
        ([RIGHT, f"%%time\n1 / 0\n{WRONG}"], "passed"),
        ([WRONG, f"%%time\n{RIGHT}"], "passed"),
        ([RIGHT, f"@undefined\n{WRONG}"], "passed"),
        ([HALVED, "half = 1 / 2", "half = undefined"], "passed"),
        ([HALVED, "half = 1", "\n\nhalf = 1 / 2\n1 / 0\nhalf = 3 / 2"], "passed"),
        ([HALVED, "half = 1", "if True:\n half = 1 / 2\n 1 / 0\n half = 3 / 2"], "passed"),
        ([HALVED, "half = 0.5", "é = 'é'; 1 / 0; half = 2"], "passed"),
        ([HALVED, "half = 1 / 2", "try:\n 1 / 0\nexcept OSError:\n pass\nhalf = 3 / 2"], "passed"),
        ([HALVED, "half = 2", "half /= 2", "half /= 2"], "passed"),
        ([HALVED, "from mine import half"], "passed"),
        ([RIGHT, "kept = [computeCost]", WRONG, "computeCost = kept[0]"], "passed"),
        ([HALVED, "def f(): return 0.5", "half = f()", "def f(): return 2"], "passed"),
        ([BOXED, "box = [1]", "other = box", "other[0] = 0.5"], "passed"),
        (
            [BOXED, "box = [1]", "def f(): box[0] /= 2", "def g(): f()", "g()", "def f(): 0"],
            "passed",
        ),
        ([HALVED, "half = 1", "def f():\n global half\n half = 0.5", "f()"], "passed"),
        ([HALVED.replace("half", "mine.half / 2"), "import mine", "mine.half = 1"], "passed"),
        ([HALVED.replace("half", "get()"), "from mine import get, put", "put(0.5)"], "passed"),
        ([RIGHT, "%reset -f"], "missing"),
        ([RIGHT, "%xdel computeCost"], "missing"),
        (["%reset -f\nhalf = 0.5", HALVED], "passed"),
    ],
)
def test_cells_mean_what_they_mean_in_the_kernel(notebook, cells, status):
    for cell in cells:
        notebook.run(cell)
    assert notebook.status() == status


def test_a_long_session_is_cut_down_to_what_counts(notebook):
    definition = "def ones(count): return np.ones(count)"
    for cell in 20 * ["import numpy as np", definition, "trial = ones(2)\nprint(trial)"]:
        notebook.run(cell)
    notebook.run("from grader.prompts.history import cells_as_run")
    sent = notebook.value("[code for _, code in cells_as_run(get_ipython())]")
    assert [code for code in sent if "np" in code or "trial" in code] == [
        "import numpy as np",
        definition,
    ]


def test_its_own_cell_counts_as_far_as_the_call(notebook):
    notebook.run(f"{RIGHT}\n{CHECK}\n{WRONG}")
    assert notebook.value("result.score") == 40
    assert notebook.status() == "wrong"


def test_the_report_is_shown_once_and_names_the_cell(notebook):
    number, _ = notebook.run("\ndef computeCost(X, y, theta):\n    raise ValueError('<b>')")
    (output,) = notebook.run("import grader\ngrader.check('ex1')")[1]
    for form in ("text/plain", "text/html"):
        assert f"In [{number}], line 3" in output["data"][form]
        assert ".ipynb" not in output["data"][form]
    assert "&lt;b&gt;" in output["data"]["text/html"]
    assert "<body" not in output["data"]["text/html"]
    notebook.run(CHECK)
    (later,) = notebook.run("result")[1]
    assert "Score: 0/40" in later["data"]["text/plain"]
    assert notebook.value("isinstance(result, grader.Result), result.isolated") == (True, True)


def test_each_check_has_new_cases_and_no_answer_enters_the_kernel(notebook):
    notebook.run(f"import grader, sys\n{RIGHT}")
    notebook.run("seeds = [grader.check('ex1', seed=seed).seed for seed in (5, None, None)]")
    assert notebook.value("seeds[0], len(set(seeds))") == (5, 3)
    assert notebook.value("'reference' in sys.modules or 'exercises' in sys.modules") is False


def test_a_pack_and_a_wrong_name(notebook):
    run("pack", "ex1", "--out", notebook.folder / "week 1.pack")
    notebook.run(f"import grader\n{python_solution('ex1')}")
    assert notebook.run("grader.check('ex99')")[1][0]["ename"] == "InputError"
    assert "Practice score: 100/100" in str(notebook.run("grader.check('week 1.pack')")[1])


def test_an_interrupt_does_no_harm_and_all_ends_with_the_kernel(tmp_path, open_folder):
    with kernel_in(tmp_path, TMPDIR=open_folder) as notebook:
        notebook.run("def computeCost(X, y, theta):\n open('running', 'w')\n while 1: 0")
        notebook.client.execute("import grader; grader.check('ex1', timeout=60)")
        wait_until(lambda: list(open_folder.glob("*/scratch/running")))
        notebook.manager.interrupt_kernel()
        assert notebook.client.get_shell_msg(timeout=30)["content"]["ename"] == "KeyboardInterrupt"
        wait_until(lambda: notebook.run("1")[1])  # cells that were queued behind it are aborted
        notebook.run(RIGHT)
        assert notebook.status() == "passed"
        kernel = psutil.Process(notebook.value("__import__('os').getpid()"))
        started = kernel.children(recursive=True)
        assert started
        kernel.kill()
        wait_until(lambda: not (processes_in(open_folder) or list(open_folder.glob("grade-*"))))


def test_ipython_in_a_terminal_gets_the_text_once(tmp_path):
    typed = "computeCost = lambda X, y, theta: ((X @ theta - y) ** 2).mean() / 2\nimport grader\ngrader.check('ex1')\n"
    command = [sys.executable, "-m", "IPython", "--simple-prompt"]
    options = {"env": environment(IPYTHONDIR=tmp_path), "cwd": tmp_path, "timeout": 60}
    printed = subprocess.check_output(command, input=typed, text=True, **options)
    assert printed.count("Score: 40/100") == 1


def test_outside_ipython_it_says_what_to_call():
    with pytest.raises(grader.GradeError, match=r"notebook or IPython.*grader\.grade"):
        grader.check("ex1")
