"""Find the Octave behind a wrapper script, since the sandbox can start no shell."""

import os
import re
import subprocess
from functools import cache

from grader.errors import GraderError

# What a wrapper may set that Octave needs. The rest stays out, as students' code could read it.
_SETTINGS = [
    "OCTAVE_HOME",
    "OCTAVE_EXEC_HOME",
    "LD_LIBRARY_PATH",
    "LD_PRELOAD",
    "OPENBLAS_CORETYPE",
    "FLEXIBLAS",
]
_QUESTION = 'printf ("\\n<executable=%s>\\n", readlink ("/proc/self/exe")); ' + "".join(
    f'printf ("<{name}=%s>\\n", getenv ("{name}")); ' for name in _SETTINGS
)
# When the grader closes this shell's input, or is killed, all that the wrapper started is ended.
_TETHER = """exec 3<&0; (read -r line <&3; kill -s KILL 0) >/dev/null 2>&1 &
exec "$@" </dev/null 3<&-"""


@cache
def unwrap(wrapper: str, seconds: float) -> frozendict[str, str]:
    """The program that `wrapper` starts, as "executable", and the variables that it sets for it."""
    answer = _ask(wrapper, seconds)
    found = dict(re.findall(r"^<(\w+)=(.+)>$", answer.stdout, re.MULTILINE))
    if "executable" not in found:
        said = (answer.stderr.strip() or answer.stdout.strip())[-300:]
        raise GraderError(
            f"{wrapper} did not start Octave: it ended with status {answer.returncode}"
            + (f" and said: {said}" if said else ".")
            + ' A wrapper must pass its arguments on, as in `exec octave-cli "$@"`.'
            + " Check yours with `grade doctor`."
        )
    if not os.access(found["executable"], os.X_OK):
        raise GraderError(
            f"{wrapper} starts an Octave in a container ({found['executable']}), where the sandbox "
            "cannot follow. Install Octave from your system's packages or from conda-forge."
        )
    return frozendict(found)


def _ask(wrapper: str, seconds: float) -> subprocess.CompletedProcess[str]:
    options = ["--no-gui", "--quiet", "--norc", "--no-history", "--no-window-system"]
    shells_end, our_end = os.pipe()
    try:
        return subprocess.run(
            ["/bin/sh", "-c", _TETHER, "sh", wrapper, *options, "--eval", _QUESTION],
            stdin=shells_end,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=seconds,
            start_new_session=True,
        )
    except subprocess.TimeoutExpired:
        raise GraderError(
            f"Octave ({wrapper}) did not start within {seconds:g} seconds. The fault is in this "
            "machine's Octave, not in the work. Run it by hand to see what it waits for."
        ) from None
    finally:
        os.close(shells_end)
        os.close(our_end)
