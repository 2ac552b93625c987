"""Enter the layers of confinement. `main` starts a program inside them."""

import marshal
import os
import sys
from typing import NamedTuple

from grader.sandbox.linux.files import Access, prepare_rules
from grader.sandbox.linux.privileges import Identity, drop_privileges
from grader.sandbox.linux.syscalls import load_filter
lazy from grader.sandbox.linux.mounts import make_read_only


class Layers(NamedTuple):
    """The layers to enter, as plain data that another process can be given."""

    access: Access
    identity: Identity
    landlock: bool
    read_only: bool  # mounts, where there is no Landlock
    syscalls: bytes  # a compiled filter; empty where there is no seccomp

    def dumps(self) -> bytes:
        return marshal.dumps((tuple(self.access), tuple(self.identity), *self[2:]))

    @classmethod
    def loads(cls, content: bytes) -> Layers:
        access, identity, *others = marshal.loads(content)
        return cls(Access(*access), Identity(*identity), *others)


class Jail:
    """Layers made ready, so that entering them costs a fork next to nothing."""

    def __init__(self, layers: Layers) -> None:
        self._layers = layers
        self._apply_landlock = prepare_rules(layers.access) if layers.landlock else None

    def enter(self) -> None:
        """Confine this process. Each step gives up rights that the one before it needs."""
        if self._layers.read_only:
            make_read_only(self._layers.access.scratch)
        drop_privileges(self._layers.identity)
        if self._apply_landlock:
            self._apply_landlock()
        if self._layers.syscalls:
            load_filter(self._layers.syscalls)


def main() -> None:
    """Take a file of layers and a command from the command line, and become that command."""
    layers_file, *command = sys.argv[1:]
    with open(layers_file, "rb") as file:
        layers = Layers.loads(file.read())
    Jail(layers).enter()
    os.execv(command[0], command)
