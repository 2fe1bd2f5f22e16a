"""How each command and function grows with its input.

    python benchmarks/commands.py

Commands are timed on the clock, start-up included, on made-up sources that nothing is tuned to.
"""

import subprocess
import sys
import tempfile
import time
import timeit
from functools import partial
from pathlib import Path

import numpy as np

import labkit
from labkit.exercises.compare import Tolerance, same
from labkit.exercises.plain import to_plain

OPENING = """# %% [markdown] tags=["slide"]
# # Made up

# %%
import matplotlib.pyplot as plt
import numpy as np
import labkit
lab = labkit.{lab}

# %% tags=["key"]
from labkit.exercises import exercise

# %% tags=["given"]
values = {rng}.lognormal(size=500)
"""
SECTION = '''
# %% [markdown] tags=["slide"]
# ## Part {k}
# Add $k = {k}$ to every value.

# %% alt="A line."
plt.plot(values[:30] + {k})
plt.show()

# %% tags=["exercise"]
@exercise()
def mean_{k}(values):
    """Give the new mean."""
    return values.mean() + {k}

@mean_{k}.mistake
def total_{k}(values):
    """That is a total."""
    return values.sum() + {k}
'''
GENERATORS = "line stores advertising loyalty purchases shoppers power_grid devices posts"


def command(folder, *arguments):
    start = time.perf_counter()
    program = [sys.executable, "-m", "labkit", *arguments]
    subprocess.run(program, cwd=folder, check=True, capture_output=True)
    return time.perf_counter() - start


def time_commands(sections):
    body = "".join(SECTION.format(k=k) for k in range(sections))
    lesson = OPENING.format(lab='Lab("x")', rng="np.random.RandomState(1)") + body
    homework = OPENING.format(lab='Homework("x", student_id="")', rng="lab.rng()") + body
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "lesson.py").write_text(lesson, encoding="utf-8")
        Path(folder, "homework.py").write_text(homework, encoding="utf-8")
        times = {name: command(folder, name, "lesson.py") for name in ("build", "slides", "site")}
        return times | {"release": command(folder, "release", "homework.py", "--out", "out")}


def time_functions(rows):
    def compare(values):
        assert same(to_plain(values), to_plain(values), Tolerance())

    calls = {name: partial(getattr(labkit.data, name), n=rows) for name in GENERATORS.split()}
    calls["judging an array"] = partial(compare, np.random.RandomState(0).normal(size=rows))
    return {name: min(timeit.repeat(call, number=1, repeat=3)) for name, call in calls.items()}


def growth():
    for unit, size, measure in [("sections", 12, time_commands), ("rows", 10_000, time_functions)]:
        small, large = measure(size), measure(10 * size)
        print(f"{'seconds, by ' + unit:24}{size:>10,}{10 * size:>10,}{'growth':>8}")
        for name in small:
            print(
                f"{name:24}{small[name]:10.3f}{large[name]:10.3f}{large[name] / small[name]:8.1f}"
            )
    with tempfile.TemporaryDirectory() as folder:
        for arguments in (["start", "--no-launch"], ["slides"], ["site"]):
            print(f"{arguments[0]}, whole course: {command(folder, *arguments):.1f} s")


if __name__ == "__main__":
    growth()
