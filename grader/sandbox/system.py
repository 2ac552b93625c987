"""What the sandbox asks of an operating system, done here in the way that works on any."""

import os
import sys
import time

_PASSED_ON = ("LD_LIBRARY_PATH", "OCTAVE_HOME", "OPENBLAS_CORETYPE")
_ONE_THREAD = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")


class System:
    """A new process for each submission, plain files for channels, and no confinement.

    macOS uses this as it is, since its libraries break after a fork.
    """

    forks = False
    creation_flags = 0  # for starting a host
    channel_flags = os.O_RDWR | os.O_TRUNC  # for the grader's end of a channel

    def interpreter(self) -> str:
        """The Python to start. The process that it gives must be the one that runs the code."""
        return sys.executable

    def environment(self, scratch: str) -> dict[str, str]:
        """A host's environment variables, which hold none of the user's secrets."""
        variables = {name: os.environ[name] for name in _PASSED_ON if name in os.environ}
        variables |= dict.fromkeys(_ONE_THREAD, "1")
        return variables | {
            "PATH": os.defpath,
            "LANG": "C.UTF-8",
            "HOME": scratch,
            "TMPDIR": scratch,
        }

    def share(self, folder: str) -> int | None:
        """Open a worker's folder to another user for student code to run as, if there is one."""
        return None

    def make_channel(self, path: str) -> None:
        """Create what carries bytes between the grader and a child."""
        open(path, "xb").close()

    def ring(self, bell: int) -> None:
        """Wake a child that waits for an order. Here it keeps looking for itself."""

    def wait_to_read(self, channel: int, seconds: float) -> bool:
        """Wait, for no more than `seconds`, and say whether there may be something to read."""
        time.sleep(seconds / 10)
        return True

    def is_idle(self, status: str, computed: float) -> bool:
        """Whether a process sleeps, given its status and the seconds that it has just computed."""
        return computed == 0  # macOS and Windows call a sleeping process "running"
