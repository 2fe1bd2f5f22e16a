"""The `labkit grade` and `labkit mark` commands."""

import argparse
import gc
import os
import sys
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from labkit.grading.ledger import Ledger
    from labkit.grading.publish import Published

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
    add("--out", type=Path, required=True, metavar="DIR", help="the assignment's marks folder")
    add("--gradebook", type=Path, metavar="FILE", help="a platform's CSV export, or a roster")
    add("--column", metavar="NAME", help="the gradebook's column for this assignment")
    mode = parser.add_mutually_exclusive_group().add_argument
    mode("--saved", action="store_true", help="grade the answers that checks saved; run nothing")
    mode("--no-sandbox", action="store_true", help="run student code with all your own rights")
    add("--timeout", type=_positive, default=30, metavar="SECONDS", help="for each cell (30)")
    add("--memory", type=_positive, default=2000, metavar="MB", help="for each notebook (2000)")
    add("--jobs", type=_positive, metavar="N", help="notebooks at a time (one for each core)")
    parser.set_defaults(run=_grade)

    desk = subparsers.add_parser("mark", help="settle doubtful work and mark written answers")
    add = desk.add_argument
    add("folder", type=Path, metavar="DIR", help="the folder that `grade` wrote")
    add("--no-launch", action="store_true", help="only bring the folder's files up to date")
    desk.set_defaults(run=_mark)
    for command in (parser, desk):
        command.add_argument(
            "--solutions",
            action=argparse.BooleanOptionalAction,
            help="show the solutions in students' feedback, from now on",
        )


def _positive(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) < 10**7:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1 to 9,999,999")
    return int(text)


def _grade(arguments: argparse.Namespace) -> int:
    # The cores are shared out by notebook, so the numerical libraries must not take them all too.
    for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"):
        os.environ.setdefault(variable, "1")
    gc.set_threshold(COLLECT_EVERY)
    from labkit.grading.grade import grade

    ledger, published, is_interrupted = grade(arguments, _show)
    _list(ledger.record.changes)
    status = _summarise(ledger, published)
    if is_interrupted:
        print("Stopped. What was done is kept; run the same command to go on.")
    return 130 if is_interrupted else status


def _mark(arguments: argparse.Namespace) -> int:
    from labkit.grading.publish import update

    status = _summarise(*update(arguments.folder, arguments.solutions))
    if arguments.no_launch:
        return status
    from labkit.grading.desk import write_desk
    from labkit.jupyter import launch

    launch(arguments.folder, write_desk(arguments.folder))
    return _summarise(*update(arguments.folder))


def _show(done: int, count: int) -> None:
    if sys.stderr.isatty():
        print(f"\rGraded {done} of {count}", end="\n" if done == count else "", file=sys.stderr)
    elif done * 10 // count > (done - 1) * 10 // count:
        print(f"Graded {done} of {count}", file=sys.stderr)


def _summarise(ledger: "Ledger", published: "Published") -> int:
    results = ledger.results.values()
    doubtful = (r for r in results if r.status in ("review", "unreadable"))
    _list([f"{r.status}: {r.student}: {r.reason}" for r in doubtful])
    _list(published.remarks)
    counts = Counter(result.status for result in results)
    waiting = f", {counts['incomplete']} with written answers to mark" * bool(counts["incomplete"])
    print(
        f"{counts['graded']} graded, {counts['review']} to review, "
        f"{counts['unreadable']} unreadable{waiting}."
    )
    print(*published.paths, sep="\n")
    if ledger.problems:
        print("These decisions were not carried out. Mend them, and run the command again:")
        _list(ledger.problems)
    return 1 if ledger.problems else 0


def _list(lines: list[str]) -> None:
    from labkit.grading.result import tidy

    for line in lines[:20]:
        print(f"  {tidy(line, 400)}")
    if len(lines) > 20:
        print(f"  and {len(lines) - 20} more, all in the class report")
