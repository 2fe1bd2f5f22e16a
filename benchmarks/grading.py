"""Grading cost beside nbgrader and otter-grader, and how it grows with the class. Linux only.

    python -m venv peers
    peers/bin/pip install nbgrader otter-grader ipykernel seaborn statsmodels scikit-learn
    python benchmarks/grading.py --peers peers

All three grade the same lab: 25 code cells, five plots, eight exercises. Each figure is the CPU
time of the whole command and all that it starts. The peers would take a quarter of an hour over
100 submissions, so each grades one and then `--peer-size`, and the line through the two is read
off at `--size`. labkit really grades `--size`, confined, each student with data of their own.
"""

import argparse
import base64
import csv
import json
import os
import sys
import tempfile
import textwrap
import time
from contextlib import suppress
from pathlib import Path

import numpy as np
import psutil

from labkit.exercises import Source
from labkit.exercises.feedback import ANSWER_TYPE
from labkit.exercises.plain import to_plain

IMPORTS = """import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns
import statsmodels.formula.api as smf
from sklearn.metrics import mean_squared_error
from sklearn.model_selection import train_test_split"""
DATA = """ads = pd.DataFrame(rng.uniform(0, 100, (500, 3)), columns=["video", "social", "print"])
ads["sales"] = 5 + 0.4 * ads.video + 0.2 * ads.social + rng.normal(0, 5, 500)"""
SPLIT = "train, test = train_test_split(ads, test_size=0.25, random_state=1)"
SIMPLE = 'simple = smf.ols("sales ~ video", train).fit()'
FULL = 'full = smf.ols("sales ~ video + social + print", train).fit()'
PLOTS = [
    'sns.histplot(ads, x="sales")\nplt.show()',
    'sns.scatterplot(ads, x="video", y="sales")\nplt.title("Sales and video")\nplt.show()',
    "sns.heatmap(ads.corr(), annot=True)\nplt.show()",
    "plt.scatter(train.video, train.sales)\nplt.plot(train.video, simple.predict())\nplt.show()",
    'plt.scatter(full.fittedvalues, full.resid)\nplt.axhline(0)\nplt.xlabel("Fitted")\nplt.show()',
]
# An exercise is its name, the variables that it reads, and its solution.
LAB = [
    DATA,
    "ads.head()",
    "ads.describe()",
    *PLOTS[:3],
    ("mean_sales", "ads", "ads.sales.mean()"),
    ("correlation", "ads", "ads.sales.corr(ads.video)"),
    SPLIT,
    SIMPLE,
    "simple.summary()",
    PLOTS[3],
    ("slope", "simple", 'simple.params["video"]'),
    ("r_squared", "simple", "simple.rsquared"),
    FULL,
    "full.summary()",
    PLOTS[4],
    ("adjusted", "full", "full.rsquared_adj"),
    ("aic", "full", "full.aic"),
    "full.conf_int()",
    ("test_mse", "full, test", "mean_squared_error(test.sales, full.predict(test))"),
    ("largest_miss", "full", "full.resid.abs().max()"),
    "pd.DataFrame({'simple': simple.params, 'full': full.params})",
]
EXERCISES = [cell for cell in LAB if isinstance(cell, tuple)]
assert 2 + len(LAB) == 25


def code_cell(source, outputs=(), **metadata):
    cell = {"cell_type": "code", "source": source, "execution_count": None}
    return cell | {"metadata": metadata, "outputs": list(outputs)}


def write_notebook(path, cells):
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = {"cells": cells, "metadata": {"kernelspec": kernel}, "nbformat": 4}
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(notebook | {"nbformat_minor": 4}, indent=1), encoding="utf-8")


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
                process.wait(0.5)
    if process.returncode:
        sys.exit((folder / "log").read_text(encoding="utf-8"))
    after = os.times()
    cpu = sum(after[2:4]) - sum(before[2:4])
    return cpu, time.perf_counter() - start, peak / 1e6


def write_source(folder):
    cells = [f"# %%\n{IMPORTS}\nimport labkit\nfrom labkit.exercises import exercise"]
    cells.append('# %%\nlab = labkit.Homework("lab", student_id="")')
    for cell in ["rng = lab.rng()", *LAB]:
        if cell in ("rng = lab.rng()", DATA, SPLIT, SIMPLE, FULL):
            cells.append(f'# %% tags=["given"]\n{cell}')
        elif cell in EXERCISES:
            name, reads, solution = cell
            cells.append(
                f'# %% tags=["exercise"]\n@exercise()\ndef {name}({reads}):\n'
                f'    """Find it."""\n    return {solution}'
            )
    (folder / "lab.py").write_text("\n\n".join(cells), encoding="utf-8")
    return Source(folder / "lab.py")


def write_class(source, folder, size):
    """Notebooks as students save them, with pictures and checks. Each has one answer wrong."""
    picture = base64.b64encode(np.random.RandomState(0).bytes(30_000)).decode()
    for number in range(size):
        student_id, cells = f"s{number:04}", []
        key = source.key(student_id)
        start = f'import labkit\nlab = labkit.Homework("lab", student_id="{student_id}")'
        for cell in [IMPORTS, f"{start}\nrng = lab.rng()", *LAB]:
            shown = {"image/png": picture} if cell in PLOTS else {"text/plain": "x" * 1000}
            if cell in EXERCISES:
                name, _, solution = cell
                factor = 3 if cell == EXERCISES[number % len(EXERCISES)] else 1
                answer = to_plain(factor * key.value(name))
                record = {"lab": "lab", "student_id": student_id, "name": name, "answer": answer}
                shown = {ANSWER_TYPE: record}
                cell = f'{name} = {factor} * {solution}\nlab.check("{name}", {name})'
            cells.append(code_cell(cell, [{"output_type": "display_data", "data": shown}]))
        write_notebook(folder / f"{student_id}.ipynb", cells)


