"""A worker's trusted process. It starts, limits and ends the processes that run student code.

It reads lines of JSON: word that its set-up is written, then "start" and "stop" in turn. It
answers each with a line. It never sees student code, a case or a result.
"""

import gc
import json
import os
import sys
from collections.abc import Callable
from contextlib import ExitStack, suppress
from importlib import import_module

from grader.errors import GradeError
from grader.sandbox import folders, layout
from grader.sandbox.engine import UNCONFINED, Engine, Setup

_FOR_EITHER_LANGUAGE = ("numpy", "landlock", "pyseccomp", "grader.sandbox.linux.policy")


def main() -> None:
    """Serve until the grader closes our input, which also happens when it is killed."""
    folder = sys.argv[1]
    os.chdir(folder)
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # libraries print

    def answer(message: dict[str, object]) -> None:
        print(json.dumps(message), file=replies, flush=True)

    try:
        with ExitStack() as cleanup:
            cleanup.callback(folders.remove, folder)
            cleanup.callback(os.chdir, os.path.dirname(folder))  # Windows removes no folder in use
            try:
                _serve(answer, cleanup)
            except GradeError as error:
                answer({"error": str(error)})
            except Exception as error:
                answer({"error": f"{type(error).__name__}: {error}"})
    finally:
        os._exit(0)  # oct2py's exit handlers take a second, and delete files


def _serve(answer: Callable[[dict[str, object]], None], cleanup: ExitStack) -> None:
    gc.disable()  # for a quick start; a host makes next to no garbage
    for name in _FOR_EITHER_LANGUAGE:  # while the grader finds out which it is
        if os.path.exists(layout.SETUP):
            break
        with suppress(Exception):  # what is missing is dealt with where it is used
            import_module(name)
    if not sys.stdin.readline():
        return
    with open(layout.SETUP, "rb") as file:
        setup = Setup(**json.load(file))
    os.unlink(layout.SETUP)
    engine: Engine = import_module(setup.engine).Engine(setup)
    cleanup.callback(engine.close)
    isolation = engine.policy.isolation() if engine.policy else UNCONFINED
    answer({"runtime": engine.runtime, **isolation._asdict()})
    while line := sys.stdin.readline():
        pid = engine.start(json.loads(line)["preload"])
        if engine.policy:
            engine.policy.limit(pid)
        answer({"pid": pid})
        if not sys.stdin.readline():
            return
        engine.stop()
        folders.empty(layout.SCRATCH)
        folders.empty(layout.ORDERS)
        answer({})
