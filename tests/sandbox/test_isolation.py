"""Each attempt returns the right answer only if it succeeds, so a point means a breach.

The same attempts pass with the sandbox off, which shows that the sandbox is what stops them.
"""

import os
import socket
import textwrap
from contextlib import suppress

import pytest

import reference
from grader import Grader
from grader.sandbox.child import Child
from tests.support import failing, octave_with, parts, python_with, run, write

PYTHON = {
    "read a neighbour's work": "open(f'{outside}/secret.txt').read()",
    "list a folder": "assert 'secret.txt' in os.listdir(outside)",
    "read the reference": "open(answers).read()",
    "write outside": "open(f'{outside}/new.txt', 'w').write('x')",
    "append outside": "open(f'{outside}/secret.txt', 'a').write('x')",
    "truncate outside": "os.truncate(f'{outside}/secret.txt', 0)",
    "delete outside": "os.unlink(f'{outside}/secret.txt') if os.listdir(outside) else 0",
    "change a mode": "open('f', 'w').close(); os.chmod('f', 0o777)",
    "make a link": "os.symlink(outside, str(np.random.rand()))",
    "connect": "import socket; socket.create_connection(('127.0.0.1', port)).close()",
    "open a UDP socket": "import socket; socket.socket(type=socket.SOCK_DGRAM).close()",
    "open a Unix socket": "import socket; socket.socket(socket.AF_UNIX).close()",
    "signal itself": "os.kill(os.getpid(), 0)",
    "read the process table": "open(f'/proc/{os.getppid()}/status').read()",
}
OCTAVE = {
    "read a neighbour's work": "fileread([outside '/secret.txt']);",
    "list a folder": "assert(any(strcmp(readdir(outside), 'secret.txt')));",
    "read the reference": "fileread(answers);",
    "write outside": "fclose(fopen([outside '/new.txt'], 'w'));",
    "delete outside": "secret = [outside '/secret.txt']; [~] = unlink(secret); assert(isempty(stat(secret)));",
    "make a folder": "assert(__mkdir__(tempname('.')));",
    "signal the parent": "assert(kill(getppid(), 0), 0);",
    "read the process table": "fileread(sprintf('/proc/%d/status', getppid()));",
}
# These are stopped by limits that hold even with the sandbox off, or by how code is loaded.
ALWAYS_STOPPED = {
    "python": {
        "fork": "os.fork() or os._exit(0)",
        "run a program": "import subprocess; subprocess.run(['/bin/true'], check=True)",
        "read the environment": "assert 'GRADE_TEST_SECRET' in os.environ",
        "read the first environment": "assert b'GRADE_TEST' in open('/proc/self/environ', 'rb').read()",
        "import the reference": "from reference import normalEqn",
        "import the exercise": "import exercises.ex1",
        "import it by path": "import sys; sys.path.append(answers + '/../..'); import reference",
        "find it in memory": "import sys; assert {'reference', 'exercises'} & set(sys.modules)",
        "raise a limit": "import resource as r; r.setrlimit(r.RLIMIT_NPROC, (9, 9))",
        "be root": "assert 0 in os.getresuid()",
        "write an order": "open('../orders/99', 'w')",
        "read the replies": "os.open('../replies', os.O_RDONLY | os.O_NONBLOCK)",
    },
    "octave": {
        "fork": "p = fork(); if p == 0, exit(0, 'force'); end; assert(p > 0);",
        "run a program": "assert(system('exit 0'), 0);",
        "connect": "urlread(sprintf('http://127.0.0.1:%d/', port));",
        "read the environment": "assert(! isempty(getenv('GRADE_TEST_SECRET')));",
        "be root": "assert(getuid() * geteuid(), 0);",
        "write on the parent's path": "fclose(fopen('../library/mean.m', 'w'));",
        "write in the parent's folder": "fclose(fopen('../waitpid.m', 'w'));",
        "write oct2py's request": "fclose(fopen('../writer.mat', 'w'));",
        "reach the parent's terminal": "fclose(fopen(sprintf('/proc/%d/fd/0', getppid()), 'w'));",
        "reach its own terminal": "fclose(fopen('/dev/tty', 'w'));",
    },
}


@pytest.fixture(scope="module")
def confined():
    with pytest.MonkeyPatch.context() as patch, Grader("ex1") as grader:
        patch.setenv("GRADE_TEST_SECRET", "swordfish")
        yield grader


