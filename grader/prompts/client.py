"""A Python program's end of the talk with its grading process."""

import json
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from grader import errors
from grader.prompts.protocol import COMMAND, DONE, READY, TEXT, Request

_TIME_TO_LEAVE = 5  # seconds


def own_command() -> list[str]:
    """What runs this very installation's `grade`, whatever is on PATH or in the current folder."""
    above_grader = str(Path(__file__).parents[2])
    code = f"import sys; sys.path.append({above_grader!a}); from grader.cli import main; main()"
    return [sys.executable, "-P", "-c", code]


class Client:
    """Starts the process when it is first needed, and again whenever it has ended."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[str] | None = None

    def ask(self, request: Request) -> str:
        """The report. Raises the error that kept the process from making one."""
        try:
            outcome, text = self._exchange(request)
        except BaseException:
            self.close()  # after an interrupt, the next request must not get this one's reply
            raise
        if outcome != DONE:
            raise getattr(errors, outcome, errors.GraderError)(text.strip())
        return text

    def close(self) -> None:
        """End the process, which tidies up when its input closes."""
        process, self._process = self._process, None
        if process:
            with suppress(subprocess.TimeoutExpired):
                process.communicate(timeout=_TIME_TO_LEAVE)
            process.kill()

    def _exchange(self, request: Request) -> tuple[str, str]:
        process = self._running()
        assert process.stdin and process.stdout
        with suppress(OSError):  # the lack of a reply is reported below
            print(json.dumps(request._asdict()), file=process.stdin, flush=True)
        lines: list[str] = []
        for line in process.stdout:
            if line.startswith(TEXT):
                lines.append(line.removeprefix(TEXT))
            elif line.strip() not in ("", READY):
                return line.strip(), "".join(lines)
        raise errors.GraderError("grade ended without an answer. Try again, or run `grade doctor`.")

    def _running(self) -> subprocess.Popen[str]:
        if self._process is None or self._process.poll() is not None:
            self.close()
            self._process = subprocess.Popen(
                [*own_command(), COMMAND, str(os.getpid())],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                encoding="utf-8",
                start_new_session=True,  # Jupyter kills a kernel's group, and this must tidy up
            )
        return self._process
