"""Confine this process for good. Linux only; it needs no privileges.

Landlock decides which files can be opened. A seccomp list of allowed system calls does the rest:
no network, no new processes, no signals, nothing that touches another process. Only what the
first Landlock (Linux 5.13) has is relied on, so older kernels confine as tightly as new ones.
"""

import errno
import os
import site
import sys
import sysconfig
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import labkit
from labkit.paths import DATASETS, NOTEBOOKS

_SYSTEM_FILES = """
    /lib /lib64 /usr/lib /usr/lib64 /usr/local/lib /usr/share/fonts /usr/share/zoneinfo
    /etc/ld.so.cache /etc/localtime /etc/mime.types /dev/urandom /dev/zero
    /proc/cpuinfo /proc/meminfo /sys/devices/system/cpu /sys/fs/cgroup/cpu.max /sys/fs/cgroup/cpu
"""
_ALLOWED_CALLS = """
    read write readv writev pread64 pwrite64 lseek sendfile close dup dup2 dup3 pipe pipe2
    fsync fdatasync ftruncate stat lstat fstat newfstatat statx statfs fstatfs getdents getdents64
    access faccessat faccessat2 readlink readlinkat getcwd chdir fchdir umask
    mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2
    brk mmap munmap mremap mprotect madvise msync mbind membarrier
    futex set_robust_list rseq sched_yield sched_getaffinity getcpu exit exit_group restart_syscall
    rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack pause alarm setitimer getitimer
    nanosleep clock_nanosleep clock_gettime clock_getres gettimeofday time times
    poll ppoll select pselect6 epoll_create1 epoll_ctl epoll_wait epoll_pwait eventfd2
    getpid getppid gettid getuid geteuid getgid getegid getgroups getrlimit getrusage
    getrandom uname sysinfo
"""
# Landlock does not guard a file's mode, times or attributes. These calls succeed and do nothing.
_IGNORED_CALLS = "chmod fchmod fchmodat utimensat listxattr llistxattr flistxattr"
_CLONE_THREAD = 0x10000
_SOCKET_TYPE = 0xF  # The bits of a socket's type that are not flags.


def why_unavailable() -> str:
    """Say why this system cannot confine a process, or return "" if it can."""
    if sys.platform != "linux":
        return "only Linux can confine it"
    import landlockpy

    try:
        if not landlockpy.supported():
            return "this kernel has no Landlock (it needs Linux 5.13 or later, with Landlock on)"
        import pyseccomp  # noqa: F401
    except OSError:
        return "this system forbids the use of Landlock"
    except RuntimeError:
        return "the system library libseccomp is not installed"
    return ""


def readable_paths(secret: list[Path]) -> tuple[list[str], list[str]]:
    """The folders that student code may list, and the paths that it may read.

    That is Python, its packages and the course's data, less any secret that lies among them.
    A checkout is on sys.path too, and is left out: it holds the keys and their history.
    """
    roots = {
        *_SYSTEM_FILES.split(),
        *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")),
        *(f"{prefix}/lib" for prefix in (sys.prefix, sys.base_prefix)),
        f"{sys.base_prefix}/share/zoneinfo",
        *(path for path in sys.path if path.endswith(("site-packages", "dist-packages"))),
        site.getusersitepackages(),
        *labkit.__path__,
        str(DATASETS),
    }
    existing = {Path(root).resolve() for root in roots if os.path.exists(root)}
    hidden = {path.resolve() for path in [NOTEBOOKS, *secret]}
    # Another copy of the course, in this environment or the one beneath it, has lesson keys too.
    hidden |= {(root / "labkit" / "notebooks") for root in existing}
    hidden = {path for path in hidden if path.exists()}
    readable = {str(path) for root in existing for path in _around(root, hidden - existing)}
    return sorted(str(root) for root in existing if root.is_dir()), sorted(readable)


def _around(path: Path, hidden: set[Path]) -> Iterator[Path]:
    """Landlock can only allow, so a folder that holds a secret is allowed piece by piece."""
    if path in hidden or path.is_symlink():
        return
    if any(secret.is_relative_to(path) for secret in hidden):
        for child in path.iterdir():
            yield from _around(child, hidden)
    else:
        yield path


def confine(scratch: Path, listable: list[str], readable: list[str]) -> None:
    from landlockpy import AccessFS, Ruleset

    read, write = AccessFS.READ_FILE, AccessFS.WRITE_FILE | AccessFS.TRUNCATE
    create = AccessFS.MAKE_REG | AccessFS.MAKE_DIR | AccessFS.REFER
    remove = AccessFS.REMOVE_FILE | AccessFS.REMOVE_DIR
    calls = system_call_filter()
    with Ruleset() as rules:
        for path in listable:
            rules.allow_path(path, AccessFS.READ_DIR)
        for path in filter(os.path.exists, [*readable, "/proc/self"]):
            rules.allow_path(path, read)
        rules.allow_path(os.devnull, read | write)
        rules.allow_path(scratch, read | write | create | remove | AccessFS.READ_DIR)
        rules.restrict()
    calls.load()


@cache
def system_call_filter() -> Any:
    import fcntl
    import socket
    import termios

    from pyseccomp import ALLOW, EQ, ERRNO, MASKED_EQ, Arg, SyscallFilter

    calls = SyscallFilter(ERRNO(errno.EPERM))
    for name in _ALLOWED_CALLS.split():
        calls.add_rule(ALLOW, name)
    for name in _IGNORED_CALLS.split():
        calls.add_rule(ERRNO(0), name)
    # Before Linux 6.2, Landlock let a file that is opened for reading be truncated.
    for name, flags in [("open", 1), ("openat", 2)]:
        calls.add_rule(ALLOW, name, Arg(flags, MASKED_EQ, os.O_TRUNC, 0))
        for mode in (os.O_WRONLY, os.O_RDWR):
            calls.add_rule(ALLOW, name, Arg(flags, MASKED_EQ, os.O_ACCMODE, mode))
    # Threads but no processes. The flags of clone3 cannot be checked; libc falls back on clone.
    calls.add_rule(ALLOW, "clone", Arg(0, MASKED_EQ, _CLONE_THREAD, _CLONE_THREAD))
    calls.add_rule(ERRNO(errno.ENOSYS), "clone3")
    calls.add_rule(ALLOW, "prlimit64", Arg(0, EQ, 0), Arg(2, EQ, 0))  # Read its own limits.
    # For `await`, asyncio wakes itself through two joined sockets. A stream pair can reach only
    # itself, whereas a datagram pair could be given another address.
    stream = Arg(1, MASKED_EQ, _SOCKET_TYPE, socket.SOCK_STREAM)
    calls.add_rule(ALLOW, "socketpair", Arg(0, EQ, socket.AF_UNIX), stream)
    for name in ("sendto", "recvfrom"):
        calls.add_rule(ALLOW, name, Arg(4, EQ, 0))  # With no address.
    for command in ("F_DUPFD", "F_DUPFD_CLOEXEC", "F_GETFD", "F_SETFD", "F_GETFL", "F_SETFL"):
        calls.add_rule(ALLOW, "fcntl", Arg(1, EQ, getattr(fcntl, command)))
    for request in (termios.TCGETS, termios.FIOCLEX, termios.FIONCLEX, termios.FIONBIO):
        calls.add_rule(ALLOW, "ioctl", Arg(1, EQ, request))
    return calls