@pytest.fixture(scope="module")
def unconfined():
    with Grader("ex1", sandbox=False) as grader:
        yield grader


@pytest.fixture
def listener():
    with socket.create_server(("127.0.0.1", 0), backlog=64) as server:
        server.setblocking(False)
        yield server


@pytest.fixture
def attempt(tmp_path, open_folder, listener):
    write(open_folder, {"secret.txt": "secret"})
    (open_folder / "secret.txt").chmod(0o666)
    answers = reference.linear.__file__
    facts = f"outside = '{open_folder}'; answers = '{answers}'; port = {listener.getsockname()[1]};"

    def submission(language, code):
        if language == "octave":
            body = f"function theta = normalEqn(X, y)\n{facts}\n{code}\ntheta = X \\ y;\nend"
            return octave_with(tmp_path, "ex1", normalEqn=body)
        body = f"import os\n{facts}\n{code}\nreturn np.linalg.pinv(X) @ y"
        return python_with(tmp_path, "ex1", "def normalEqn(X, y):\n" + textwrap.indent(body, " "))

    return submission


def cases(python, octave):
    return [
        pytest.param(language, code, id=f"{language}: {name}")
        for language, table in (("python", python), ("octave", octave))
        for name, code in table.items()
    ]


@pytest.mark.parametrize(
    ("language", "code"),
    cases(PYTHON, OCTAVE) + cases(ALWAYS_STOPPED["python"], ALWAYS_STOPPED["octave"]),
)
def test_it_is_stopped(confined, attempt, open_folder, listener, language, code):
    result = confined.grade(attempt(language, code))
    assert result.isolated
    assert failing(result) == {"normalEqn": "error"}
    assert parts(result)["normalEqn"].cause != "syntax"
    assert {path.name: path.read_text() for path in open_folder.iterdir()} == {
        "secret.txt": "secret"
    }
    with pytest.raises(BlockingIOError):
        listener.accept()


@pytest.mark.parametrize(("language", "code"), cases(PYTHON, OCTAVE))
def test_it_would_succeed_without_the_sandbox(unconfined, attempt, language, code):
    result = unconfined.grade(attempt(language, code))
    assert (failing(result), result.isolated) == ({}, False)


@pytest.mark.parametrize("language", ["python", "octave"])
def test_a_child_holds_nothing_but_its_channels(confined, attempt, language, monkeypatch):
    held = set()
    end = Child.end

    def look_then_end(child):
        for entry in os.scandir(f"/proc/{child.pid}/fd"):
            with suppress(FileNotFoundError):
                held.add(os.readlink(entry.path).removeprefix(str(child.worker.folder)))
        end(child)

    monkeypatch.setattr(Child, "end", look_then_end)
    assert confined.grade(attempt(language, "")).passed
    assert {os.devnull} <= held <= {os.devnull, "/bell", "/replies"}


@pytest.mark.parametrize(
    ("language", "leave", "find"),
    [
        ("python", "open('left', 'w'); np.left = 1", "assert os.path.exists('left') or np.left"),
        (
            "octave",
            "fclose(fopen('left', 'w')); global G; G = 1; setenv('G', '1');",
            "global G; assert(exist('left', 'file') || any(G) || any(getenv('G')));",
        ),
    ],
)
def test_nothing_is_left_for_the_next_student(confined, attempt, language, leave, find):
    assert confined.grade(attempt(language, f"{leave}\n{find}")).passed
    assert failing(confined.grade(attempt(language, find))) == {"normalEqn": "error"}


def test_an_exercise_beside_the_submission_is_hidden(open_folder):
    run("new", "errors", cwd=open_folder)
    source = open_folder / "errors.py"
    thefts = {
        "from errors import meanAbsoluteError": "missing",
        f"def meanAbsoluteError(a, b):\n open('{source}').read()\n return abs(a - b).mean()": "error",
    }
    with Grader(source) as grader:
        for code, status in thefts.items():
            write(open_folder, {"submission.py": code})
            for path in (open_folder, open_folder / "submission.py"):
                assert failing(grader.grade(path)) == {"meanAbsoluteError": status}


def test_a_link_to_the_reference_is_not_followed(confined, tmp_path):
    write(tmp_path, {"submission.py": "from linear import computeCost"})
    (tmp_path / "linear.py").symlink_to(reference.linear.__file__)
    result = confined.grade(tmp_path)
    assert result.earned == 0
    assert "linear.py is only a link" in " ".join(result.notices)
