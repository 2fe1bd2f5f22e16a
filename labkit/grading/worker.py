"""The process that runs student code. It holds no key, judges nothing, and reports events."""

import gc
import json
import os
import signal
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

import psutil

from labkit.grading import sandbox
from labkit.grading.recorder import Recorder
from labkit.grading.shell import Shell, new_shell, seed, warm_up
from labkit.grading.watch import MAX_FILE_MB, Limits


def serve() -> None:
    """Load the libraries once, then fork a worker for each folder named on standard input."""
    if reason := sandbox.why_unavailable():  # This also loads the libraries that confine.
        sys.exit(reason)
    gc.disable()  # Loading libraries makes many objects, and little rubbish.
    shell = new_shell()
    warm_up(shell)
    sandbox.system_call_filter()
    gc.enable()
    gc.freeze()  # Else the first collection in each fork copies every page that it visits.
    workers: set[int] = set()
    try:
        while folder := sys.stdin.buffer.readline().rstrip(b"\n"):
            workers -= {pid for pid in workers if os.waitpid(pid, os.WNOHANG)[0]}
            if (pid := os.fork()) == 0:
                work(os.fsdecode(folder), shell)
            workers.add(pid)
            print(pid, flush=True)
    finally:  # The grader has finished, or has been killed.
        for pid in workers:
            os.kill(pid, signal.SIGKILL)
            os.waitpid(pid, 0)


def work(folder: str, shell: Shell | None = None) -> NoReturn:
    try:
        job = json.loads(Path(folder, "job.json").read_text(encoding="utf-8"))
        limits = Limits(**job["limits"])
        shell = shell or new_shell()
        recorder = Recorder(Path(folder, "events").open("ab", buffering=0), job["trials"])  # noqa: SIM115
        recorder.replace_labs()
        _enter(Path(folder, "scratch"), limits, job["paths"])
        seed()
        recorder.report("start")
        for number, code in enumerate(job["cells"]):
            recorder.cell = number
            recorder.report("cell")
            if reason := job["skip"].get(str(number)):
                recorder.report("error", cause="limit", text=f"It {reason}.")
                recorder.after_cell(code, shell.user_ns, failed=True)
                continue
            error = shell.run_for(code, limits.cell_seconds)
            if isinstance(error, MemoryError):  # What it hoarded would starve the later cells.
                shell.user_ns.clear()
                recorder.report("fatal", text="used too much memory")
                os._exit(0)
            if error is not None:
                cause, text = shell.describe(error)
                recorder.report("error", cause=cause, text=text)
            recorder.after_cell(code, shell.user_ns, failed=error is not None)
        recorder.after_notebook(shell.user_ns)
        recorder.report("end")
    except BaseException:
        sys.excepthook(*sys.exc_info())
    finally:
        os._exit(0)


def _enter(scratch: Path, limits: Limits, paths: Any) -> None:
    os.chdir(scratch)
    tempfile.tempdir = str(scratch)
    os.environ.update(dict.fromkeys(["HOME", "USERPROFILE", "TMPDIR", "TEMP"], str(scratch)))
    sys.path.append("")  # As in Jupyter, a module that a cell has written can be imported.
    nowhere = os.open(os.devnull, os.O_RDWR)
    if sys.platform == "linux":
        _limit_resources(limits)
    if paths:
        sandbox.confine(scratch, *paths)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)


def _limit_resources(limits: Limits) -> None:
    import resource

    for kind, most in [
        (resource.RLIMIT_AS, psutil.Process().memory_info().vms + limits.memory_mb * 10**6),
        (resource.RLIMIT_CPU, int(limits.notebook_seconds)),
        (resource.RLIMIT_FSIZE, MAX_FILE_MB * 10**6),
        (resource.RLIMIT_NOFILE, 64),
        (resource.RLIMIT_CORE, 0),
    ]:
        with suppress(ValueError):  # The system's own limit is lower already.
            resource.setrlimit(kind, (most, most))
    with suppress(OSError):  # If the machine runs out of memory, this process goes first.
        Path("/proc/self/oom_score_adj").write_text("1000", encoding="utf-8")
