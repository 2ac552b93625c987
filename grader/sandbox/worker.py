"""The grader's handle on a host that is set up to fork once for each submission."""

import json
import os
import signal
import sys
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from grader.errors import GraderError
from grader.sandbox import layout
from grader.sandbox.engine import Runtime
from grader.sandbox.launch import Host
from grader.settings import Limits

SANDBOX_USER = 65533  # reserved, so no account or file on the machine has it


def can_fork() -> bool:
    return sys.platform == "linux" and hasattr(os, "fork")  # macOS's libraries break after a fork


class Worker:
    def __init__(
        self, host: Host, runtime: Runtime, hidden: Iterable[Path], limits: Limits, sandbox: bool
    ) -> None:
        self.runtime, self.limits, self.forks = runtime, limits, can_fork()
        self.folder, self._host, self._process = Path(host.folder), host, host.process
        self._about: dict[str, Any] | None = None
        self._unanswered = 0  # requests are sent ahead, so that both sides work at once
        self._reply: dict[str, Any] = {}
        try:
            self._set_up(host.packages, hidden, sandbox)
        except BaseException:
            host.close()
            raise

    def _set_up(self, packages: list[str], hidden: Iterable[Path], sandbox: bool) -> None:
        for channel in (layout.BELL, layout.REPLIES):
            self.write(channel, None)
        for name, mode in ((layout.ORDERS, 0o755), (layout.SCRATCH, 0o777)):
            (self.folder / name).mkdir()
            (self.folder / name).chmod(mode)
        self._send(
            engine=self.runtime.engine,
            options=self.runtime.options,
            packages=packages,
            hidden=[str(path) for path in hidden],
            forks=self.forks,
            sandbox=sandbox,
            user=self._share_with_sandbox_user(),
            memory=int(self.limits.memory_mb * 2**20),
            disk=int(self.limits.disk_mb * 2**20),
        )

    @property
    def about(self) -> dict[str, Any]:
        """The runtime's name and the layers of isolation in force. Waits for the host to start."""
        if self._about is None:
            self._about = self._receive()
        return self._about

    def start(self, files: Mapping[str, bytes], preload: Iterable[str]) -> None:
        """Fill the scratch folder, and ask for a confined process that awaits orders."""
        if self._about is not None:
            self.catch_up()  # the folder may still be being emptied
        try:
            for name, content in files.items():
                if "/" in name:
                    folder = (self.folder / layout.SCRATCH / name).parent
                    folder.mkdir(parents=True, exist_ok=True)
                    folder.chmod(0o755)
                self.write(f"{layout.SCRATCH}/{name}", content)
        except OSError:
            _ = self.about  # a host that failed took its folder along, and says why here
            raise
        self._send(preload=list(preload))

    @property
    def pid(self) -> int:
        """The id of that process. Waits until its limits are set."""
        return int(self.catch_up()["pid"])

    def stop(self) -> None:
        """Have that process ended, and nothing of it left for the next one."""
        self._send()

    def close(self) -> None:
        self._host.close()
        if self._process.returncode and "pid" in self._reply:  # a killed host leaves Octave's fork
            with suppress(OSError):
                os.kill(self._reply.pop("pid"), getattr(signal, "SIGKILL", signal.SIGTERM))

    def write(self, name: str, content: bytes | None) -> None:
        """Create a file, or with None a channel, that the sandbox's user can open."""
        path = f"{self.folder}/{name}"
        if content is None and self.forks:
            os.mkfifo(path)
        else:
            with open(path, "xb") as file:
                file.write(content or b"")
        os.chmod(path, 0o644 if content is not None else 0o666)

    def _share_with_sandbox_user(self) -> int | None:
        if not self.forks or os.geteuid() != 0:
            return None
        try:
            os.chown(self.folder, -1, SANDBOX_USER)
        except OSError:  # root of a user namespace that has no other user
            return None
        self.folder.chmod(0o750)
        return SANDBOX_USER

    def _send(self, **message: Any) -> None:
        assert self._process.stdin
        self._unanswered += 1
        with suppress(OSError):  # the next read reports a dead host
            self._process.stdin.write(json.dumps(message).encode() + b"\n")
            self._process.stdin.flush()

    def catch_up(self) -> dict[str, Any]:
        """Wait for the reply to the last request."""
        _ = self.about
        while self._unanswered:
            self._reply = self._receive()
        return self._reply

    def _receive(self) -> dict[str, Any]:
        assert self._process.stdout
        self._unanswered -= 1
        reply: dict[str, Any] = json.loads(self._process.stdout.readline() or b"{}")
        if "error" in reply or not reply:
            detail = reply.get("error", "it ended without a word")
            raise GraderError(
                f"The {self.runtime.title} worker failed: {detail}. Run `grade doctor`."
            )
        return reply
