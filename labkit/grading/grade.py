"""Add one path's submissions to an assignment's record, and mark all that is out of date."""

import os
import sys
from argparse import Namespace
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path

import psutil

from labkit.errors import LabkitError
from labkit.exercises import Source, find_source
from labkit.exercises.data_files import data_files, key_files, withheld_files
from labkit.exercises.origins import file_digest
from labkit.files import write_whole
from labkit.grading import sandbox
from labkit.grading.assignment import Assignment
from labkit.grading.batch import NOT_YET, Batch, Journal, judges
from labkit.grading.gradebook import Gradebook
from labkit.grading.ledger import Ledger, scores
from labkit.grading.loose import join_loose_files
from labkit.grading.marks_folder import GRADEBOOK, GRADES, REPORT, RETURN, marks_folder
from labkit.grading.publish import Published, publish
from labkit.grading.record import RECORD, ROSTER, Entry, Record, digest
from labkit.grading.reports import render
from labkit.grading.roster import Roster
from labkit.grading.runner import Runner
from labkit.grading.submissions import collect
from labkit.grading.takeover import another_assignment, take_over
from labkit.grading.watch import Limits
from labkit.grading.work_page import cells_of, graded_file

Progress = Callable[[int, int], None]


def grade(arguments: Namespace, progress: Progress) -> tuple[Ledger, Published, bool]:
    """Also says whether Ctrl-C cut the grading short."""
    mode = "saved" if arguments.saved else "unconfined" if arguments.no_sandbox else "confined"
    if mode == "confined" and (reason := sandbox.why_unavailable()):
        raise LabkitError(
            f"Student code was not run, because {reason}. There are two ways on:\n"
            "  --saved       grades the answers that the checks saved, and runs nothing\n"
            "  --no-sandbox  runs the code unconfined: it can read and change all that you can"
        )
    source, out = Source(find_source(arguments.source)), arguments.out
    if not source.exercises:
        raise LabkitError(f"{source.path.name} has no exercises. Is it the source that you meant?")
    record = Record.read(out) or take_over(out, source)
    if record.assignment.name != source.name:
        raise another_assignment(out, record.assignment.name, source)
    earlier = Ledger(record, record.roster())  # This ties new decisions to the work as it was.
    before, files = scores(earlier), {}
    record.assignment = Assignment.of(source)
    roster = _roster(arguments, record) if arguments.gradebook else earlier.roster
    if arguments.gradebook:
        files[ROSTER] = arguments.gradebook.read_bytes()
    if roster:
        record.column = arguments.column or record.column
        Gradebook(roster, record.assignment.names, record.column)
    if arguments.solutions is not None:
        record.shows_solutions = arguments.solutions
    marks_folder(out).check([GRADES, REPORT, RETURN, *([GRADEBOOK] if roster else [])])

    origin = str(arguments.submissions.resolve())
    with collect(arguments.submissions, ignore=out) as (submissions, strays):
        if not (submissions := join_loose_files(submissions, roster)):
            raise LabkitError(f"There are no notebooks in {arguments.submissions}.")
        record.strays[origin] = strays
        record.take_in(origin, submissions, mode)
    data = {name: file_digest(path) for name, path in key_files(source).items()}
    key = digest((source.whole_text, data))
    limits = Limits(arguments.timeout, arguments.memory)
    journal = Journal(out.resolve() / "unfinished.jsonl", f"{key} {limits} {mode}")
    due = [entry for entry in record.entries if entry.files and entry.graded_with != key]
    # Work is never run with fewer safeguards than its own path was given.
    runs = {"saved": [], "confined": ["confined", "unconfined"], "unconfined": ["unconfined"]}[mode]
    submissions = [replace(record.submission(e), may_run=e.mode in runs) for e in due]

    with ExitStack() as stack:
        out.mkdir(parents=True, exist_ok=True)
        jobs, runner = min(arguments.jobs or _cores(arguments), len(due)), None
        secret = [source.path, source.path.parent, out, arguments.gradebook]
        secret += [*map(Path, record.strays), *withheld_files(source).values()]
        hidden = [path.resolve() for path in secret if path]
        pool = stack.enter_context(judges(source, min(jobs, len(due) // 10)))
        if mode != "saved":
            runner = Runner(
                limits, confined=mode == "confined", secret=hidden, data=data_files(source)
            )
            stack.enter_context(closing(runner))
        results, is_interrupted = Batch(source, pool, runner, journal).grade_all(
            submissions, jobs if runner else 2 * jobs, lambda done: progress(done, len(due))
        )
    for entry, result in zip(due, results, strict=True):
        is_graded = not any(doubt.startswith(NOT_YET) for doubt in result.doubts)
        entry.result, entry.graded_with = result, key if is_graded else ""
        _write_page(record, entry)

    ledger = Ledger(record, roster)
    record.changes = _changes(before, ledger) if before else []
    published = publish(ledger, files | {RECORD: record.as_bytes()})
    if not is_interrupted:
        journal.remove()
    return ledger, published, is_interrupted


def _roster(arguments: Namespace, record: Record) -> Roster:
    path = arguments.gradebook
    if path.resolve() in [(record.folder / name).resolve() for name in (GRADES, GRADEBOOK)]:
        raise LabkitError(f"Grading would overwrite {path}. Move or rename it.")
    roster = Roster(path)
    if record.column and not arguments.column:
        try:
            Gradebook(roster, record.assignment.names, record.column)
        except LabkitError:  # The column belonged to an earlier export.
            record.column = None
    record.roster_name = path.name
    return roster


def _cores(arguments: Namespace) -> int:
    """One job for each core, but no more than could all reach their memory limit together."""
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    each = (300 if arguments.saved else arguments.memory) * 10**6
    return max(1, min(cores, 60, psutil.virtual_memory().total // each))  # Windows allows 61.


def _write_page(record: Record, entry: Entry) -> None:
    if file := graded_file(entry):
        entry.page = f"record/work/{file.digest}.html"
        if not (record.folder / entry.page).exists():
            page = render("work.html", cells=cells_of(record, entry))
            write_whole(record.folder / entry.page, page.encode("utf-8"))


def _changes(before: dict[str, tuple[str, str]], ledger: Ledger) -> list[str]:
    after, changes, known = scores(ledger), [], set()
    by_name = {student: key for key, (student, _) in after.items()}
    for key, (student, mark) in before.items():
        known.add(now := ledger.live(key) or by_name.get(student, ""))
        if not now:
            changes.append(f"Removed: {student}, who had {mark}")
        elif after[now][1] != mark:
            changes.append(f"Changed: {after[now][0]}, from {mark} to {after[now][1]}")
    added = (found for key, found in after.items() if key not in known)
    return changes + [f"Added: {student}, with {mark}" for student, mark in added]
