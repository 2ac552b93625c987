"""The `grade` command. Start-up is most of a run, so this imports nothing until it must."""

import gc
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from importlib import import_module

from grader.cli import streams
lazy from grader.cli.group import run
lazy from grader.cli.output import complain
lazy from grader.sandbox.launch import Host

DISTRIBUTION = "grade-numerics"
COMMANDS = {
    "class": "classroom:grade_class",
    "doctor": "doctor:doctor",
    "gradescope": "authoring:gradescope",
    "list": "catalog:list_",
    "new": "authoring:new",
    "pack": "authoring:pack",
    "progress": "progress:progress",
    "prompt": "prompt:prompt",
    "review": "classroom:review",
    "starter": "catalog:starter",
    "verify": "authoring:verify",
}
FAULT, INTERRUPTED = 2, 130


def main() -> None:
    """Run the command line, and exit with its status."""
    streams.use_utf8()
    streams.outlive_readers()
    # Before NumPy loads: the cases are tiny, and the other cores are for students' code.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(200_000)  # imports make many objects and no garbage
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    host = None
    try:
        with ExitStack() as cleanup:
            if _grades_one_submission(sys.argv[1:]):
                with _importing_lazily():
                    host = cleanup.enter_context(closing(Host()))
                    # Deep in the stack this is slower: CPython then maps and unmaps frames by the
                    # hundred.
                    import_module("numpy.random")
                    import_module("grader.cli.group")
            status = run(host)
    except KeyboardInterrupt:
        status = INTERRUPTED
    except Exception as error:
        complain(error)
        status = FAULT
    gc.freeze()  # spares the last collection, which takes longer than grading
    if host:  # all is closed and written, and unloading NumPy would take as long again
        with suppress(OSError):
            sys.stdout.flush()
        os._exit(status)
    sys.exit(status)


@contextmanager
def _importing_lazily() -> Iterator[None]:
    """Libraries that load meanwhile leave their own imports until they are used.

    This is over before an exercise loads, and students' code runs in another interpreter.
    """
    usual = sys.get_lazy_imports()
    sys.set_lazy_imports("all")
    try:
        yield
    finally:
        sys.set_lazy_imports(usual)


def _grades_one_submission(arguments: list[str]) -> bool:
    return bool(arguments) and arguments[0] not in (*COMMANDS, "-h", "--help", "--version")
