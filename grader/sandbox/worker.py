"""The grader's handle on a host that is set up to start a process for each submission."""

import json
import os
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path, PurePosixPath
from typing import TypedDict

from grader.errors import GraderError
from grader.sandbox import as_utf8, layout
from grader.sandbox.engine import Runtime, Setup
from grader.sandbox.launch import Host, HostError, kill_with_children
from grader.settings import Limits

SEE_DOCTOR = "Run `grade doctor`."


class About(TypedDict):
    """A worker's runtime, and how far it is confined. See `engine.Isolation`."""

    runtime: str
    isolated: bool
    missing: dict[str, str]
    left_open: list[str]


class Worker:
    """Requests are sent ahead of their answers, so that both sides work at once."""

    def __init__(
        self, host: Host, runtime: Runtime, hidden: Iterable[Path], limits: Limits, sandbox: bool
    ) -> None:
        self.runtime, self.limits = runtime, limits
        self.system, self.folder = host.system, Path(host.folder)
        self._host = host
        self._about: About | None = None
        self._unanswered = 0
        self._pid: int | None = None
        try:
            self._set_up(hidden, sandbox=sandbox)
        except BaseException:
            host.close()
            raise

    @property
    def about(self) -> About:
        """Waits for the host to start."""
        if self._about is None:
            answer = json.loads(self._receive())
            self._about = About(
                runtime=answer["runtime"],
                isolated=not answer["left_open"],
                missing=answer["missing"],
                left_open=answer["left_open"],
            )
        return self._about

    def start(self, files: Mapping[str, bytes], preload: Iterable[str]) -> None:
        """Fill the scratch folder, and ask for a confined process that awaits orders."""
        if self._about is not None or self._unanswered > 1:
            self.catch_up()  # the folder may still be being emptied
        try:
            for name, content in files.items():
                self.write(f"{layout.SCRATCH}/{name}", content)
        except OSError:
            _ = self.about  # a host that failed took its folder along, and says why here
            raise
        self._send({"preload": list(preload)})

    @property
    def pid(self) -> int:
        """The id of that process. Waits until its limits are set."""
        self.catch_up()
        assert self._pid is not None
        return self._pid

    def stop(self) -> None:
        """Have that process ended, and nothing of it left for the next one."""
        self._send({})

    def catch_up(self) -> None:
        """Wait for the answer to the last request."""
        _ = self.about
        while self._unanswered:
            self._pid = json.loads(self._receive()).get("pid")

    def close(self) -> None:
        """End the host and its processes, and remove its folder."""
        if self._host.process.poll() and self._pid:  # a killed host can leave its child behind
            kill_with_children(self._pid)
        self._pid = None
        self._host.close()

    def write(self, name: str, content: bytes) -> None:
        """Create a file, and any folders above it, that the sandbox's user can read."""
        for parent in reversed(PurePosixPath(name).parents[:-2]):  # the top folders are there
            if not os.path.isdir(folder := self._path(str(parent))):
                os.mkdir(folder)
                os.chmod(folder, 0o755)
        with open(self._path(name), "xb") as file:
            file.write(content)
        os.chmod(self._path(name), 0o644)

    def _path(self, name: str) -> bytes:
        """The child reads names as UTF-8, whatever our locale."""
        encoded = name.encode(errors=sys.getfilesystemencodeerrors())
        return os.path.join(os.fsencode(self.folder), encoded)

    def _set_up(self, hidden: Iterable[Path], *, sandbox: bool) -> None:
        for channel in (layout.BELL, layout.REPLIES):
            self.system.make_channel(str(self.folder / channel))
        for name, mode in ((layout.ORDERS, 0o755), (layout.SCRATCH, 0o777)):
            (self.folder / name).mkdir()
            (self.folder / name).chmod(mode)
        setup = Setup(
            engine=self.runtime.engine,
            options={name: as_utf8(value) for name, value in self.runtime.options.items()},
            packages=[as_utf8(folder) for folder in self._host.packages],
            hidden=[as_utf8(path) for path in hidden],
            forks=self.system.forks,
            sandbox=sandbox,
            user=self.system.share(str(self.folder)),
            memory=int(self.limits.memory_mb * 2**20),
            disk=int(self.limits.disk_mb * 2**20),
        )
        self.write(layout.SETUP, json.dumps(setup._asdict()).encode())
        self._send({})

    def _send(self, request: Mapping[str, object]) -> None:
        self._unanswered += 1
        self._host.send(json.dumps(request))

    def _receive(self) -> bytes:
        self._unanswered -= 1
        try:
            line = self._host.receive()
        except HostError as error:
            problem = str(error)
        else:
            if not (problem := json.loads(line).get("error")):
                return line
        raise GraderError(
            f"The {self.runtime.title} worker failed: {problem.rstrip('.')}. {SEE_DOCTOR}"
        )
