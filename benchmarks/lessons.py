"""What a student waits for: each lesson, each check, the import, and the million-row fit.

    python benchmarks/lessons.py [lessons] [checks] [import] [fit]

`fit` needs the peer glum: pip install glum. `lessons` reads peak memory, so not on Windows.
"""

import contextlib
import io
import statistics
import subprocess
import sys
import tempfile
import time

import nbformat
import numpy as np
import statsmodels.api as sm
import statsmodels.formula.api as smf
from nbclient import NotebookClient
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import OneHotEncoder

import labkit
from labkit.exercises import Source
from labkit.paths import NOTEBOOKS, SOURCES

PEAK_MEGABYTES = """import resource, sys
print(resource.getrusage(0).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3))"""
IMPORT_TIMES = """import time
start = time.process_time()
import IPython.display, matplotlib.pyplot, numpy, pandas, scipy.optimize, statsmodels.formula.api
others = time.process_time()
import labkit
bare = time.process_time()
labkit.data, labkit.use_style, labkit.Lab, labkit.roc
print(others - start, bare - others, time.process_time() - others)"""


def lessons():
    print(f"{'lesson, kernel start included':34}{'seconds':>8}{'peak MB':>9}")
    for path in sorted(NOTEBOOKS.glob("*.ipynb")):
        notebook = nbformat.read(path, as_version=4)
        notebook.cells.append(nbformat.v4.new_code_cell(PEAK_MEGABYTES))
        with tempfile.TemporaryDirectory() as folder:
            start = time.perf_counter()
            NotebookClient(notebook, extra_arguments=["--log-level=ERROR"]).execute(cwd=folder)
            seconds = time.perf_counter() - start
        print(f"{path.stem:34}{seconds:8.1f}{float(notebook.cells[-1].outputs[0].text):9.0f}")


def checks():
    """First checks, in lesson order, with nothing worked out beforehand."""
    times = {"right": [], "wrong, fitting no known mistake": []}
    for path in sorted(SOURCES.glob("*.py")):
        source = Source(path)
        key = source.key()
        for kind, found in times.items():
            lab = labkit.Lab(source.name)
            for name in (name for name, exercise in source.exercises.items() if exercise.solve):
                answer = key.value(name) if kind == "right" else -123.456
                with contextlib.redirect_stdout(io.StringIO()):
                    start = time.perf_counter()
                    lab.check(name, answer)
                found.append((1000 * (time.perf_counter() - start), f"{path.stem[:2]} {name}"))
    for kind, found in times.items():
        *_, ninth_decile = statistics.quantiles([ms for ms, _ in found], n=10)
        slowest = ", ".join(f"{name} {ms:.0f}" for ms, name in sorted(found)[:-4:-1])
        print(
            f"{len(found)} checks, {kind}: median {statistics.median(ms for ms, _ in found):.0f} "
            f"ms, 90th percentile {ninth_decile:.0f} ms; slowest: {slowest}"
        )


def import_cost():
    runs = [subprocess.check_output([sys.executable, "-c", IMPORT_TIMES]).split() for _ in range(5)]
    others, bare, used = np.median(np.array(runs, dtype=float), axis=0)
    print(
        f"Lesson 01's other imports: {others:.2f} CPU s. `import labkit` adds {bare / others:.1%};"
    )
    print(f"with its data, style, checks and analysis loaded it adds {used / others:.1%}.")


def million_row_fit():
    from glum import GeneralizedLinearRegressor

    rows = labkit.data.loyalty()
    columns, terms = ["category", "quarter", "state"], "category + C(quarter) + state"

    def grouped():
        counts = rows.groupby(columns)["loyal"].agg(yes="sum", n="size").reset_index()
        counts["no"] = counts["n"] - counts["yes"]
        return smf.glm(f"yes + no ~ {terms}", counts, family=sm.families.Binomial()).fit().params

    def with_sklearn():
        dummies = OneHotEncoder(drop="first").fit_transform(rows[columns])
        fit = LogisticRegression(C=np.inf, solver="newton-cholesky").fit(dummies, rows["loyal"])
        return [*fit.intercept_, *fit.coef_[0]]

    def with_glum():
        model = GeneralizedLinearRegressor(family="binomial", alpha=0, drop_first=True)
        fit = model.fit(rows[columns].astype("category"), rows["loyal"])
        return [fit.intercept_, *fit.coef_]

    routes = {
        "grouped counts, as in lesson 04": grouped,
        "glum": with_glum,
        "scikit-learn": with_sklearn,
        "smf.logit": lambda: smf.logit(f"loyal ~ {terms}", rows).fit(disp=False).params,
    }
    results = {}
    for name, route in routes.items():
        seconds = []
        for _ in range(3):
            start = time.process_time()
            coefficients = np.sort(route())
            seconds.append(time.process_time() - start)
        results[name] = min(seconds), coefficients
    ours, our_coefficients = next(iter(results.values()))
    for name, (seconds, coefficients) in results.items():
        gap = np.abs(coefficients - our_coefficients).max()
        print(
            f"{name:34}{seconds:7.2f} CPU s {seconds / ours:6.1f}x   coefficients within {gap:.0e}"
        )


if __name__ == "__main__":
    parts = {"lessons": lessons, "checks": checks, "import": import_cost, "fit": million_row_fit}
    for part in sys.argv[1:] or parts:
        parts[part]()
