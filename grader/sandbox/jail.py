"""What the engines import until they call `Policy.enter` and `Policy.wrap`."""

from grader.sandbox.engine import Policy
from grader.sandbox.linux.jail import main

__all__ = ["Jail", "main"]


def Jail(policy: Policy) -> Policy:
    return policy
