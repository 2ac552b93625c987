"""Choose every layer of confinement that this machine has, and say what is left open."""

import os

from grader.sandbox import layout, python_command
from grader.sandbox.engine import Isolation, Setup
from grader.sandbox.linux import jail
from grader.sandbox.linux.files import SYSTEM_LIBRARIES, Access, why_no_landlock
from grader.sandbox.linux.privileges import choose_identity, forbid_new_privileges, limit_resources
from grader.sandbox.linux.syscalls import compile_filter, why_no_seccomp
lazy from grader.sandbox.linux.mounts import read_only_works

_STILL_ROOT = (
    "Student code stays root, less its capabilities: no other user could run it here. Run grade "
    "as an ordinary user, or from a Python and an Octave that every user can read."
)


class LinuxPolicy:
    """How one host confines its children. It fits `engine.Policy`."""

    def __init__(self, setup: Setup, runtime: list[str], read: list[str], *, forking: bool) -> None:
        self._setup, self._forking = setup, forking
        self._folder = os.getcwd()
        access = Access(
            runtime=[*SYSTEM_LIBRARIES, *runtime],
            hidden=setup.hidden,
            listed=[] if forking else setup.packages,
            read=[*read, f"{self._folder}/{layout.ORDERS}", f"{self._folder}/{layout.BELL}"],
            write=[f"{self._folder}/{layout.REPLIES}"],
            scratch=f"{self._folder}/{layout.SCRATCH}",
        )
        # Not the worker's own folder, which the sandbox's user enters through its group.
        needed = [*access.runtime, os.path.dirname(self._folder)]
        identity = choose_identity(setup.user, needed, starts_program=forking)
        self._missing = _missing_layers(sandbox=setup.sandbox)
        if identity.user is None and os.getuid() == 0:
            self._missing["unprivileged"] = _STILL_ROOT
        landlock, seccomp = "landlock" not in self._missing, "seccomp" not in self._missing
        # Without the filter, student code could make mounts of its own.
        read_only = seccomp and not landlock and read_only_works(access.scratch)
        syscalls = b""
        if seccomp:
            syscalls = compile_filter(forking=forking, files_are_guarded=landlock or read_only)
        self._layers = jail.Layers(
            access, identity, landlock=landlock, read_only=read_only, syscalls=syscalls
        )
        self._jail = None if forking else jail.Jail(self._layers)

    def enter(self) -> None:
        (self._jail or jail.Jail(self._layers)).enter()

    def wrap(self, command: list[str]) -> list[str]:
        path = f"{self._folder}/layers"
        with open(path, "wb") as file:
            file.write(self._layers.dumps())
        return [*python_command(jail.__name__, self._setup.packages), path, *command]

    def limit(self, pid: int) -> None:
        user = self._layers.identity.user
        limit_resources(pid, user, memory=self._setup.memory, disk=self._setup.disk)

    def isolation(self) -> Isolation:
        return Isolation(missing=self._missing, left_open=self._left_open())

    def _left_open(self) -> list[str]:
        layers, deeds = self._layers, []
        if not layers.landlock:
            readable, writable = self._files_within_reach()
            deeds.append(f"read {readable}")
            if layers.read_only:
                deeds.append(f"write to devices and named pipes among {writable}")
            elif layers.syscalls:
                deeds.append(f"create and overwrite, but not delete or rename, {writable}")
            else:
                deeds.append(f"create, overwrite, delete and rename {writable}")
        if not layers.syscalls:
            deeds.append("use the network, and make any other system call")
        # Only RLIMIT_NPROC keeps a forking program's children from forking, and root is exempt.
        if "unprivileged" in self._missing and (self._forking or not layers.syscalls):
            deeds.append("start processes")
        return deeds

    def _files_within_reach(self) -> tuple[str, str]:
        """In words, the files that permissions let student code read, and write."""
        identity = self._layers.identity
        files = "your files" if identity.user is None else "files that are open to every user"
        readable = files if identity.capability is None else "any file"
        return readable, "any file" if identity.writes_anywhere else files


def _missing_layers(*, sandbox: bool) -> dict[str, str]:
    """Why Landlock or seccomp cannot be used, for each that cannot."""
    if not sandbox:
        return dict.fromkeys(("landlock", "seccomp"), "The sandbox was turned off.")
    if not forbid_new_privileges():
        return dict.fromkeys(("landlock", "seccomp"), "The kernel refuses `no_new_privs`.")
    causes = {"landlock": why_no_landlock(), "seccomp": why_no_seccomp()}
    return {layer: cause for layer, cause in causes.items() if cause}
