"""Grading cost on the course's own homework, beside nbgrader and otter-grader. Linux only.

    python -m venv peers
    peers/bin/pip install nbgrader otter-grader ipykernel seaborn statsmodels scikit-learn
    python benchmarks/grading.py --peers peers [HOMEWORK ...]

Each class is one of fair_marks.py's, with its slips but no accidents. Each figure is the CPU time
of the whole command and all that it starts. labkit grades the whole class, confined. The peers
would take hours, so each grades its first notebook and then its first `--peer-size`, and the line
through the two is read off at `--size`. They get the easier job: their tests only see that an
answer exists, so they work out no key.
"""

import argparse
import copy
import csv
import json
import os
import statistics
import sys
import tempfile
import textwrap
import time
from contextlib import suppress
from pathlib import Path

for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"):
    os.environ[variable] = "1"
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # It would make every kernel start slowly.

import psutil
from classes import platforms
from classes.students import exercise_of
from classes.whole_class import make_class

import labkit
from labkit.worked import without_pack

LABKIT = [sys.executable, "-m", "labkit"]


def measure(command, folder, **environment):
    """CPU seconds, seconds on the clock, and the peak memory of all its processes in MB."""
    before, start, peak = os.times(), time.perf_counter(), 0
    with (folder / "log").open("wb") as log:
        process = psutil.Popen(
            command, cwd=folder, stdout=log, stderr=log, env=os.environ | environment
        )
        while process.poll() is None:
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(member.memory_full_info().pss for member in family))
            with suppress(psutil.TimeoutExpired):
                process.wait(1)
    if process.returncode:
        sys.exit((folder / "log").read_text(encoding="utf-8"))
    after = os.times()
    return sum(after[2:4]) - sum(before[2:4]), time.perf_counter() - start, peak / 1e6


def time_labkit(name, folder, size, *options):
    figures = measure([*LABKIT, "grade", name, "class.zip", "--out", "out", *options], folder)
    with (folder / "out" / "grades.csv").open(encoding="utf-8-sig") as file:
        scores = [row["saved_score" if options else "run_score"] for row in csv.DictReader(file)]
    assert len(scores) == size and all(scores)
    return figures


def write_notebook(path, cells):
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = {"cells": cells, "metadata": {"kernelspec": kernel}, "nbformat": 4}
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(notebook | {"nbformat_minor": 5}, indent=1), encoding="utf-8")


def for_peer(student):
    """The student's cells without labkit's checks, and the names of the exercises."""
    cells = copy.deepcopy(student.cells)
    for cell in (cell for cell in cells if cell["cell_type"] == "code"):
        cell.update(outputs=[], execution_count=None)
        code = without_pack(cell["source"])
        cell["source"] = code.partition("lab.check(")[0].replace("lab.progress()", "")
    return cells, [name for cell in cells if (name := exercise_of(cell))]


def time_nbgrader(folder, programs, students, environment):
    for student in students:
        cells, names = for_peer(student)
        for cell in (cell for cell in cells if exercise_of(cell)):
            marks = {"grade": False, "solution": True, "locked": False, "task": False}
            cell["metadata"]["nbgrader"] = marks | {"grade_id": exercise_of(cell)}
        # All the tests share the last cell, so that it runs no more cells than labkit does.
        marks = {"grade": True, "solution": False, "locked": True, "task": False, "points": 1}
        cells[-1]["metadata"]["nbgrader"] = marks | {"grade_id": "tests"}
        cells[-1]["source"] = "\n".join(f"assert {name} is not None" for name in names)
        for cell in (cell for cell in cells if "nbgrader" in cell["metadata"]):
            cell["metadata"]["nbgrader"]["schema_version"] = 3
        write_notebook(folder / f"submitted/s{student.number}/hw/hw.ipynb", cells)
    write_notebook(folder / "source/hw/hw.ipynb", cells)
    measure([programs / "nbgrader", "generate_assignment", "hw"], folder, **environment)
    cpu = measure([programs / "nbgrader", "autograde", "hw"], folder, **environment)[0]
    for student in students:
        graded = json.loads((folder / f"autograded/s{student.number}/hw/hw.ipynb").read_bytes())
        assert graded["cells"][-1]["execution_count"] and not graded["cells"][-1]["outputs"]
    return cpu


