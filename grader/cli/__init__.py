"""The `grade` command. Start-up is most of a run, so this imports nothing until it must."""

import gc
import os
import signal
import sys
from contextlib import ExitStack, closing, suppress

COMMANDS = {
    "class": "classroom:grade_class",
    "doctor": "doctor:doctor",
    "gradescope": "authoring:gradescope",
    "list": "catalog:list_",
    "new": "authoring:new",
    "pack": "authoring:pack",
    "starter": "catalog:starter",
    "verify": "authoring:verify",
}
FAULT, INTERRUPTED = 2, 130


def main() -> None:
    # Before NumPy loads: the cases are tiny, and the other cores are for students' code.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(200_000)  # imports make many objects and no garbage
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    host = None
    try:
        with ExitStack() as cleanup:
            if len(sys.argv) > 2 and sys.argv[1] not in COMMANDS:
                from grader.sandbox.launch import Host

                host = cleanup.enter_context(closing(Host()))
                # Deep in the stack this is slower: CPython then maps and unmaps frames by the
                # hundred.
                import numpy.random  # noqa: F401
            from grader.cli.group import run

            status = run(host)
    except KeyboardInterrupt:
        status = INTERRUPTED
    except Exception as error:
        from grader.cli.output import complain

        complain(error)
        status = FAULT
    gc.freeze()  # spares the last collection, which takes longer than grading
    if host:  # all is closed and written, and unloading NumPy would take as long again
        with suppress(OSError, AttributeError):
            sys.stdout.flush()
        os._exit(status)
    sys.exit(status)
