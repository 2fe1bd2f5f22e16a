"""Follow one running notebook from outside, and notice when it passes a limit."""

import json
import os
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO

import psutil

from labkit.grading.events import Event

MAX_DISK_MB = 200
MAX_FILE_MB = 50
MAX_FILES = 1_000
MAX_THREADS = 64
_START_UP_SECONDS = 120
_PYTHON_MB = 400  # What Python and the libraries take before any student code runs.


@dataclass
class Limits:
    cell_seconds: float = 30
    memory_mb: int = 2_000

    @property
    def notebook_seconds(self) -> float:
        return 10 * self.cell_seconds + _START_UP_SECONDS


def own_clock(pid: int) -> float:
    """Seconds, less those spent queueing for a core, so that a busy machine fails nobody."""
    with suppress(OSError):
        return time.monotonic() - int(Path(f"/proc/{pid}/schedstat").read_bytes().split()[1]) / 1e9
    return time.monotonic()


class Watch:
    def __init__(self, folder: Path, events: IO[bytes], limits: Limits, deadline: float) -> None:
        self.events: list[Event] = []
        self.children: set[psutil.Process] = set()
        self.started = self.finished = False
        self.cell = -1
        self.problem = "crashed or ended Python"
        self._scratch, self._stream, self._limits = folder / "scratch", events, limits
        self._deadline = deadline
        self._now = time.monotonic()
        self._cell_deadline = self._now + _START_UP_SECONDS
        self._next_inspection = time.monotonic() + 0.1
        self._unread = bytearray()
        self._cell_start = 0

    def events_of_last_cell(self) -> list[Event]:
        return self.events[self._cell_start :]

    def goes_on(self, process: psutil.Process, has_children: bool) -> bool:
        """Take in the news. False once the run has ended or must be ended."""
        try:
            alive = process.status() != psutil.STATUS_ZOMBIE
            excess = self._excess(process, has_children) if alive else ""
        except (psutil.NoSuchProcess, FileNotFoundError, ProcessLookupError):
            alive, excess = False, ""
        self._now = own_clock(process.pid)
        self._read()
        is_late = self._now > self._cell_deadline or time.monotonic() > self._deadline
        if alive and is_late and not excess:
            excess = "ran too long"
        self.problem = excess or self.problem
        return alive and not excess and not self.finished

    def _read(self) -> None:
        size = min(os.fstat(self._stream.fileno()).st_size, MAX_FILE_MB * 10**6)
        news = self._stream.read(max(0, size - self._stream.tell()))
        self._unread += news
        if b"\n" not in news:
            return
        *lines, self._unread = self._unread.split(b"\n", 100_000)
        for line in lines[: 100_000 - len(self.events)]:
            with suppress(ValueError, RecursionError, TypeError, KeyError):
                self._note(json.loads(line))

    def _note(self, event: Event) -> None:
        kind, cell = event["event"], event["cell"]
        if not isinstance(kind, str) or not isinstance(cell, int):
            return
        self.started = True
        self.finished |= kind == "end"
        if kind == "fatal":
            self.problem = str(event["text"])[:200]
        if kind == "cell":
            self.cell, self._cell_start = cell, len(self.events)
            # The process interrupts a slow cell itself; this is for one that will not stop.
            self._cell_deadline = self._now + self._limits.cell_seconds * 1.1 + 1
        self.events.append(event)

    def _excess(self, process: psutil.Process, has_children: bool) -> str:
        if time.monotonic() < self._next_inspection:
            return ""
        self._next_inspection = time.monotonic() + 0.1
        family = [process, *process.children(recursive=True)] if has_children else [process]
        self.children.update(family[1:])
        memory = threads = 0
        for member in family:
            with suppress(psutil.Error, OSError):
                memory += member.memory_info().rss
                threads += member.num_threads()
        if memory > (self._limits.memory_mb + _PYTHON_MB) * 10**6:
            return "used too much memory"
        if threads > MAX_THREADS:
            return "started too many threads or processes"
        return "wrote too much to disk" if _is_overfull(self._scratch, process.pid) else ""


def _is_overfull(scratch: Path, pid: int) -> bool:
    folders, count, size = [str(scratch)], 0, 0
    with suppress(OSError):  # A deleted file takes room for as long as it is open.
        held = [link.stat() for link in Path(f"/proc/{pid}/fd").iterdir()]
        size = sum(file.st_size for file in held if file.st_nlink == 0)
    if size > MAX_DISK_MB * 10**6:
        return True
    while folders:
        try:
            with os.scandir(folders.pop()) as entries:
                for entry in entries:
                    count, size = count + 1, size + entry.stat(follow_symlinks=False).st_size
                    if count > MAX_FILES or size > MAX_DISK_MB * 10**6:
                        return True
                    if entry.is_dir(follow_symlinks=False):
                        folders.append(entry.path)
        except (FileNotFoundError, NotADirectoryError):
            continue  # Deleted while we looked.
        except OSError:
            return True  # A folder that cannot be measured could hide any amount.
    return False
