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

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import statsmodels.formula.api as smf
from scipy.special import expit

import labkit
from labkit.exercises.compare import Tolerance, same
from labkit.exercises.plain import to_plain
from labkit.paths import SOURCES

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
        names = ["build", "slides", "site", "pack"]
        times = {name: command(folder, name, "lesson.py") for name in names}
        times["release"] = command(folder, "release", "homework.py", "--out", "out")
        command(folder, "build", "homework.py", "--out", "out", "--solutions", "solved")
        grade = ["grade", "homework.py", "solved/homework.ipynb", "--out"]
        times["grade --saved, one file"] = command(folder, *grade, "saved", "--saved")
        times["grade, one file"] = command(folder, *grade, "marks")
        return times | {"mark --no-launch": command(folder, "mark", "marks", "--no-launch")}


def time_functions(rows):
    def compare(values):
        assert same(to_plain(values), to_plain(values), Tolerance())

    calls = {name: partial(getattr(labkit.data, name), n=rows) for name in GENERATORS.split()}
    calls["judging an array"] = partial(compare, np.random.RandomState(0).normal(size=rows))
    calls |= calls_on_own_data(rows)
    return {name: min(timeit.repeat(call, number=1, repeat=2)) for name, call in calls.items()}


def calls_on_own_data(rows):
    """Each public function that takes a table or a fit, as far as what a student would see."""
    rng = np.random.RandomState(1)
    table = pd.DataFrame(rng.normal(size=(rows, 3)), columns=["a", "b", "c"])
    table["y"] = table.a - table.b + rng.normal(size=rows)
    table["yes"], table["kind"] = (table.y > 0) * 1, pd.qcut(table.y, 3, labels=["p", "q", "r"])
    fit, score = smf.ols("y ~ a + b + c", table).fit(), expit(table.a)
    calls = {
        "confusion_matrix": lambda: labkit.confusion_matrix(
            actual=table.yes, predicted=score > 0.5
        ),
        "roc": lambda: labkit.roc(actual=table.yes, score=score).ci,
        "cross_validate": lambda: labkit.cross_validate("y ~ a + b + c", table),
        "compare_models": lambda: labkit.compare_models(fit, fit, names=["one", "two"]),
        "plot_coefficients": lambda: plt.close(labkit.plot_coefficients(fit).figure),
        "plot_correlations": lambda: plt.close(labkit.plot_correlations(table[[*"abc"]]).figure),
    }
    one, two = {"data": table, "x": "a"}, {"data": table, "x": ["a", "b"]}
    explorers = {
        "fit_line outlier flexibility boosting": one | {"y": "y"},
        "logistic_curve": one | {"y": "yes"},
        "sign_flip plane noise_predictors shrinkage": two | {"y": "y"},
        "hyperplane tree_depth": two | {"y": "yes"},
        "softmax": two | {"y": "kind"},
        "threshold call_list": {"actual": table.yes, "score": score},
    }
    for names, data in explorers.items():
        for name in names.split():
            calls[name] = partial(open_explorer, name, data)
    return calls


def open_explorer(name, data):
    getattr(labkit.explore, name)(**data).still()


def growth():
    for unit, size, measure in [("sections", 12, time_commands), ("rows", 10_000, time_functions)]:
        small, large = measure(size), measure(10 * size)
        print(f"{'seconds, by ' + unit:24}{size:>10,}{10 * size:>10,}{'growth':>8}")
        for name in small:
            print(
                f"{name:24}{small[name]:10.3f}{large[name]:10.3f}{large[name] / small[name]:8.1f}"
            )
    with tempfile.TemporaryDirectory() as folder:
        homework = sorted(path.stem for path in (SOURCES / "homework").glob("hw0*.py"))
        seconds = command(folder, "build", *homework, "--out", "blank", "--solutions", "solved")
        print(f"build, the first nine homeworks with their solutions: {seconds:.1f} s")
        for arguments in (["start", "--no-launch"], ["pack"], ["slides"], ["site"]):
            print(f"{arguments[0]}, whole course: {command(folder, *arguments):.1f} s")


if __name__ == "__main__":
    growth()
