"""What a host needs from a language, and what it tells it."""

from typing import NamedTuple, Protocol

lazy from grader.sandbox.linux.policy import LinuxPolicy

LAYERS = ("landlock", "seccomp", "unprivileged")


class Runtime(NamedTuple):
    """What a host is to run."""

    title: str
    engine: str  # a module whose `Engine` fits the protocol below
    options: dict[str, str]  # for that engine


class Isolation(NamedTuple):
    """How far student code is confined."""

    missing: dict[str, str]  # each of the LAYERS that is not in force, with the cause
    left_open: list[str]  # what student code can therefore do; nothing, if it is isolated


UNCONFINED = Isolation(
    missing=dict.fromkeys(LAYERS, "That takes Linux."),
    left_open=["do whatever you can do, with no limit on its memory"],
)


class Policy(Protocol):
    """How a host's children are confined."""

    def enter(self) -> None:
        """Confine this process, a fork of the host."""

    def wrap(self, command: list[str]) -> list[str]:
        """A command that runs `command` confined."""

    def limit(self, pid: int) -> None:
        """Cap the memory, files and processes of a child that has not yet run student code."""

    def isolation(self) -> Isolation:
        """Which layers are missing, and what that leaves open."""


class Setup(NamedTuple):
    """The grader's first message to a host."""

    engine: str
    options: dict[str, str]
    packages: list[str]  # folders of installed packages
    hidden: list[str]  # paths that stay closed, even inside those
    forks: bool
    sandbox: bool
    user: int | None  # for student code to run as
    memory: int  # bytes
    disk: int

    def policy(self, runtime: list[str], read: list[str], *, forking: bool) -> Policy:
        """Where `forks` holds: confinement in which `runtime` can be run, and `read` read.

        `forking` is for a program that is confined before it starts, and then forks for itself.
        """
        return LinuxPolicy(self, runtime, read, forking=forking)


class Engine(Protocol):
    """A language's side of a host. It is made from a `Setup`, in the worker's folder."""

    runtime: str  # its name and version
    policy: Policy | None  # None where nothing forks

    def start(self, preload: list[str]) -> int:
        """Start a child that awaits orders, and return its process id."""

    def stop(self) -> None:
        """End that child, and wait until it has gone."""

    def close(self) -> None:
        """End every process of this engine."""