def time_labkit(folder, size, *options):
    batch = folder / f"class_{size}"
    if not batch.exists():
        batch.mkdir()
        for path in sorted((folder / "all").iterdir())[:size]:
            os.link(path, batch / path.name)
    program = [Path(sys.executable).with_name("labkit"), "grade", "lab.py", batch]
    figures = measure([*program, "--out", "out", *options], folder)
    with (folder / "out" / "grades.csv").open(encoding="utf-8-sig") as file:
        rows = [(row["score"], row["reason"][:11]) for row in csv.DictReader(file)]
    assert rows == [("7", "Marked from" if options else "Every cell ")] * size, set(rows)
    return figures


def peer_lab():
    """The lab's cells, and each exercise's test. The peers give everyone the same data."""
    variables = {}
    start = [IMPORTS, "rng = np.random.RandomState(0)"]
    exec("\n".join([*start, DATA, SPLIT, SIMPLE, FULL]), variables)
    tests = {n: f"np.isclose({n}, {float(eval(code, variables))})" for n, _, code in EXERCISES}
    return [*start, *LAB], tests


def time_nbgrader(folder, peers, size):
    lab, tests = peer_lab()
    cells = []
    for cell in lab:
        if cell in EXERCISES:
            # The test shares the answer's cell, so that there are still 25.
            name, _, solution = cell
            marks = {"grade": True, "solution": False, "locked": True, "points": 1}
            marks |= {"grade_id": name, "schema_version": 3, "task": False}
            cells.append(code_cell(f"{name} = {solution}\nassert {tests[name]}", nbgrader=marks))
        else:
            cells.append(code_cell(cell))
    write_notebook(folder / "source" / "lab" / "lab.ipynb", cells)
    environment = {"PATH": f"{peers}:{os.environ['PATH']}"}
    measure([peers / "nbgrader", "generate_assignment", "lab"], folder, **environment)
    for number in range(size):
        write_notebook(folder / "submitted" / f"s{number}" / "lab" / "lab.ipynb", cells)
    cpu = measure([peers / "nbgrader", "autograde", "lab"], folder, **environment)[0]
    measure([peers / "nbgrader", "export"], folder, **environment)
    with (folder / "grades.csv").open(encoding="utf-8-sig") as file:
        assert [float(row["score"]) for row in csv.DictReader(file)] == [8] * size
    return cpu


def time_otter(folder, peers, size):
    lab, tests = peer_lab()
    cells = [code_cell(f"{c[0]} = {c[2]}" if c in EXERCISES else c) for c in lab]
    write_notebook(folder / "lab.ipynb", cells)
    (folder / "tests").mkdir()
    for name, test in tests.items():
        suite = {"type": "doctest", "cases": [{"code": f">>> bool({test})\nTrue"}]}
        text = f"OK_FORMAT = True\ntest = { ({'name': name, 'points': 1, 'suites': [suite]})!r}"
        (folder / "tests" / f"{name}.py").write_text(text, encoding="utf-8")
    environment = {"PATH": f"{peers}:{os.environ['PATH']}"}
    measure([peers / "otter", "generate"], folder, **environment)
    # Its cheapest route: one process for the whole class, and no container.
    program = f"""
        from otter.api import grade_submission
        for _ in range({size}):
            assert grade_submission("lab.ipynb", "autograder.zip", quiet=True).total == 8
    """
    return measure([peers / "python", "-c", textwrap.dedent(program)], folder, **environment)[0]


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--peers", type=Path, help="a virtual environment that has both peers")
    parser.add_argument("--size", type=int, default=100, help="the class to compare on")
    parser.add_argument("--peer-size", type=int, default=4, help="submissions that a peer grades")
    parser.add_argument("--large", type=int, default=1000, help="the class that shows growth")
    arguments = parser.parse_args()
    size, large = arguments.size, arguments.large
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # It would make every kernel start slowly.

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_class(write_source(folder), folder / "all", max(size, large))
        print(f"{'':18}{'class':>6}{'CPU s each':>12}{'clock s':>9}{'peak MB':>9}")
        costs = {}
        for label, options in [("labkit, confined", []), ("labkit --saved", ["--saved"])]:
            for count in sorted({size, large}):
                cpu, clock, peak = time_labkit(folder, count, *options)
                costs[label, count] = cpu / count
                print(f"{label:18}{count:6}{cpu / count:12.3f}{clock:9.1f}{peak:9.0f}", flush=True)
        peers = {"nbgrader": time_nbgrader, "otter-grader": time_otter} if arguments.peers else {}
        for label, time_peer in peers.items():
            programs = arguments.peers.absolute() / "bin"
            # A first import compiles the libraries, which is no cost of grading.
            measure([programs / "python", "-c", f"{IMPORTS}\nimport ipykernel.kernelapp"], folder)
            one = time_peer(folder / f"{label}_one", programs, 1)
            several = time_peer(folder / label, programs, arguments.peer_size)
            each = (one + (several - one) * (size - 1) / (arguments.peer_size - 1)) / size
            ratio = each / costs["labkit, confined", size]
            print(f"{label:18}{size:6}{each:12.3f}   {ratio:.1f} times labkit's", flush=True)


if __name__ == "__main__":
    main()
