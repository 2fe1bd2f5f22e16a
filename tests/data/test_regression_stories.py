"""The default draws match the published lecture figures; other draws tell the same story."""

import numpy as np
import pytest
import statsmodels.formula.api as smf
from pytest import approx
from sklearn.model_selection import train_test_split
from statsmodels.stats.diagnostic import het_breuschpagan

from labkit import data

THREE_SHARES = "total_revenue ~ fuel_share + juice_share + cold_drink_share"
ADDITIVE = "sales ~ youtube + facebook"
INTERACTION = "sales ~ youtube * facebook"


def test_line_has_the_published_fit_and_a_growing_spread():
    fit = smf.ols("y ~ x", data.line()).fit()
    assert fit.params.tolist() == approx([8.89, 2.14], rel=0.02)
    assert fit.rsquared == approx(0.60, abs=0.005)
    assert (np.diff(fit.resid.to_numpy().reshape(4, 25).std(axis=1)) > 0).all()
    assert het_breuschpagan(fit.resid, fit.model.exog)[1] < 0.05


def test_line_follows_its_documented_model():
    points = data.line(n=50_000, seed=1)
    z = (points.y - 10 - 2 * points.x) / np.sqrt(25 + 0.25 * points.x**2)
    assert [z.mean(), z.std()] == approx([0, 1], abs=0.02)


@pytest.mark.parametrize("draw", [{}, {"n": 200_000, "seed": 1}])
@pytest.mark.parametrize(
    ("terms", "slopes", "r2"),
    [
        ("fuel_share", [35_097], 0.40),
        ("juice_share", [-150_275], 0.03),
        ("fuel_share + juice_share", [39_333, 149_876], 0.42),
    ],
)
def test_stores_has_the_published_fits(draw, terms, slopes, r2):
    fit = smf.ols(f"total_revenue ~ {terms}", data.stores(**draw)).fit()
    assert fit.params.iloc[1:].tolist() == approx(slopes, rel=0.05)
    assert fit.rsquared == approx(r2, abs=0.01)


def test_stores_has_the_published_verdicts():
    stores = data.stores()
    three = smf.ols(THREE_SHARES, stores).fit()
    four = smf.ols(f"{THREE_SHARES} + lottery_share", stores).fit()
    for fit in (three, four):
        assert np.sign(fit.params.iloc[:4]).tolist() == [-1, 1, 1, -1]
        assert fit.pvalues[["fuel_share", "juice_share"]].max() < 0.001
        assert 0.01 < fit.pvalues["cold_drink_share"] < 0.05
    assert four.pvalues["lottery_share"] > 0.5
    assert four.rsquared == approx(0.4251, abs=0.01)
    assert three.rsquared_adj > four.rsquared_adj
    with_labels = smf.ols(f"{THREE_SHARES} + quarter + region", stores).fit()
    assert with_labels.compare_f_test(three)[1] > 0.05


def test_stores_values_are_possible():
    stores = data.stores(n=200_000, seed=2)
    shares = stores.filter(like="_share")
    assert shares.min(axis=None) >= 0
    assert shares.sum(axis=1).max() < 1
    assert stores.total_revenue.min() >= 0
    assert stores.groupby("store_id").region.nunique().max() == 1


@pytest.mark.parametrize("seed", range(10))
def test_juice_changes_sign_on_other_seeds(seed):
    stores = data.stores(seed=seed)
    alone = smf.ols("total_revenue ~ juice_share", stores).fit()
    adjusted = smf.ols("total_revenue ~ juice_share + fuel_share", stores).fit()
    assert alone.params["juice_share"] < 0 < adjusted.params["juice_share"]


def test_advertising_has_the_published_fits():
    budgets = data.advertising()
    additive = smf.ols(f"{ADDITIVE} + newspaper", budgets).fit()
    assert additive.params.iloc[:3].tolist() == approx([3.66, 0.046, 0.175], rel=0.03)
    assert additive.rsquared == approx(0.89, abs=0.005)
    assert additive.pvalues["newspaper"] > 0.5
    assert smf.ols("sales ~ newspaper", budgets).fit().pvalues["newspaper"] < 0.01
    interaction = smf.ols(INTERACTION, budgets).fit()
    assert interaction.params.tolist() == approx([8.41, 0.0179, 0.0166, 0.00095], rel=0.1)
    assert interaction.rsquared == approx(0.97, abs=0.005)


def held_out_rmse(formula, budgets):
    train, test = train_test_split(budgets, test_size=0.25, random_state=1)
    errors = test.sales - smf.ols(formula, train).fit().predict(test)
    return np.sqrt((errors**2).mean())


def test_advertising_has_the_published_test_errors():
    errors = [held_out_rmse(formula, data.advertising()) for formula in (ADDITIVE, INTERACTION)]
    assert errors == approx([1.75, 1.11], rel=0.05)


@pytest.mark.parametrize("seed", range(5))
def test_the_interaction_earns_its_place_on_other_seeds(seed):
    budgets = data.advertising(seed=seed)
    assert held_out_rmse(INTERACTION, budgets) < 0.8 * held_out_rmse(ADDITIVE, budgets)
