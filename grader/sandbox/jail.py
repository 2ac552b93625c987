"""Put the layers together. `main` starts a program inside them."""

import ctypes
import marshal
import os
import sys
from typing import NamedTuple

from grader.sandbox.files import Access, landlock_works, make_ruleset
from grader.sandbox.privileges import drop_privileges, is_private
from grader.sandbox.syscalls import compile_filter, load_filter


class Policy(NamedTuple):
    access: Access | None  # None where there is no Landlock
    syscalls: bytes | None  # None where there is no seccomp
    user: int | None  # None to stay who we are
    private_runtime: bool

    def dumps(self) -> bytes:
        return marshal.dumps((self.access and tuple(self.access), *self[1:]))


def make_policy(access: Access, user: int | None, *, sandbox: bool, forking: bool) -> Policy:
    """Use every layer that this machine has."""
    return Policy(
        access if sandbox and landlock_works() else None,
        compile_filter(forking=forking) if sandbox else None,
        user,
        # Not the worker's own folder, which the sandbox's user enters through its group.
        is_private([*access.runtime, os.path.dirname(os.path.dirname(access.scratch))]),
    )


class Jail:
    """A policy made ready, so that entering it costs a fork next to nothing."""

    def __init__(self, policy: Policy) -> None:
        self.policy = policy
        self.ruleset = policy.access and make_ruleset(policy.access)

    def enter(self) -> None:
        drop_privileges(self.policy.user, keep_reading=self.policy.private_runtime)
        if self.ruleset:
            ctypes.set_errno(0)
            self.ruleset.apply()
        if self.policy.syscalls:
            load_filter(self.policy.syscalls)


def main() -> None:
    policy_file, *command = sys.argv[1:]
    with open(policy_file, "rb") as file:
        access, *rest = marshal.load(file)
    Jail(Policy(access and Access(*access), *rest)).enter()
    os.execv(command[0], command)