def time_otter(folder, programs, students, environment):
    for student in students:
        cells, names = for_peer(student)
        write_notebook(folder / f"class/s{student.number}.ipynb", cells)
    write_notebook(folder / "hw.ipynb", cells)
    (folder / "tests").mkdir()
    for name in names:
        suite = {"type": "doctest", "cases": [{"code": f">>> {name} is not None\nTrue"}]}
        text = f"OK_FORMAT = True\ntest = { ({'name': name, 'points': 1, 'suites': [suite]})!r}"
        (folder / "tests" / f"{name}.py").write_text(text, encoding="utf-8")
    measure([programs / "otter", "generate"], folder, **environment)
    # Its cheapest route: one process for the whole class, and no container.
    program = f"""
        from glob import glob
        from otter.api import grade_submission
        for path in glob("class/*"):
            assert grade_submission(path, "autograder.zip", quiet=True).total == {len(names)}
    """
    return measure([programs / "python", "-c", textwrap.dedent(program)], folder, **environment)[0]


PEERS = {"nbgrader": time_nbgrader, "otter": time_otter}


def time_peer(time_it, folder, arguments, students):
    """CPU seconds for each notebook of a whole class."""
    programs, few = arguments.peers.absolute() / "bin", arguments.peer_size
    # The homework draws its data with labkit, and some exercises use its analysis.
    paths = {"PYTHONPATH": str(Path(labkit.__file__).parents[1])}
    paths["PATH"] = f"{programs}:{os.environ['PATH']}"
    students = [student for student in students if not student.accident]
    one, several = (time_it(folder / f"{n}", programs, students[:n], paths) for n in (1, few))
    return (one + (several - one) * (arguments.size - 1) / (few - 1)) / arguments.size


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    every = sorted(path.stem for path in Path(__file__).with_name("class_answers").iterdir())
    parser.add_argument("homework", nargs="*", default=every)
    parser.add_argument("--peers", type=Path, help="a virtual environment that has both peers")
    parser.add_argument("--size", type=int, default=100, help="students in each class")
    parser.add_argument("--peer-size", type=int, default=4, help="notebooks that a peer grades")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="leave the classes in DIR")
    arguments = parser.parse_args()
    size, ratios = arguments.size, {peer: [] for peer in PEERS if arguments.peers}
    print(f"{'':29}{'confined':>22}{'--saved':>24}")
    print(f"{'':29}" + f"{'CPU s each':>11}{'clock':>7}{'MB':>6}" * 2, *ratios, sep="  ")
    with tempfile.TemporaryDirectory() as scratch:
        for name in arguments.homework:
            (folder := Path(arguments.keep or scratch, name).resolve()).mkdir(parents=True)
            measure([*LABKIT, "build", name, "--out", "."], folder)
            students = make_class(folder / f"{name}.ipynb", size, seed=2, has_accident=0)
            platforms.write_download(platforms.PLATFORMS["Canvas"], students, folder / "class.zip")
            costs = [time_labkit(name, folder, size, *mode) for mode in ([], ["--saved"])]
            line = "".join(f"{cpu / size:11.3f}{clock:7.1f}{mb:6.0f}" for cpu, clock, mb in costs)
            for peer, found in ratios.items():
                each = time_peer(PEERS[peer], folder / peer, arguments, students)
                found.append(each * size / costs[0][0])
                line += f"  {each:.2f} s, {found[-1]:.1f}x"
            print(f"{name:29}{line}", flush=True)
    for peer, found in ratios.items():
        print(f"{peer}: median {statistics.median(found):.1f}x, least {min(found):.1f}x")


if __name__ == "__main__":
    main()
