"""The `labkit grade` command."""

import argparse
import gc
import os
import sys
from collections import Counter
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any

from labkit.errors import LabkitError

# Python looks for garbage after every 700 new objects, which slows the loading of libraries.
COLLECT_EVERY = 50_000


def add_commands(subparsers: Any) -> None:
    parser = subparsers.add_parser("grade", help="grade a class's notebooks")
    add = parser.add_argument
    add("source", metavar="SOURCE", help="a source file, or a lesson's or homework's name")
    add(
        "submissions",
        type=Path,
        metavar="SUBMISSIONS",
        help="a notebook, a folder, or a zip from Canvas, Moodle, Brightspace or Blackboard",
    )
    add("--out", type=Path, required=True, metavar="DIR", help="where to write the results")
    add("--gradebook", type=Path, metavar="FILE", help="a platform's CSV export, or a roster")
    add("--column", metavar="NAME", help="the gradebook's column for this assignment")
    mode = parser.add_mutually_exclusive_group().add_argument
    mode("--saved", action="store_true", help="grade the answers that checks saved; run nothing")
    mode("--no-sandbox", action="store_true", help="run student code with all your own rights")
    add("--timeout", type=_positive, default=30, metavar="SECONDS", help="for each cell (30)")
    add("--memory", type=_positive, default=2000, metavar="MB", help="for each notebook (2000)")
    add("--jobs", type=_positive, metavar="N", help="notebooks at a time (one for each core)")
    parser.set_defaults(run=grade)


def _positive(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) < 10**7:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1 to 9,999,999")
    return int(text)


def grade(arguments: argparse.Namespace) -> int:
    # The cores are shared out by notebook, so the numerical libraries must not take them all too.
    for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"):
        os.environ.setdefault(variable, "1")
    gc.set_threshold(COLLECT_EVERY)
    from labkit.exercises import Source, find_source
    from labkit.exercises.data_files import data_files, key_files, withheld_files
    from labkit.exercises.origins import file_digest
    from labkit.grading import sandbox
    from labkit.grading.batch import Batch, Journal, judges
    from labkit.grading.gradebook import Gradebook
    from labkit.grading.identity import identify
    from labkit.grading.loose import join_loose_files
    from labkit.grading.marks_folder import GRADEBOOK, GRADES, REPORT, marks_folder
    from labkit.grading.reports import grades_csv, out_of, pages
    from labkit.grading.roster import Roster
    from labkit.grading.runner import Runner
    from labkit.grading.submissions import collect
    from labkit.grading.watch import Limits

    confined = not (arguments.saved or arguments.no_sandbox)
    if confined and (reason := sandbox.why_unavailable()):
        raise LabkitError(
            f"Student code was not run, because {reason}. There are two ways on:\n"
            "  --saved       grades the answers that the checks saved, and runs nothing\n"
            "  --no-sandbox  runs the code unconfined: it can read and change all that you can"
        )
    source, out = Source(find_source(arguments.source)), arguments.out
    if not source.exercises:
        raise LabkitError(f"{source.path.name} has no exercises. Is it the source that you meant?")
    roster = gradebook = None
    if arguments.gradebook:
        names = [source.name, source.title, source.name.split("_")[0], source.title.split(":")[0]]
        roster = Roster(arguments.gradebook)
        gradebook = Gradebook(roster, names, arguments.column)
        if arguments.gradebook.resolve() in [
            (out / name).resolve() for name in (GRADES, GRADEBOOK)
        ]:
            raise LabkitError(f"Grading would overwrite {arguments.gradebook}. Move or rename it.")
    folder = marks_folder(out)
    folder.check([GRADES, REPORT, *([GRADEBOOK] if gradebook else [])])

    with ExitStack() as stack:
        submissions, strays = stack.enter_context(collect(arguments.submissions, ignore=out))
        submissions = join_loose_files(submissions, roster)
        if not submissions:
            raise LabkitError(f"There are no notebooks in {arguments.submissions}.")
        out.mkdir(parents=True, exist_ok=True)
        jobs = min(arguments.jobs or _cores(arguments), len(submissions))
        secret = [source.path, source.path.parent, arguments.submissions, out, arguments.gradebook]
        secret = [path.resolve() for path in [*secret, *withheld_files(source).values()] if path]
        record = out.resolve() / "unfinished.jsonl"
        pool = stack.enter_context(judges(source, min(jobs, len(submissions) // 10)))
        limits, runner = Limits(arguments.timeout, arguments.memory), None
        if not arguments.saved:
            runner = Runner(limits, confined=confined, secret=secret, data=data_files(source))
            stack.enter_context(closing(runner))
        data = {name: file_digest(path) for name, path in key_files(source).items()}
        journal = Journal(record, f"{source.whole_text} {data} {limits} {confined}")
        results, interrupted = Batch(source, pool, runner, journal).grade_all(
            submissions, jobs if runner else 2 * jobs, lambda done: _show(done, len(submissions))
        )

    identify(results, roster)
    remarks = [f"Ignored, as it is no notebook and belongs to nobody: {name}" for name in strays]
    files, summary = {GRADES: grades_csv(source, results)}, []
    if gradebook:
        filled = gradebook.fill(results, out_of(source))
        files[GRADEBOOK], remarks = filled.content, filled.remarks + remarks
        summary.append(f"{out / GRADEBOOK}: {filled.count} scores in {gradebook.column}")
    # What an earlier run left could be uploaded or sent out by mistake.
    left = folder.write(
        files | pages(source, results, remarks), tidy=[GRADEBOOK, "feedback/*.html"]
    )
    _summarise(
        results, remarks + [f"Not from this run, and left as it is: {path}" for path in left]
    )
    for line in [out / GRADES, out / REPORT, out / "feedback", *summary]:
        print(line)
    if interrupted:
        print("Stopped. What was done is kept; run the same command to go on.")
        return 130
    journal.remove()
    return 0


def _cores(arguments: argparse.Namespace) -> int:
    """One job for each core, but no more than could all reach their memory limit together."""
    import psutil

    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    each = (300 if arguments.saved else arguments.memory) * 10**6
    return max(1, min(cores, 60, psutil.virtual_memory().total // each))  # Windows allows 61.


def _show(done: int, count: int) -> None:
    if sys.stderr.isatty():
        print(f"\rGraded {done} of {count}", end="\n" if done == count else "", file=sys.stderr)
    elif done * 10 // count > (done - 1) * 10 // count:
        print(f"Graded {done} of {count}", file=sys.stderr)


def _summarise(results: list[Any], remarks: list[str]) -> None:
    from labkit.grading.result import tidy

    lines = [f"{r.status}: {r.student}: {r.reason}" for r in results if r.status != "graded"]
    for group in (lines, remarks):
        for line in group[:20]:
            print(f"  {tidy(line, 400)}")
        if len(group) > 20:
            print(f"  and {len(group) - 20} more, all in the class report")
    counts = Counter(result.status for result in results)
    print(
        f"{counts['graded']} graded, {counts['review']} to review, "
        f"{counts['unreadable']} unreadable."
    )
