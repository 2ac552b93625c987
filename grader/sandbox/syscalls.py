"""Which system calls student code may make, enforced by seccomp.

It is a list of what is allowed, so sockets, signals, tracing, chmod, System V objects, io_uring
and whatever later kernels add are refused without being named.
"""

import ctypes
import errno
import os
import struct

_ALLOWED = """
    read readv pread64 write writev pwrite64 lseek _llseek close close_range dup dup2 dup3
    stat lstat fstat newfstatat statx stat64 lstat64 fstat64 fstatat64 statfs fstatfs
    access faccessat faccessat2 readlink readlinkat getdents getdents64 getcwd chdir fchdir
    unlink unlinkat rename renameat renameat2 ftruncate umask fadvise64
    brk mmap mmap2 munmap mremap mprotect madvise mbind futex
    rt_sigaction rt_sigprocmask rt_sigreturn rt_sigtimedwait sigaltstack restart_syscall
    clock_gettime clock_getres gettimeofday time times getrusage nanosleep clock_nanosleep pause
    poll ppoll select pselect6 sched_yield sched_getaffinity getrandom uname sysinfo getrlimit
    getpid getppid gettid getpgrp getuid geteuid getgid getegid getresuid getresgid getgroups
    set_robust_list rseq exit exit_group
"""
# Octave is confined before it starts, and forks; its children are stopped by RLIMIT_NPROC.
_FOR_A_FORKING_PROGRAM = "execve arch_prctl set_tid_address clone fork vfork wait4"
_PR_SET_SECCOMP, _PR_SET_NO_NEW_PRIVS, _SECCOMP_MODE_FILTER = 22, 38, 2
_INSTRUCTION_BYTES = 8


def compile_filter(*, forking: bool) -> bytes | None:
    """Return a BPF program, which every fork can then load cheaply; None without libseccomp."""
    import fcntl
    import termios

    try:
        import pyseccomp as seccomp
    except ImportError, RuntimeError, OSError:
        return None
    rules = seccomp.SyscallFilter(seccomp.ERRNO(errno.EPERM))

    def allow(name: str, *conditions: object, action: int = seccomp.ALLOW) -> None:
        # An older libseccomp does not know the newest calls, which then stay refused.
        if seccomp.resolve_syscall(seccomp.Arch.NATIVE, name) != -1:
            rules.add_rule(action, name, *conditions)

    for name in f"{_ALLOWED} {_FOR_A_FORKING_PROGRAM if forking else ''}".split():
        allow(name)
    for name, flags in (("open", 1), ("openat", 2)):
        # Before its third version, Landlock lets a read-only open truncate the file.
        allow(name, seccomp.Arg(flags, seccomp.MASKED_EQ, os.O_TRUNC, 0))
        for mode in (os.O_WRONLY, os.O_RDWR):
            allow(name, seccomp.Arg(flags, seccomp.MASKED_EQ, os.O_ACCMODE, mode))
    # Other fcntl and ioctl commands can send signals, take locks or type into a terminal.
    for command in (fcntl.F_GETFD, fcntl.F_SETFD, fcntl.F_GETFL, fcntl.F_SETFL):
        allow("fcntl", seccomp.Arg(1, seccomp.EQ, command))
    for command in (fcntl.F_DUPFD, fcntl.F_DUPFD_CLOEXEC):
        allow("fcntl", seccomp.Arg(1, seccomp.EQ, command))
    for command in (termios.TCGETS, termios.TIOCGWINSZ, termios.FIOCLEX, termios.FIONCLEX):
        allow("ioctl", seccomp.Arg(1, seccomp.EQ, command))
    allow("prlimit64", seccomp.Arg(0, seccomp.EQ, 0), seccomp.Arg(2, seccomp.EQ, 0))
    allow("clone3", action=seccomp.ERRNO(errno.ENOSYS))  # libc then falls back to clone
    with open(_libc.memfd_create(b"filter", 0), "w+b") as program:  # not in conda's `os`
        rules.export_bpf(program)
        program.seek(0)
        return program.read()


def load_filter(program: bytes) -> None:
    instructions = ctypes.create_string_buffer(program)
    header = struct.pack("HP", len(program) // _INSTRUCTION_BYTES, ctypes.addressof(instructions))
    call_libc("prctl", _PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)
    call_libc("prctl", _PR_SET_SECCOMP, _SECCOMP_MODE_FILTER, header, 0, 0)


_libc = ctypes.CDLL(None, use_errno=True)


def call_libc(name: str, *arguments: int | bytes | ctypes.Array[ctypes.c_uint32]) -> None:
    words = [ctypes.c_ulong(word) if isinstance(word, int) else word for word in arguments]
    if getattr(_libc, name)(*words) == -1:
        code = ctypes.get_errno()
        raise OSError(code, f"{name}: {os.strerror(code)}")
