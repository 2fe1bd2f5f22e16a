"""The least that grading can cost: the CPU time to work out one student's right answers, once.

    python benchmarks/keys.py

Running a notebook does this work, and the key does it again on the same data.
"""

import os
import time
import warnings

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"
os.environ["MPLBACKEND"] = "agg"

from labkit.exercises import Source
from labkit.grading.shortcuts import speed_up_formulas
from labkit.paths import SOURCES

STUDENTS = 20


def solve(source, student_id):
    key = source.key(student_id)
    for name, exercise in source.exercises.items():
        if exercise.solve:
            key.result(name, exercise.solve)


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    speed_up_formulas()
    for source in map(Source, sorted((SOURCES / "homework").glob("hw0*.py"))):
        solve(source, "to load the libraries")
        start = time.process_time()
        for number in range(STUDENTS):
            solve(source, f"s{number}")
        print(f"{source.name:30}{(time.process_time() - start) / STUDENTS:.3f} CPU s")
