"""What a host needs from a language, and what it tells it."""

import os
from typing import Any, NamedTuple, Protocol

from grader.sandbox import layout


class Runtime(NamedTuple):
    """What a host is to run."""

    title: str
    engine: str  # a module whose `Engine` fits the protocol below
    options: dict[str, str]  # for that engine


class Setup(NamedTuple):
    engine: str
    options: dict[str, str]
    packages: list[str]
    hidden: list[str]
    forks: bool
    sandbox: bool
    user: int | None
    memory: int
    disk: int

    def policy(self, runtime: list[str], read: list[str], *, forking: bool) -> Any:
        from grader.sandbox.files import SYSTEM_LIBRARIES, Access
        from grader.sandbox.jail import make_policy

        here = os.getcwd()
        access = Access(
            runtime=[*SYSTEM_LIBRARIES, *runtime],
            hidden=self.hidden,
            listed=[] if forking else self.packages,
            read=[*read, f"{here}/{layout.ORDERS}", f"{here}/{layout.BELL}"],
            write=[f"{here}/{layout.REPLIES}"],
            scratch=f"{here}/{layout.SCRATCH}",
        )
        return make_policy(access, self.user, sandbox=self.sandbox, forking=forking)


class Engine(Protocol):
    runtime: str
    forks_itself: bool  # it is confined before it forks, so the filter must let it
    policy: Any  # None where nothing forks

    def start(self, preload: list[str]) -> int: ...
    def stop(self) -> None: ...
    def close(self) -> None: ...
