"""Which system calls student code may make, enforced by seccomp.

It is a list of what is allowed, so sockets, signals, tracing, chmod, System V objects, io_uring
and whatever later kernels add are refused without being named.
"""

import ctypes
import errno
import os
import struct
lazy import fcntl
lazy import termios

lazy import pyseccomp as seccomp

from grader.sandbox.linux import libc

_ALLOWED = """
    read readv pread64 write writev pwrite64 lseek _llseek close close_range dup dup2 dup3
    stat lstat fstat newfstatat statx stat64 lstat64 fstat64 fstatat64 statfs fstatfs
    access faccessat faccessat2 readlink readlinkat getdents getdents64 getcwd chdir fchdir
    ftruncate umask fadvise64
    brk mmap mmap2 munmap mremap mprotect madvise mbind futex
    rt_sigaction rt_sigprocmask rt_sigreturn rt_sigtimedwait sigaltstack restart_syscall
    clock_gettime clock_getres gettimeofday time times getrusage nanosleep clock_nanosleep pause
    poll ppoll select pselect6 sched_yield sched_getaffinity getrandom uname sysinfo getrlimit
    getpid getppid gettid getpgrp getuid geteuid getgid getegid getresuid getresgid getgroups
    set_robust_list rseq exit exit_group
""".split()  # noqa: SIM905
_DELETING = ("unlink", "unlinkat")
_RENAMING = ("rename", "renameat", "renameat2")
# Octave is confined before it starts, and forks; its children are stopped by RLIMIT_NPROC.
_FORKING = ("execve", "arch_prctl", "set_tid_address", "clone", "fork", "vfork", "wait4")
_PR_SET_SECCOMP, _SECCOMP_MODE_FILTER = 22, 2
_INSTRUCTION_BYTES = 8


def why_no_seccomp() -> str:
    """What keeps a filter from working here, or nothing."""
    try:
        _ = seccomp.ALLOW
    except ImportError, RuntimeError, OSError:
        return "libseccomp is missing. Install it with `sudo apt-get install libseccomp2`."
    try:
        libc.prctl(_PR_SET_SECCOMP, _SECCOMP_MODE_FILTER, None)
    except OSError as error:
        if error.errno != errno.EFAULT:  # a kernel that takes filters objects that there is none
            return f"The kernel takes no seccomp filters ({os.strerror(error.errno or 0)})."
    return ""


def compile_filter(*, forking: bool, files_are_guarded: bool) -> bytes:
    """Return a BPF program, which every fork can then load cheaply.

    A filter cannot see paths. Unless another layer guards them, no file is deleted or renamed.
    """
    rules = _Rules()
    rules.allow_all(*_ALLOWED)
    if forking:
        rules.allow_all(*_FORKING)
    if files_are_guarded:
        rules.allow_all(*_DELETING, *_RENAMING)
    else:
        for name in _DELETING:
            rules.answer(name, 0)  # as if it were done, so that tidying up costs no points
    for name, flags in (("open", 1), ("openat", 2)):
        # Before its third version, Landlock lets a read-only open truncate the file.
        rules.allow(name, seccomp.Arg(flags, seccomp.MASKED_EQ, os.O_TRUNC, 0))
        for mode in (os.O_WRONLY, os.O_RDWR):
            rules.allow(name, seccomp.Arg(flags, seccomp.MASKED_EQ, os.O_ACCMODE, mode))
    # Other fcntl and ioctl commands can send signals, take locks or type into a terminal.
    for command in (fcntl.F_GETFD, fcntl.F_SETFD, fcntl.F_GETFL, fcntl.F_SETFL):
        rules.allow("fcntl", seccomp.Arg(1, seccomp.EQ, command))
    for command in (fcntl.F_DUPFD, fcntl.F_DUPFD_CLOEXEC):
        rules.allow("fcntl", seccomp.Arg(1, seccomp.EQ, command))
    for command in (termios.TCGETS, termios.TIOCGWINSZ, termios.FIOCLEX, termios.FIONCLEX):
        rules.allow("ioctl", seccomp.Arg(1, seccomp.EQ, command))
    # Only to read its own limits.
    rules.allow("prlimit64", seccomp.Arg(0, seccomp.EQ, 0), seccomp.Arg(2, seccomp.EQ, 0))
    rules.answer("clone3", errno.ENOSYS)  # libc then falls back to clone
    return rules.compiled()


def load_filter(program: bytes) -> None:
    """Put this process and its children under a compiled filter, for good."""
    instructions = ctypes.create_string_buffer(program)
    header = struct.pack("HP", len(program) // _INSTRUCTION_BYTES, ctypes.addressof(instructions))
    libc.prctl(_PR_SET_SECCOMP, _SECCOMP_MODE_FILTER, header)


class _Rules:
    """A filter in the making, which refuses whatever it is not told about."""

    def __init__(self) -> None:
        self._filter = seccomp.SyscallFilter(seccomp.ERRNO(errno.EPERM))

    def allow_all(self, *names: str) -> None:
        for name in names:
            self.allow(name)

    def allow(self, name: str, *conditions: object) -> None:
        self._add(seccomp.ALLOW, name, *conditions)

    def answer(self, name: str, code: int) -> None:
        """Do not make the call, but give this error code."""
        self._add(seccomp.ERRNO(code), name)

    def compiled(self) -> bytes:
        with open(libc.call("memfd_create", b"filter", 0), "w+b") as program:
            self._filter.export_bpf(program)
            program.seek(0)
            return program.read()

    def _add(self, action: int, name: str, *conditions: object) -> None:
        # An older libseccomp does not know the newest calls, which then stay refused.
        if seccomp.resolve_syscall(seccomp.Arch.NATIVE, name) != -1:
            self._filter.add_rule(action, name, *conditions)
