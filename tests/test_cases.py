"""The judge and the model tables count a fit's cases alike."""

import numpy as np
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from matplotlib.figure import Figure

import labkit
from labkit.cases import cases_per_row
from labkit.exercises import exercise
from labkit.exercises.judge import judge
from labkit.exercises.models import describe_model
from labkit.exercises.plain import to_plain

ROWS = labkit.data.posts(n=400)
GROUPS = ROWS.groupby("past_likes").liked.agg(yes="sum", n="size", share="mean").reset_index()
TALLY = ROWS.value_counts(["past_likes", "liked"]).reset_index(name="n")


def glm(outcome, table, family=sm.families.Binomial, **weights):
    return smf.glm(f"{outcome} ~ past_likes", table, family=family(), **weights).fit()


def logit():
    return smf.logit("liked ~ past_likes", ROWS).fit(disp=0)


def shares():
    return glm("share", GROUPS, var_weights=GROUPS.n)


ONE_EACH = {
    "ols": lambda: smf.ols("liked ~ past_likes", ROWS).fit(),
    "logit": logit,
    "binomial": lambda: glm("liked", ROWS),
    "wls": lambda: smf.wls("share ~ past_likes", GROUPS, weights=GROUPS.n).fit(),
    "precisions": lambda: glm("share", GROUPS, sm.families.Gaussian, var_weights=GROUPS.n),
}
GROUPED = {
    "counts": (GROUPS, lambda: glm("yes + I(n - yes)", GROUPS)),
    "shares": (GROUPS, shares),
    "frequencies": (TALLY, lambda: glm("liked", TALLY, freq_weights=TALLY.n)),
    "poisson": (TALLY, lambda: glm("liked", TALLY, sm.families.Poisson, freq_weights=TALLY.n)),
}


@pytest.mark.parametrize("kind", ONE_EACH)
def test_an_ordinary_row_is_one_case(kind):
    fit = ONE_EACH[kind]()
    assert describe_model(fit)["rows"] == fit.nobs
    assert "cases" not in labkit.compare_models(fit).statistics.index


@pytest.mark.parametrize("kind", GROUPED)
def test_a_group_is_as_many_cases_as_it_has_members(kind):
    table, make = GROUPED[kind]
    fit = make()
    assert list(cases_per_row(fit)) == list(table.n)
    assert describe_model(fit)["rows"] == len(ROWS)
    assert labkit.compare_models(fit).statistics.loc["cases"].item() == len(ROWS)


@pytest.mark.parametrize("kind", ["counts", "shares", "frequencies"])
def test_a_fit_to_groups_is_judged_the_same_model_as_the_logit_on_rows(kind):
    @exercise
    def task():
        """Fit it."""

    answer = to_plain(GROUPED[kind][1]())
    assert judge(task, answer, lambda _: to_plain(logit())).status == "right"


def test_shares_are_standardised_by_the_spread_of_their_cases():
    drawn = [
        labkit.plot_coefficients(fit, standardise=True, ax=Figure().subplots())
        for fit in (logit(), shares())
    ]
    by_rows, by_groups = (ax.containers[0].lines[0].get_xdata()[0] for ax in drawn)
    assert by_groups == pytest.approx(by_rows)


def test_shares_and_counts_have_the_same_cases_but_no_common_aic():
    counts = GROUPED["counts"][1]()
    assert not np.isclose(counts.aic, shares().aic)  # Their likelihoods differ by a constant.
    assert labkit.compare_models(counts, shares()).statistics.loc["aic"].isna().all()
