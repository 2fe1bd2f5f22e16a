"""Run a notebook's code in another process, watch it, and bring back its answers as plain data."""

import json
import os
import shutil
import signal
import site
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import psutil

import labkit
from labkit.errors import LabkitError
from labkit.grading import sandbox
from labkit.grading.events import Event, Kind
from labkit.grading.watch import Limits, Watch

MAX_ATTEMPTS = 4
START_TRIES = 2  # For each notebook.
_HOPELESS = 3  # If this many notebooks fail to start before any has, the rest would too.
_KEPT_VARIABLES = ["PATH", "PYTHONPATH", "LD_LIBRARY_PATH", "SYSTEMROOT", "WINDIR", "TZ"]
_ONE_THREAD = ["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "LOKY_MAX_CPU_COUNT"]


class Stopped(Exception):
    """The batch was interrupted while this notebook ran."""


class DidNotStart(Exception):
    """The process for this notebook was too slow to start, or died before it ran any code."""


@dataclass
class Run:
    events: list[Event] = field(default_factory=list)
    gave_up: str = ""  # Why the end of the notebook was never reached.

    def of_kind(self, kind: Kind) -> list[Event]:
        return [event for event in self.events if event["event"] == kind]


class Runner:
    """Runs notebooks, from any number of threads.

    Confined runs are forks of one warm server. That is a new interpreter with an empty
    environment, which never sees a key, an answer or a line of a student's code.
    """

    def __init__(
        self,
        limits: Limits,
        *,
        confined: bool,
        secret: list[Path],
        data: dict[str, Path],
        user: int | None = None,
    ) -> None:
        """`data` is copied into each run's folder. `user` is who runs the code, if not us."""
        self.limits, self.user, self._data = limits, user, data
        self.stop = threading.Event()
        self._lock = threading.Lock()
        self._has_started, self._failed_starts = False, 0
        self._root = Path(tempfile.mkdtemp(prefix="labkit-"))
        self._home = self._root / "home"
        self._home.mkdir()
        self._hand_over(self._home)
        self._copy_font_list()
        self._paths = sandbox.readable_paths([*secret, self._root]) if confined else None
        self._server = self._start("serve()", subprocess.PIPE) if confined else None

    def close(self) -> None:
        if self._server:
            with suppress(OSError):
                self._server.communicate()
        _remove(self._root)

    def run(self, cells: list[str], trials: dict[str, Any]) -> Run:
        """Run the cells. A process that does not start is given another try."""
        for _ in range(START_TRIES):
            with suppress(DidNotStart):
                return self._run(cells, trials)
        with self._lock:
            self._failed_starts += 1
        if self._failed_starts >= _HOPELESS:
            self.check_that_it_starts()
        raise DidNotStart

    def check_that_it_starts(self) -> None:
        """Stop the command if processes were tried and not one of them has started."""
        if self._failed_starts and not self._has_started:
            log = (self._root / "log").read_text(encoding="utf-8", errors="replace")
            raise LabkitError(
                "The process for student code could not start. If the machine is busy, try "
                f"--jobs 1; --saved grades without running anything.\n{log[-1500:]}".strip()
            )

    def _run(self, cells: list[str], trials: dict[str, Any]) -> Run:
        """If a cell brings the process down, start again without it."""
        skip: dict[int, str] = {}
        earlier: list[Event] = []
        deadline = time.monotonic() + self.limits.notebook_seconds
        for _ in range(MAX_ATTEMPTS):
            watch = self._attempt({"cells": cells, "trials": trials, "skip": skip}, deadline)
            if watch.finished:
                return Run(earlier + watch.events)
            if watch.cell not in range(len(cells)) or time.monotonic() > deadline:
                break
            skip[watch.cell] = watch.problem
            # Checks that the fatal cell had already made still count.
            earlier += [e for e in watch.events_of_last_cell() if e["event"] == "check"]
        where = f"code cell {watch.cell + 1}" if watch.cell >= 0 else "start"
        return Run(earlier + watch.events, f"The run was given up at {where}: it {watch.problem}.")

    def _attempt(self, job: dict[str, Any], deadline: float) -> Watch:
        folder = Path(tempfile.mkdtemp(dir=self._root))
        job |= {"limits": vars(self.limits), "paths": self._paths}
        try:
            (folder / "job.json").write_text(json.dumps(job), encoding="utf-8")
            (folder / "scratch").mkdir()
            for name, path in self._data.items():
                (folder / "scratch" / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(path, folder / "scratch" / name)
            with (folder / "events").open("w+b") as events:
                self._hand_over(*folder.rglob("*"))
                self._follow(watch := Watch(folder, events, self.limits, deadline), folder)
        finally:
            _remove(folder)
        if not watch.started:
            raise DidNotStart
        self._has_started = True
        return watch

    def _follow(self, watch: Watch, folder: Path) -> None:
        child = None if self._server else self._start(f"work({str(folder)!a})", subprocess.DEVNULL)
        process = psutil.Process(child.pid) if child else self._fork(folder)
        pause = 0.01
        try:
            while process and watch.goes_on(process, has_children=child is not None):
                if watch.started:  # Other threads should not wait for the end of this run to know.
                    self._has_started = True
                if self.stop.wait(pause):
                    raise Stopped
                pause = min(pause * 1.1, 0.1)  # A long run needs looking at less often.
        finally:
            for member in filter(None, [process, *watch.children]):
                with suppress(psutil.Error, OSError):
                    member.kill()
            if child:
                if sys.platform != "win32":
                    with suppress(OSError):
                        os.killpg(child.pid, signal.SIGKILL)
                child.wait()

    def _fork(self, folder: Path) -> psutil.Process | None:
        with self._lock, suppress(OSError, ValueError):  # The server is gone; its log says why.
            if self._server and self._server.poll() is not None:
                with suppress(OSError):
                    self._server.communicate()  # This closes its pipes.
                self._server = self._start("serve()", subprocess.PIPE)
            assert self._server and self._server.stdin and self._server.stdout
            self._server.stdin.write(os.fsencode(folder) + b"\n")
            self._server.stdin.flush()
            if line := self._server.stdout.readline():
                with suppress(psutil.NoSuchProcess):
                    return psutil.Process(int(line))
            else:
                self._server.wait()  # So that the next try sees that it has ended.
        return None

    def _start(self, call: str, pipe: int) -> subprocess.Popen[bytes]:
        home = str(self._home)
        environment = {
            **{name: os.environ[name] for name in _KEPT_VARIABLES if name in os.environ},
            **dict.fromkeys(_ONE_THREAD, "1"),
            **dict.fromkeys(["HOME", "USERPROFILE", "MPLCONFIGDIR", "IPYTHONDIR"], home),
            **dict.fromkeys(["PYTHONUTF8", "PIP_NO_INDEX", "PIP_DRY_RUN"], "1"),
            **dict.fromkeys(["PYTHONHASHSEED", "JOBLIB_MULTIPROCESSING"], "0"),
            "PYTHONUSERBASE": site.getuserbase(),
            "MPLBACKEND": "module://labkit.grading.backend",
        }
        program = (
            f"import sys; sys.path.append({str(Path(labkit.__file__).parents[1])!a}); "
            f"from labkit.grading.worker import serve, work; {call}"
        )
        with (self._root / "log").open("ab") as log:
            return subprocess.Popen(
                [sys.executable, "-P", "-c", program],
                stdin=pipe,
                stdout=pipe,
                stderr=log,
                cwd=home,
                env=environment,
                start_new_session=True,  # Ctrl-C reaches only the grader, which then stops them.
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
                user=self.user,
                group=self.user,
                extra_groups=None if self.user is None else [],
            )

    def _copy_font_list(self) -> None:
        """Spare matplotlib from searching the machine for fonts again."""
        import matplotlib

        for path in Path(matplotlib.get_cachedir()).glob("fontlist-*.json"):
            shutil.copy(path, self._home)

    def _hand_over(self, *paths: Path) -> None:
        """Give the paths to the user who runs the code. The folders above them stay ours."""
        if self.user is not None:
            for path in paths:
                shutil.chown(path, self.user)
                path.parent.chmod(0o711)


def _remove(folder: Path) -> None:
    with suppress(RecursionError):
        shutil.rmtree(folder, ignore_errors=True)
    if folder.exists() and sys.platform != "win32":  # Nested very deep, or made unreadable.
        for command in (["chmod", "-R", "u+rwx"], ["rm", "-rf"]):
            subprocess.run([*command, folder], stderr=subprocess.DEVNULL, check=False)
