"""Does each simulated student get the mark that a fair person would give, in their own row?

    python benchmarks/fair_marks.py [--size 300] [--seed 1] [-v] [HOMEWORK ...]

Each class works a handout from `labkit release`, and is graded from a platform's zip into its
gradebook, once run and once `--saved`. Honest students take right routes and make up to two slips.
A fifth of the class also has an accident, and some are stuck at an error that a slip caused.
"""

import argparse
import csv
import os
import subprocess
import sys
import tempfile
from html import unescape
from pathlib import Path

for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"):
    os.environ[variable] = "1"

import numpy as np
from classes import platforms
from classes.whole_class import make_class

from labkit.exercises import Source, find_source

MODES = {"run": [], "saved": ["--saved"]}


def labkit(*arguments):
    command = [sys.executable, "-m", "labkit", *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode:
        sys.exit(done.stdout + done.stderr)


def grade_class(name, students, platform, folder, options):
    """The mark in each student's row of the gradebook, and each one's row of grades.csv."""
    out = folder / f"marks{''.join(options)}"
    gradebook = ["--gradebook", folder / "export.csv", "--column", platform.column]
    labkit("grade", name, folder / "class.zip", "--out", out, *gradebook, *options)
    marks = platforms.read_marks(platform, len(students), out / "gradebook.csv")
    with (out / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    files = [[platform.file(student.number, upload) for upload in (0, 1)] for student in students]
    rows = [next(row for row in rows if row["file"] in own) for own in files]
    for student, mark, row in zip(students, marks, rows, strict=True):
        assert mark == (float(row["score"]) if row["status"] == "graded" else None), row
        if mark is not None:
            page = unescape((out / row["feedback"]).read_text(encoding="utf-8"))
            assert student.words in page, f"The written answer is lost: {row}"
    return marks, rows


def measure(name, platform, arguments, folder):
    """For each mode: graded, unfair, honest, honest in review, and others in review."""
    labkit("release", name, "--out", folder)
    students = make_class(folder / f"{name}.ipynb", arguments.size, arguments.seed)
    total = sum(exercise.points for exercise in Source(find_source(name)).exercises.values())
    platforms.write_download(platform, students, folder / "class.zip")
    platforms.write_gradebook(platform, len(students), total, folder / "export.csv")
    for mode in arguments.modes:
        counts = np.zeros(5, dtype=int)
        graded = grade_class(name, students, platform, folder, MODES[mode])
        for student, mark, row in zip(students, *graded, strict=True):
            is_unfair, is_honest = mark not in (None, student.fair_mark), not student.accident
            waits = mark is None
            counts += [
                not waits,
                is_unfair,
                is_honest,
                is_honest and waits,
                waits and not is_honest,
            ]
            if is_unfair or arguments.verbose and is_honest and waits:
                gaps = {n: (row[n], p) for n, p in student.points.items() if row[n] != f"{p:g}"}
                story = [student.number, student.accident, student.slips, gaps if is_unfair else ""]
                print("UNFAIR" if is_unfair else "review", mode, *story, row["reason"], flush=True)
        yield mode, counts


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    every = sorted(path.stem for path in Path(__file__).with_name("class_answers").iterdir())
    parser.add_argument("homework", nargs="*", default=every)
    parser.add_argument("--size", type=int, default=300)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--modes", nargs="+", choices=MODES, default=list(MODES))
    parser.add_argument("--keep", type=Path, metavar="DIR", help="leave the classes in DIR")
    parser.add_argument("-v", "--verbose", action="store_true", help="list honest reviews")
    arguments = parser.parse_args()
    print(f"{'':48}graded  unfair  honest  of them in review  others in review")
    unfair = 0
    with tempfile.TemporaryDirectory() as scratch:
        for name in arguments.homework:
            kind = list(platforms.PLATFORMS)[every.index(name) % len(platforms.PLATFORMS)]
            folder = Path(arguments.keep or scratch, name)
            for mode, counts in measure(name, platforms.PLATFORMS[kind], arguments, folder):
                figures = "{:6}{:8}{:8}{:19}{:18}".format(*counts)
                print(f"{name:29}{kind:12}{mode:7}{figures}", flush=True)
                unfair += counts[1]
    return int(unfair > 0)


if __name__ == "__main__":
    sys.exit(main())
