"""Stand in for kernels that lack a feature, with a seccomp filter that refuses it."""

import errno
import subprocess
import sys

from tests.support import GRADE, environment

# For each feature: the error, the system call, and for prctl its option.
FEATURES = {
    "landlock": (errno.ENOSYS, "landlock_create_ruleset", None),
    "landlock at boot": (errno.EOPNOTSUPP, "landlock_create_ruleset", None),
    "namespaces": (errno.EPERM, "unshare", None),
    "death signal": (errno.EINVAL, "prctl", 1),
    "keeping capabilities": (errno.EINVAL, "prctl", 8),
    "seccomp": (errno.EINVAL, "prctl", 22),
    "no new privileges": (errno.EINVAL, "prctl", 38),
    "ambient capabilities": (errno.EINVAL, "prctl", 47),
}
_REFUSE = """
import os, sys, pyseccomp
rules = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
for code, call, option in {refused!r}:
    conditions = [] if option is None else [pyseccomp.Arg(0, pyseccomp.EQ, option)]
    rules.add_rule(pyseccomp.ERRNO(code), call, *conditions)
rules.load()
os.execv(sys.argv[1], sys.argv[1:])
"""


def without(*features):
    """What to put before a command, to run it as if the kernel lacked these."""
    return [sys.executable, "-c", _REFUSE.format(refused=[FEATURES[name] for name in features])]


def run_on(lacking, *arguments, **variables):
    """Run `grade` on a kernel that lacks these features."""
    command = [*without(*lacking), *GRADE, *map(str, arguments)]
    return subprocess.run(
        command, env=environment(**variables), capture_output=True, text=True, timeout=240
    )
