"""A worker's trusted process. It starts, limits and ends the processes that run student code.

It reads lines of JSON: its set-up, then "start" and "stop" in turn. It never sees student code,
a case or a result.
"""

import gc
import json
import os
import sys
from contextlib import ExitStack, suppress
from importlib import import_module
from typing import Any

from grader.sandbox import layout
from grader.sandbox.engine import Engine, Setup

_FOR_EITHER_LANGUAGE = ("numpy", "landlock", "pyseccomp", "grader.sandbox.jail")


def main() -> None:
    folder = os.getcwd()
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # libraries print

    def reply(**message: Any) -> None:
        print(json.dumps(message), file=replies, flush=True)

    try:
        with ExitStack() as cleanup:
            cleanup.callback(_remove, folder)
            try:
                gc.disable()  # for a quick start; a host makes next to no garbage
                for name in _FOR_EITHER_LANGUAGE:  # while the grader finds out which it is
                    with suppress(Exception):  # what is missing is dealt with where it is used
                        import_module(name)
                _serve(Setup(**json.loads(sys.stdin.readline())), reply, cleanup)
            except Exception as error:
                reply(error=f"{type(error).__name__}: {error}")
    finally:
        os._exit(0)  # oct2py's exit handlers take a second, and delete files


def _serve(setup: Setup, reply: Any, cleanup: ExitStack) -> None:
    engine: Engine = import_module(setup.engine).Engine(setup)
    cleanup.callback(engine.close)
    policy = engine.policy
    layers = {
        "landlock": bool(policy and policy.access),
        "seccomp": bool(policy and policy.syscalls),
        "unprivileged": bool(policy and (policy.user or os.getuid())),
    }
    # Only RLIMIT_NPROC keeps Octave's children from forking, and root is exempt from it.
    unforkable = not engine.forks_itself or layers["unprivileged"]
    isolated = layers["landlock"] and layers["seccomp"] and unforkable
    reply(runtime=engine.runtime, isolated=isolated, **layers)
    while line := sys.stdin.readline():
        pid = engine.start(json.loads(line)["preload"])
        if policy:
            from grader.sandbox.privileges import limit_resources

            limit_resources(pid, setup.user, setup.memory, setup.disk)
        reply(pid=pid)
        if not sys.stdin.readline():
            break
        engine.stop()
        for name in (layout.SCRATCH, layout.ORDERS):
            with os.scandir(name) as entries:
                for entry in entries:
                    (_remove if entry.is_dir(follow_symlinks=False) else os.unlink)(entry.path)
        reply(stopped=True)


def _remove(folder: str) -> None:
    import shutil

    shutil.rmtree(folder, ignore_errors=True)
