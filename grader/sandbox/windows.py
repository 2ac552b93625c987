"""Windows: where it needs more than any other system does."""

import os
import sys

from grader.sandbox.system import System

_CREATE_NEW_PROCESS_GROUP, _CREATE_NO_WINDOW = 0x200, 0x8000000
_PASSED_ON = ("SYSTEMROOT", "SYSTEMDRIVE", "WINDIR", "COMSPEC", "PATHEXT")
_OWN_FOLDERS = ("TEMP", "TMP", "USERPROFILE", "APPDATA", "LOCALAPPDATA")
# Where conda keeps the DLLs of Python and NumPy, which are found through PATH.
_DLL_FOLDERS = ((), ("Library", "bin"), ("Library", "mingw-w64", "bin"), ("Library", "usr", "bin"))


class Windows(System):
    """Nothing is confined here either."""

    creation_flags = _CREATE_NEW_PROCESS_GROUP | _CREATE_NO_WINDOW  # Ctrl-C is for the grader
    channel_flags = System.channel_flags | getattr(os, "O_BINARY", 0)

    def interpreter(self) -> str:
        """A virtual environment's python.exe only launches this one, under another process id."""
        return str(getattr(sys, "_base_executable", sys.executable))

    def environment(self, scratch: str) -> dict[str, str]:
        """Windows finds its own files, and every program its DLLs, through these."""
        variables = super().environment(scratch)
        variables |= {name: os.environ[name] for name in _PASSED_ON if name in os.environ}
        variables |= dict.fromkeys(_OWN_FOLDERS, scratch)
        folders = [os.path.join(sys.base_prefix, *inside) for inside in _DLL_FOLDERS]
        variables["PATH"] = os.pathsep.join([*folders, *os.get_exec_path()])
        return variables
