"""Small seeded classes go from `labkit release` to a filled gradebook, on each platform."""

import subprocess
import sys
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[2] / "benchmarks" / "fair_marks.py"


@pytest.mark.parametrize(
    "name", ["hw02_multiple_regression", "hw07_decision_trees", "hw09_regression_diagnostics"]
)
def test_every_graded_row_has_the_fair_mark(confinement, name):
    done = subprocess.run(
        [sys.executable, SCRIPT, name, "--size", "15"], capture_output=True, encoding="utf-8"
    )
    assert done.returncode == 0, done.stdout + done.stderr
    graded = [int(line.split()[3]) for line in done.stdout.splitlines()[1:]]
    assert len(graded) == 2 and min(graded) >= 10
