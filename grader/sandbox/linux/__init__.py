"""Linux: a fork for each submission, named pipes for channels, and a jail around the fork."""

import os
import select
from contextlib import suppress
from itertools import cycle

from grader.sandbox.system import System

# Reserved, so no account or file on the machine has them. Each worker takes the next, so that
# even without Landlock a student's code cannot enter the folder where a solution runs.
_SANDBOX_USERS = cycle(range(65533, 65519, -1))


class Linux(System):
    """The grader's side. The host's side is in `jail`."""

    forks = True
    # Held open for both reading and writing, a pipe neither blocks on opening nor ever ends.
    channel_flags = os.O_RDWR | os.O_NONBLOCK

    def share(self, folder: str) -> int | None:
        """Only root can become another user."""
        if os.geteuid() != 0:
            return None
        user = next(_SANDBOX_USERS)
        try:
            os.chown(folder, -1, user)
        except OSError:  # root of a user namespace that has no other user
            return None
        os.chmod(folder, 0o750)
        return user

    def make_channel(self, path: str) -> None:
        os.mkfifo(path)
        os.chmod(path, 0o666)

    def ring(self, bell: int) -> None:
        with suppress(BlockingIOError):  # student code has filled the pipe, so it has rung
            os.write(bell, b"!")

    def wait_to_read(self, channel: int, seconds: float) -> bool:
        poll = select.poll()
        poll.register(channel, select.POLLIN)
        return bool(poll.poll(seconds * 1000))

    def is_idle(self, status: str, computed: float) -> bool:
        return status in ("sleeping", "stopped")
