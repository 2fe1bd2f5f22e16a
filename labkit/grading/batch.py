"""Grade a whole class: threads watch the runs, and a pool of processes judges the answers."""

import gc
import hashlib
import json
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ProcessPoolExecutor, ThreadPoolExecutor, as_completed
from contextlib import chdir, contextmanager, suppress
from dataclasses import asdict
from pathlib import Path

from labkit.exercises import Source
from labkit.grading.marking import Marker
from labkit.grading.pictures import Pictures
from labkit.grading.result import Result, tidy
from labkit.grading.runner import DidNotStart, Runner
from labkit.grading.submissions import Submission
from labkit.grading.versions import choose_notebook

NOT_YET = "Not graded yet"
_marker: Marker | None = None  # Each judging process has its own.


class Journal:
    """Each result, written down as it arrives, so that a stopped batch can carry on."""

    def __init__(self, path: Path, settings: str) -> None:
        self.path, self._settings, self._lock = path, settings, threading.Lock()
        self._done = {}
        for line in path.read_text(encoding="utf-8").splitlines() if path.exists() else []:
            with suppress(ValueError, TypeError, KeyError):  # A line that was cut short.
                digest, result = json.loads(line)
                self._done[digest] = Result.from_json(result)

    def recall_or_make(self, work: object, make: Callable[[], Result]) -> Result:
        digest = hashlib.sha256(ascii((self._settings, work)).encode("ascii")).hexdigest()
        if digest in self._done:
            return self._done[digest]
        result = make()
        with self._lock, self.path.open("a", encoding="utf-8") as file:
            file.write("\n" + json.dumps([digest, asdict(result)]))
        return result

    def remove(self) -> None:
        self.path.unlink(missing_ok=True)


@contextmanager
def judges(source: Source, count: int) -> Iterator[Executor]:
    """Start these before any thread or runner, which a fork would copy."""
    global _marker
    with chdir(source.folder):  # The key reads the lesson's data files from here.
        _marker = Marker(source)
        pool: Executor = ThreadPoolExecutor(1)
        if count > 1:
            context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
            pool = ProcessPoolExecutor(count, context, _start_judge, (source.path,))
            pool.submit(int).result()
        with pool:
            yield pool


def _start_judge(source: Path) -> None:
    global _marker
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    _marker = _marker or Marker(Source(source))
    # With the libraries set aside, the collector comes round often enough to free each old key.
    gc.freeze()
    gc.collect()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _mark(*work: object) -> Result:
    return _marker.mark(*work)  # type: ignore[union-attr, arg-type]


class Batch:
    def __init__(
        self, source: Source, pool: Executor, runner: Runner | None, journal: Journal | None = None
    ) -> None:
        """With no runner, the answers that the checks saved are graded."""
        self._source, self._pool, self._runner, self._journal = source, pool, runner, journal
        self._trials = {name: exercise.trials for name, exercise in source.exercises.items()}
        self._pictures = Pictures(source)

    def grade_all(
        self, submissions: list[Submission], jobs: int, progress: Callable[[int], None]
    ) -> tuple[list[Result], bool]:
        """A result for every submission, and whether Ctrl-C cut the batch short."""
        threads, interrupted = ThreadPoolExecutor(jobs), False
        futures = []
        try:
            for submission in submissions:
                futures.append(threads.submit(self.grade, submission))
            for done, future in enumerate(as_completed(futures), start=1):
                future.result()
                progress(done)
        except KeyboardInterrupt:
            interrupted = True
        finally:
            if self._runner:
                self._runner.stop.set()
            threads.shutdown(cancel_futures=True)
        results = [_not_yet(submission) for submission in submissions]
        for index, future in enumerate(futures):
            if not (future.cancelled() or future.exception()):
                results[index] = future.result()
        if self._runner and not interrupted and not any(result.marks for result in results):
            self._runner.check_that_it_starts()
        return results, interrupted

    def grade(self, submission: Submission) -> Result:
        result = _new_result(submission)
        notebook = choose_notebook(submission.files, self._source.name, result)
        if notebook is None:
            return result

        runner = self._runner if submission.may_run else None

        def run_and_mark() -> Result:
            run = runner and runner.run(self._pictures.left_out(notebook.cells), self._trials)
            try:
                return self._pool.submit(_mark, result, notebook, run).result()
            except Exception as error:  # One submission must never stop the rest.
                result.doubts.append(f"Its answers could not be judged: {tidy(error)}")
                return result

        try:
            if self._journal and runner:
                return self._journal.recall_or_make((result, notebook), run_and_mark)
            return run_and_mark()
        except DidNotStart:  # Caught outside the journal, so that a resumed batch tries again.
            result.doubts.append(
                f"{NOT_YET}: the grader's process did not start, which is no fault of the "
                "notebook. Grade it again."
            )
            return result


def _new_result(submission: Submission) -> Result:
    return Result(
        tidy(submission.student),
        tidy(submission.files[0].name),
        submission.platform,
        submission.platform_id,
        submission.late,
        notes=["Handed in late."] if submission.late else [],
    )


def _not_yet(submission: Submission) -> Result:
    result = _new_result(submission)
    result.doubts.append(f"{NOT_YET}: grading was stopped. Run the same command to go on.")
    return result
