"""The best value that an explorer reports is the best that there is."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

from labkit import explore
from labkit.explore.panel import Panel

SCORES = {
    "probabilities": lambda p: p,
    "zeros and ones": lambda p: p.round(),
    "a tree's leaves": lambda p: (4 * p).round() / 4,
    "crowded near zero": lambda p: p**30,
    "log-odds": lambda p: np.log(p / (1 - p)),
    "whole numbers": lambda p: (300 + 500 * p).astype(int),
    "tiny": lambda p: p * 1e-15,
    "huge and close": lambda p: 1e15 + 10 * p,
    "a last digit apart": lambda p: 0.3 + np.spacing(0.3) * (5 * p).round(),
    "all zero": lambda p: 0 * p,
    "all one": lambda p: 0 * p + 1,
}


def test_a_row_that_scores_zero_can_be_flagged():
    explorer = explore.threshold(actual=[1, 0, 0, 1], score=[0, 0, 0.4, 0.9], fn_cost=10)
    assert explorer.numbers["lowest_cost"] == 2
    assert "-0.005 (flag every row), which costs 2." in explorer.remark(explorer.now)


def test_flagging_nothing_can_be_cheapest():
    explorer = explore.threshold(actual=[1, 0, 0, 1], score=[0.2, 1, 0.4, 1], fp_cost=10)
    assert "1.000 (flag no row), which costs 2." in explorer.remark(explorer.now)


@pytest.mark.parametrize("kind", SCORES)
def test_no_rule_is_cheaper_and_the_threshold_as_shown_gives_that_cost(kind):
    for seed in range(15):
        random = np.random.RandomState(seed)
        chance = random.uniform(size=random.randint(2, 400))
        actual = random.uniform(size=len(chance)) < (chance if seed % 3 else 0.5)
        actual[:2] = True, False
        score = SCORES[kind](chance)
        explorer = explore.threshold(actual=actual, score=score)
        slider, rules = explorer.controls["threshold"], score > np.append(-np.inf, score)[:, None]
        for fp_cost, fn_cost in [(0, 1), (1, 0), *random.uniform(0, 20, (10, 2))]:
            costs = fp_cost * (rules & ~actual).sum(axis=1) + fn_cost * (~rules & actual).sum(
                axis=1
            )
            numbers = explorer.set(fp_cost=fp_cost, fn_cost=fn_cost).numbers
            assert numbers["lowest_cost"] == costs.min()
            shown = float(slider.show(numbers["cheapest_threshold"]))
            assert shown in slider.stops
            assert explorer.set(threshold=shown).numbers["cost"] == costs.min()


@pytest.mark.parametrize("kind", ["crowded near zero", "a last digit apart"])
def test_the_widget_reaches_the_cheapest_threshold_and_keeps_an_exact_one(kind):
    chance = np.linspace(0, 1, 50)
    explorer = explore.threshold(actual=chance > 0.5, score=SCORES[kind](chance))
    panel = Panel(explorer, None, None)
    widget, stops = panel.inputs["threshold"], explorer.controls["threshold"].stops
    widget.index = 0
    widget.index = stops.index(explorer.numbers["cheapest_threshold"])  # as the browser sends it
    assert explorer.numbers["cost"] == 0
    explorer.set(threshold=0.3001)
    assert (explorer.settings["threshold"], widget.value) == (0.3001, pytest.approx(0.3))
    panel.close()


@pytest.mark.parametrize("seed", range(5))
def test_the_best_line_and_curve_are_those_of_statsmodels_in_any_units(seed):
    random = np.random.RandomState(seed)
    x, noise = random.normal(size=(2, 200))
    table = pd.DataFrame({"z": x, "x": (x + 50) * 10.0 ** random.randint(-4, 5), "y": x + noise})
    table["won"] = (table.y > random.normal()).astype(int)
    best = explore.fit_line(data=table).numbers["best_mse"]
    assert best == pytest.approx(smf.ols("y ~ z", table).fit().ssr / 200)
    best = explore.logistic_curve(data=table, x="x", y="won").numbers["best_log_likelihood"]
    assert best == pytest.approx(smf.logit("won ~ z", table).fit(disp=0).llf)
