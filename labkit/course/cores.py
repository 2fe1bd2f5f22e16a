"""Work on several sources at once."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import matplotlib

from labkit.exercises import Source

MAX_PROCESSES = 6  # Each may have a kernel too, and the pair takes about 700 MB.

T = TypeVar("T")


def on_all_cores(
    work: Callable[..., T], sources: list[Source], *more: Iterable[Any]
) -> Iterator[T]:
    """Like `map`, with a process for each core."""
    if len(sources) < 2:
        yield from map(work, sources, *more)
        return
    pool = ProcessPoolExecutor(min(len(sources), os.cpu_count() or 1, MAX_PROCESSES))
    try:
        yield from pool.map(partial(_read_for, work), [source.path for source in sources], *more)
    finally:
        pool.shutdown(cancel_futures=True)


def _read_for(work: Callable[..., T], path: Path, *arguments: Any) -> T:
    """A source cannot be sent to another process, so it is read there."""
    matplotlib.use("agg")
    return work(Source(path), *arguments)
