"""The grading process behind a prompt. It keeps a warm grader, and ends with its owner."""

import json
import os
import signal
import sys
import threading
import traceback
from contextlib import suppress
from itertools import islice
from pathlib import Path, PurePosixPath
from queue import SimpleQueue
from time import sleep

import psutil

from grader.errors import GradeError, GraderError
from grader.exercise.shipped import built_in_names
from grader.grading import Grader
from grader.prompts.protocol import DONE, NOTEBOOK, READY, TEXT, Request
from grader.render import render
from grader.settings import Limits, Settings
from grader.submission.files import MAX_FILES, in_memory, walk
from grader.submission.handin import renamed_as_code
from grader.submission.paths import Handed, gather

_PULSE = 0.1  # seconds between looks at the owner, and between signs of life


class Server:
    """Answers the requests on standard input until that closes, or the owner has ended."""

    def __init__(self, owner: int) -> None:
        self._owner = psutil.Process(owner)
        self._requests: SimpleQueue[bytes] = SimpleQueue()
        self._speaking, self._ending = threading.Lock(), threading.Lock()
        self._is_busy = False
        self._grader: Grader | None = None
        self._exercise: object = None  # that grader's, with what shows a change to it

    def serve(self) -> None:
        """Ends with KeyboardInterrupt, as any command does that is told to stop."""
        # Ctrl-C at the owner's prompt comes here too. SIG_IGN would pass on to the workers.
        signal.signal(signal.SIGINT, lambda *_: None)
        if sys.platform != "win32":
            signal.pthread_sigmask(signal.SIG_SETMASK, ())  # Octave starts us with signals blocked
        os.chdir(Path(sys.executable).anchor)  # on Windows, a folder in use cannot be renamed
        for duty in (self._listen, self._keep_watch):
            threading.Thread(target=duty, daemon=True).start()
        self._say(READY)
        try:
            while True:
                self._answer(self._requests.get())
        finally:
            if self._grader:
                self._grader.close()

    def _answer(self, line: bytes) -> None:
        self._is_busy = True
        try:
            request = Request(**json.loads(line.decode(errors="surrogateescape"), strict=False))
            outcome, text = DONE, self._report(request)
        except GradeError as error:
            outcome, text = type(error).__name__, str(error)
        except Exception:
            outcome = GraderError.__name__
            text = f"This is a fault of the grader. Please report it.\n{traceback.format_exc()}"
        self._is_busy = False
        self._say(*(TEXT + each for each in text.splitlines()), outcome)
        if self._grader:
            self._grader.seed = int.from_bytes(os.urandom(4))
            with suppress(GradeError):  # the next request reports it
                _ = self._grader.book  # the next cases are drawn while the student reads

    def _report(self, request: Request) -> str:
        grader = self._grader_for(request)
        if request.seed is not None:
            grader.seed = request.seed
        if request.cells is None:
            handed = gather([request.folder], grader.hidden)
        else:
            handed = _as_notebook(request.cells, Path(request.folder), grader.hidden)
        result = grader.grade_files(handed, request.parts, request.language)
        return render(result, request.format)

    def _grader_for(self, request: Request) -> Grader:
        limits = Limits(seconds=request.timeout) if request.timeout else Limits()
        settings = Settings(strict=request.strict, limits=limits)
        exercise = (request.exercise, _last_changes(request.exercise))
        if self._grader and self._grader.settings != settings:
            self._grader.close()
            self._grader = None
        if self._grader is None:
            self._grader = Grader(request.exercise, settings=settings)
        elif exercise != self._exercise:
            self._grader.turn_to(request.exercise)
        self._exercise = exercise
        return self._grader

    def _listen(self) -> None:
        # Not sys.stdin, whose lock the interpreter wants when it exits.
        with open(sys.stdin.fileno(), "rb", closefd=False) as requests:
            for line in requests:
                self._requests.put(line)
        self._end()

    def _keep_watch(self) -> None:
        """The owner's other children may hold our input open after it has been killed."""
        with suppress(psutil.Error):
            while self._owner.is_running() and self._owner.status() != psutil.STATUS_ZOMBIE:
                sleep(_PULSE)
                if self._is_busy:
                    self._say()
        self._end()

    def _end(self) -> None:
        if self._ending.acquire(blocking=False):  # a second signal would cut the tidying short
            os.kill(os.getpid(), signal.SIGTERM)

    def _say(self, *lines: str) -> None:
        # Octave returns a line only once it has seen what follows, hence the empty one.
        said = "".join(f"{line}\n" for line in (*lines, "")).encode(errors="backslashreplace")
        with self._speaking:
            sys.stdout.buffer.write(said)
            sys.stdout.buffer.flush()


def _last_changes(exercise: str) -> list[int]:
    """When each file of an exercise was saved. An instructor may replace a pack at any time."""
    path = Path(exercise)
    if exercise in built_in_names() or not path.exists():
        return []
    files = (
        [path / file.path for file in islice(walk(path), MAX_FILES)] if path.is_dir() else [path]
    )
    return [file.lstat().st_mtime_ns for file in files]


def _as_notebook(cells: list[tuple[int, str]], folder: Path, hidden: list[Path]) -> Handed:
    """A notebook in which each cell stands at its number, beside the code in the folder."""
    codes = dict(cells)
    numbered = [codes.get(number, "") for number in range(1, max(codes, default=0) + 1)]
    document = {"cells": [{"cell_type": "code", "source": code} for code in numbered]}
    notebook = in_memory(NOTEBOOK, json.dumps(document).encode())
    nearby = renamed_as_code(list(islice(walk(folder, hidden, depth=1), MAX_FILES)))
    helpers = [file for file in nearby if file.language == notebook.language]
    return Handed([*helpers, notebook], named=frozenset({PurePosixPath(NOTEBOOK)}))
