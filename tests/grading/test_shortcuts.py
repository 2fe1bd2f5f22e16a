"""What the grader skips or speeds up changes no result."""

import pickle
import subprocess
import sys

from labkit.exercises import Source, find_source
from labkit.grading.pictures import Pictures

FORMULAS = """
import pickle, sys
import numpy as np, pandas as pd, statsmodels.formula.api as smf
if sys.argv[1] == "quick":
    from labkit.grading.shortcuts import speed_up_formulas
    speed_up_formulas()
rng, found = np.random.RandomState(0), []
for _ in range(10):
    rows = pd.DataFrame({"y": rng.normal(size=40), "x": rng.uniform(-0.2, 5, 40)})
    labels = ["a", "b", "nan", " NaN", "Hainan", "", None, np.nan]
    rows["g"] = rng.choice(np.array(labels, dtype=object), 40)
    rows["n"], rows["flag"] = rng.randint(0, 4, 40), rng.rand(40) > 0.5
    rows["x"] = rows.x.mask(rng.rand(40) < 0.1)
    rows = rows.set_axis(rng.permutation(40))
    for formula in ["y ~ x * g", "y ~ np.log(x) + C(n) + flag", "y ~ bs(n, 3) + x:g - 1"]:
        fit = smf.ols(formula, rows).fit()
        found.append((fit.params.to_json(), fit.resid.to_json(), fit.predict(rows).to_json()))
sys.stdout.buffer.write(pickle.dumps(found))
"""


def test_formulas_keep_and_drop_the_same_rows():
    plain, quick = (
        pickle.loads(subprocess.check_output([sys.executable, "-Wignore", "-c", FORMULAS, way]))
        for way in ("plain", "quick")
    )
    assert plain == quick and any("null" in predictions for _, _, predictions in plain)


def test_a_handouts_figure_is_skipped_unless_the_student_changed_it_or_builds_on_it():
    source = Source(find_source("hw04_logistic_regression"))
    (figure,) = [cell.text for cell in source.cells if "alt" in cell.metadata]
    left_out = Pictures(source).left_out
    assert left_out([figure, "x = 1"]) == ["", "x = 1"]
    for cells in ([figure, "x = cancelling[3]"], [figure, 'f("y ~ bar_of_row")'], [f"{figure}\nx"]):
        assert left_out(cells) == cells
